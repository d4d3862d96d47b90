//! After any sequence of commands, all that a person made can be reached again.

use pasture::{
    Cell, Edit, Run,
    session::{Command, Overwrite, Product, Session, Tool, Wanted},
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::driver::Driver;

type Course = Vec<(u64, Edit)>;

const FILE: &str = "a.json";

#[derive(Debug, Clone)]
enum Step {
    Send(Command),
    Draw(Tool, u16, u16),
    Save,
    Open,
    ChangeOutside,
}

fn step() -> impl Strategy<Value = Step> {
    (0..26, 0..4u16, 0..20u16).prop_map(|(kind, small, large)| {
        let tools = [Tool::Grass, Tool::Zombie, Tool::Animal(1), Tool::Erase];
        Step::Send(match kind {
            0..6 => return Step::Draw(tools[usize::from(small)], large % 3, large % 2),
            6 => return Step::Save,
            7 => return Step::Open,
            8 if small == 0 => return Step::ChangeOutside,
            8 => Command::Drag { from: Some(Cell::new(0, 0)), to: Cell::new(small, 2) },
            9 => Command::Set("grass.rule".into(), format!("B3/S{small}")),
            10..14 => Command::GoTo(large.into()),
            14 => Command::Step(small.into()),
            15..19 => Command::Undo,
            19..21 => Command::Redo,
            21..24 => Command::Branch(small.into()),
            24 => Command::Restart,
            _ => Command::Set("seed".into(), small.to_string()),
        })
    })
}

fn course(run: &Run) -> Course {
    run.edits_made().iter().chain(run.edits_due()).map(|it| (it.tick, it.edit.clone())).collect()
}

/// Those that a person reaches by opening the file, and choosing a branch or none.
fn courses_in(json: &str) -> Vec<Course> {
    let open = || Driver::new(|front_end| Session::new(Run::from_json(json).unwrap(), front_end));
    let branches = (0..open().session.branches().len()).map(Command::Branch);
    let reach = |command| course(open().send(command).session.run());
    branches.chain([Command::Pause]).map(reach).collect()
}

struct Person {
    driver: Driver,
    made: Vec<Course>,
    /// What the file holds, unless another program has written it.
    file: Option<String>,
    /// What they agreed to replace, or another program destroyed.
    given_up: Vec<String>,
}

impl Person {
    fn take(mut self, step: Step) -> Self {
        let driver = &mut self.driver;
        let before = course(driver.session.run());
        let edits = matches!(&step, Step::Draw(..) | Step::Send(Command::Drag { .. }))
            || matches!(&step, Step::Send(Command::Set(key, _)) if key != "seed");
        match step {
            Step::Send(Command::Branch(place)) if place >= driver.session.branches().len() => {}
            Step::Send(command) => _ = driver.send(command),
            Step::Draw(tool, x, y) => _ = driver.press(tool, x, y),
            Step::Save => self.save(),
            Step::Open if let Some(json) = &self.file => {
                self.driver = self.driver.with_files(&[(FILE, json)]);
                self.driver.load(Wanted::Start, FILE);
            }
            Step::Open => {}
            Step::ChangeOutside => {
                driver.machine.touch(FILE);
                self.given_up.extend(self.file.take());
            }
        }
        let after = course(self.driver.session.run());
        self.made.extend((edits && after != before).then_some(after));
        self
    }

    fn save(&mut self) {
        let is_asked = self.driver.session.own_file().is_none_or(|it| it.1 != Overwrite::Harmless);
        let old = self.file.replace(self.driver.written(Product::Run, FILE));
        self.given_up.extend(old.filter(|_| is_asked));
        self.driver.machine.touch(FILE);
        self.driver.send(Command::Saved(Product::Run, FILE.into()));
    }

    /// What is shown follows from the start and the edits, as does what is said of it.
    fn check_screen(&mut self) {
        let mut replayed = Run::from_json(&self.driver.session.run().to_json()).unwrap();
        let finding = self.driver.session.live().finding().unwrap_or_default();
        if let Some((name, tick)) = finding.split_once(" extinct at t=") {
            let tick: u64 = tick.parse().unwrap();
            let mut count_at =
                |tick| replayed.seek(tick).and_then(|()| replayed.count(name)).unwrap();
            assert!(tick > 0 && count_at(tick - 1) > 0 && count_at(tick) == 0, "{finding}");
        }
        replayed.seek(1).and_then(|()| replayed.seek(0)).unwrap();
        replayed.seek(self.driver.tick()).unwrap();
        self.driver.agrees_with(&replayed);
    }
}

fn person_after(steps: Vec<Step>, check: fn(&mut Person)) -> Person {
    let mut driver = Driver::of("blank");
    driver.set("size", "6x4");
    let person = Person { driver, made: Vec::new(), file: None, given_up: Vec::new() };
    steps.into_iter().fold(person, |person, step| {
        let mut person = person.take(step);
        check(&mut person);
        person
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(21),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn all_that_was_made_is_in_a_file_after_quitting(steps in prop::collection::vec(step(), 0..50)) {
        let Person { mut driver, made, file, given_up } = person_after(steps, |_| {});
        driver.session.autosave().unwrap();
        let kept: Vec<_> = driver.machine.autosaves.borrow().iter().map(Run::to_json).collect();
        let files = kept.iter().chain(&file).chain(&given_up);
        let reached: Vec<Course> = files.flat_map(|json| courses_in(json)).collect();
        for course in made {
            prop_assert!(reached.iter().any(|it| it.starts_with(&course)), "lost {course:?}");
        }
    }

    #[test]
    fn what_is_shown_is_true_of_the_present_branch(steps in prop::collection::vec(step(), 0..40)) {
        person_after(steps, Person::check_screen);
    }

    #[test]
    fn redo_takes_back_any_undos(steps in prop::collection::vec(step(), 0..30), undos in 1..6) {
        let mut driver = person_after(steps, |_| {}).driver;
        let before = driver.session.run().clone();
        let mut done = 0;
        while done < undos && !driver.undo().said().contains("no edit to undo") {
            done += 1;
        }
        (0..done).for_each(|_| _ = driver.send(Command::Redo));
        prop_assert_eq!(course(driver.session.run()), course(&before));
        driver.go_to(before.tick()).agrees_with(&before);
    }
}
