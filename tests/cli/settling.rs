use crate::support::{Folder, numbers, pasture};

#[test]
fn a_glider_on_the_usual_torus_has_period_1600() {
    let outcome = pasture("run glider --until settled --ticks 1600");
    assert_eq!(outcome.says("period 1600 since tick 0").last_row(), "1600,5,0,0,0");
    pasture("run glider --until settled --ticks 1599").says("not settled by tick 1599");
}

#[test]
fn diehard_dies_at_130() {
    let outcome = pasture("run diehard --size 200x200 --until settled");
    assert_eq!(outcome.says("died out at tick 130").last_row(), "130,0,0,0,0");
}

#[test]
fn the_first_tick_of_the_cycle_is_found_from_a_later_save() {
    let folder = Folder::new();
    folder.run("run acorn --ticks 900 --save late.json").ok();
    folder.run("run late.json --until settled").says("period 2 since tick 421");
}

#[test]
fn a_repeat_by_luck_does_not_count() {
    let until = "--until settled --ticks 300 --seed 1";
    pasture(&format!("run blinker --set zombies.rise_chance=1e-9 {until}")).says("not settled");
    pasture(&format!("run still-lifes --set grass.regrow_chance=1e-12 {until}"))
        .says("not settled");
    pasture(&format!("run blinker --set wolves.count=1 --set wolves.max_lonely=never {until}"))
        .says("not settled");
}

#[test]
fn chances_with_nothing_to_act_on_do_not_prevent_settling() {
    pasture("run still-lifes --rules zombie --until settled").says("still since tick 0");
    pasture("run still-lifes --set wolves.count=1 --until settled").says("still since tick 6");
    pasture("run zombies --seed 1 --until settled").says(" since tick ");
}

#[test]
fn an_empty_field_under_b0_has_not_died_out() {
    pasture("run --rules B0/S --set grass.density=0 --until settled").says("period 2 since tick 0");
}

#[test]
fn extinct_stops_when_a_species_that_was_there_is_gone() {
    let outcome = pasture("run classic --seed 1 --until extinct");
    let grass = numbers(outcome.ok(), "grass");
    outcome.says(&format!("grass extinct at tick {}", grass.len() - 1));
    assert_eq!(grass.iter().position(|&count| count == 0.0), Some(grass.len() - 1));
    pasture("run blinker --set wolves.count=1 --until extinct").says("wolves extinct at tick 6");
    pasture("run blinker --until extinct --ticks 9").says("no extinction by tick 9");
}
