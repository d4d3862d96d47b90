//! Which counts share an axis, and which ticks are marked.

use pasture::session::{Product, Wanted};

use crate::driver::Driver;

#[test]
fn a_rare_species_has_an_axis_of_its_own_if_there_is_room() {
    let mut driver = Driver::of("classic");
    let charts = driver.go_to(30).session.charts();
    assert_eq!(charts.count_groups(0..=30, 3), [vec!["grass", "sheep"], vec!["wolves"]]);
    assert_eq!(charts.count_groups(0..=30, 1), [["grass", "sheep", "wolves"]]);
}

#[test]
fn an_intervention_is_marked_only_where_its_condition_held() {
    let scenario = r#"
        size = "8x8"
        [interventions.restocking]
        at = 2
        every = 2
        when = "tick == 6 or tick == 10"
        add = "sheep"
        amount = 1
    "#;
    let mut driver = Driver::of("blank").with_files(&[("a.toml", scenario)]);
    driver.load(Wanted::Start, "a.toml").go_to(5);
    assert!(!driver.written(Product::Chart, "a.svg").contains("restocking"));
    assert!(driver.go_to(20).written(Product::Chart, "a.svg").contains("restocking"));
    let charts = driver.go_to(1).session.charts();
    assert_eq!([0, 7, 11].map(|tick| charts.act_from(tick)), [Some(6), Some(10), None]);
}
