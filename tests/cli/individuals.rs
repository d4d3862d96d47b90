//! `--trace` and `--lives`.

use std::{collections::HashSet, fs::File, io::read_to_string};

use flate2::read::GzDecoder;

use crate::support::{Folder, column, numbers, pasture};

/// Between them, these have every cause of birth and death.
const STARTS: [(&str, &[&str]); 4] = [
    ("meadow", &["sheep", "wolves"]),
    ("epidemic", &["healthy", "sick", "immune"]),
    ("evolution", &["sheep"]),
    ("rewilding --set hunt.at=0 --set release.at=9 --set hunt.every=20", &["sheep", "wolves"]),
];
const PLAN: &str = "--seed 4 --ticks 25 --size 40x20 --events";

/// The counts, the trace and the lives.
fn tables(start: &str) -> [String; 3] {
    let folder = Folder::new();
    let outcome = folder.run(&format!("run {start} {PLAN} --trace t.csv --lives l.csv"));
    [outcome.ok().to_owned(), folder.read("t.csv"), folder.read("l.csv")]
}

#[test]
fn both_rebuild_the_counts_of_every_tick() {
    for (start, all_species) in STARTS {
        let [counts, trace, lives] = tables(start);
        let seen: Vec<_> =
            column(&trace, "species").into_iter().zip(numbers(&trace, "tick")).collect();
        let died = column(&lives, "died").into_iter().map(|it| it.parse().unwrap_or(f64::MAX));
        let spans = numbers(&lives, "born").into_iter().zip(died).map(|(born, died)| born..died);
        let spans: Vec<_> = column(&lives, "species").into_iter().zip(spans).collect();
        for &species in all_species {
            for (tick, count) in numbers(&counts, "tick").iter().zip(numbers(&counts, species)) {
                let traced = seen.iter().filter(|&&it| it == (species, *tick)).count();
                let living = spans.iter().filter(|it| it.0 == species && it.1.contains(tick));
                assert_eq!([traced, living.count()], [count as usize; 2], "{start} at {tick}");
            }
        }
    }
}

#[test]
fn causes_add_up_to_the_events_and_parents_have_lives() {
    let [counts, _, lives] = tables("epidemic");
    let ends: Vec<_> = column(&lives, "species").into_iter().zip(column(&lives, "cause")).collect();
    for end in [("healthy", "lost"), ("sick", "died_by_chance"), ("immune", "starved")] {
        let total: f64 = numbers(&counts, &format!("{}_{}", end.0, end.1)).iter().sum();
        assert!(total > 0.0);
        assert_eq!(ends.iter().filter(|&&it| it == end).count(), total as usize, "{end:?}");
    }
    let ids: HashSet<&str> = column(&lives, "id").into_iter().chain([""]).collect();
    let parents: HashSet<&str> = column(&lives, "parent").into_iter().collect();
    assert!(parents.len() > 1 && parents.is_subset(&ids));
}

#[test]
fn neither_changes_the_run_or_what_follows_its_save() {
    for (start, _) in STARTS {
        let (folder, run) = (Folder::new(), format!("run {start} {PLAN} --save"));
        let followed = folder.run(&format!("{run} a.json --trace t.csv --lives l.csv"));
        assert_eq!(followed.ok(), folder.run(&format!("{run} b.json")).ok());
        let later = |name| folder.run(&format!("run {name} --ticks 5")).ok().to_owned();
        assert_eq!(later("a.json"), later("b.json"));
    }
}

#[test]
fn a_name_that_ends_in_gz_gets_the_same_table_compressed() {
    let folder = Folder::new();
    folder.run(&format!("run evolution {PLAN} --trace t.csv.gz --lives l.csv.gz")).ok();
    let unpacked = |name| read_to_string(GzDecoder::new(File::open(folder.path(name)).unwrap()));
    assert!(["t.csv.gz", "l.csv.gz"].map(|it| unpacked(it).unwrap()) == tables("evolution")[1..]);
}

#[test]
fn the_trace_has_the_rows_of_the_counts_by_id_and_lives_miss_none() {
    let [counts, trace, lives] = tables("evolution --every 10");
    assert!(trace.starts_with("tick,id,species,x,y,age,energy,hunger,vision\n"));
    assert!(lives.starts_with("id,species,parent,born,died,cause\n"));
    let mut ticks = numbers(&trace, "tick");
    assert!(ticks.iter().zip(numbers(&trace, "id")).is_sorted_by(|a, b| a < b));
    ticks.dedup();
    assert_eq!(ticks, numbers(&counts, "tick"));
    assert!(lives == tables("evolution")[2]);
}

#[test]
fn each_needs_a_file_of_its_own() {
    pasture("run --trace t.csv --lives t.csv").refused("named for two outputs");
    pasture("run --trace -").misused("standard output holds the counts");
    pasture("run --lives mine.toml").misused("ends in .csv");
}
