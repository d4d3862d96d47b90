//! What `--until` waits for, and what tables say of runs that stopped early.

use pasture::{Edit, Run, Scenario};

use crate::support::{Folder, column, numbers};

/// The moths die in tick 1, and the owls live for ever.
const NIGHT: &str = "size = '5x5'\n[grass]\ndensity = 0\n[species.owls]\ncount = 2\n\
                     [species.moths]\ncount = 3\ndeath_chance = 1\n";

fn last_tick(scenario: &str, options: &str) -> String {
    let outcome =
        Folder::new().with("s.toml", scenario).run(&format!("run s.toml --ticks 9 {options}"));
    column(outcome.ok(), "tick").pop().unwrap().to_owned()
}

#[test]
fn extinct_waits_for_whatever_could_bring_a_species_back() {
    let later = |change: &str| format!("{NIGHT}[interventions.later]\nat = 4\n{change}");
    assert_eq!(last_tick(NIGHT, "--until extinct"), "1");
    for way in [
        "moths.eats=owls --set moths.arrive_above=50",
        "owls.young=moths --set owls.birth_chance=1e-9",
        "owls.becomes=moths=1e-9",
        "owls.becomes=moths=0*age",
    ] {
        assert_eq!(last_tick(NIGHT, &format!("--until extinct --set {way}")), "9", "{way}");
        assert_eq!(last_tick(NIGHT, &format!("--until absent --set {way}")), "1", "{way}");
    }
    for no_way in ["owls.young=moths", "moths.eats=grass --set moths.arrive_above=0"] {
        assert_eq!(last_tick(NIGHT, &format!("--until extinct --set {no_way}")), "1", "{no_way}");
    }
    assert_eq!(last_tick(&later("add = 'moths'\namount = 1"), "--until extinct"), "5");
    assert_eq!(last_tick(&later("set = { 'moths.arrivals' = 0 }"), "--until extinct"), "4");
    assert_eq!(last_tick(&later("set = { 'owls.arrivals' = 1 }"), "--until extinct"), "1");
}

#[test]
fn extinct_waits_for_grass_that_grows_back_and_for_edits_ahead() {
    let mown = "size = '5x5'\n[grass]\nrule = 'B/S'\ndensity = 1";
    assert_eq!(last_tick(mown, "--until extinct"), "1");
    assert_eq!(last_tick(mown, "--until extinct --set grass.regrow_after=20"), "9");

    let (folder, mut run) = (Folder::new(), Run::new(Scenario::from_toml(NIGHT).unwrap()).unwrap());
    run.seek(6).and_then(|()| run.edit(Edit::Scatter("moths".into(), 1))).unwrap();
    run.seek(0).and_then(|()| run.save(folder.path("a.json"))).unwrap();
    folder.run("run a.json --until extinct").says("moths extinct at tick 7");
}

fn tables(scenario: &str, options: &str) -> [String; 2] {
    let folder = Folder::new().with("s.toml", scenario);
    folder.run(&format!("sweep s.toml {options} --out o")).ok();
    ["o/runs.csv", "o/summary.csv"].map(|name| folder.read(name))
}

#[test]
fn extinct_at_is_the_tick_since_which_there_has_been_none() {
    let scenario = format!("{NIGHT}[interventions.more]\nat = 4\nadd = 'moths'\namount = 1");
    let [runs, _] = tables(&scenario, "--ticks 6 --runs 1 --vary more.at=4,6,7");
    assert_eq!(column(&runs, "moths_extinct_at"), ["5", "", "1"]);
    assert_eq!(column(&runs, "grass_extinct_at"), ["0"; 3]);

    let [_, summary] =
        tables(&scenario, "--ticks 6 --runs 1 --vary more.at=4,6,7 --set moths.count=0");
    assert_eq!(column(&summary, "all_survived"), ["0", "1", "1"]);
}

#[test]
fn after_an_extinction_zero_is_counted_and_nothing_else_is_guessed() {
    let scenario = NIGHT.replace("death_chance = 1", "death_chance = 0.13");
    let options = "--ticks 20 --runs 12 --measure-from 10";
    let (full, stopped) =
        (tables(&scenario, options), tables(&scenario, &format!("{options} --until extinct")));
    let ends = numbers(&stopped[0], "ticks");
    assert!(
        [0.0..10.0, 10.0..20.0, 20.0..21.0]
            .iter()
            .all(|it| ends.iter().any(|end| it.contains(end)))
    );
    for (table, names) in [
        (0, ["mean_moths", "sd_moths", "min_moths", "max_moths"]),
        (1, ["mean_moths_mean", "mean_moths_sd", "moths_survived", "all_survived"]),
    ] {
        for name in names {
            let pairs = numbers(&full[table], name).into_iter().zip(numbers(&stopped[table], name));
            assert!(pairs.into_iter().all(|(a, b)| (a - b).abs() < 1e-12), "{name}");
        }
    }
    for name in ["mean_owls_mean", "max_owls_mean", "owls_survived"] {
        assert_eq!(column(&stopped[1], name), [""], "{name}");
    }
    assert_eq!(column(&stopped[1], "owls_mean"), ["2"]);
    let endless = "sweep soup --until extinct --measure-from 5 --out o";
    Folder::new().run(endless).refused("give --ticks");
}

#[test]
fn a_run_that_has_come_to_rest_is_known_to_the_end() {
    let scenario = "size = '4x4'\n[grass]\nrule = 'B/S012345678'\ndensity = 1";
    let [runs, summary] = tables(scenario, "--ticks 50 --runs 1 --measure-from 40 --until settled");
    assert_eq!([column(&runs, "ending"), column(&runs, "mean_grass")], [["settled"], ["16"]]);
    assert_eq!(column(&summary, "grass_survived"), ["1"]);
}
