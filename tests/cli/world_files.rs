use crate::support::{Folder, GLIDER, pasture, world};

const CENTRED_GLIDER: [(usize, usize); 5] = [(40, 11), (41, 12), (39, 13), (40, 13), (41, 13)];

#[test]
fn matrices_are_read_however_they_are_separated() {
    for text in [
        "010\n001\n111",
        "0 1 0\n0 0 1\n1 1 1\n\n\n",
        " 0 1   0 \n 0 0   1 \n 1 1   1 \n",
        "0\t1\t0\n0\t0\t1\n1\t1\t1\n",
        "0;1;0;\n0;0;1;\n1;1;1;\n;;;\n",
        "0, 1, 0\n0, 0, 1\n1, 1, 1\n",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"\n",
        "\"010\";;\n\"001\";;\n\"111\";;\n",
        ",1,,\n,,1,\n1,1,1,\n",
        "0.0 1.0 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0\n",
        "0.000e+00,1.000e+00,0.000e+00\n0,0,1\n1,1,1\n",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE\n",
        "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n",
        "|0|1|0|\n|0|0|1|\n|1|1|1|\n",
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0\n",
        "01000 00000\n00100 00000\n11100 00000\n",
        "# made in 2024\n010\n001\n111\n",
    ] {
        assert_eq!(world(text, "").is_quiet().cells(), GLIDER, "{text}");
    }
}

#[test]
fn pictures_are_read_whatever_their_symbols() {
    for text in [
        ".*.\n..*\n***\n",
        "-#\n--#\n###\n",
        " @\n  @\n@@@\n",
        "_O_\n__O\nOOO\n",
        "·█·\n··█\n███\n",
        ". X .\n. . X\nX X X\n",
        "- # -\n- - #\n# # #\n",
        ",X,\n,,x\nx,X,x\n",
        "\t*\t\n\t\t*\n***\n",
        " 1 \n  1\n111\n",
        "0*0\n00*\n***\n",
        ".o\n..o\nooo\n",
        "# a glider\n.#.\n..#\n###\n",
        ".,*,.\n.,.,*\n*,*,*\n",
    ] {
        assert_eq!(world(text, "").is_quiet().cells(), GLIDER, "{text}");
    }
}

#[test]
fn a_picture_on_spaces_is_never_spaced_out() {
    assert_eq!(world("* * *\n*   *\n", "").cells(), [(0, 0), (2, 0), (4, 0), (0, 1), (4, 1)]);
}

#[test]
fn a_blank_line_is_a_dead_row_in_a_picture_and_a_gap_in_a_matrix() {
    assert_eq!(world("\n*..\n\n*..\n", "").cells(), [(0, 1), (0, 3)]);
    assert_eq!(world("!Name: two\nO\n\nO\n", "").shape(), [(0, 0), (0, 2)]);
    assert_eq!(
        world("010\n\n001\n\n111\n", "").says("line 2: skipped an empty line").cells(),
        GLIDER
    );
    assert_eq!(world("1,0,0\n,,\n1,0,0\n", "").says("empty fields").cells(), [(0, 0), (0, 2)]);
}

#[test]
fn titles_sizes_and_lone_numbers_are_skipped_with_a_note() {
    for stray in [
        "My glider",
        "3 3",
        "80x25",
        "100 100",
        "1",
        "7",
        "2024",
        "=== Gun ===",
        "A,B,C,D",
        "Generation 0",
        "V1,V2,V3",
        "======",
        "*** Gun ***",
        "P1",
    ] {
        for body in
            ["01000\n00100\n11100\n", "0 1 0 0\n0 0 1 0\n1 1 1 0\n", "0;1;0\n0;0;1\n1;1;1\n"]
        {
            for text in [format!("{stray}\n{body}"), format!("{body}{stray}\n")] {
                assert_eq!(
                    world(&text, "").says(&format!("skipped `{stray}`")).cells(),
                    GLIDER,
                    "{text}"
                );
            }
        }
    }
    assert_eq!(world("Report,,\n,,\n0,1,0\n0,0,1\n1,1,1\n", "").cells(), GLIDER);
    assert_eq!(world("4,3,,\n0,1,0,0\n0,0,1,0\n1,1,1,0\n", "").cells(), GLIDER);
}

#[test]
fn a_slip_in_any_row_is_an_error_with_a_caret() {
    world("0 1 0\n0 7 1\n1 1 1\n", "").refused("in, line 2").says("2 | 0 7 1\n  |   ^");
    for slip in ["#DIV/0!", "2", "about 1"] {
        world(format!("{slip},1,0,0,0\n0,0,1,0,0\n1,1,1,0,0\n"), "").refused("line 1");
        world(format!("0,1,0,0,0\n0,0,1,0,0\n1,1,1,0,{slip}\n"), "").refused("line 3");
    }
    world("x = 3, y = 3\nbo$2bq$3o!", "").refused("line 2: `q`");
    world("bo$2bo$3q$3o!", "").refused("`q`");
}

#[test]
fn banners_and_the_row_numbers_of_pandas_and_r_are_skipped() {
    for text in [
        "#######\n# gun #\n#######\n010\n001\n111\n",
        "Glider\n------\n.*.\n..*\n***\n",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1\n",
    ] {
        assert_eq!(world(text, "").says("skipped").cells(), GLIDER, "{text}");
    }
    assert_eq!(world(",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n", "--alive 1").cells(), GLIDER);
    let words = ",0,1,2\n0,no,yes,no\n1,no,no,yes\n2,yes,yes,yes\n";
    assert_eq!(world(words, "--alive yes").cells(), GLIDER);
    world("x,y,alive\n1,0,1\n0,1,1\n1,1,0\n", "").refused("not of a matrix");
}

#[test]
fn a_row_that_starts_with_a_hash_is_never_dropped_in_silence() {
    world("..#..\n#.S.#\n..#..\n", "").refused("line 2");
    world(".#.\n# a row?\n###\n", "").says("line 2: took this line for a comment");
    let frame = pasture("run meadow --seed 3 --ticks 30 --show");
    assert_eq!(world(frame.ok(), "--alive #").is_quiet().cells(), frame.cells());
}

#[test]
fn a_ragged_matrix_loads_with_a_note() {
    assert_eq!(world("01\n001\n111\n", "").says("line 1: this row has 2 cells").cells(), GLIDER);
}

#[test]
fn the_grid_grows_only_where_a_matrix_needs_it() {
    let matrix = |columns: usize, rows| format!("{}1\n", "0".repeat(columns - 1)).repeat(rows);
    for (columns, rows, grid) in
        [(79, 25, (80, 25)), (80, 24, (80, 25)), (80, 26, (80, 26)), (100, 100, (100, 100))]
    {
        let shown = world(matrix(columns, rows), "");
        assert_eq!((shown.size(), shown.cells().len()), (grid, rows));
    }
    assert_eq!(world(format!("{}\n", "1;".repeat(100)).repeat(30), "").size(), (100, 30));
    world(matrix(100, 30), "--size 90x90").refused("--size 100x30");
}

#[test]
fn two_thousand_values_on_one_line_are_25_rows_of_80() {
    let values: Vec<&str> =
        (0..2000).map(|at| if at == 81 || at == 1999 { "1" } else { "0" }).collect();
    for separator in ["", " ", ","] {
        assert_eq!(world(values.join(separator), "").cells(), [(1, 1), (79, 24)]);
    }
}

#[test]
fn anything_but_zero_is_alive_with_a_note() {
    assert_eq!(
        world("g,,g\n,g,\ng,,\n", "").says("took `g`").cells(),
        [(0, 0), (2, 0), (1, 1), (0, 2)]
    );
    assert_eq!(world("0 3 0\n0 0 3\n3 3 3\n", "").says("anything but 0").cells(), GLIDER);
    assert_eq!(world("0 255 0\n0 0 255\n255 255 255\n", "").says("`255`").cells(), GLIDER);
}

#[test]
fn ambiguous_pictures_need_alive() {
    for (text, symbols, alive) in [
        ("F,T,F\nF,F,T\nT,T,T\n", "`F`, `T`", "T"),
        ("no,yes,no\nno,no,yes\nyes,yes,yes\n", "`no`, `yes`", "yes"),
        ("o*o\noo*\n***\n", "`o`, `*`", "*"),
        (" 0\n  0\n000\n", "`0`, spaces", "0"),
        (".0.\n..0\n000\n", "`.`, `0`", "0"),
    ] {
        world(text, "").refused(symbols).says("--alive");
        assert_eq!(world(text, &format!("--alive {alive}")).cells(), GLIDER);
    }
}

#[test]
fn bare_pairs_are_columns_and_rows_from_zero() {
    for text in [
        "1 0\n2 1\n0 2\n1 2\n2 2\n",
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
        "row;col\n0;1\n1;2\n2;0\n2;1\n2;2\n",
    ] {
        assert_eq!(world(text, "").says("counted from 0").cells(), GLIDER);
    }
    assert_eq!(world("0 1\n1 0\n", "").cells(), [(1, 0), (0, 1)]);
    world("1 0\n-2 1\n", "").refused("#Life 1.06");
}

#[test]
fn pattern_formats_are_centred() {
    for text in [
        "bo$2bo$3o!",
        "bo$2bo$3o",
        "bo$2bo$3o! found in 1969",
        "x=3,y=3,rule=b3/s23\nbo$2bo$3o!",
        "  x = 3 , y = 3\n  bo$\n  2bo$3o!\nmore text",
        "\u{feff}x = 3, y = 3\nbo$2bo$3o!",
        "x = 1, y = 99999\nbo$2bo$3o!",
        "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
        "x = 3, y = 3\n#C a remark\n#C another\nbo$2bo$3o!",
        "#N Glider\n\nx = 3, y = 3\nbo$\n#C a remark\n2bo$3o!",
        "x = 3, y = 3, rule = LifeHistory\nDAB$2.C$AEA!",
        "!Name: Glider\n.O\n..O\nOOO\n",
        "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
        "#Life 1.06\n10 -1\n11 0\n9 1\n10 1\n11 1\n",
    ] {
        assert_eq!(world(text, "").is_quiet().cells(), CENTRED_GLIDER, "{text}");
    }
}

#[test]
fn rle_counts_apply_to_rows_and_may_be_split() {
    assert_eq!(world("o3$o!", "").shape(), [(0, 0), (0, 3)]);
    assert_eq!(world("x = 12, y = 1\n1\n2o!", "").cells().len(), 12);
    world("x = 3, y = 3\nbo$2bo$3", "").refused("cut short");
    world("x = 3, y = 3\nbo$2bo", "").says("no `!`").says("cut short");
    world("x = 3, y = 3\nbo$2bo$2o", "").says("cut short");
}

#[test]
fn a_centred_pattern_without_a_cell_to_spare_gets_32_on_every_side() {
    assert_eq!(world("78o!", "").size(), (80, 25));
    let grown = world("100o!", "");
    assert_eq!((grown.size(), grown.cells()[0]), ((164, 65), (32, 32)));
    assert_eq!(world("79o!", "").size(), (143, 65));
    assert_eq!(world("100o!", "--size 100x3").cells().len(), 100);
    world("100o!", "--size 99x9").refused("100x3");
}

#[test]
fn rules_are_read_in_every_spelling() {
    for header in
        ["x=1,y=1,rule = 23/36", "x=1,y=1,rule=S23/B36", "x=1,y=1,rule=b36s23", "#r 23/36\nx=1,y=1"]
    {
        world(format!("{header}\no!"), "").says("rule B36/S23,");
    }
    world("!Name: G\n!Rule: B36/S23\n.O.\n", "").says("rule B36/S23,");
    world("#Life 1.05\n#R 23/36\n*\n", "").says("rule B36/S23,");
    let seeds = world("x = 2, y = 1, rule = B2/S\n2o!", "--ticks 1");
    assert_eq!(seeds.shape(), [(0, 0), (1, 0), (0, 2), (1, 2)]);
}

#[test]
fn bounded_grids_are_placed_as_in_golly() {
    let torus = world("x = 5, y = 4, rule = B3/S23:T5,4\n2o2bo!", "--ticks 1");
    assert_eq!((torus.size(), torus.cells()), ((5, 4), vec![(0, 0), (0, 1), (0, 3)]));
    let placed = "#CXRLE Pos=-4,2\nx = 1, y = 1, rule = B3/S23:P9,6\no!";
    assert_eq!(world(placed, "").says("grid 9x6 wall").cells(), [(0, 5)]);
    assert_eq!(world("x = 4, y = 2, rule = B3/S23:T9,6\no!", "").cells(), [(2, 2)]);
    world(placed, "--size 20x20 --edges wrap --rules growth").says("rule B34/S23, grid 20x20 wrap");
}

#[test]
fn b0_is_not_emulated() {
    assert_eq!(world("x = 1, y = 1, rule = B03/S23:T4,4\no!", "--ticks 1").cells().len(), 7);
}

#[test]
fn what_is_not_supported_is_quoted() {
    for (rule, quoted, why) in [
        ("B3/S23:K40*,20", ":K40*,20", "Klein"),
        ("B3/S23:C40,20", ":C40,20", "cross-surface"),
        ("B3/S23:S30", ":S30", "sphere"),
        ("B3/S23:T30+7,20", ":T30+7,20", "shifted"),
        ("B3/S23:T0,68", ":T0,68", "endless"),
        ("345/2/4", "345/2/4", "Generations"),
        ("B2-a/S12", "B2-a/S12", "Hensel"),
        ("B2/S34H", "B2/S34H", "hexagonal"),
        ("WireWorld", "WireWorld", "not a supported rule"),
    ] {
        world(format!("x = 1, y = 1, rule = {rule}\no!"), "")
            .refused(&format!("`{quoted}`"))
            .says(why);
    }
}

#[test]
fn a_file_of_another_kind_is_named_for_what_it_is() {
    let folder = Folder::new()
        .with("rules", "2,3\n3\n")
        .with("agents", "10,5,0\n12,7,1\n")
        .with("world", "0100\n0010\n1110\n0000\n")
        .with("scenario", "size = \"9x9\"\n");
    folder.run("run --ticks 0 --save saved.json").ok();
    for (file, looks_like) in [
        ("rules", "a rules file"),
        ("agents", "an agents file"),
        ("world", "a world"),
        ("scenario", "a scenario"),
        ("saved.json", "a saved run"),
    ] {
        for option in ["world", "rules", "agents"].into_iter().filter(|&option| option != file) {
            folder
                .run(&format!("run --{option} {file}"))
                .refused(&format!("looks like {looks_like}"));
        }
    }
}

#[test]
fn messages_spell_out_control_characters() {
    let outcome = world("0 1 0\n0 \x1b[2J 1\n1 1 1\n", "");
    assert!(!outcome.refused("\\u{1b}").err.contains('\x1b'));
}
