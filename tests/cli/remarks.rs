//! A setting that does nothing as things stand gets a note.

use crate::support::{Folder, pasture, scenario};

#[test]
fn the_note_gives_the_line_and_the_reason() {
    for (lines, remark) in [
        ("seeks = ['grass']", "a.seeks has no effect, because its vision is 0"),
        ("vision = 2", "a.vision has no effect, because it neither seeks nor flees"),
        ("litter = 2\nbreeding = 'neighbours'", "because its breeding is `neighbours`"),
        ("parents = 3", "because its breeding is `single`"),
        ("breed_age = 3", "because its birth_chance is 0"),
        ("step_cost = 1\nspeed = 0", "because its speed is 0"),
        ("shares_food = true", "because it eats nothing"),
    ] {
        let outcome = scenario(&format!("[species.a]\n{lines}"));
        outcome.says("note: s.toml, line 2: ").says(remark).ok();
    }
}

#[test]
fn options_get_it_too() {
    pasture("run food-chain --ticks 0 --set foxes.seeks=rabbits").says("note: foxes.seeks").ok();
    pasture("run food-chain --ticks 0 --set foxes.letter=R --set rabbits.letter=R")
        .says("foxes and rabbits have the same letter");
}

#[test]
fn a_sweep_is_silent_about_what_some_of_its_runs_use() {
    let sweep = |values: &str| {
        let options = "--ticks 0 --runs 1 --out out --set foxes.seeks=rabbits";
        Folder::new().run(&format!("sweep food-chain {options} --vary {values}"))
    };
    sweep("foxes.vision=0,2").is_quiet().ok();
    sweep("foxes.cost=1,2").says("foxes.seeks has no effect").ok();
}
