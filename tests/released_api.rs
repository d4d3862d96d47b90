//! A program written for version 0.1 still compiles, and does what it did.

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    panic::{RefUnwindSafe, UnwindSafe},
    path::Path,
    str::FromStr,
};

use pasture::{Agent, Cell, Counts, Edges, Edit, Error, Events, Kind, Result, Run, Scenario, Size};

/// Stops the build if a type has lost a trait.
macro_rules! has {
    ($($name:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$name>();)+
        };
    };
}

has!(Agent, Cell, Kind: Copy + Ord + Hash + Debug);
has!(Counts, Events, Edges, Size: Copy + Eq + Default + Debug);
has!(Cell: Default);
has!(Cell, Edges, Kind, Size: Display);
has!(Edges, Size: FromStr<Err = Error>);
has!(Edit: Clone + Eq + Debug);
has!(Error, Scenario: Clone + PartialEq + Debug);
has!(Error: std::error::Error);
has!(Run: Debug + Send + Sync + Unpin + 'static);
has!(Agent, Cell, Counts, Edges, Edit, Error, Events, Kind, Scenario, Size:
    Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static);

const CORNER: Cell = Cell::new(0, 0);

fn small() -> Result<Scenario> {
    Scenario::new(Size::new(12u64, 8u64)?)
        .with_edges(Edges::Wall)
        .with_seed(7u64)
        .with_setting("sheep.starve_after", "never")?
        .with_setting("wolves.pack_radius", 2)?
        .with_grass((3..6).map(|x| Cell::new(x, 4)))?
        .with_agent(Kind::Wolf, Cell::new(11, 7))?
        .with_agent(Kind::Sheep, CORNER)
}

#[test]
fn a_scenario_is_built_and_read() -> Result<(), Error> {
    let scenario = small()?;
    let (size, edges, seed): (Size, Edges, u64) =
        (scenario.size(), scenario.edges(), scenario.seed());
    assert_eq!((size.width(), size.height(), seed), (12usize, 8usize, 7));
    assert_eq!((size, edges), ("12x8".parse()?, "wall".parse()?));
    assert_eq!(format!("{} {} {CORNER}", Size::default(), Edges::default()), "80x25 wrap 0,0");
    assert_eq!([Edges::Wrap as u8, Edges::Wall as u8], [0, 1]);
    assert_eq!(Run::new(scenario.clone())?.scenario(), &scenario);
    assert!(scenario.with_setting("sheep.parents", 9).unwrap_err().to_string().contains("1 to 8"));
    Ok(())
}

#[test]
fn kinds_keep_their_numbers_and_words() {
    let kinds = [Kind::Sheep, Kind::Wolf, Kind::Zombie];
    assert_eq!(kinds.map(|kind| kind as usize), [0, 1, 2]);
    assert_eq!(kinds.map(|kind| kind.to_string()), ["sheep", "wolf", "zombie"]);
}

#[test]
fn edits_are_made_and_matched() -> Result<()> {
    let (mut run, mut made) = (Run::new(small()?)?, Vec::new());
    let (zombie, rule) = (Edit::Place(Kind::Zombie, Cell::new(1, 0)), "grass.rule".to_owned());
    let set = [Edit::Set(rule, "B36/S23".to_owned()), Edit::set("sheep.parents", 3)];
    for edit in [zombie, Edit::Erase(CORNER), Edit::Plant(CORNER)].into_iter().chain(set) {
        made.push(match &edit {
            Edit::Place(_, Cell { x, y, .. }) => format!("{x} {y}"),
            Edit::Plant(cell) | Edit::Erase(cell) => cell.to_string(),
            Edit::Set(key, value) => format!("{key}={value}"),
            _ => unreachable!(),
        });
        run.edit(edit)?;
    }
    assert_eq!(made, ["1 0", "0,0", "0,0", "grass.rule=B36/S23", "sheep.parents=3"]);
    assert_eq!(run.setting("sheep.parents")?, String::from("3"));
    assert_eq!(run.grass().next(), Some(CORNER));
    let agents: Vec<Agent> = run.agents();
    let Agent { cell, kind, hunger, loneliness, .. } = agents[1];
    assert_eq!((cell.x, cell.y, kind, hunger, loneliness), (11u16, 7u16, Kind::Wolf, 0u32, 0u32));
    assert_eq!(agents[0].kind, Kind::Zombie);
    Ok(())
}

#[test]
fn a_run_is_stepped_counted_saved_and_opened() -> Result<(), Box<dyn std::error::Error>> {
    let mut run = Run::new(Scenario::load(Path::new("outbreak"))?.with_seed(3))?;
    run.seek(39u64)?;
    run.step()?;
    let Counts { grass, sheep, wolves, zombies, .. } = run.counts();
    assert_eq!([run.tick(), grass, sheep, wolves, zombies], [40u64, 752, 509, 101, 9]);
    let all: Events = run.events();
    assert_eq!([all.sheep_born, all.sheep_starved, all.sheep_eaten], [4341u64, 3702, 330]);
    let wolves = [all.wolves_born, all.wolves_arrived, all.wolves_starved, all.wolves_lonely];
    assert_eq!(wolves, [138u64, 40, 25, 72]);
    assert_eq!([all.zombies_risen, all.zombies_bitten], [5u64, 4]);

    let folder = tempfile::tempdir()?;
    let (saved, listed) = (folder.path().join("run.json"), folder.path().join("agents.csv"));
    run.save(&saved)?;
    run.save_agents(&listed)?;
    assert_eq!(Run::open(saved)?.agents(), run.agents());
    assert_eq!(std::fs::read_to_string(listed)?.lines().count(), run.agents().len());
    Ok(())
}
