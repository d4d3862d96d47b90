//! Nothing is misread in silence, and following a message's advice gives the right result.

use crate::support::{Folder, GLIDER, pasture, world};

#[test]
fn a_pattern_that_outgrows_the_grid_chosen_for_it_gets_one_note() {
    let folder = Folder::new()
        .with("g.rle", "bo$2bo$3o!")
        .with("own.rle", "x=3,y=3,rule=B3/S23:T9,9\nbo$2bo$3o!");
    let outcome = folder.run("run g.rle --ticks 400");
    outcome.says("reached the edge of the 80x25 grid at tick 41").says("--size");
    assert_eq!(outcome.messages().matches("note:").count(), 1);
    assert_eq!(outcome.ok(), folder.run("run g.rle --ticks 400 --size 80x25").is_quiet().ok());
    for start in ["g.rle --ticks 40", "own.rle", "glider", "g.rle --set grass.regrow_chance=1%"] {
        folder.run(&format!("run {start}")).is_quiet().ok();
    }
}

#[test]
fn our_plaintext_cut_short_anywhere_is_noticed() {
    let folder = Folder::new();
    folder.run("run soup --size 4x3 --seed 1 --ticks 0 --save a.cells").ok();
    let whole = folder.read("a.cells");
    world(whole.trim_end(), "").is_quiet().ok();
    for length in whole.find('\n').unwrap() + 2..whole.trim_end().len() {
        world(&whole[..length], "").says("cut short").ok();
    }
}

#[test]
fn b0_gets_a_note_when_read_or_written() {
    let folder = Folder::new().with("rules", "2,3\n0,3\n");
    let save = |name| folder.run(&format!("run --rules B03/S23 --ticks 0 --save {name}"));
    for name in ["a.rle", "a.cells"] {
        for outcome in [save(name), folder.run(&format!("run {name} --ticks 0"))] {
            outcome.says(&format!("note: {name}: B03/S23 has B0, so it runs differently in Golly"));
        }
    }
    folder.run("run --rules rules --ticks 0").says("differently in Golly");
    save("a.txt").is_quiet();
}

#[test]
fn lists_of_cells_are_never_sent_to_alive() {
    for (text, advice, mended) in [
        ("1 0\n2 1\n0 2\n1 2\n2 2\n-1 -1\n", "end marker, delete it", "1 0\n2 1\n0 2\n1 2\n2 2\n"),
        ("1 0 2 1 0 2 1 2 2 2\n", "one pair a line", "1 0\n2 1\n0 2\n1 2\n2 2\n"),
        ("[[0,1,0],[0,0,1],[1,1,1]]", "one row a line", "[[0,1,0],\n[0,0,1],\n[1,1,1]]"),
        (
            "x;y;on\n0;0;0\n1;0;1\n2;1;1\n0;2;1\n1;2;1\n2;2;1\n",
            "keep only the rows of live cells, and the x and y columns",
            "x;y\n1;0\n2;1\n0;2\n1;2\n2;2\n",
        ),
    ] {
        let outcome = world(text, "");
        let message = &outcome.refused(advice).err;
        assert!(!message.contains("--a"), "{message}");
        assert_eq!(world(mended, "").cells(), GLIDER);
    }
}

#[test]
fn a_world_with_a_slip_is_not_called_another_kind_of_file() {
    assert!(!world("x,y\n1,0\n2,\n5,7\n", "").refused("line 3").err.contains("rules"));
    assert!(!world("0 1 0\n0 7 1\n1 1 1\n", "").refused("`7`").err.contains("agents"));
}

#[test]
fn alive_takes_whole_numbers_from_a_table_that_has_them() {
    let cover = "1,12,2,3\n2,1,12,1\n12,12,12,2\n";
    assert_eq!(world(cover, "--alive 12").cells(), GLIDER);
    assert_eq!(world(cover, "--alive 3,12").cells().len(), 6);
}

#[test]
fn kinds_of_file_that_are_not_read_are_named() {
    world("[M2] (golly 3.3)\n#R B3/S23\n", "").refused("macrocell");
    world("#MCell 4.00\n#RULE 23/36\n#L 3A\n", "").refused("MCell");
    world("xq4_153\n", "").refused("apgcode");
    let folder = Folder::new()
        .with("object", "{\"rows\": [\n[0, 1, 0],\n[1, 1, 1]\n]}")
        .with("list", "[\n  {\"birth\": [3]},\n  {\"survival\": [2, 3]}\n]");
    folder.run("run object").refused("not a saved run").says("a matrix goes in a file by itself");
    for (option, form) in [("world", "a matrix"), ("rules", "B3/S23"), ("agents", "12,5,sheep")] {
        for file in ["object", "list"] {
            folder.run(&format!("run --{option} {file}")).refused("this is JSON").says(form);
        }
    }
}

#[test]
fn states_beyond_two_need_a_history_rule() {
    let marked = world("x = 3, y = 3, rule = B38/S23History\nDAB$2.C$AEA!", "");
    assert_eq!(marked.is_quiet().says("rule B38/S23,").shape(), GLIDER);
    let bounded = world("x = 4, y = 3, rule = LifeHistory\n.A.F$2.A$3A!", "");
    assert_eq!(bounded.says("state F as bare; in Golly it kills").shape(), GLIDER);
    for cells in ["2B$2B!", ".B$B!", "AB!"] {
        world(format!("x = 2, y = 2\n{cells}"), "").refused("this rule has no state B");
    }
}

#[test]
fn places_and_blank_lines_are_read_as_in_golly() {
    let placed = "#CXRLE Gen=70\n#CXRLE Pos=-4,-3\nx = 3, y = 3, rule = B3/S23:T8,6\nbo$2bo$3o!";
    assert_eq!(world(placed, "").is_quiet().cells(), GLIDER);
    assert_eq!(world("#Life 1.05\n#P 3 3\n\n.*\n\n..*\n***\n", "").shape(), GLIDER);
}

#[test]
fn another_name_is_not_taken_for_a_slip() {
    assert!(!pasture("run glider-gun").refused("pasture list").err.contains("you mean"));
}
