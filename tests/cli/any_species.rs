//! Every output and input works on the species of a user's own file.

use crate::support::{Folder, column, numbers, pasture, scenario};

/// Nothing moves, and the moths die in tick 3.
const STILL: &str = "size = '6x3'\n[grass]\ndensity = 0\n\
    [species.'lièvres']\nspeed = 0\n\
    [species.'狼']\nspeed = 0\nletter = '&'\n\
    [species.moths]\nspeed = 0\nmax_age = 3\n";

fn still() -> Folder {
    let agents = "x,y,kind\n0,0,lièvres\n1,0,LIÈVRES\n2,1,狼\n3,2,moths\n5,2,zombie\n";
    Folder::new().with("s.toml", STILL).with("a.csv", agents)
}

#[test]
fn counts_come_in_the_order_of_the_file_with_names_as_written() {
    let outcome = still().run("run s.toml --agents a.csv --ticks 0");
    assert_eq!(outcome.ok(), "tick,grass,lièvres,狼,moths,zombies\n0,0,2,1,1,1\n");
    let mixed = scenario("[wolves]\n[species.foxes]\n[sheep]\n");
    assert!(mixed.ok().starts_with("tick,grass,wolves,foxes,sheep,zombies\n"));
}

#[test]
fn traits_and_zones_add_columns() {
    let none_alive = pasture("run evolution --ticks 0 --set sheep.count=0");
    assert_eq!(column(none_alive.ok(), "sheep_vision"), [""]);
    let zoned = format!("{STILL}[zones.west]\narea = '0,0:0,2'\ncounts = ['lièvres']");
    let outcome = still().with("s.toml", zoned).run("run s.toml --agents a.csv --ticks 0");
    assert_eq!(column(outcome.ok(), "lièvres_in_west"), ["1"]);
}

#[test]
fn events_balance_the_counts_from_row_to_row() {
    let outcome = pasture("run epidemic --seed 1 --ticks 50 --every 7 --events");
    let gains = ["born", "arrived", "added", "gained"];
    let losses = ["starved", "eaten", "lonely", "aged", "died_by_chance", "removed", "lost"];
    for species in ["healthy", "sick", "immune"] {
        let total = |events: &[&str], row: usize| -> f64 {
            events.iter().map(|it| numbers(outcome.ok(), &format!("{species}_{it}"))[row]).sum()
        };
        let counts = numbers(outcome.ok(), species);
        assert!(total(&gains, 2) > 0.0);
        for row in 1..counts.len() {
            assert_eq!(counts[row], counts[row - 1] + total(&gains, row) - total(&losses, row));
        }
    }
}

#[test]
fn each_species_has_a_letter_and_initials_go_first() {
    let outcome = still().run("run s.toml --agents a.csv --ticks 0 --show");
    assert_eq!(outcome.ok(), "LL....\n..&...\n...M.Z\n");
    let names = ["rabbits", "red_deer", "eagles", "zebras"];
    let agents = names.iter().zip(0..).map(|(name, x)| format!("{x},0,{name}\n"));
    let folder = Folder::new()
        .with("s.toml", names.map(|name| format!("[species.{name}]\n")).concat())
        .with("a.csv", agents.collect::<String>());
    assert!(folder.run("run s.toml --agents a.csv --ticks 0 --show").ok().starts_with("RDEB"));
}

#[test]
fn a_run_stops_for_any_species_but_waits_for_an_intervention() {
    still().run("run s.toml --agents a.csv --until extinct").says("moths extinct at tick 3");
    let rewilding = "run rewilding --seed 1 --until extinct --ticks 30 --set hunt.at=5";
    pasture(&format!("{rewilding} --set release.at=never")).says("wolves extinct at tick 5");
    pasture(&format!("{rewilding} --set release.at=20")).says("no extinction by tick 30");

    let sown = "[grass]\ndensity = 0\n[interventions.sow]\nat = 9\nadd = 'grass'\namount = 1";
    let outcome = Folder::new().with("s.toml", sown).run("run s.toml --until settled");
    outcome.says("died out at tick 10");
}

#[test]
fn agents_are_saved_by_name_and_read_back() {
    let folder = still();
    folder.run("run s.toml --agents a.csv --ticks 0 --save-agents b.csv").ok();
    assert_eq!(folder.read("b.csv"), "0,0,lièvres\n1,0,lièvres\n2,1,狼\n3,2,moths\n5,2,2\n");
    assert_eq!(folder.run("run s.toml --agents b.csv --ticks 0").last_row(), "0,0,2,1,1,1");
}

#[test]
fn a_slip_in_an_agents_file_is_not_skipped() {
    let run = |agents: &str| still().with("a.csv", agents).run("run s.toml --agents a.csv");
    run("1,1,moth\n").refused("a.csv, line 1").says("did you mean `moths`?");
    run("1,1,0\n").refused("`sheep` is not a species of this scenario");
    still().run("run a.csv").refused("--agents");
    run("NA,1,moths\n2,2,moths\n").refused("line 1: `NA` is not a whole number");
}

#[test]
fn a_sweep_has_columns_for_each_species_and_all_survived_covers_those_at_the_start() {
    let folder = still().with("a.csv", "0,0,lièvres\n1,1,moths\n");
    folder
        .run("sweep s.toml --agents a.csv --vary moths.max_age=3,9 --ticks 5 --runs 1 --out o")
        .ok();
    let (runs, summary) = (folder.read("o/runs.csv"), folder.read("o/summary.csv"));
    assert_eq!(column(&runs, "moths_extinct_at"), ["3", ""]);
    assert_eq!(column(&runs, "mean_moths"), ["0.5", "1"]);
    assert_eq!(column(&summary, "狼_survived"), ["0", "0"]);
    assert_eq!(column(&summary, "all_survived"), ["0", "1"]);
}
