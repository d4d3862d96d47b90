//! Saving, rewinding and writing the scenario out change nothing, in random ecosystems with and
//! without formulas.

use std::ops::Range;

use pasture::Run;

use crate::{
    agreement::{assert_same_numbers, assert_same_state},
    cases::{Dice, Ecosystem},
    real::{self, run_to},
    reference::{Edit, Quantity, Start, State},
    scenario_text,
};

const TICKS: u64 = 30;

/// A run that was never interrupted.
struct Original {
    case: u64,
    label: String,
    start: Start,
    run: Run,
    course: Vec<Moment>,
}

/// The edits that were tried after a tick, and what came of them.
struct Moment {
    edits: Vec<Edit>,
    state: State,
    numbers: Vec<(Quantity, Vec<f64>)>,
}

/// One without formulas for each case, and one with them if that can start.
fn originals(cases: Range<u64>) -> impl Iterator<Item = Original> {
    cases.flat_map(|case| {
        let with_formulas = Ecosystem::with_formulas(Dice::new(case), (9, 7));
        let plain = Original::new(case, Ecosystem::of_any_size(case)).unwrap();
        [plain].into_iter().chain(Original::new(case, with_formulas))
    })
}

impl Original {
    fn new(case: u64, mut ecosystem: Ecosystem) -> Option<Self> {
        let start = ecosystem.start();
        let mut run = Run::new(real::scenario(&start)).ok()?;
        let (mut course, quantities) = (Vec::new(), start.all_settings().quantities());
        loop {
            let edits = ecosystem.edits(&real::state(&run));
            let state = after_edits(&mut run, &edits);
            let is_last = state.tick == TICKS || ecosystem.is_overrun(&state);
            let numbers =
                quantities.iter().map(|it| (it.clone(), real::numbers(&run, it))).collect();
            course.push(Moment { edits, state, numbers });
            if is_last || run.step().is_err() {
                let label = format!("case {case}:\n{}", scenario_text::toml(&start));
                return Some(Self { case, label, start, run, course });
            }
        }
    }

    /// Another run with the same edits, which goes through `interrupt` at every tick.
    fn assert_repeated_by(&self, mut run: Run, interrupt: impl Fn(Run) -> Run) {
        for Moment { edits, state, .. } in &self.course {
            run.seek(state.tick).unwrap();
            after_edits(&mut run, edits);
            run = interrupt(run);
            self.assert_on_course(&run);
        }
        for key in self.start.all_settings().values.keys() {
            let [found, expected] = [&run, &self.run].map(|run| run.setting(key).ok());
            assert_eq!(found, expected, "{key} in {}", self.label);
        }
    }

    fn assert_on_course(&self, run: &Run) {
        let place = format_args!("tick {} of {}", run.tick(), self.label);
        let Moment { state, numbers, .. } = &self.course[run.tick() as usize];
        assert_same_state(&real::state(run), state, &place);
        for (quantity, numbers) in numbers {
            let place = format_args!("{quantity:?} at {place}");
            assert_same_numbers(&real::numbers(run, quantity), numbers, &place);
        }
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
    for original in originals(20_000..20_100) {
        let case = original.case;
        let interrupt = |run: Run| if run.tick() % 7 == case % 7 { reopened(&run) } else { run };
        original.assert_repeated_by(run_to(0, real::scenario(&original.start)), interrupt);
    }
}

#[test]
fn rewinding_changes_nothing() {
    for original in originals(21_000..21_060) {
        let interrupt = |mut run: Run| {
            let tick = run.tick();
            if tick % 10 == original.case % 10 {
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
    for mut original in originals(22_000..22_060) {
        let last = original.run.tick();
        original.run.seek(last / 2).unwrap();
        let mut run = reopened(&original.run);
        original.run.seek(last).unwrap();
        original.assert_rewinds(&mut run);
    }
}

#[test]
fn a_scenario_written_as_toml_gives_the_same_run() {
    for original in originals(23_000..23_100) {
        let text = original.run.scenario().to_toml();
        let scenario = real::from_toml(&text).with_seed(original.start.seed);
        assert_eq!(scenario.to_toml(), text, "{}", original.label);
        original.assert_repeated_by(run_to(0, scenario), |run| run);
    }
}
