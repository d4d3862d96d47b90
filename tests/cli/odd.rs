//! `pasture explain --odd`.

use crate::support::{Folder, pasture};

const HEADINGS: [&str; 8] = [
    "1 Purpose and patterns",
    "2 Entities, state variables and scales",
    "3 Process overview and scheduling",
    "4 Design concepts",
    "5 Initialisation",
    "6 Input data",
    "7 Submodels",
    "Reference",
];

#[track_caller]
fn assert_says(text: &str, heading: &str, parts: &[&str]) {
    let section = text.split(&format!("# {heading}\n")).nth(1).unwrap().split("\n## ").next();
    let mut rest = section.unwrap();
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {rest}")).1;
    }
}

#[test]
fn every_bundled_scenario_has_every_heading_and_every_sentence_of_its_rules() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap() {
        let name = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let odd = pasture(&format!("explain {name} --odd")).ok().replace('\\', "");
        assert!(odd.lines().filter_map(|line| line.strip_prefix("## ")).eq(HEADINGS), "{name}");
        assert!(!odd.contains("\n\n\n") && !odd.contains(": \n"), "{name}");
        let plain = pasture(&format!("explain {name}"));
        for formula in plain.ok().split('`').skip(1).step_by(2) {
            assert!(odd.contains(formula), "{name} lacks {formula}");
        }
    }
}

#[test]
fn the_steps_are_those_that_apply_in_their_order() {
    let odd = pasture("explain epidemic --odd");
    let steps = ["1. Grass", "swap their turns", "1. Movement", "2. Feeding", "Change of species"];
    assert_says(odd.ok(), HEADINGS[2], &steps);
    assert!(!odd.ok().contains("Zombies") && !odd.ok().contains("Loneliness"));
    let life = pasture("explain glider --odd");
    assert_says(life.ok(), "Stochasticity", &["Nothing is left to chance."]);
    assert!(!life.ok().contains("sheep"));
}

#[test]
fn what_only_the_author_knows_is_taken_from_about_or_marked() {
    let scenario = "grass = 'none'\nglobals.rain = { data = 'rain.csv' }\nspecies.mice.count = 2\n";
    let folder = Folder::new().with("a.toml", scenario).with("rain.csv", "rain\n3\n8\n5\n");
    let folder = folder.with("b.toml", format!("about = '# Why <mice> *thrive*'\n{scenario}"));
    let bare = folder.run("explain a.toml --odd");
    assert_says(bare.ok(), HEADINGS[0], &["**TODO:** Say what the model is for", "**TODO:** Name"]);
    assert_says(
        bare.ok(),
        HEADINGS[5],
        &["`rain` follows a table of 3 rows", "from 3 to 8", "TODO"],
    );
    let told = folder.run("explain b.toml --odd");
    assert_says(told.ok(), HEADINGS[0], &[r"\# Why \<mice\> \*thrive\*"]);
    assert!(!told.ok().contains("Say what the model is for"));
}

#[test]
fn a_saved_run_is_told_from_its_start_with_its_edits() {
    let folder = Folder::new();
    folder.run("run wolf-sheep --seed 7 --ticks 5 --save a.json").ok();
    let odd = folder.run("explain a.json --set wolves.cost=2 --odd");
    assert_says(odd.ok(), HEADINGS[2], &["After 5 ticks: \"cost of living\" of the wolves is 2"]);
    assert_says(odd.ok(), HEADINGS[4], &["the seed, 7"]);
}
