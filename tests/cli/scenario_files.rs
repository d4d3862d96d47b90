use crate::support::{Folder, Outcome, pasture};

fn run(scenario: &str) -> Outcome {
    Folder::new().with("s.toml", scenario).run("run s.toml")
}

#[test]
fn paths_are_relative_to_the_file() {
    let scenario = "world = \"w.txt\"\nrules = \"growth\"\nagents = \"a.csv\"\nsize = \"9x8\"\nedges = \"wall\"\nseed = 5\nticks = 0\nspeed = \"max\"\n[wolves]\ncount = 2\n";
    let folder = Folder::new()
        .with("lab/s.toml", scenario)
        .with("lab/w.txt", "111\n")
        .with("lab/a.csv", "1,1,0\n");
    let outcome = folder.run("run lab/s.toml");
    assert_eq!(
        outcome.says("scenario s, seed 5, rule B34/S23, grid 9x8 wall").last_row(),
        "0,3,1,2,0"
    );
}

#[test]
fn set_beats_rules_beats_the_scenario_beats_the_world() {
    let folder = Folder::new()
        .with("w.rle", "x = 1, y = 1, rule = B1/S1:P7,7\no!")
        .with("plain.toml", "world = \"w.rle\"\n")
        .with("ruled.toml", "world = \"w.rle\"\nedges = \"wrap\"\n[grass]\nrule = \"B2/S2\"\n");
    folder.run("run plain.toml").says("rule B1/S1, grid 7x7 wall");
    folder.run("run ruled.toml").says("rule B2/S2, grid 7x7 wrap");
    folder.run("run ruled.toml --rules B4/S4").says("rule B4/S4");
    folder.run("run ruled.toml --set grass.rule=B5/S5 --rules B4/S4").says("rule B5/S5");
}

#[test]
fn with_nothing_named_it_is_meadow_and_with_any_file_soup() {
    pasture("run --ticks 0 --size 9x9").says("scenario meadow");
    for file in ["glider", "--world glider", "--rules life", "--agents flock"] {
        pasture(&format!("run {file} --ticks 0")).says("scenario soup");
    }
}

#[test]
fn a_file_beats_a_bundled_name_and_a_folder_does_not() {
    let folder =
        Folder::new().with("glider", "111\n").with("classic/notes", "").with("zombie", "1\n1\n");
    assert_eq!(folder.run("run glider --ticks 0").last_row(), "0,3,0,0,0");
    folder.run("run classic --ticks 0").says("scenario classic");
    folder.run("run zombies --ticks 0").says("rule B3/S23");
}

#[test]
fn faults_are_located_and_near_keys_suggested() {
    run("sede = 4\n").refused("line 1: unknown key `sede`").says("did you mean `seed`");
    run("[sheep]\n\nstarve_afer = 3\n").refused("line 3").says("`sheep.starve_after`");
    run("[wolfs]\ncount = 3\n").refused("`wolves`");
    run("[sheep]\nticks = 3\n").refused("above the first table");
    run("[zombies]\nrise_chance = 2\n").refused("line 2").says("`2%`");
    run("size = 80x25\n").refused("not valid TOML");
    run("size = [80, 25]\n").refused("single value");
    run("\nworld = \"nowhere.rle\"\n").refused("s.toml, line 2");
}

#[test]
fn an_empty_scenario_is_refused() {
    for text in ["", "\n\n", "# Nothing yet\n"] {
        run(text).refused("s.toml: this scenario is empty");
    }
}

#[test]
fn a_table_without_its_group_is_told_which() {
    let foxes = run("[foxes]\ncount = 3\n");
    assert!(!foxes.refused("write [species.foxes]").err.contains("did you mean"));
    run("[voles]\n").refused("write [species.voles]");
    run("[forage]\nstart = 1\ndiffuse = 0.1\n").refused("write [layers.forage]");
    run("[park]\narea = '1,1:2,2'\n").refused("write [zones.park]");
    run("[layer.forage]\nstart = 1\n").refused("did you mean `layers`");
}

#[test]
fn without_grass_there_is_no_world_rule_or_zombie() {
    let cause = "this scenario has neither grass nor zombies";
    run("grass = 'none'\nworld = 'glider'\n").refused("line 2: a world is given").says(cause);
    run("rules = 'life'\ngrass = 'none'\n").refused("line 1: rules are given").says(cause);
    run("grass = 'none'\n[zombies]\nrise_chance = 0.1\n").refused("line 3").says(cause);
    run("grass = 'none'\nagents = \"1,1,zombie\\n\"\n").refused("line 2").says(cause);
    pasture("run ants --world glider").refused("a world is given").says(cause);
    pasture("run ants --rules B2/S").refused("rules are given").says(cause);
}

#[test]
fn a_slip_in_a_formula_has_a_caret_under_it() {
    for (line, word, settings) in [
        (4, "enrgy", "cost = 'energy / 9 + enrgy'"),
        (6, "enrgy", "cost = \"\"\"\n  energy  # not enrgy\n  + enrgy\"\"\""),
        (5, "enrgy", "cost = \"\"\"energy + \\\n  enrgy + \\\n  1\"\"\""),
        (4, "enrgy", "cost = \"1 +\\tenrgy\""),
        (4, "enrgy", "eats = { food = 'é + enrgy' }\nattributes.\"é\" = 1"),
        (4, "sise", "attributes.size = { start = 1, born = 'size + sise' }"),
        (4, "mate.a", "attributes.a = { born = 'mate.a', next = 'a + mate.a' }"),
        (4, "energy", "count = '2 * energy'"),
        (5, "turn", "eats.grass = 1\neats.food = '1 + turn'"),
        (4, "turn", "eats = { grass = 1, food = '1 + turn' }"),
        (6, "age", "[measures]\nold = \"\"\"1 +\n age\"\"\""),
        (6, "enrgy", "[interventions.i]\nat = 1\nset = { deer.cost = '1 + enrgy' }"),
        (6, "turn", "[interventions.i]\nat = 1\nset = { deer.cost = '1 + turn' }"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let text = format!("[layers.food]\n\n[species.deer]\n{settings}\n");
            let outcome = run(&text.replace('\n', line_end));
            let message = &outcome.refused(&format!("s.toml, line {line}: ")).err;
            let lines: Vec<&str> = message.lines().collect();
            let carets = lines.iter().position(|it| it.contains('^')).unwrap();
            let marked =
                lines[carets - 1].chars().zip(lines[carets].chars()).filter(|it| it.1 == '^');
            assert_eq!(marked.map(|it| it.0).collect::<String>(), word, "{message}");
        }
    }
}

#[test]
fn a_start_that_gives_no_number_is_found_in_the_file() {
    run("[layers.a]\nstart = '1 / x'\n").refused("s.toml, line 2").says("on the cell 0,0");
}
