//! Chart data, the run to compare with, and what has become of a run.

use std::time::Duration;

use pasture::{
    Run,
    session::{Command, Series, Session, Tool, Wanted},
};

use crate::driver::{Driver, plain_run};

fn points(series: Option<Series>) -> Vec<(u64, f64)> {
    series.map_or(Vec::new(), |series| series.points(0..=u64::MAX).collect())
}

/// The sheep of a run at every tick up to its present one.
fn sheep_of(mut run: Run) -> Vec<(u64, f64)> {
    let ticks = 0..=run.tick();
    let point = |tick| {
        run.seek(tick).unwrap();
        (tick, run.count("sheep").unwrap() as f64)
    };
    ticks.map(point).collect()
}

fn meadow(tick: u64) -> Run {
    plain_run("meadow", 1, &[], tick)
}

#[test]
fn a_series_holds_the_counts_up_to_the_present() {
    let mut driver = Driver::of("meadow");
    let charts = driver.go_to(60).go_to(40).session.charts();
    assert_eq!(points(charts.series("sheep")), sheep_of(meadow(40)));
    assert_eq!(charts.series("sheep").unwrap().at(41), None);
    assert!(charts.series("goats").is_none() && charts.previous("sheep").is_none());
}

#[test]
fn a_long_run_keeps_its_start_and_every_recent_tick() {
    let mut driver = Driver::of("glider");
    let grass = driver.go_to(50_000).session.charts().series("grass").unwrap();
    assert!(grass.points(0..=50_000).count() <= 16_384);
    assert_eq!((grass.at(0), grass.at(1)), (Some((0, 5.0)), Some((0, 5.0))));
    assert_eq!(grass.points(48_001..=50_000).count(), 2000);
}

#[test]
fn the_run_before_is_compared_if_it_lasted_and_was_of_this_scenario() {
    let mut driver = Driver::of("meadow");
    driver.go_to(19).send(Command::Restart);
    assert!(driver.session.charts().previous("sheep").is_none());

    driver.go_to(30).send(Command::Restart).says("The faint lines are the run before.");
    driver.send(Command::NewSeed).go_to(5).send(Command::NewSeed);
    assert_eq!(points(driver.session.charts().previous("sheep")), sheep_of(meadow(30)));

    driver.go_to(30).load(Wanted::Start, "classic");
    assert!(driver.session.charts().previous("sheep").is_none());
}

#[test]
fn a_future_that_an_edit_cut_off_is_compared() {
    let mut driver = Driver::of("meadow");
    driver.go_to(50).go_to(10).press(Tool::Animal(0), 3, 3).go_to(50);
    let charts = driver.session.charts();
    assert_eq!(points(charts.previous("sheep")), sheep_of(meadow(50)));
    assert_eq!(points(charts.series("sheep")), sheep_of(driver.session.run().clone()));
    assert_ne!(points(charts.series("sheep")), points(charts.previous("sheep")));
}

#[test]
fn the_past_of_a_reopened_run_is_recalled_in_slices() {
    let mut driver = Driver::new(|front_end| Session::new(meadow(100), front_end));
    driver.machine.drift.set(Duration::from_millis(1));
    assert_eq!(driver.session.advance(), Ok(None));
    assert_eq!(points(driver.session.charts().series("sheep")).len(), 1);
    assert_eq!(points(driver.catch_up().session.charts().series("sheep")), sheep_of(meadow(100)));
}

#[test]
fn the_finding_says_what_has_become_of_the_run() {
    for (name, tick, finding) in [
        ("meadow", 20, None),
        ("blank", 3, Some("empty")),
        ("blinker", 9, Some("period 2 since t=0")),
        ("diehard", 140, Some("died out at t=130")),
    ] {
        assert_eq!(Driver::of(name).go_to(tick).session.live().finding().as_deref(), finding);
    }
}

#[test]
fn an_edit_ends_a_finding() {
    let mut driver = Driver::of("blinker");
    assert_eq!(driver.go_to(9).press(Tool::Animal(0), 0, 0).session.live().finding(), None);
}

#[test]
fn a_reopened_run_knows_what_died_out_before() {
    let mut first = Driver::of("glider").with_files(&[("one", "3,0,0\n")]);
    let run = first.load(Wanted::Agents, "one").go_to(9).session.run().clone();
    let mut driver = Driver::new(|front_end| Session::new(run, front_end));
    assert_eq!(driver.catch_up().session.live().finding().unwrap(), "sheep extinct at t=2");
}
