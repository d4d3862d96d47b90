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

#[test]
fn what_can_never_happen_is_noted() {
    let breeding = "[species.a]\nbirth_chance = 1\n";
    scenario(&format!("{breeding}max_age = 4\nbreed_age = 4")).says("the a never breed").ok();
    scenario(&format!("{breeding}max_energy = 4\nbreed_energy = 5")).says("above max_energy").ok();
    scenario("[species.a]\ncost = 2\n[interventions.b]\nat = 0\nset = { 'a.cost' = 1 }")
        .says("a.cost has no effect, because the intervention b sets it at tick 0");
    scenario("world = 'glider'\ngrass.density = 0.1").says("because a world is given").ok();
    scenario("species.a.colours = ['#ffffff']").says("because it has no `colour_by`").ok();
    scenario("parameters.spare = 1").says("spare has no effect, because no formula reads it").ok();
    pasture("run rewilding --ticks 2 --seed 1").says("after the last, 2").ok();
}

#[test]
fn no_note_is_false() {
    for lines in [
        "vision = 2\nvision_cost = 1",
        "jumps = 'area'",
        "evolves = { speed = 0 }",
        "birth_chance = 1\nmax_age = 4\nbreed_age = 3\nmax_energy = 5\nbreed_energy = 5",
        "seeks = ['grass']\n[interventions.b]\nat = 0\nset = { 'a.vision' = 1 }",
        "energy = 2\n[interventions.b]\nat = 0\nset = { 'a.energy' = 1 }",
        "cost = 2\n[interventions.b]\nat = 0\nlasts = 1\nset = { 'a.cost' = 1 }",
    ] {
        scenario(&format!("[species.a]\n{lines}")).is_quiet().ok();
    }
}

#[test]
fn sweeps_and_saved_runs_get_the_same_notes() {
    let folder = Folder::new();
    folder.run("run rewilding --seed 1 --ticks 301 --save half.json").ok();
    for (number, (options, note)) in [
        ("meadow --vary wolves.vision=0,3", "wolves.vision has no effect"),
        ("meadow --vary wolves.vision=3,0", "wolves.vision has no effect"),
        ("rewilding --vary hunt.amount=0,90%", "hunt does not act in this run"),
        ("half.json --vary hunt.amount=0,90%", "it has acted for the last time"),
        ("glider --set grass.density=0.1", "because a world is given"),
    ]
    .into_iter()
    .enumerate()
    {
        folder.run(&format!("sweep {options} --ticks 1 --runs 1 --out {number}")).says(note).ok();
    }
    folder.run("run half.json --ticks 1 --set hunt.amount=1").says("for the last time").ok();
}

#[test]
fn a_report_tells_all_that_was_changed() {
    let mine = "species.deer.count = 9
        interventions.hunt = { at = 2, every = 3, remove = 'deer', amount = 1 }";
    let folder = Folder::new().with("mine.toml", mine);
    folder.run("run mine.toml --set deer.cost=2 --size 9x9 --ticks 1 --save a.json").ok();
    folder.run("run a.json --ticks 8 --report a.html").ok();
    for clause in [
        "is 2, not 0",
        "an option gave its size",
        "At tick 2: the intervention hunt acted, and 2 times more",
    ] {
        assert!(folder.read("a.html").contains(clause), "{clause}");
    }
    folder.run("run mine.toml --ticks 1 --save b.json").ok();
    folder.run("run b.json --ticks 0 --report b.html").ok();
    assert!(folder.read("b.html").contains("Nothing was changed"));
}
