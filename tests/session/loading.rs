//! Loading worlds, rules, agents and starts.

use pasture::{
    Cell,
    session::{Command, Outcome, Product, Tip, Tool, Wanted},
};

use crate::driver::{Driver, plain_run};

#[test]
fn a_start_keeps_the_seed_and_is_undone() {
    let mut driver = Driver::of("meadow");
    driver.go_to(5).load(Wanted::Start, "food-chain").says("Loaded food-chain.");
    assert_eq!(driver.outcomes.last(), Some(&Outcome::Tip(Tip::Undo)));
    driver.agrees_with(&plain_run("food-chain", 1, &[], 0));
    driver.undo().agrees_with(&plain_run("meadow", 1, &[], 5));
}

#[test]
fn rules_take_effect_at_once_and_say_how_many_zombies_rise() {
    let mut driver = Driver::of("soup").with_files(&[("mine", "2,3\n3\n7\n")]);
    driver.go_to(4).load(Wanted::Rules, "mine").says("7% rises as zombies");
    assert_eq!(driver.tick(), 4);
    let risen = driver.go_to(6).count("zombies_risen");
    assert!(risen > 0);
    driver.load(Wanted::Rules, "B36/S23").says("No zombies rise.");
    assert_eq!(driver.go_to(12).count("zombies_risen"), risen);
}

#[test]
fn a_pattern_for_another_rule_brings_a_warning() {
    let mut driver = Driver::of("meadow");
    for wanted in [Wanted::Stamp, Wanted::World] {
        driver.send(Command::Load { wanted, name: "gosper-gun".into(), is_bundled: true });
        driver.says("gosper-gun is made for the rule B3/S23, but the rule here is B3/S12345");
        assert!(driver.outcomes.contains(&Outcome::Tip(Tip::AdoptRule)));
    }
}

#[test]
fn of_the_drawing_only_the_grass_outlives_loading_agents() {
    let mut driver = Driver::of("blank").with_files(&[("one", "3,0,0\n")]);
    driver.press(Tool::Grass, 20, 9).press(Tool::Grass, 4, 0).press(Tool::Animal(1), 30, 9);
    driver.send(Command::Select([Cell::new(0, 0), Cell::new(9, 0)])).send(Command::Clear);
    driver.load(Wanted::Agents, "one").says("They are part of a new start.");
    assert_eq!(driver.grass(), [(20, 9)]);
    assert_eq!((driver.count("sheep"), driver.count("wolves")), (1, 0));
}

#[test]
fn a_file_that_fails_leaves_the_run() {
    let mut driver = Driver::of("meadow").with_files(&[("far", "99,1,0\n")]);
    let load = Command::Load { wanted: Wanted::Agents, name: "far".into(), is_bundled: false };
    assert!(driver.go_to(3).refuses(load).contains("99,1 is off the 80x25 grid"));
    driver.agrees_with(&plain_run("meadow", 1, &[], 3));
}

#[test]
fn only_a_scenario_from_a_file_is_reloaded() {
    let mice = |count: u32| format!("[species.mice]\ncount = {count}\n");
    let mut driver = Driver::of("meadow").with_files(&[("mice.toml", &mice(5))]);
    driver.load(Wanted::Start, "chase").send(Command::Reload).says("This scenario has no file.");
    assert_eq!(driver.load(Wanted::Start, "mice.toml").count("mice"), 5);

    let mut driver = driver.with_files(&[("mice.toml", &mice(8))]);
    assert_eq!(driver.send(Command::Reload).says("8 mice (not 5)").count("mice"), 8);
}

#[test]
fn loaded_agents_bring_their_numbers() {
    let herd = "x,y,species,age,energy,female\n1,2,lynxes,5,3.5,1\n";
    let mut driver = Driver::of("viability").with_files(&[("herd", herd)]);
    driver.set("founders", "0").load(Wanted::Agents, "herd");
    assert_eq!(driver.written(Product::Agents, "out.csv"), herd);
    assert!(driver.written(Product::Scenario, "out.toml").contains(herd));
}

#[test]
fn a_map_for_a_layer_begins_a_run_on_its_grid() {
    let files =
        [("s.toml", "size = '9x9'\nlayers.a.start = 'x'"), ("map", "1 2 3 4\n5 6 7 8\n9 8 7 6")];
    let mut driver = Driver::of("blank").with_files(&files);
    driver.load(Wanted::Start, "s.toml").set("a.map", "map").says("The run has begun again.");
    assert!(driver.written(Product::Scenario, "out.toml").contains("1 2 3 4\n5 6 7 8\n"));
    assert!(driver.refuses(Command::Set("size".into(), "9x9".into())).contains("has 4x3 cells"));
    assert!(driver.undo().written(Product::Scenario, "out.toml").contains("9x9"));
}
