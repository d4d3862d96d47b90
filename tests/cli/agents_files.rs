use crate::support::{Folder, Outcome};

fn run(agents: &str) -> (Outcome, Folder) {
    let folder = Folder::new().with("in", agents);
    (folder.run("run --agents in --ticks 0 --save-agents out"), folder)
}

#[test]
fn agents_are_read_as_people_write_them() {
    for text in [
        "10,5,0\n2,7,1\n3,4,2",
        "10;5;0;;\n;;;;\n2;7;1;;\n3;4;2;;\n",
        "10\t5\tSheep\n\n2 7  WOLF # alone\n# risen\n3, 4, zombie\n",
        "x,y,kind\n\"10\",\"5\",\"sheep\"\n2,7,1\n3,4,2\n",
        "Herd of 2024\nkind,y,x\n0,5,10\n1,7,2\n2,4,3\n",
        ",x,y,kind,name\n0,10,5,0,Dolly the first\n1,2,7,1,\n2,3,4,2,z\n",
        "# y,x,kind\n5,10,0\n7,2,1\n4,3,2\n",
        "breed,ycor,xcor\nS,19,10\nW,17,2\nZ,20,3\n",
        "X,habitat_type,x,y,species\n1,bog,10,5,0\n2,fen,2,7,1\n3,bog,3,4,2\n",
        "step,home_x,x,row,y,type\n7,0,10,1,5,0\n7,0,2,2,7,1\n7,0,3,3,4,2\n",
        "x,y,animal\n10,5,sheep\n2,7,wolf\n3,4,zombie\n",
        "note,x,y,kind\n\"old; lame, slow\",10,5,0\n# a \"stray,\" \"quote\n,2,7,1\n,3,4,2\n",
        "who,breed,xcor,ycor\n7,{breed sheep},10,19\n8,\"{breed wolves}\",2,17\n9,{breed zombies},3,20\n",
        "xcor,ycor,breed\n10,19,{breed sheep}\n2,17,{breed wolves}\n3,20,{breed zombies}\n",
        "3\n(10, 5, 0)\n(2, 7, 1)\n(3, 4, 2)\n",
        "1.0e+01 5.0 0.0\n2 7 1\n3 4 2\n",
    ] {
        let (outcome, folder) = run(text);
        outcome.ok();
        assert_eq!(folder.read("out"), "2,7,1\n3,4,2\n10,5,0\n", "{text}");
    }
}

#[test]
fn a_bad_line_is_named_with_the_grid() {
    run("1,1,0\n80,3,0\n").0.refused("line 2: 80,3 is off the 80x25 grid");
    run("1,-1,0\n").0.refused("line 1").says("80x25");
    run("1,1,0\n\n2,2,goat\n").0.refused("line 3: `goat` is not a kind of agent\n");
    run("1,1,0\n2,2\n").0.refused("line 2: expected three values");
    run("1.5,1,0\n").0.refused("`1.5` is not a whole number");
    run("x,y,kind\n1,1,grey wolf\n").0.refused("`grey wolf` is not a kind");
    run("x,y,kind\n1,1,0,7\n").0.refused("expected three values");
    run("x,y,kind,note\n1,1,0,\"old\nlame\"\n").0.refused("runs over more than one line");
    run("l0,5,0\n1,1,0\n").0.refused("line 1");
    run("1,1,0\n#REF!,2,0\n").0.refused("line 2");
}

#[test]
fn no_column_of_numbers_is_taken_for_the_kind() {
    for text in [
        "x,y,age\n9,5,1\n",
        "tag;x;y\n1;9;2\n",
        ",x,y\n0,9,1\n",
        "x,y\n9,5\n",
        "id,x,y,age\n0,9,5,1\n",
    ] {
        run(text).0.refused("line 1: this header has no kind column");
    }
    run("# id x y\n0 9 1\n").0.says("names no kind column");
}

#[test]
fn a_place_in_one_column_is_named() {
    run("n,place,species\n4,\"(9, 5)\",wolf\n").0.refused("x and y need a column each");
}

#[test]
fn a_column_that_is_left_out_gets_a_note() {
    run("x,y,kind,count\n10,5,1,4\n").0.says("`count` is not used");
    run("id,x,y,kind,count\n1,10,5,1,4\n").0.says("columns `id`, `count` are not used");
}

#[test]
fn a_heading_that_is_only_near_gets_a_note() {
    run("x,y,soil_type,animal\n1,1,1,sheep\n").0.says("took `soil_type` for `species`");
    run("den_x,den_y,kind\n1,1,0\n").0.says("took `den_x` for `x`").says("`den_y`");
    run("X,Y,Type\n1,1,0\n").0.is_quiet();
}

#[test]
fn a_table_of_several_ticks_is_refused() {
    run("Step,x,y,kind\n0,1,1,0\n0,2,2,0\n1,1,2,0\n").0.refused("line 4").says("several ticks");
}

#[test]
fn an_empty_file_gets_a_note() {
    assert!(run("x,y,kind\n").0.says("holds no agents").last_row().ends_with(",0,0,0"));
}

#[test]
fn a_zombie_replaces_the_grass_and_a_sheep_stands_on_it() {
    let folder = Folder::new().with("world", "111\n").with("agents", "0,0,2\n0,0,2\n1,0,0\n");
    assert_eq!(folder.run("run world --agents agents --ticks 0").last_row(), "0,2,1,0,1");
}

const HERD: &str = "size = '9x9'
[species.deer]
energy = 7
attributes.size = 1
attributes.year = 0
[species.S]
attributes.kind = 5
";

fn herd(agents: &str) -> Folder {
    Folder::new().with("s.toml", HERD).with("in", agents)
}

const PLACE_HERD: &str = "run s.toml --agents in --ticks 0 --save-agents out";

#[test]
fn columns_give_animals_their_age_energy_and_attributes() {
    let saved = "x,y,species,age,energy,size,year,kind\n\
                 1,2,deer,0,7,-2,2020,\n1,2,deer,30,0.5,1,2021,\n4,0,S,3,9,,,5\n5,5,zombies,,,,,\n";
    for text in [
        "x,y,kind,age,energy,size,year\n4,0,S,3,9\n1,2,deer,,,-2,2020\n1,2,deer,30,.5,NA,2021\n5,5,z\n",
        "Year;Size;Energy;Age;Species;Y;X\n;;9;3;S;0;4\n2020;-2;;;deer;2;1\n2021;;0,5;30;deer;2;1\n;;;;2;5;5",
        "# x y kind age energy size year\n4 0 S 3 9 nan nan\n1 2 deer nan nan -2 2020\n\
         1 2 deer 3e1 5e-1 nan 2021\n5 5 2 nan nan nan nan\n",
        saved,
    ] {
        let folder = herd(text);
        folder.run(PLACE_HERD).is_quiet();
        assert_eq!(folder.read("out"), saved, "{text}");
    }
}

#[test]
fn a_number_that_an_animal_cannot_have_is_refused_or_noted() {
    let run = |text| herd(text).run(PLACE_HERD);
    run("x,y,kind,age\n1,1,deer,2.5\n").refused("line 2: `2.5` is not a number of ticks");
    run("x,y,kind,age\n1,1,deer,adult\n").refused("`adult`").says("rename it");
    run("x,y,kind,size\n1,1,deer,inf\n").refused("`inf` is not a plain number");
    run("x,y,kind,energy\n1,1,deer,3,5\n").refused("5 cells, but the header has 4");
    run("x,y,kind,age,age\n1,1,deer,1,2\n").refused("two columns are called `age`");
    run("x,y,kind,size\n1,1,S,2\n").says("line 2: S have no `size`");
    run("x,y,kind,age_years\n1,1,S,2\n").says("`age_years` is not used");
}

#[test]
fn the_numbers_are_those_of_the_run_and_of_its_save() {
    let scenario = "[species.deer]\ncost = 2\nmax_age = 10\nspeed = 0\n";
    let agents = "x,y,kind,age,energy\n0,0,deer,0,3\n1,0,deer,8,100\n2,0,deer,2,100\n";
    let folder = Folder::new().with("s.toml", scenario).with("in", agents);
    folder.run("run s.toml --agents in --ticks 1 --save a.json").ok();
    folder.run("run a.json --replay --ticks 4 --save-agents out").ok();
    assert_eq!(folder.read("out"), "x,y,species,age,energy\n2,0,deer,6,92\n");
}

#[test]
fn a_species_wins_over_a_word_for_a_classic_kind() {
    let scenario = "[sheep]\n[species.S]\n[species.wolf]\n[species.Z]\n";
    let agents = "0,0,S\n1,0,0\n2,0,wolf\n3,0,z\n4,0,zombie\n";
    let folder = Folder::new().with("s.toml", scenario).with("in", agents);
    folder.run(PLACE_HERD).is_quiet();
    assert_eq!(folder.read("out"), "0,0,S\n1,0,0\n2,0,wolf\n3,0,Z\n4,0,2\n");
}
