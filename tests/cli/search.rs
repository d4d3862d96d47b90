use crate::support::{Folder, pasture, world};

/// Count, name, class, period and RLE.
fn rows(table: &str) -> Vec<Vec<&str>> {
    let fields =
        |line| str::split(line, "  ").map(str::trim).filter(|field| !field.is_empty()).collect();
    table.lines().skip(1).map(fields).collect()
}

#[test]
fn life_gives_the_published_order() {
    let outcome = pasture("search --runs 600");
    let mut names: Vec<&str> =
        rows(outcome.says("600 starts").ok()).iter().map(|row| row[1]).collect();
    assert_eq!(names[..7], ["block", "blinker", "beehive", "glider", "loaf", "boat", "ship"]);
    // These two are within a tenth of each other, which 600 starts cannot tell apart.
    names[7..9].sort_unstable();
    assert_eq!(names[7..9], ["pond", "tub"]);
}

#[test]
fn every_object_is_what_the_table_says() {
    for rule in ["B3/S23", "B36/S125"] {
        let outcome = pasture(&format!("search --runs 60 --rules {rule}"));
        let table = rows(outcome.ok());
        assert!(table.iter().any(|row| row[2] == "oscillator"));
        for row in table {
            let [start, end] = ["0", row[3]]
                .map(|ticks| world(row[4], &format!("--rules {rule} --ticks {ticks}")));
            assert_eq!(start.shape(), end.shape(), "{row:?}");
            assert_eq!(start.cells() != end.cells(), row[2] == "spaceship", "{row:?}");
        }
    }
}

#[test]
fn out_writes_each_object_as_a_world() {
    let folder = Folder::new();
    let outcome = folder.run("search --runs 20 --rules B36/S23 --out found");
    assert_eq!(std::fs::read_dir(folder.path("found")).unwrap().count(), rows(outcome.ok()).len());
    folder
        .run("run found/blinker-B36S23.rle --until settled")
        .says("rule B36/S23")
        .says("period 2");
}

#[test]
fn the_seed_decides_and_the_threads_do_not() {
    let table = |options| pasture(&format!("search --runs 20 {options}")).ok().to_owned();
    assert_eq!(table("--threads 1"), table("--seed 0 --threads 3"));
    assert_ne!(table(""), table("--seed 1"));
}

#[test]
fn starts_that_never_settle_are_counted() {
    pasture("search --runs 3 --set grass.rule=B2/S").says("3 starts, of which 3 never settled");
    pasture("search --rules B03/S23").refused("B0");
}
