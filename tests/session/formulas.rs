//! Parameters, writing a formula, and a run that a formula has stopped.

use pasture::{
    Edit, Run,
    session::{Command, Draft, Product, Wanted},
};

use crate::driver::{Driver, plain_run};

/// `share` gives no number at tick 5.
const COUNTDOWN: &str = r#"
size = "5x5"
grass = "none"
[parameters]
last = 5
first = 4
[globals]
root = { start = "sqrt(first)" }
share = { next = "1 / (last - tick)" }
"#;

fn countdown() -> Driver {
    let mut driver = Driver::of("blank").with_files(&[("countdown.toml", COUNTDOWN)]);
    driver.load(Wanted::Start, "countdown.toml");
    driver
}

/// Lets it run until a tick fails, and gives the error.
fn run_into_fault(driver: &mut Driver) -> String {
    driver.set("speed", "max").session.apply(Command::PauseOrResume).unwrap();
    driver.machine.drift.set(std::time::Duration::from_millis(1));
    (0..1000).find_map(|_| driver.session.advance().err()).unwrap().to_string()
}

fn draft_of(text: &str) -> Draft {
    let mut draft = Driver::of("meadow").session.draft("sheep.cost").unwrap();
    draft.replace(text);
    draft
}

#[test]
fn a_parameter_changes_from_this_tick_unless_only_the_start_reads_it() {
    let (mut driver, mut expected) =
        (Driver::of("daisyworld"), plain_run("daisyworld", 1, &[], 10));
    expected.edit(Edit::set("luminosity", 1.2)).unwrap();
    expected.seek(20).unwrap();
    driver.go_to(10).set("luminosity", "1.2").says("from t=10 on").go_to(20).agrees_with(&expected);

    let mut driver = Driver::of("viability");
    driver.go_to(10).set("founders", "7").says("begun again");
    assert_eq!((driver.tick(), driver.count("lynxes")), (0, 7));
}

#[test]
fn an_edited_formula_rewinds_and_undoes() {
    let mut driver = Driver::of("boldness");
    let mut draft = driver.go_to(5).session.draft("voles.bite").unwrap();
    assert_eq!(draft.text(), "0.4 + 1.6 * boldness");
    draft.insert("^2  # Only the very bold gain");
    let edited = driver.send(draft.command()).go_to(15).session.run().clone();
    assert_ne!(edited.animals(), plain_run("boldness", 1, &[], 15).animals());
    let again = driver.session.draft("voles.bite").unwrap();
    assert_eq!(again.text().split_at(again.cursor()), draft.text().split_at(22));

    assert_eq!(driver.go_to(4).session.value("voles.bite").unwrap(), "0.4 + 1.6 * boldness");
    driver.go_to(15).agrees_with(&edited).undo().agrees_with(&plain_run("boldness", 1, &[], 15));
}

#[test]
fn a_refused_draft_keeps_its_text_and_goes_to_the_slip() {
    let mut driver = Driver::of("boldness");
    for (key, text, slip, help) in [
        ("voles.cost", " 0.5 * boldnes + 1", "boldnes", "did you mean `boldness`?"),
        ("plants.next", "plants +\n energy", "energy", "mean(voles, energy)"),
        ("voles.count", "2 ** 3", "**", "write `^`"),
        ("voles.eats", "plants=2 * agee", "agee", "did you mean `age`?"),
    ] {
        let mut draft = driver.session.draft(key).unwrap();
        draft.replace(text);
        draft.refused(driver.session.apply(draft.command()).unwrap_err());
        assert_eq!((draft.text(), Some(draft.cursor())), (text, text.find(slip)));
        let shown = draft.slip().unwrap().to_string();
        assert!(shown.contains(&"^".repeat(slip.len())) && shown.contains(help), "{shown}");
    }
    driver.undo().says("no edit to undo");
}

#[test]
fn the_cursor_moves_by_characters_words_and_lines() {
    let mut draft = draft_of("größe * 2\n+ age");
    assert_eq!([draft.character(false), draft.word(false), draft.line(false)], [16, 14, 12]);
    assert_eq!([draft.character(true), draft.word(true), draft.line(true)], [17; 3]);
    draft.go_to(3);
    assert_eq!(
        [draft.cursor(), draft.character(true), draft.word(true), draft.line(true)],
        [2, 4, 7, 11]
    );
    draft.delete_to(draft.word(true));
    draft.insert("ass\r\n\t");
    assert_eq!((draft.text(), draft.cursor()), ("grass\n  * 2\n+ age", 7));
}

#[test]
fn a_draft_takes_the_longest_formula_and_no_more() {
    let mut draft = draft_of("age ");
    draft.insert(&"+age".repeat(999));
    draft.insert("0");
    assert!(draft.slip().unwrap().to_string().contains("4,000 characters"));
    assert_eq!(
        Driver::of("meadow").send(draft.command()).session.value("sheep.cost").unwrap().len(),
        4000
    );
}

#[test]
fn a_formula_with_no_number_pauses_the_run_until_it_is_mended() {
    let mut driver = countdown();
    let error = run_into_fault(&mut driver);
    assert!(error.contains("before t=5: share.next") && error.contains("last = 5"), "{error}");
    assert!(driver.session.pace().is_paused() && driver.tick() == 4);
    assert_eq!(driver.session.live().finding().unwrap(), "stopped by share.next");

    let mut saved = Run::from_json(&driver.written(Product::Run, "a.json")).unwrap();
    assert_eq!(saved.step().unwrap_err().to_string(), error);
    assert!(driver.written(Product::Counts, "a.csv").ends_with("4,2,1\n"));

    let mut draft = driver.session.draft(driver.session.live().fault().unwrap()).unwrap();
    assert_eq!(draft.slip().unwrap().to_string(), error);
    draft.replace("1 / max(last - tick, 2)");
    driver.set("ticks", "9").send(draft.command());
    assert_eq!((driver.tick(), driver.session.live().fault()), (9, None));

    driver.session.apply(Command::Undo).unwrap();
    assert_eq!((0..9).find_map(|_| driver.session.advance().err()).unwrap().to_string(), error);
    assert_eq!((driver.tick(), driver.session.live().furthest()), (4, 4));
}

#[test]
fn a_stopped_run_can_be_mended_in_its_past() {
    let mut driver = countdown();
    run_into_fault(&mut driver);
    assert_eq!(driver.go_to(2).session.live().fault(), None);
    driver.set("last", "12").go_to(10);
    assert_eq!(driver.session.run().measure("share").unwrap(), Some(0.5));
}

#[test]
fn a_start_that_fails_leaves_the_old_run() {
    let mut driver = countdown();
    let error = driver.go_to(3).refuses(Command::Set("first".into(), "-1".into()));
    assert!(error.contains("cannot start: root.start"), "{error}");
    assert_eq!((driver.tick(), driver.session.value("first").unwrap()), (3, "4".into()));
}

#[test]
fn a_reload_and_a_report_say_which_formulas_were_changed() {
    let reloaded = |text: &str| {
        let mut driver = countdown().with_files(&[("countdown.toml", text)]);
        driver.send(Command::Reload).said()
    };
    let said = reloaded(&COUNTDOWN.replace("1 /", "2 /"));
    assert!(
        said.contains("of the share is `2 / (last - tick)`, not `1 / (last - tick)`."),
        "{said}"
    );
    assert!(reloaded(&COUNTDOWN.replace("root", "side")).contains("it has side in place of root."));

    let report = countdown().go_to(2).set("last", "9").written(Product::Report, "a.html");
    assert!(report.contains("At tick 2: the parameter last is 9, not 5."));
}

#[test]
fn data_that_end_pause_the_run_until_they_repeat_or_another_file_is_given() {
    let scenario = "size = '5x5'\ngrass = 'none'\n[globals]\nrain = { data = 'rain.csv' }";
    let files =
        [("a.toml", scenario), ("rain.csv", "mm\n3\n5\n8\n"), ("more.csv", "mm\n1\n2\n3\n4\n")];
    let mut driver = Driver::of("blank").with_files(&files);
    let error = run_into_fault(driver.load(Wanted::Start, "a.toml"));
    assert!(error.contains("the data end at tick 2"), "{error}");
    assert_eq!((driver.tick(), driver.session.live().fault()), (2, Some("rain.data")));

    let rain = |driver: &Driver| (driver.tick(), driver.session.run().measure("rain").unwrap());
    assert_eq!(rain(driver.set("ticks", "4").set("rain.repeats", "true")), (4, Some(5.0)));
    assert_eq!(rain(driver.set("ticks", "3").set("rain.data", "more.csv")), (3, Some(4.0)));
}
