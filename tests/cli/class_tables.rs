//! Worlds that are tables of classes, and files that only look like one.

use crate::support::world;

#[test]
fn a_class_is_a_whole_number_or_word() {
    for (text, alive) in [
        ("32 23 2\n3 32 33\n22 23 23\n", "23"),
        ("32 3 23\n33 13 30\n23 3 3\n", "3"),
        ("001 010 100\n100 110 011\n101 010 010\n", "10"),
        ("3.2e1,2.3e1,2\n3,32,33\n22,23.0,23.00\n", "23"),
        ("0 0.699999988 7\n0.07 70 0\n0.69 0.7 0.70\n", "0.7"),
        ("ash oak elm\nkoa bog fen\nash oak oak\n", "oak"),
        ("F2 F1 W\nW F11 F2\nW F1 F1\n", "F1"),
    ] {
        let cells = world(text, &format!("--alive {alive}")).is_quiet().cells();
        assert_eq!(cells, [(1, 0), (1, 2), (2, 2)], "{text}");
    }
}

#[test]
fn what_is_no_whole_table_is_not_read_digit_by_digit() {
    for alive in ["--alive 23", "--alive 3"] {
        world("23 32\n32 23\n33 33\n", alive).refused("at least three columns");
        world("23 32 x\n32 23 x\n33 33 23\n", alive).refused("line 1: `x` is not a plain number");
    }
    world("0230\n0000\n", "--alive 23").refused("put commas between");
    assert_eq!(world("0230\n0000\n", "--alive 2,3").cells(), [(1, 0), (2, 0)]);
    world("1 2 3\n4 5 6\n", "--alive 1-4").refused("as in --alive 3,12");
    world("1 2 3\n4 5 6\n", "").refused("--alive");
}

#[test]
fn a_row_or_column_that_counts_up_is_kept() {
    for (text, cells) in [
        ("0 1 2 3\n0 0 0 0\n1 0 0 0\n", [(1, 0), (0, 2)]),
        ("1,5,5,5\n2,5,5,5\n3,5,1,5\n", [(0, 0), (2, 2)]),
    ] {
        assert_eq!(world(text, "--alive 1").says("though it counts up").cells(), cells);
    }
}

#[test]
fn coordinates_are_not_taken_for_cells() {
    for text in [
        "4 4 1\n4 4 1\n7 2 1\n0 3 0\n",
        "Lon,Lat,cover,year\n8.5,47,1,2020\n9.5,47,0,2020\n8.5,48,1,2020\n",
        "row col a b\n0 0 1 0\n0 1 1 1\n1 0 0 1\n",
    ] {
        world(text, "--alive 1").refused("a list of cells");
    }
    world(",10,40,70\n95,1,2,1\n65,2,1,1\n35,1,1,5\n", "--alive 1").refused("may be coordinates");
}

#[test]
fn other_formats_are_refused_whatever_is_alive() {
    for (bytes, cause) in [
        (&b"proj: 1\nzone: 13\nnorth: 3\nsouth: 0\n1 0 1\n0 1 1\n1 1 1\n"[..], "a GRASS grid"),
        (b"\x93NUMPY\x01\0v\0{'descr': '<f8'}", "a numpy array"),
        (b"\x01\x02\x011\x03\x01\n\x02\x011\x01\x01\x02\n", "binary data"),
    ] {
        world(bytes, "--alive 1").refused(cause);
    }
}

#[test]
fn a_table_has_the_margins_that_a_matrix_has() {
    for text in [
        "Cover\n-----\n4 23 4\n7 7 4\n7 23 23\nSource: our survey\n",
        "\"V1\";\"V2\";\"V3\"\n\"1\";4;23;\n\"2\";7;;4\n\"3\";0,5;23;23\n",
        ",0,1,2\n0,4,23,4\n1,7,7,4\n2,7,23,23\n",
    ] {
        assert_eq!(world(text, "--alive 23").says("skipped").cells(), [(1, 0), (1, 2), (2, 2)]);
    }
}
