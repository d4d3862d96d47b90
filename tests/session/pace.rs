//! When ticks run, and journeys to other ticks.

use std::time::Duration;

use pasture::session::{Command, Outcome, Tip, Tool};

use crate::driver::{Driver, plain_run};

const MILLISECOND: Duration = Duration::from_millis(1);

#[test]
fn ticks_fall_due_at_the_speed_and_never_while_paused_or_held() {
    let mut driver = Driver::of("meadow");
    assert_eq!((driver.wait(500).tick(), driver.session.next_work()), (0, None));

    driver.send(Command::PauseOrResume);
    assert_eq!(driver.session.next_work(), Some(100 * MILLISECOND));
    assert_eq!(driver.wait(999).tick(), 9);
    assert_eq!(driver.send(Command::Faster).wait(1000).tick(), 29);
    assert_eq!(driver.send(Command::Slower).send(Command::Slower).wait(1000).tick(), 34);

    driver.session.hold(true);
    assert_eq!(driver.session.next_work(), None);
    assert_eq!(driver.wait(1000).session.advance(), Ok(None));
    assert!(!driver.session.pace().is_paused());
    driver.agrees_with(&plain_run("meadow", 1, &[], 34));
}

#[test]
fn a_short_delay_is_made_up_for_and_a_long_one_is_not() {
    for (delay, ticks) in [(90, 9), (5000, 1)] {
        let mut driver = Driver::of("glider");
        driver.set("speed", "100").send(Command::PauseOrResume);
        driver.machine.now.set(delay * MILLISECOND);
        assert_eq!(driver.catch_up().tick(), ticks);
    }
}

#[test]
fn the_limit_pauses_and_a_restart_goes_on_by_itself() {
    let mut driver = Driver::of("meadow");
    driver.set("speed", "max").set("ticks", "30").send(Command::PauseOrResume);
    assert!(driver.tick() == 30 && driver.session.pace().is_paused());
    assert_eq!(driver.send(Command::NewSeed).tick(), 30);
    assert_eq!(driver.send(Command::Pause).send(Command::Restart).tick(), 0);
    assert_eq!(
        driver.go_to(30).set("speed", "10").send(Command::PauseOrResume).wait(200).tick(),
        32
    );
}

#[test]
fn flat_out_the_front_end_is_still_heard_and_the_rate_is_measured() {
    let mut driver = Driver::of("glider");
    driver.set("speed", "max").machine.drift.set(MILLISECOND);
    driver.session.apply(Command::PauseOrResume).unwrap();
    driver.session.advance().unwrap();
    assert!((1..=5).contains(&driver.tick()));

    while driver.session.pace().measured_rate().is_none() {
        driver.session.advance().unwrap();
    }
    let rate = driver.tick() as f64 / driver.machine.now.get().as_secs_f64();
    assert!((driver.session.pace().measured_rate().unwrap() / rate - 1.0).abs() < 0.05);
}

#[test]
fn a_burst_of_steps_is_one_journey() {
    let mut driver = Driver::of("meadow");
    for by in [50, 50, -1] {
        driver.session.apply(Command::Step(by)).unwrap();
    }
    assert_eq!((driver.tick(), driver.session.live().destination()), (0, 99));
    assert_eq!(driver.catch_up().session.live().furthest(), 99);
    driver.send(Command::Step(-500)).agrees_with(&plain_run("meadow", 1, &[], 0));
    driver.send(Command::GoToLatest).agrees_with(&plain_run("meadow", 1, &[], 99));
}

#[test]
fn a_long_journey_goes_in_slices_and_can_be_stopped() {
    let mut driver = Driver::of("meadow");
    driver.machine.drift.set(MILLISECOND);
    driver.session.apply(Command::GoTo(1_000_000)).unwrap();
    driver.session.advance().unwrap();
    assert!(driver.session.live().is_travelling());
    assert_eq!(driver.send(Command::PauseOrResume).tick(), 5);
    assert!(driver.session.pace().is_paused() && !driver.session.live().is_travelling());
}

#[test]
fn an_edit_waits_for_a_known_tick_but_not_long_for_a_new_one() {
    for (destination, reached) in [(290, 290), (1_000_000, 340)] {
        let mut driver = Driver::of("meadow");
        driver.go_to(300).go_to(0).machine.drift.set(MILLISECOND);
        driver.session.apply(Command::GoTo(destination)).unwrap();
        driver.session.apply(Command::Choose(Tool::Zombie)).unwrap();
        driver.send(Command::Press(pasture::Cell::new(3, 3)));
        assert!(driver.tick().abs_diff(reached) <= if reached == destination { 0 } else { 8 });
        assert_eq!(driver.count("zombies"), 1);
    }
}

#[test]
fn a_replay_makes_each_change_where_it_was_made() {
    let mut driver = Driver::of("wolf-sheep");
    let first = driver.go_to(20).set("wolves.cost", "2").go_to(60).session.run().clone();
    driver.send(Command::Replay).says("the old settings hold until t=20.");
    assert!(driver.outcomes.contains(&Outcome::Tip(Tip::RestartInstead)));
    driver.agrees_with(&plain_run("wolf-sheep", 1, &[], 0)).go_to(60).agrees_with(&first);
}
