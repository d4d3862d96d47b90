//! Saving, rewinding and writing the scenario out change nothing, in random ecosystems.

use pasture::Run;

use crate::{
    agreement::assert_same_state,
    cases::Ecosystem,
    real::{self, run_to},
    reference::{Edit, Start, State},
    scenario_text,
};

const TICKS: u64 = 30;

/// A run that was never interrupted.
struct Original {
    label: String,
    start: Start,
    run: Run,
    /// For each tick, the edits that were tried and the state after them.
    course: Vec<(Vec<Edit>, State)>,
}

impl Original {
    fn new(case: u64) -> Self {
        let mut ecosystem = Ecosystem::of_any_size(case);
        let start = ecosystem.start();
        let mut run = run_to(0, real::scenario(&start));
        let mut course = Vec::new();
        loop {
            let edits = ecosystem.edits(&real::state(&run));
            let state = after_edits(&mut run, &edits);
            let is_last = state.tick == TICKS || ecosystem.is_overrun(&state);
            course.push((edits, state));
            if is_last {
                let label = format!("case {case}:\n{}", scenario_text::toml(&start));
                return Self { label, start, run, course };
            }
            run.step().unwrap();
        }
    }

    /// Another run with the same edits, which goes through `interrupt` at every tick.
    fn assert_repeated_by(&self, mut run: Run, interrupt: impl Fn(Run) -> Run) {
        for (edits, state) in &self.course {
            run.seek(state.tick).unwrap();
            after_edits(&mut run, edits);
            run = interrupt(run);
            self.assert_on_course(&run);
        }
        for key in self.start.all_settings().values.keys() {
            let [found, expected] = [&run, &self.run].map(|run| run.setting(key).unwrap());
            assert_eq!(found, expected, "{key} in {}", self.label);
        }
    }

    fn assert_on_course(&self, run: &Run) {
        let place = format!("tick {} of {}", run.tick(), self.label);
        assert_same_state(&real::state(run), &self.course[run.tick() as usize].1, &place);
    }

    fn assert_rewinds(&self, run: &mut Run) {
        let last = self.run.tick();
        for tick in [last / 2, last, 0, last / 3, last * 2 / 3, last / 4, last] {
            run.seek(tick).unwrap();
            self.assert_on_course(run);
        }
    }
}

fn after_edits(run: &mut Run, edits: &[Edit]) -> State {
    for edit in edits {
        _ = real::edit(run, edit);
    }
    real::state(run)
}

fn reopened(run: &Run) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    run.save(&path).unwrap();
    Run::open(&path).unwrap()
}

#[test]
fn saving_and_reopening_changes_nothing() {
    for case in 20_000..20_100 {
        let original = Original::new(case);
        let interrupt = |run: Run| if run.tick() % 7 == case % 7 { reopened(&run) } else { run };
        original.assert_repeated_by(run_to(0, real::scenario(&original.start)), interrupt);
    }
}

#[test]
fn rewinding_changes_nothing() {
    for case in 21_000..21_060 {
        let original = Original::new(case);
        let interrupt = |mut run: Run| {
            let tick = run.tick();
            if tick % 10 == case % 10 {
                run.seek(tick / 2).unwrap();
                original.assert_on_course(&run);
                run.seek(tick).unwrap();
            }
            run
        };
        original.assert_repeated_by(run_to(0, real::scenario(&original.start)), interrupt);
    }
}

#[test]
fn a_saved_run_keeps_its_past_and_its_future() {
    for case in 22_000..22_060 {
        let mut original = Original::new(case);
        let last = original.run.tick();
        original.run.seek(last / 2).unwrap();
        let mut run = reopened(&original.run);
        original.run.seek(last).unwrap();
        original.assert_rewinds(&mut run);
    }
}

#[test]
fn a_scenario_written_as_toml_gives_the_same_run() {
    for case in 23_000..23_100 {
        let original = Original::new(case);
        let text = original.run.scenario().to_toml();
        let scenario = real::from_toml(&text).with_seed(original.start.seed);
        assert_eq!(scenario.to_toml(), text, "case {case}");
        original.assert_repeated_by(run_to(0, scenario), |run| run);
    }
}
