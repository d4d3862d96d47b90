//! A bad ecosystem is refused with its file, line and cause, and the nearest right name.

use crate::support::{Folder, pasture, scenario};

/// What follows this is on line 3.
const PAIR: &str = "[species.rabbits]\n[species.foxes]\n";
const CULL: &str = "[interventions.cull]\nat = 5\n";
const PARK: &str = "[zones.park]\narea = '0,0:3,3'\n";

#[track_caller]
fn refused_at(line: usize, contents: &str, cause: &str) {
    scenario(contents).refused(&format!("s.toml, line {line}: ")).says(cause);
}

#[test]
fn an_unknown_word_gets_the_nearest_right_one() {
    for (above, line, nearest) in [
        (PAIR, "cots = 1", "foxes.cost"),
        (PAIR, "color = '#ffffff'", "foxes.colour"),
        (PAIR, "eats = { rabits = 1 }", "rabbits"),
        (PAIR, "flees = ['Rabbits']", "rabbits"),
        (PAIR, "young = 'rabbit'", "rabbits"),
        (PAIR, "evolves = { sped = 1 }", "speed"),
        (PAIR, "breeding = 'neighbors'", "neighbours"),
        (PAIR, "[specie.eagles]", "species"),
        (PARK, "closed_to = ['wolfs']", "wolves"),
        (CULL, "set = { 'sheep.cots' = 1 }", "sheep.cost"),
    ] {
        refused_at(3, &format!("{above}{line}"), &format!("did you mean `{nearest}`?"));
    }
    pasture("run food-chain --set FOXES.COTS=1").misused("did you mean `foxes.cost`?");
    pasture("run food-chain --set sheep.cost=1").misused("has grass, rabbits, foxes, eagles");
}

#[test]
fn a_species_does_not_name_itself() {
    let lists = ["eats", "seeks", "flees"].map(|key| format!("{key} = ['foxes']"));
    let tables = ["eats", "infects", "becomes"].map(|key| format!("{key} = {{ foxes = 1 }}"));
    for line in lists.iter().chain(&tables) {
        refused_at(3, &format!("{PAIR}{line}"), "cannot name itself");
    }
}

#[test]
fn a_value_out_of_range_or_not_a_number_is_told_the_range() {
    for (line, cause) in [
        ("speed = 16.5", "foxes.speed: `16.5` is not a number from 0 to 16"),
        ("vision = 33", "from 0 to 32"),
        ("litter = 0", "from 1 to 16"),
        ("directions = 6", "4 or 8"),
        ("death_chance = 1.5", "`1.5`"),
        ("count = 1.5", "not a whole number"),
        ("cost = -1", "not a number from 0"),
        ("cost = 'lots'", "`lots` is not a number"),
        ("cost = nan", "`nan` is not a number"),
        ("cost = inf", "`inf` is not a number"),
        ("energy = '8..2'", "rising range"),
        ("colour = 'reddish'", "#c86432"),
        ("letter = '#'", "stand for the ground"),
        ("arrive_above = 3", "eats nothing"),
    ] {
        refused_at(3, &format!("{PAIR}{line}"), cause);
    }
}

#[test]
fn names_that_clash_or_are_not_names_are_refused() {
    for (table, cause) in [
        ("species.Foxes", "clashes with the species `foxes`"),
        ("zones.foxes", "clashes with the species `foxes`"),
        ("interventions.rabbits", "clashes with the species `rabbits`"),
        ("species.foxes", "each table and each key once"),
        ("species.grass", "under [grass]"),
        ("species.tick", "a second column `tick`"),
        ("species.foxes_born", "a second column `foxes_born`"),
        ("species.mean_foxes", "a second column `mean_foxes`"),
        ("species.1st", "begin with a letter"),
        ("species.'=cmd'", "begin with a letter"),
        ("species.'a,b'", "more than letters"),
        ("species.'a<b>'", "more than letters"),
        ("species.\"a\\u001b[2J\"", "`a\\u{1b}[2J` has more than letters"),
    ] {
        refused_at(3, &format!("{PAIR}[{table}]"), cause);
    }
    refused_at(2, "[sheep]\n[species.sheep]", "both [sheep] and [species.sheep]");
    refused_at(3, "[species.a]\nevolves = { speed = 1 }\n[species.a_speed]", "column `a_speed`");
}

#[test]
fn each_limit_can_be_reached_but_not_passed() {
    for (group, limit, body) in [
        ("species", 32, ""),
        ("zones", 64, "area = '0,0:1,1'"),
        ("interventions", 1000, "at = 1, add = 'sheep', amount = 1"),
    ] {
        let members = |count| (0..count).map(|number| format!("n{number} = {{ {body} }}\n"));
        let file = |count| format!("[{group}]\n{}", members(count).collect::<String>());
        scenario(&file(limit)).ok();
        refused_at(limit + 2, &file(limit + 1), &format!("limit of {limit} {group}"));
    }
    scenario(&format!("[species.{}]", "a".repeat(24))).ok();
    refused_at(1, &format!("[species.{}]", "a".repeat(25)), "limit of 24 characters");
    refused_at(4, "[species.a]\ncount = 2e7\n[species.b]\ncount = 4e7", "limit of 50 million");
}

#[test]
fn a_zone_lies_on_the_grid_and_takes_in_nothing_that_it_is_closed_to() {
    refused_at(1, "[zones.park]", "nowhere");
    refused_at(2, "[zones.park]\narea = '0,0:80,3'", "80,3 is off the 80x25 grid");
    refused_at(2, &format!("{PARK}map = 'glider'"), "has a map too");
    refused_at(3, "size = '9x9'\n[zones.park]\nmap = 'gosper-gun'", "the grid is 9x9");
    let folder = Folder::new().with("a.csv", "x,y,kind\n5,5,sheep\n\n5,5,wolf\n");
    folder.run("run reserve --agents a.csv").refused("a.csv, line 4: 5,5 is in a zone");
}

#[test]
fn an_intervention_does_one_thing_that_can_be_done() {
    for (line, rest, cause) in [
        (4, "remove = 'wolves'\namount = 0.5", "half is 50%"),
        (4, "remove = 'wolves'\namount = '150%'", "0% to 100%"),
        (4, "add = 'wolves'\namount = '5%'", "a share cannot be added"),
        (1, "remove = 'wolves'", "has no `amount`"),
        (4, "remove = 'wolves'\nadd = 'sheep'\namount = 1", "only one thing"),
        (5, "remove = 'wolves'\namount = 1\nzone = 'park'", "`park` is not a zone"),
        (5, "set = { sheep.cost = 1 }\nevery = 5\nlasts = 5", "less than `every`"),
        (3, "set = { sheep.count = 1 }", "once a run has begun"),
        (3, "set = { sheep.evolves.speed = 1 }", "which traits evolve"),
    ] {
        refused_at(line, &format!("{CULL}{rest}"), cause);
    }
    let second = "[interventions.next]\nat = 7\nset = { sheep.cost = 2 }";
    let both = format!("{CULL}set = {{ sheep.cost = 1 }}\nlasts = 5\n{second}");
    refused_at(6, &both, "sheep.cost at the same time as `cull`");
}

#[test]
fn what_shapes_the_start_cannot_change_once_a_run_has_begun() {
    let folder = Folder::new();
    folder.run("run reserve --ticks 1 --save run.json").ok();
    for change in ["sheep.count=1", "reserve.counts=wolves", "sheep.evolves.speed=0.1"] {
        folder.run(&format!("run run.json --set {change}")).refused("once a run has begun");
    }
}
