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
    read("\n2\n5\n", "B2/S", "0.05").ok();
    read("2,3\n\n3\n", "B/S23", "0.03").says("the zombie percentage is 3");
    read("2,3\n\n2%\n", "B/S23", "0.02").ok();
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
    run("Survival,NaN,3\nBirth,3\n").0.refused("line 1: `NaN`");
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

#[test]
fn well_known_rules_go_by_their_names_in_any_case() {
    for (name, rule) in [
        ("HighLife", "B36/S23"),
        ("LIFE", "B3/S23"),
        ("Seeds", "B2/S"),
        ("Day&Night", "B3678/S34678"),
        ("DayAndNight", "B3678/S34678"),
        ("life_without_death", "B3/S012345678"),
        ("2X2", "B36/S125"),
        ("3-4Life", "B34/S34"),
    ] {
        pasture(&format!("run --rules {name} --ticks 0")).is_quiet().says(&format!("rule {rule},"));
    }
    assert!(!pasture("run --rules DryLife").refused("such as B36/S23").err.contains("you mean"));
}

#[test]
fn each_bundled_rule_is_the_one_that_is_listed() {
    let list = pasture("list");
    let rows = list.ok().lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    for row in rows.filter(|row| row[0] == "rules") {
        pasture(&format!("run --rules {} --ticks 0", row[1])).says(&format!("rule {},", row[2]));
    }
}

#[test]
fn a_rule_may_name_its_grid() {
    let folder = Folder::new()
        .with("r.txt", "B36/S23:P12,9\n2\n")
        .with("s.toml", "size = '7x7'\nrules = 'B3/S23:P12,9'");
    let start = |options: &str| folder.run(&format!("run {options} --ticks 0"));
    start("--rules B3/S23:T30,20 --save a.json").says("rule B3/S23, grid 30x20 wrap");
    start("colonies --rules B3/S23:T99,98").says("grid 99x98 wrap");
    start("--rules r.txt").says("rule B36/S23, grid 12x9 wall").says("2%");
    start("--rules r.txt --size 5x5").says("grid 5x5 wall");
    start("s.toml").says("grid 7x7 wall");
    start("a.json --rules B2/S:T30,20").says("rule B2/S,").ok();
    start("a.json --rules B2/S:T31,20").refused("another grid").says("only the rule, B2/S,");
    start("--rules B3/S23:K30,20").refused("Klein");
}

#[test]
fn rules_that_stop_the_zombies_say_how_to_keep_them() {
    let folder = Folder::new();
    let rising = folder.run("run outbreak --ticks 2 --save a.json");
    let rising = rising.messages().lines().find(|line| line.starts_with("zombies rise")).unwrap();
    for start in ["outbreak", "a.json"] {
        let command = format!("run {start} --ticks 0 --rules B3/S1234");
        let outcome = folder.run(&command);
        let (_, advice) =
            outcome.says("zombies no longer rise").messages().split_once(", add ").unwrap();
        folder
            .run(&format!("{command} {}", advice.lines().next().unwrap()))
            .is_quiet()
            .says(rising);
    }
}
