//! An intervention does just what it says, and nothing before it is due.

use pasture::Run;

use crate::{
    agreement::assert_same_state,
    cases::Ecosystem,
    real::{self, bundled, run_to, with_settings},
    reference::Table,
    zones::count_inside,
};

#[test]
fn a_treatment_equals_its_control_until_the_intervention() {
    let (mut shared_ticks, mut effects) = (0, 0);
    for case in 40_000..40_200 {
        let mut ecosystem = Ecosystem::of_any_size(case);
        let mut start = ecosystem.start();
        let due = 1 + case % 12;
        for (_, at) in start.settings.iter_mut().filter(|(key, _)| key.ends_with(".at")) {
            *at = due.to_string();
        }
        if start.all_settings().names(Table::Intervention).next().is_none() {
            continue;
        }
        let mut treatment = run_to(0, real::scenario(&start));
        start.tables.retain(|(table, _)| *table != Table::Intervention);
        let mut control = run_to(0, real::scenario(&start));
        while control.tick() < due && !ecosystem.is_overrun(&real::state(&control)) {
            let label = format!("case {case}");
            assert_same_state(&real::state(&treatment), &real::state(&control), &label);
            treatment.step().unwrap();
            control.step().unwrap();
            shared_ticks += 1;
        }
        effects += usize::from(real::state(&treatment) != real::state(&control));
    }
    assert!(shared_ticks > 500 && effects > 50, "{shared_ticks} ticks, {effects} effects");
}

#[test]
fn an_amount_of_nothing_is_a_control() {
    let scenario = bundled("rewilding").with_seed(1);
    let never = with_settings(scenario.clone(), "hunt.at=never release.at=never");
    let nothing =
        with_settings(scenario, "hunt.at=20 hunt.amount=0% release.at=30 release.amount=0");
    let [never, nothing] = [never, nothing].map(|scenario| real::state(&run_to(60, scenario)));
    assert_same_state(&never, &nothing, &"tick 60");
}

/// Nothing is born, grows or dies here but by the cull, at tick 3.
fn before_and_after_a_cull(settings: &str) -> [Run; 2] {
    let scenario = real::from_toml(
        r#"size = "70x9"
        grass = { rule = "B/S012345678" }
        species.hares = { count = 250, speed = 0 }
        species.owls = { count = 90, speed = 0 }
        zones.west = { area = "0,0:40,8" }
        interventions.cull = { at = 3, remove = "hares", amount = 1 }"#,
    );
    [2, 3].map(|tick| run_to(tick, with_settings(scenario.clone(), settings).with_seed(1)))
}

#[test]
fn a_removal_takes_the_stated_number_or_rounded_share() {
    let amounts = [
        (250, "0", 0),
        (250, "17", 17),
        (250, "251", 250),
        (250, "100%", 250),
        (250, "10%", 25),
        (250, "1%", 3),
        (250, "0.1%", 0),
        (250, "0.2%", 1),
        (3, "50%", 2),
        (0, "50%", 0),
        // Each ends in exactly a half, which a product of doubles can fall short of.
        (50, "29%", 15),
        (250, "64.6%", 162),
        (1500, "2.3%", 35),
    ];
    for (hares, amount, taken) in amounts {
        let settings = format!("hares.count={hares} cull.amount={amount} rounded_shares=true");
        let [_, run] = before_and_after_a_cull(&settings);
        assert_eq!(run.count("hares_removed").unwrap(), taken, "{amount} of {hares}");
        assert_eq!(run.count("hares").unwrap(), hares - taken, "{amount} of {hares}");
    }
}

#[test]
fn a_removal_in_a_zone_takes_its_share_there_and_touches_nothing_else() {
    for target in ["hares", "grass"] {
        let settings = format!("cull.remove={target} cull.zone=west cull.amount=50%");
        let [before, after] = before_and_after_a_cull(&settings);
        let inside = count_inside(&before, target, "west");
        assert!(inside > 50);
        let left = count_inside(&after, target, "west");
        assert!([inside / 2, inside.div_ceil(2)].contains(&left), "{left} of {inside} {target}");
        for name in ["hares", "owls", "grass"] {
            let taken = if name == target { (inside - left) as u64 } else { 0 };
            assert_eq!(after.count(name).unwrap() + taken, before.count(name).unwrap(), "{name}");
        }
    }
}

#[test]
fn a_setting_comes_back_when_its_change_has_lasted() {
    let scenario = with_settings(bundled("rewilding"), "drought.at=5 drought.lasts=3");
    let mut run = run_to(0, with_settings(scenario, "drought.every=10 drought.until=15"));
    for tick in 0..30 {
        run.seek(tick).unwrap();
        let expected = if matches!(tick, 5..8 | 15..18) { "45" } else { "30" };
        assert_eq!(run.setting("grass.regrow_after").unwrap(), expected, "tick {tick}");
    }
}
