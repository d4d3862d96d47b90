//! Charts of globals, measures and parameters.

use pasture::session::{Command, Product, Wanted};

use crate::driver::{Driver, plain_run};

fn points(driver: &Driver, name: &str) -> Vec<(u64, f64)> {
    driver.session.charts().series(name).unwrap().points(0..=u64::MAX).collect()
}

/// A measure of `daisyworld` at every tick up to `last`.
fn expected(name: &str, last: u64) -> Vec<(u64, f64)> {
    let mut run = plain_run("daisyworld", 1, &[], 0);
    let point = |tick| {
        run.seek(tick).unwrap();
        (tick, run.measure(name).unwrap().unwrap())
    };
    (0..=last).map(point).collect()
}

fn watch<'a>(driver: &'a mut Driver, name: &str) -> &'a mut Driver {
    driver.session.watch(&[name.to_owned()]);
    driver.catch_up()
}

fn with_measures(measures: &str) -> Driver {
    let text = format!("size = '4x4'\ngrass = 'none'\n[measures]\n{measures}");
    let mut driver = Driver::of("blank").with_files(&[("a.toml", &text)]);
    driver.load(Wanted::Start, "a.toml");
    driver
}

#[test]
fn a_measure_is_worked_out_only_while_it_is_watched_and_its_past_is_filled_in() {
    let mut driver = Driver::of("daisyworld");
    watch(&mut driver, "black").go_to(20);
    assert_eq!(
        (points(&driver, "black"), points(&driver, "warmth")),
        (expected("black", 20), vec![])
    );

    watch(&mut driver, "warmth").go_to(40);
    assert_eq!(points(&driver, "warmth"), expected("warmth", 40));
    assert_eq!(points(&driver, "black"), expected("black", 20));

    // The way forward again jumps over ticks at which it was skipped.
    watch(driver.go_to(10), "black").go_to(40);
    assert_eq!(points(&driver, "black"), expected("black", 40));
}

#[test]
fn a_new_run_goes_on_watching_and_is_compared() {
    let mut driver = Driver::of("daisyworld");
    watch(&mut driver, "white").go_to(25).send(Command::Restart).go_to(5);
    assert_eq!(points(&driver, "white"), expected("white", 5));
    assert_eq!(driver.session.charts().previous("white").unwrap().points(0..=99).count(), 26);
}

#[test]
fn measures_of_the_same_thing_share_an_axis() {
    let groups = |driver: &Driver| -> Vec<String> {
        driver.session.charts().groups().iter().map(|group| group.join(" ")).collect()
    };
    assert_eq!(groups(&Driver::of("ants")), ["near_pile middle_pile far_pile"]);
    assert_eq!(groups(&Driver::of("boldness")), ["mean_boldness spread"]);
    assert_eq!(groups(&Driver::of("migration")), ["latitude", "standing", "season"]);

    let mut driver = Driver::of("daisyworld");
    assert_eq!(groups(&driver), ["black white", "warmth", "lifeless"]);
    driver.go_to(1).set("luminosity", "1.2").go_to(2);
    assert_eq!(groups(&driver), ["black white", "warmth", "lifeless", "luminosity"]);
    assert_eq!(points(&driver, "luminosity"), [(0, 1.0), (1, 1.2), (2, 1.2)]);
}

#[test]
fn a_line_breaks_where_a_measure_is_empty() {
    let mut driver = with_measures("odd = '-2 / (tick - 1)'");
    let charts = watch(&mut driver, "odd").go_to(2).session.charts();
    let readings: Vec<_> = charts.series("odd").unwrap().readings(0..=2).collect();
    assert_eq!(readings, [(0, Some(2.0)), (1, None), (2, Some(-2.0))]);
}

#[test]
fn plots_and_reports_show_measures_of_any_sign_and_size() {
    let mut driver = with_measures(
        "debt = '-tick'\ndust = 'tick * 1e-12'\nvast = 'tick * 1e307'\nvoid = '0 / 0'",
    );
    let chart = driver.go_to(10).written(Product::Chart, "a.svg");
    for label in ["debt", "-10", "dust", "1e-11", "vast", "1e308", "void"] {
        assert!(chart.contains(&format!("\n{label}\n")), "{label}");
    }
    assert!(driver.written(Product::Phase(0), "a.svg").contains("\ndust\n"));
    let report = driver.written(Product::Report, "a.html").replace("</td><td>", " ");
    assert!(report.contains("debt</th><td>0 -10 -10 -5 0<"));
    assert!(report.contains("dust</th><td>0 1e-11 0 5e-12 1e-11<"));
}

#[test]
fn a_plot_says_what_it_cannot_show() {
    assert!(
        with_measures("").go_to(3).written(Product::Chart, "a.svg").contains("Nothing to plot")
    );
    let many: String = (0..30).map(|it| format!("m{it} = 'tick + {it}'\n")).collect();
    assert!(with_measures(&many).written(Product::Chart, "a.svg").contains("no room: 6"));
}
