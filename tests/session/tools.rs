//! Pens, strokes, stamps, the selection, and following an animal.

use pasture::{
    Cell, Run,
    session::{Command, Outcome, Product, Tip, Tool, Wanted},
};

use crate::driver::{Driver, plain_run};

const ELL: &str = "x = 2, y = 3\no$o$2o!";

fn drag(from: (u16, u16), to: (u16, u16)) -> Command {
    Command::Drag { from: Some(Cell::new(from.0, from.1)), to: Cell::new(to.0, to.1) }
}

#[test]
fn the_next_pen_goes_through_every_species_and_round() {
    let mut driver = Driver::of("food-chain");
    let pens = [(); 6].map(|()| driver.send(Command::NextPen).session.tools().tool);
    use Tool::*;
    assert_eq!(pens, [Animal(1), Animal(2), Zombie, Grass, Erase, Animal(0)]);
    assert_eq!(driver.press(Animal(2), 4, 4).count("eagles"), 11);
}

#[test]
fn a_tool_that_has_nothing_to_work_on_is_not_taken() {
    let mut driver = Driver::of("blank");
    driver.send(Command::Choose(Tool::Animal(2))).says("no such species");
    driver.send(Command::Choose(Tool::Follow)).says("no animal to follow");
    driver.send(Command::Choose(Tool::Stamp));
    assert_eq!(driver.outcomes[1], Outcome::Tip(Tip::SelectOrPickPattern));
    assert_eq!(driver.session.tools().tool, Tool::Grass);
}

#[test]
fn a_tool_that_the_next_scenario_lacks_gives_way_to_the_usual_one() {
    let mut driver = Driver::of("food-chain");
    driver.send(Command::Choose(Tool::Animal(2))).load(Wanted::Start, "meadow");
    assert!(driver.outcomes.contains(&Outcome::NewNames));
    assert_eq!(driver.session.tools().tool, Tool::Animal(0));
}

#[test]
fn a_stroke_has_no_gaps_and_is_one_step_of_undo() {
    let mut driver = Driver::of("blank");
    driver.press(Tool::Grass, 9, 9).press(Tool::Grass, 0, 0);
    driver.send(drag((0, 0), (3, 1))).send(drag((3, 1), (3, 2)));
    assert_eq!(driver.grass(), [(0, 0), (1, 0), (2, 1), (3, 1), (3, 2), (9, 9)]);
    assert_eq!(driver.undo().grass(), [(9, 9)]);

    // The undo has ended the stroke, so this one is not joined to the first press.
    assert_eq!(driver.send(drag((3, 2), (4, 2))).undo().grass(), [(9, 9)]);
}

#[test]
fn a_stroke_passes_over_a_closed_zone() {
    let mut driver = Driver::of("reserve");
    let before = driver.count("wolves");
    driver.press(Tool::Animal(1), 1, 5).send(drag((1, 5), (9, 5)));
    assert_eq!(driver.says("That zone is closed to wolves.").count("wolves"), before + 3);
}

#[test]
fn cells_off_the_grid_are_refused() {
    let (mut driver, off) = (Driver::of("reserve"), Cell::new(500, 500));
    let commands =
        [Command::Press(off), drag((0, 0), (500, 500)), Command::Select([Cell::new(0, 0), off])];
    for command in commands {
        assert!(driver.refuses(command).contains("500,500 is off the"));
    }
}

#[test]
fn a_stamp_turns_flips_and_goes_round_a_torus() {
    let mut driver = Driver::of("blank");
    driver.send(Command::Paste(ELL.into()));
    assert_eq!(driver.outcomes, [Outcome::Chosen(Tool::Stamp)]);
    assert_eq!(driver.press(Tool::Stamp, 5, 5).grass(), [(4, 4), (4, 5), (4, 6), (5, 6)]);
    driver.undo().send(Command::TurnStamp);
    assert_eq!(driver.press(Tool::Stamp, 5, 5).grass(), [(4, 4), (5, 4), (6, 4), (4, 5)]);
    driver.undo().send(Command::FlipStamp).set("size", "10x10").set("edges", "wrap");
    assert_eq!(driver.press(Tool::Stamp, 0, 0).grass(), [(1, 0), (0, 9), (1, 9), (9, 9)]);
    assert_eq!(driver.undo().set("edges", "wall").press(Tool::Stamp, 0, 0).grass(), [(1, 0)]);
}

#[test]
fn a_selection_is_copied_and_cleared() {
    let mut driver = Driver::of("blank");
    driver.send(Command::Paste(ELL.into())).press(Tool::Stamp, 5, 5).press(Tool::Grass, 20, 5);
    driver.press(Tool::Animal(0), 3, 3).press(Tool::Select, 9, 2).send(drag((9, 2), (2, 9)));
    assert_eq!(driver.session.tools().selected(), Some([Cell::new(2, 2), Cell::new(9, 9)]));

    driver.send(Command::Copy).says("Copied 4 cells (2x3)");
    let Outcome::Copied(rle) = &driver.outcomes[0] else { panic!("{:?}", driver.outcomes) };
    assert!(rle.ends_with("x = 2, y = 3, rule = B3/S23\no$o$2o!\n"), "{rle}");

    assert_eq!((driver.send(Command::Clear).grass(), driver.count("sheep")), (vec![(20, 5)], 0));
    assert!(driver.refuses(Command::Copy).contains("the selection has no grass"));
    assert_eq!(driver.press(Tool::Stamp, 30, 9).count("grass"), 5);
}

#[test]
fn the_nearest_animal_is_followed_until_the_tool_is_put_away() {
    let mut driver = Driver::of("blank");
    driver.press(Tool::Animal(0), 5, 5).press(Tool::Animal(0), 40, 9).press(Tool::Follow, 30, 9);
    assert_eq!(driver.outcomes, [Outcome::Following]);
    assert_eq!(driver.session.live().followed().unwrap().cell, Cell::new(40, 9));
    assert_eq!(driver.send(Command::PutAway).session.live().followed(), None);
}

#[test]
fn following_an_animal_keeps_up_with_it_and_changes_no_run() {
    let (mut driver, later) = (Driver::of("wolf-sheep"), plain_run("wolf-sheep", 1, &[], 3));
    let id = driver.press(Tool::Follow, 20, 20).session.live().followed().unwrap().id;
    driver.go_to(3).agrees_with(&later);
    assert_eq!(driver.session.live().followed(), later.animals().iter().find(|it| it.id == id));
}

#[test]
fn blank_opens_paused_with_the_grass_tool_which_it_does_not_pass_on() {
    let mut driver = Driver::of("meadow");
    driver.send(Command::PauseOrResume).load(Wanted::Exhibit, "blank");
    assert!(driver.session.pace().is_paused());
    assert_eq!(driver.send(Command::Press(Cell::new(3, 4))).grass(), [(3, 4)]);
    assert_eq!(driver.load(Wanted::Exhibit, "soup").session.tools().tool, Tool::Animal(0));
}

#[test]
fn a_stroke_that_begins_on_grass_removes_grass_alone_and_is_saved() {
    let mut driver = Driver::of("blank");
    driver.press(Tool::Animal(0), 2, 0).press(Tool::Grass, 0, 0).send(drag((0, 0), (3, 0)));
    driver.press(Tool::Grass, 2, 0).send(drag((2, 0), (6, 0)));
    assert_eq!((driver.grass(), driver.count("sheep")), (vec![(0, 0), (1, 0)], 1));
    let mut saved = Run::from_json(&driver.written(Product::Run, "a.json")).unwrap();
    saved.seek(2).unwrap();
    saved.seek(0).unwrap();
    assert_eq!(driver.agrees_with(&saved).undo().count("grass"), 4);
}

#[test]
fn a_click_that_changes_nothing_is_no_edit() {
    let mut driver = Driver::of("blank");
    driver.press(Tool::Zombie, 1, 1).send(Command::Paste(ELL.into())).press(Tool::Stamp, 5, 5);
    driver.press(Tool::Stamp, 5, 5).press(Tool::Zombie, 1, 1).press(Tool::Grass, 1, 1);
    driver.press(Tool::Erase, 20, 20).press(Tool::Select, 30, 9).send(Command::Clear);
    assert_eq!(driver.session.run().edits_made().len(), 2);
    assert_eq!(driver.press(Tool::Erase, 1, 1).count("zombies"), 0);
}

#[test]
fn a_selection_is_moved_or_turned_and_ends_with_its_run() {
    let mut driver = Driver::of("blank");
    driver.send(Command::Paste(ELL.into())).press(Tool::Stamp, 5, 5).press(Tool::Animal(0), 4, 4);
    driver.press(Tool::Select, 2, 2).send(drag((2, 2), (9, 9))).send(Command::Cut);
    assert!(driver.outcomes.contains(&Outcome::Lifted(Cell::new(5, 5))));
    assert_eq!((driver.count("grass"), driver.count("sheep")), (0, 1));
    assert_eq!(driver.press(Tool::Stamp, 7, 5).grass(), [(6, 4), (6, 5), (6, 6), (7, 6)]);

    driver.press(Tool::Select, 2, 2).send(drag((2, 2), (9, 9))).send(Command::TurnStamp);
    assert_eq!(driver.press(Tool::Stamp, 5, 5).grass(), [(4, 4), (5, 4), (6, 4), (4, 5)]);
    driver.press(Tool::Select, 2, 2).send(Command::Restart);
    assert_eq!(driver.session.tools().selected(), None);
}

#[test]
fn a_copy_offers_its_rule_which_keeps_what_was_drawn() {
    let mut driver = Driver::of("blank");
    driver.set("grass.rule", "B36/S23").press(Tool::Grass, 1, 1).send(Command::Copy);
    driver.set("grass.rule", "B2/S").send(Command::Choose(Tool::Stamp));
    assert!(
        driver.says("made for the rule B36/S23").outcomes.contains(&Outcome::Tip(Tip::AdoptRule))
    );
    assert_eq!(driver.send(Command::AdoptRule).grass(), [(1, 1)]);
    assert_eq!(driver.session.value("grass.rule").unwrap(), "B36/S23");
    driver.send(Command::AdoptRule).says("No pattern has asked");
}
