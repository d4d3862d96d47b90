//! Nothing is ever found in a zone that has always been closed to it.

use std::ops::RangeInclusive;

use pasture::{Cell, Edit, Run};

use crate::{
    cases::Ecosystem,
    real::{self, bundled, run_to},
    reference::{self, Table, changes, list},
};

/// The columns and the rows of each rectangle of a zone.
fn rectangles(run: &Run, zone: &str) -> Vec<[RangeInclusive<u16>; 2]> {
    let rectangle = |text: &str| {
        let corners: Vec<u16> = text.split([',', ':']).map(|n| n.parse().unwrap()).collect();
        [corners[0]..=corners[2], corners[1]..=corners[3]]
    };
    run.setting(&format!("{zone}.area")).unwrap().split(';').map(rectangle).collect()
}

/// Where the grass or the animals of that name are.
pub fn cells_of(run: &Run, name: &str) -> Vec<Cell> {
    if name == "grass" {
        return run.view().grass().cells().collect();
    }
    run.animals().iter().filter(|a| a.species() == name).map(|animal| animal.cell).collect()
}

pub fn count_inside(run: &Run, name: &str, zone: &str) -> usize {
    let area = rectangles(run, zone);
    let is_inside = |c: &&Cell| area.iter().any(|[xs, ys]| xs.contains(&c.x) && ys.contains(&c.y));
    cells_of(run, name).iter().filter(is_inside).count()
}

/// Returns how many of those that it keeps out are elsewhere.
fn assert_kept_out(run: &Run, zone: &str, label: &str) -> usize {
    let closed_to = run.setting(&format!("{zone}.closed_to")).unwrap();
    for name in list(&closed_to) {
        assert_eq!(count_inside(run, name, zone), 0, "{name} in {zone} in {label}: {run:?}");
    }
    list(&closed_to).iter().map(|name| run.count(name).unwrap() as usize).sum()
}

fn changes_a_zone(key: &str, value: &str) -> bool {
    let is_of_a_zone = |key: &str| key.ends_with(".area") || key.ends_with(".closed_to");
    is_of_a_zone(key) || key.ends_with(".set") && changes(value).iter().any(|c| is_of_a_zone(&c.0))
}

#[test]
fn in_random_ecosystems() {
    let mut kept_out = 0;
    for case in 30_000..30_250 {
        let mut ecosystem = Ecosystem::of_any_size(case);
        let start = ecosystem.start();
        let zones = Vec::from_iter(start.all_settings().names(Table::Zone).map(str::to_owned));
        let is_changed =
            |(key, value): &(String, String)| key.ends_with(".set") && changes_a_zone(key, value);
        if zones.is_empty() || start.settings.iter().any(is_changed) {
            continue;
        }
        let mut run = run_to(0, real::scenario(&start));
        let mut state = real::state(&run);
        while state.tick < 30 && !ecosystem.is_overrun(&state) {
            for edit in ecosystem.edits(&state) {
                if !matches!(&edit, reference::Edit::Set(key, to) if changes_a_zone(key, to)) {
                    _ = real::edit(&mut run, &edit);
                }
            }
            for zone in &zones {
                kept_out += assert_kept_out(&run, zone, &format!("case {case}"));
            }
            run.step().unwrap();
            state = real::state(&run);
        }
    }
    assert!(kept_out > 100_000, "too little to tell: {kept_out}");
}

#[test]
fn in_the_reserve() {
    let mut run = run_to(0, bundled("reserve").with_seed(1));
    for _ in 0..300 {
        for zone in ["reserve", "river"] {
            assert!(assert_kept_out(&run, zone, "the reserve") > 0);
        }
        let sheltered = count_inside(&run, "sheep", "reserve") as u64;
        assert_eq!(run.count("sheep_in_reserve").unwrap(), sheltered);
        run.step().unwrap();
    }
}

#[test]
fn those_inside_a_zone_that_closes_stay_or_step_out() {
    let scenario = real::from_toml(
        r#"size = "9x9"
        species.hares = { count = 300 }
        zones.pen = { area = "2,2:6,6" }"#,
    );
    let mut run = run_to(0, scenario.with_seed(1));
    let is_deep = |cell: &Cell| (3..=5).contains(&cell.x) && (3..=5).contains(&cell.y);
    let trapped: Vec<Cell> = cells_of(&run, "hares").into_iter().filter(is_deep).collect();
    assert!(count_inside(&run, "hares", "pen") > trapped.len() && !trapped.is_empty());

    run.edit(Edit::set("pen.closed_to", "hares")).unwrap();
    run.seek(10).unwrap();
    assert_eq!(Vec::from_iter(cells_of(&run, "hares").into_iter().filter(is_deep)), trapped);
    assert_eq!(count_inside(&run, "hares", "pen"), trapped.len());
}
