//! Rules whose plainest form would mislead.

use std::collections::BTreeSet;

use pasture::{Cell, Edit, Run, Scenario, Update};

use crate::real::{count, from_toml, run_to, with_settings};

fn assert_near(found: u64, expected: f64, margin: f64) {
    assert!((found as f64 - expected).abs() < margin, "{found} is not about {expected}");
}

/// How often the second of two species has the greater number after some ticks, in 60 runs.
fn wins_of_the_second(scenario: &Scenario, ticks: u64) -> u64 {
    let wins = |&seed: &u64| {
        let run = run_to(ticks, scenario.clone().with_seed(seed));
        count(&run, "second") > count(&run, "first")
    };
    (0..60).filter(wins).count() as u64
}

fn twins(top: &str, rules: &str) -> Scenario {
    from_toml(&format!(
        "size = '20x20'\n{top}\n[species.first]\n{rules}\n[species.second]\n{rules}"
    ))
}

#[test]
fn the_species_that_is_listed_first_has_no_advantage() {
    let grazing = "count = 100\nenergy = 4\ncost = 1\nbirth_chance = 0.2\neats =";
    for scenario in [
        twins(
            "grass = { rule = 'still', regrow_after = 6 }",
            &format!("{grazing} {{ grass = 4 }}"),
        ),
        twins(
            "grass = 'none'\nlayers.moss.next = 'min(moss + 0.5, 3)'",
            &format!("{grazing} {{ moss = 1 }}"),
        ),
    ] {
        assert_near(wins_of_the_second(&scenario, 80), 30.0, 14.0);
        assert!(wins_of_the_second(&with_settings(scenario, "turn_order=listed"), 80) < 12);
    }
}

#[test]
fn nor_has_the_strain_that_is_listed_first() {
    let hosts = "grass = 'none'\n[species.hosts]\ncount = 1000";
    let scenario = twins(hosts, "count = 600\ninfects = { hosts = 1 }");
    assert_near(wins_of_the_second(&scenario, 1), 30.0, 14.0);
    assert_eq!(wins_of_the_second(&with_settings(scenario, "infects_once=true"), 1), 0);
}

#[test]
fn a_small_share_takes_the_last_animal_too() {
    let hunt = from_toml(
        "species.deer.count = 20
        interventions.hunt = { at = 1, every = 1, remove = 'deer', amount = '2%' }",
    );
    assert_eq!(count(&run_to(900, hunt.clone()), "deer"), 0);
    let left = (0..200).map(|seed| count(&run_to(20, hunt.clone().with_seed(seed)), "deer"));
    assert_near(left.sum(), 200.0 * 20.0 * 0.98f64.powi(20), 80.0);
    assert_eq!(count(&run_to(900, with_settings(hunt, "rounded_shares=true")), "deer"), 20);
}

fn fates(chances: &str) -> pasture::Result<[u64; 3]> {
    let text =
        format!("species = {{ a = {{}}, b = {{}}, c = {{ count = 20000, becomes = {chances} }} }}");
    let mut run = Run::new(Scenario::from_toml(&text)?)?;
    run.step().map(|()| ["a", "b", "c"].map(|name| count(&run, name)))
}

#[test]
fn the_chances_of_becomes_are_shares_of_one_draw() {
    for (chances, shares) in [
        ("{ a = 0.5, b = 0.5 }", [0.5, 0.5, 0.0]),
        ("{ a = 0.1, b = 0.6 }", [0.1, 0.6, 0.3]),
        ("{ a = '1 * 0.9', b = 0.6 }", [0.6, 0.4, 0.0]),
    ] {
        for (found, share) in fates(chances).unwrap().into_iter().zip(shares) {
            assert_near(found, 20000.0 * share, if share > 0.0 { 300.0 } else { 0.5 });
        }
    }
    assert!(fates("{ a = 0.6, b = 0.5 }").unwrap_err().to_string().contains("add up to 1.1"));
}

#[test]
fn each_contact_may_infect() {
    let start =
        from_toml("species.hosts.speed = 0\nspecies.sick = { speed = 0, infects.hosts = 0.1 }");
    for carriers in [1, 2, 10] {
        let mut run = run_to(0, start.clone());
        for (species, number) in [("hosts", 10_000), ("sick", carriers)] {
            run.edit(Edit::PlaceAnimals(species.into(), vec![Cell::new(1, 1); number])).unwrap();
        }
        run.step().unwrap();
        assert_near(count(&run, "sick_gained"), 1e4 * (1.0 - 0.9f64.powi(carriers as i32)), 200.0);
    }
}

#[test]
fn nothing_stacks_those_that_are_one_per_cell() {
    let mut run = run_to(
        0,
        from_toml(
            "size = '12x12'
            species.larvae = { count = 300, becomes.adults = 0.1 }
            interventions.release = { at = 0, every = 1, add = 'adults', amount = 3 }
            [species.adults]
            count = 60
            one_per_cell = true
            arrivals = 2
            death_chance = 0.2
            birth_chance = 0.1
            infects.larvae = 0.3",
        ),
    );
    for _ in 0..30 {
        run.step().unwrap();
        run.edit(Edit::Scatter("adults".into(), 2)).unwrap();
        let adults =
            Vec::from_iter(run.animals().into_iter().filter(|it| it.species() == "adults"));
        assert_eq!(BTreeSet::from_iter(adults.iter().map(|it| it.cell)).len(), adults.len());
        let (one, other) = (&adults[0], &adults[1]);
        assert!(run.edit(Edit::PlaceAnimal("adults".into(), one.cell)).is_err());
        assert!(run.edit(Edit::Update(vec![Update::of(other.id).cell(one.cell)])).is_err());
        let swap = vec![Update::of(other.id).cell(one.cell), Update::of(one.id).cell(other.cell)];
        run.edit(Edit::Update(swap)).unwrap();
    }
    assert!(count(&run, "adults_gained") > 200);
    let crowded = from_toml("size = '3x3'\nspecies.trees = { count = 10, one_per_cell = true }");
    assert!(Run::new(crowded).unwrap_err().to_string().contains("do not fit on 9"));
}

#[test]
fn a_slanting_river_holds() {
    for rules in [
        "speed = 2",
        "speed = 0, one_per_cell = true, birth_chance = 1",
        "speed = 0, breeding = 'neighbours', parents = 1, birth_chance = 0.5",
    ] {
        let scenario = from_toml(&format!(
            "size = '12x12'
            edges = 'wall'
            grass = 'none'
            zones.river = {{ where = 'x == y', closed_to = ['deer'] }}
            zones.east = {{ where = 'x > y', counts = ['deer'] }}
            species.deer = {{ count = 20, scatter_on = 'x < y', {rules} }}"
        ));
        assert_eq!(count(&run_to(60, scenario.clone()), "deer_in_east"), 0, "{rules}");
        let leaky = with_settings(scenario, "cuts_corners=true");
        assert!(count(&run_to(60, leaky), "deer_in_east") > 0, "{rules}");
    }
}
