//! `sweep --design`.

use crate::support::{Folder, Outcome, column};

fn sweep(design: &str, options: &str) -> (Folder, Outcome) {
    let folder = Folder::new().with("d.csv", design);
    let outcome = folder.run(&format!("sweep {options} --design d.csv --ticks 2 --runs 1 --out o"));
    (folder, outcome)
}

#[track_caller]
fn runs(design: &str, options: &str) -> String {
    let (folder, outcome) = sweep(design, options);
    outcome.ok();
    folder.read("o/runs.csv")
}

#[test]
fn designs_are_read_as_samplers_and_spreadsheets_write_them() {
    let plain = runs("foxes.cost,foxes.count\n0.5,100\n1,14\n", "food-chain");
    assert_eq!(column(&plain, "foxes.count"), ["100", "14"]);
    for (writer, design) in [
        ("numpy", "# foxes.cost,foxes.count\n5.000000000000000000e-01,1.0e+02\n1.0e+00,1.4e+01\n"),
        ("numpy's default", "# foxes.cost foxes.count\n5.0e-01 1.0e+02\n1.0e+00 1.4e+01\n"),
        ("pandas", ",foxes.cost,foxes.count\n0,0.5,100.0\n1,1.0,14.0\n"),
        ("pandas twice", ",Unnamed: 0,foxes.cost,foxes.count\n0,0,0.5,100\n1,1,1,14\n"),
        ("write.csv", "\"\",\"foxes.cost\",\"foxes.count\"\n\"1\",0.5,1e+02\n\"2\",1,14\n"),
        ("write.csv2", "\"\";\"foxes.cost\";\"foxes.count\"\n\"1\";0,5;100\n\"2\";1;14\n"),
        ("write.table", "\"foxes.cost\" \"foxes.count\"\n\"1\" 0.5 100\n\"2\" 1 14\n"),
        ("Excel", "\u{feff}sep=;\r\nfoxes.cost;foxes.count;\r\n0,5;100;\r\n1;14;\r\n;;\r\n"),
        ("capitals", "Foxes.Cost,FOXES.COUNT\n0.5,100\n1,14\n"),
        ("by hand", "foxes.cost  foxes.count\n  0.5       100\n\n  1         14"),
    ] {
        assert_eq!(runs(design, "food-chain"), plain, "{writer}");
    }
}

#[test]
fn rows_keep_their_order_and_repeats_and_meet_every_varied_value() {
    let (folder, outcome) = sweep("foxes.count\n9\n2\n9\n", "food-chain --vary eagles.count=1,0");
    outcome.ok();
    for table in ["o/runs.csv", "o/summary.csv"].map(|name| folder.read(name)) {
        assert_eq!(column(&table, "foxes.count"), ["9", "9", "2", "2", "9", "9"]);
        assert_eq!(column(&table, "eagles.count"), ["1", "0"].repeat(3));
        assert_eq!(table.lines().nth(1), table.lines().nth(5));
    }
}

#[test]
fn lists_and_areas_vary_only_in_a_design() {
    let design =
        "reserve.area,reserve.closed_to\n\"0,0:79,39\",\"sheep,grass\"\n\"0,0:1,1\",none\n";
    let table = runs(design, "reserve");
    let row = table.lines().nth(1).unwrap();
    assert!(row.starts_with("\"0,0:79,39\",\"sheep,grass\",2065550767,0,0,"), "{row}");
    Folder::new().run("sweep reserve --vary reserve.closed_to=sheep --out o").misused("--design");
}

#[test]
fn a_bad_cell_is_named_before_any_run() {
    for (design, cause) in [
        ("sheep.cost\n1\nNA\n", "d.csv, line 3: sheep.cost: `NA` is not a number"),
        ("sheep.cost,sheep.count\n14.5,14.5\n", "2 | 14.5,14.5\n  |      ^^^^\nhelp: round"),
        ("sheep.cost,sheep.count\n,3\n", "line 2: sheep.cost has no value"),
        ("sheep.cost,sheep.count\n0,5,1\n", "line 2: this row has 3 cells, but the header has 2"),
        ("sheep.cots\n1\n", "did you mean `sheep.cost`?"),
        (
            "First trial\nsheep.cost\n1\n",
            "line 1: the first row must hold the keys and nothing else",
        ),
        ("sheep.cost,remark\n1,low\n", "a column of notes or results, delete it"),
        ("sheep.cost,sheep.cost\n1,2\n", "line 1: sheep.cost has two columns"),
        ("0.5 14\n1 20\n", "add a first row that has the key of each column"),
        ("sheep.cost\n2,250\n", "or one between thousands"),
        ("sheep.count\n3.000\n", "line 2: sheep.count: `3.000` may have a mark between thousands"),
        ("sheep.count\n12.500\n", "its digits alone, as in 12500"),
        ("sheep.count;sheep.cost\n3,000;1\n", "may have a mark between thousands"),
        ("sheep.energy;sheep.cost\n2.000;0,5\n", "`0,5` has a comma, but `2.000` has a point"),
        ("sheep.energy\tsheep.cost\n2,000\t1\n", "or one between thousands"),
        ("index\n1\n", "the first row must hold the keys"),
        ("sheep.cost\n", "no rows"),
        ("size\n80x40\n9x9\n", "row 2 of the design, with size=9x9"),
    ] {
        let (folder, outcome) = sweep(design, "reserve");
        outcome.refused(cause);
        assert!(!folder.path("o").exists());
    }
}

#[test]
fn three_decimals_are_read_where_they_cannot_be_thousands() {
    let table = runs("sheep.cost,sheep.parents,sheep.count\n1.000,3.000,1200.000\n", "meadow");
    assert!(table.lines().nth(1).unwrap().starts_with("1,3,1200,"));
}

#[test]
fn in_a_single_column_a_comma_is_a_decimal_mark_unless_it_makes_a_list() {
    assert!(runs("reserve.alive\n\"3,12\"\n", "reserve").contains("\n\"3,12\","));
    assert_eq!(column(&runs("sheep.cost\n0,5\n1,5\n", "meadow"), "sheep.cost"), ["0.5", "1.5"]);
}
