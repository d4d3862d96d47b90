use crate::support::{Folder, Outcome, pasture};

fn run(rules: &str) -> (Outcome, Folder) {
    let folder = Folder::new().with("in", rules);
    (folder.run("run --rules in --ticks 0 --save run.json"), folder)
}

#[track_caller]
fn read(text: &str, rule: &str, rise_chance: &str) -> Outcome {
    let (outcome, folder) = run(text);
    outcome.ok();
    let saved = pasture::Run::open(folder.path("run.json")).unwrap();
    let found = ["grass.rule", "zombies.rise_chance"].map(|key| saved.setting(key).unwrap());
    assert_eq!(found, [rule, rise_chance], "{text:?}");
    outcome
}

#[test]
fn survival_comes_before_birth() {
    for text in [
        "2,3\n3,6",
        "2;3;\n3;6;\n\n\n",
        "2 3\n3\t6\n",
        "\"2,3\"\n\"3,6\"\n",
        "# HighLife\n\n2,3 # survival\n3,6 // birth\n",
        "2,3\n\n3,6\n",
        "Survival: 2,3\nBirth: 3,6\n",
        "BIRTH = 3, 6\n\nsurvive = 2, 3\n",
        "Survival,2,3\nBirth,3,6\n",
        "3,6 # birth\n2,3 # survival\n",
        "# Birth counts\n3,6\n# Survival counts\n2,3\n",
        "Birth\n3,6\nSurvival\n2,3\n",
        "2,3,9\n3,6\n",
        "B36/S23\n",
        "b36s23",
        "rule = B36/S23\n",
    ] {
        read(text, "B36/S23", "0").is_quiet();
    }
    read("High life\n2,3\n3,6\n", "B36/S23", "0").says("skipped the title");
    read("23\n36\n", "B36/S23", "0").says("each digit");
}

#[test]
fn an_empty_line_means_none() {
    read("\n2\n", "B2/S", "0").says("the rule is B2/S");
    read("2,3\n\n", "B/S23", "0").says("the rule is B/S23");
    read("\n2\n5\n", "B2/S", "0.05");
    read("2,3\n\n3\n", "B/S23", "0.03").says("the zombie percentage is 3");
    read("2,3\n\n2%\n", "B/S23", "0.02");
    read("none\n2\n", "B2/S", "0").is_quiet();
    read("Survival:\nBirth: 2\n", "B2/S", "0").is_quiet();
}

#[test]
fn the_third_line_is_always_a_percentage() {
    for (line, chance) in
        [("2", "0.02"), ("2%", "0.02"), ("0,5 %", "0.005"), ("Zombies: 100", "1"), ("2;;", "0.02")]
    {
        read(&format!("2,3\n3\n{line}\n"), "B3/S23", chance).is_quiet();
        read(&format!("B3/S23\n{line}\n"), "B3/S23", chance).is_quiet();
    }
    read("2,3\n3\n0.5\n", "B3/S23", "0.005").says("read 0.5 as 0.5%");
}

#[test]
fn faults_are_located() {
    run("2,3\n3,12\n").0.refused("line 2: `12`");
    run("2,3\n3\n150\n").0.refused("line 3: `150`");
    run("2,3\n3\n1/50\n").0.refused("line 3: `1/50`");
    run("2,3\n3 2%\n").0.refused("line 2: `2%`");
    run("2,3\n").0.refused("birth counts");
    run("2,3\n3\n2\n4\n").0.refused("line 4");
    run("B2-a/S12\n").0.refused("Hensel");
    run("").0.refused("missing");
}

#[test]
fn the_option_takes_a_name_or_a_rule() {
    for (name, rule) in [
        ("life", "B3/S23"),
        ("blob", "B357/S135"),
        ("labyrinth", "B3/S12345"),
        ("zombie", "B3/S23"),
        ("amoeba", "B357/S1358"),
        ("growth", "B34/S23"),
        ("B36/S23", "B36/S23"),
    ] {
        pasture(&format!("run --rules {name} --ticks 0")).says(&format!("rule {rule},"));
    }
    pasture("run --rules B2/S34H").refused("hexagonal");
    pasture("run --rules labirynth").refused("did you mean `labyrinth`");
    pasture("run --set grass.rule=labyrinth").misused("--rules");
}
