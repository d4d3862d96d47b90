//! Keeping runs to compare, repeating them, and what a lesson asks and is answered.

use std::time::Duration;

use pasture::{
    Run, Scenario,
    session::{Blank, Command, Comparing, Job, KeptRun, Product, Score, Tool, Wanted},
};

use crate::driver::{Driver, plain_run};

const KEEP: Command = Command::Compare(Comparing::Keep);
const REPEAT: Command = Command::Compare(Comparing::RepeatOrStop);
const LESSON: &str = r#"about = """
  Mice <b>die</b>
  by chance."""
questions = ["Why?", "Is 1 < 2?"]
size = "6x6"
grass = "none"
[species.mice]
count = 40
death_chance = 0.02
"#;

fn mice() -> Driver {
    let mut driver = Driver::of("blank").with_files(&[("mice.toml", LESSON)]);
    driver.load(Wanted::Start, "mice.toml").send(Command::Pause);
    driver
}

/// The control to t=20, and a run with more deaths.
fn compared() -> Driver {
    let mut driver = mice();
    driver.go_to(20).send(KEEP).says("Kept as the control, to t=20.");
    driver.set("mice.death_chance", "0.1").send(Command::Restart).send(Command::Pause);
    driver.send(KEEP).says("Kept as B: mice.death_chance=10%.");
    driver
}

fn labels(driver: &Driver) -> Vec<&str> {
    driver.session.comparison().runs().iter().map(|it| it.label()).collect()
}

fn mice_left(chance: &str, seed: u64) -> f64 {
    let start = Scenario::from_toml(LESSON).unwrap().with_seed(seed);
    let mut run = Run::new(start.with_setting("mice.death_chance", chance).unwrap()).unwrap();
    run.seek(20).unwrap();
    run.count("mice").unwrap() as f64
}

#[test]
fn each_run_is_labelled_with_what_differs_and_there_are_seven_at_most() {
    let mut driver = Driver::of("wolf-sheep");
    driver.send(KEEP).says("Let the run go on first");
    driver.go_to(10).send(KEEP).send(KEEP).says("already, as A");
    driver.set("wolves.cost", "3").set("wolves.cost", "2").go_to(11).send(KEEP);
    driver.send(Command::Restart).send(KEEP);
    driver.send(Command::Compare(Comparing::ReturnTo(0))).agrees_with(&plain_run(
        "wolf-sheep",
        1,
        &[],
        10,
    ));
    driver.press(Tool::Animal(1), 3, 3).send(KEEP);
    driver.send(Command::NewSeed).send(KEEP);
    driver.set("wolves.eats.sheep", "9").set("size", "20x20").send(KEEP);
    driver.load(Wanted::Exhibit, "chase").send(KEEP);
    let expected = [
        "control: wolves.cost=1, size=51x51, wolves.eats.sheep=20",
        "wolves.cost=2 from t=10",
        "wolves.cost=2",
        "+1 wolves from t=10",
        "another seed",
        "size=20x20, wolves.eats.sheep=9, another seed",
        "chase, another seed",
    ];
    assert_eq!(labels(&driver), expected);
    driver.set("hares.count", "3").send(KEEP).says("which is the most");
    driver.send(Command::Compare(Comparing::Drop(0)));
    assert_eq!(labels(&driver)[1], "wolves.cost=2, no wolves.cost=2 from t=10");
    assert!(driver.refuses(Command::Compare(Comparing::Drop(6))).contains("no such run"));
}

#[test]
fn the_bands_are_those_of_twenty_separate_runs() {
    let mut driver = compared();
    let end = |driver: &Driver| driver.session.comparison().runs()[1].score("mice", Score::End);
    assert_eq!(end(&driver).unwrap().mean, mice_left("0.1", 1));
    driver.send(REPEAT);
    let mut ends: Vec<f64> = (1..=20).map(|seed| mice_left("0.1", seed)).collect();
    ends.sort_by(f64::total_cmp);
    let (band, comparison) = (end(&driver).unwrap(), driver.session.comparison());
    assert_eq!((band.low, band.high), (ends[2], ends[17]));
    assert!((band.mean - ends.iter().sum::<f64>() / 20.0).abs() < 1e-9);
    assert_eq!(comparison.runs()[1].line("mice")[20], (20, Some(band)));
    let verdict = comparison.verdict(1, "mice", Score::Average).unwrap();
    assert_eq!(verdict.to_string(), "lower in 20 of 20: more than luck");

    driver.send(Command::Compare(Comparing::ReturnTo(0))).send(Command::NewSeed).send(KEEP);
    let verdict = driver.session.comparison().verdict(2, "mice", Score::End).unwrap();
    assert_eq!(verdict.to_string(), "the same in all 20");
}

#[test]
fn repeats_go_in_steps_and_a_report_finishes_them_by_itself() {
    let mut driver = compared();
    driver.machine.drift.set(Duration::from_millis(2));
    driver.session.apply(REPEAT).unwrap();
    driver.session.advance().unwrap();
    assert_eq!(driver.session.comparison().runs()[0].seeds(), 0);
    let (mut job, mut early) =
        (Job::new(&driver.session, Product::Report, "a.html".as_ref()), Vec::new());
    while let Some(rest) = job {
        job = rest.advance(&mut early, |_| false).unwrap();
    }
    assert_eq!(driver.catch_up().session.comparison().percent_done(), None);
    assert_eq!(String::from_utf8(early).unwrap(), driver.written(Product::Report, "a.html"));
}

#[test]
fn a_seed_that_fails_is_told_of_and_left_out() {
    let mut driver = mice();
    driver.go_to(20).send(KEEP).go_to(0);
    driver.set("mice.death_chance", "ln(5 - tick) / 100").send(KEEP);
    let failing = &driver.send(REPEAT).session.comparison().runs()[1];
    assert!(failing.caveat().unwrap().starts_with("B stopped early in 20 of 20 runs"));
    assert_eq!(failing.score("mice", Score::End), None);
    assert!(driver.written(Product::Report, "a.html").contains("nothing to compare"));
}

#[test]
fn a_save_and_a_report_keep_the_comparison_and_the_answers() {
    let (mut driver, why) = (compared(), Blank::Answer("Why?".into()));
    driver.send(REPEAT).send(Command::Fill(Blank::Name, "Zoë <script>".into()));
    driver.send(Command::Fill(Blank::Prediction, "Fewer".into()));
    driver.send(Command::Fill(why.clone(), "Luck & death".into()));
    assert!(driver.refuses(Command::Fill(Blank::Name, "x".repeat(4001))).contains("4,000"));
    let page = driver.written(Product::Report, "a.html");
    let parts = [
        "Zoë &lt;script&gt;",
        "<b>Prediction:</b> Fewer",
        "Mice &lt;b&gt;die&lt;/b&gt; by chance.",
        "<li>Why?<p class=\"answer\">Luck &amp; death</p></li>\n<li>Is 1 &lt; 2?</li>",
        "mice.death_chance=10%</th>",
        "lower in 20 of 20: more than luck",
        "<polygon",
    ];
    parts.iter().for_each(|part| assert!(page.contains(part), "{part}"));
    assert!(!page.contains("<script"));

    let json = driver.written(Product::Run, "a.json");
    for file in [("a.json", json.as_str()), ("a.html", page.as_str())] {
        let mut other = Driver::of("blank").with_files(&[file]);
        assert_eq!(other.load(Wanted::Start, file.0).session.filled(&why), "Luck & death");
        assert_eq!(other.written(Product::Report, "a.html"), page);
        assert_eq!(other.session.autosave().unwrap(), None);
    }
    let damaged = Run::from_json(&json.replace("Fewer", "More")).unwrap_err();
    assert!(damaged.to_string().contains("checksum"));
}

#[test]
fn a_notebook_outlasts_its_run_and_is_kept_when_a_save_brings_another() {
    let theirs = compared().written(Product::Run, "a.json");
    let mut driver = Driver::of("blank").with_files(&[("a.json", &theirs)]);
    driver.send(Command::Fill(Blank::Name, "Ann".into())).load(Wanted::Exhibit, "glider");
    driver.send(Command::Fill(Blank::Name, "Anna".into())).undo();
    assert_eq!(driver.session.filled(&Blank::Name), "Anna");
    assert!(driver.machine.autosaves.borrow().is_empty());

    assert_eq!(labels(driver.load(Wanted::Start, "a.json")).len(), 2);
    assert!(driver.machine.autosaves.borrow()[0].to_json().contains("Anna"));
    driver.send(Command::Fill(Blank::Name, "Bob".into())).undo();
    assert_eq!((driver.session.filled(&Blank::Name), labels(&driver).len()), ("Anna", 0));
    assert!(driver.machine.autosaves.borrow().iter().any(|it| it.to_json().contains("Bob")));
    assert!(driver.session.autosave().unwrap().is_some());
}

#[test]
fn a_kept_run_goes_only_if_a_later_one_has_its_notebook() {
    let named =
        |name: &str| mice().send(Command::Fill(Blank::Name, name.into())).session.run().clone();
    let old = named("Ann");
    let kept = vec![Some(KeptRun::of(&old)); 12];
    let surplus = |name| KeptRun::surplus(&named(name), &kept, |_| Some(old.clone())).len();
    assert_eq!((surplus("Bob"), surplus("Ann Lee")), (0, 3));
}

#[test]
fn about_and_questions_are_written_again_and_slips_in_them_are_named() {
    let again = Scenario::from_toml(&mice().written(Product::Scenario, "a.toml")).unwrap();
    assert_eq!(again.about(), "Mice <b>die</b> by chance.");
    assert_eq!(again.questions(), ["Why?", "Is 1 < 2?"]);
    let long = format!("about = '{}'", "x".repeat(4001));
    let slips = [
        ("questions = 'Why?'", "must be a list"),
        ("questions = ['Why?', 3]", "text in quotes"),
        ("questions = ['Why?', 'Why?']", "asked twice"),
        ("about = ['a']", "a single value"),
        ("[sheep]\nabout = 'a'", "move `about` above"),
        (&long, "4,000"),
    ];
    for (text, words) in slips {
        let error = Scenario::from_toml(text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_change_that_could_not_act_is_not_kept() {
    let mut driver = mice();
    driver.go_to(20).send(KEEP).set("mice.death_chance", "0.1");
    driver.send(KEEP).says("no time to act");
    driver.go_to(21).send(KEEP).says("Kept as B: mice.death_chance=0.1 from t=20.");
}
