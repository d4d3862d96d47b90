//! Properties of every reader and writer, over seeded random input.

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use super::{
    Contents, Opener, Overrides, Recipe, agents, design, prelude::*, raster, save, scenario,
    series, world::Format,
};
use crate::{grid::Edges, model::Population};

pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

fn grids() -> impl Strategy<Value = Grid> {
    (3..200u64, 3..40u64, select(&[Edges::Wrap, Edges::Wall][..]))
        .prop_map(|(width, height, edges)| Grid { size: Size::new(width, height).unwrap(), edges })
}

/// Empty, sparse, even and full.
fn fields() -> impl Strategy<Value = (Grid, Plane)> {
    (grids(), select(&[0.0, 0.01, 0.5, 0.99, 1.0][..])).prop_flat_map(|(grid, density)| {
        vec(proptest::bool::weighted(density), grid.size.cells()).prop_map(move |alive| {
            let mut grass = Plane::new(grid.size);
            for (at, alive) in alive.into_iter().enumerate() {
                grass.set(grid.size.cell_at(at), alive);
            }
            (grid, grass)
        })
    })
}

/// Pieces of every format, so that random joins of them reach deep into the readers.
fn pieces() -> Vec<&'static str> {
    let symbols = "\n\n\n\r  \t,;\"0011239-.*obOA$!#%/:=xé█\u{feff}\x1b{[]".matches(|_| true);
    let numbers = ["65535", "99999999999999999999", "1e9"];
    let rle = ["x = 3, y = 3", ", rule = ", "B3/S23", ":T5,4", ":P", "#CXRLE Pos="];
    let comments = ["#Life 1.05\n", "#Life 1.06\n", "#P ", "#R ", "!pasture rule = "];
    let words = ["Title", "x,y,kind\n", "sheep", "Birth:", "[sheep]\n", "size", "count"];
    symbols.chain(numbers).chain(rle).chain(comments).chain(words).collect()
}

fn text_of(bytes: &[u8]) -> Contents {
    Contents::Text(Source::read("input", bytes).unwrap())
}

/// Reads the bytes as every kind of file, and checks what comes out.
fn read_as_everything(bytes: &[u8]) {
    let Ok(source) = Source::read("input", bytes) else { return };
    let (mut opener, contents) = (Opener::default(), text_of(bytes));
    let mut errors = Vec::new();
    for alive in [None, Some("*".to_owned())] {
        opener.alive = alive;
        let world = opener.world_in(&contents, None);
        match world.and_then(|it| Ok((it.place(None, &mut opener.warnings)?.1, it))) {
            Ok((grass, it)) => assert_eq!(grass.count(), it.cells.count(), "cells were dropped"),
            Err(error) => errors.push(error),
        }
    }
    errors.extend(opener.read_rules(&source).err());
    match agents::read(&source, Size::default(), &Settings::default().names, &mut opener.warnings) {
        Ok(list) => assert_eq!(agents::lines(&source).count(), list.agents.len()),
        Err(error) => errors.push(error),
    }
    errors.extend(design::read(&source, |_, value| Ok(value.unwrap_or("").to_owned())).err());
    errors.extend(raster::read(&contents, &mut opener.warnings).err());
    errors.extend([None, Some("x")].into_iter().filter_map(|it| series::read(&source, it).err()));
    errors.extend(save::read(&source).err());
    let recipe = scenario::read(source, None, &mut opener)
        .map(|overrides| Recipe::named("input".to_owned(), overrides, Overrides::default()));
    errors.extend(recipe.and_then(|recipe| recipe.build(&mut opener.warnings)).err());
    for report in errors.iter().chain(&opener.warnings) {
        let text = report.to_string();
        let has_controls = text.contains(|c: char| c.is_control() && c != '\n');
        assert!(text.len() < 4000 && !has_controls, "{text:?}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn worlds_round_trip((grid, grass) in fields(), birth in 0..512u16, survival in 0..512u16) {
        let rule = LifeRule::new(birth, survival);
        for format in [Format::Rle, Format::Plaintext, Format::Matrix] {
            let (mut bytes, mut opener) = (Vec::new(), Opener::default());
            format.write(&mut bytes, &grass, grid, rule).unwrap();
            let world = opener.world_in(&text_of(&bytes), None).unwrap();
            let size = (format == Format::Matrix).then_some(grid.size);
            prop_assert_eq!(world.place(size, &mut opener.warnings).unwrap(), (grid.size, grass.clone()));
            let has_caveat = rule.fills_empty_space() && format != Format::Matrix;
            prop_assert_eq!(opener.warnings.len(), usize::from(has_caveat));
            if format != Format::Matrix {
                prop_assert_eq!((world.rule, world.edges()), (Some(rule), Some(grid.edges)));
            }
        }
    }

    #[test]
    fn rle_lines_are_short_and_end_in_a_cell((grid, grass) in fields()) {
        let mut bytes = Vec::new();
        Format::Rle.write(&mut bytes, &grass, grid, LifeRule::LIFE).unwrap();
        for line in String::from_utf8(bytes).unwrap().lines().skip(2) {
            prop_assert!(line.len() <= 70 && line.ends_with(['b', 'o', '$', '!']));
        }
    }

    #[test]
    fn agents_round_trip(list in vec((0..80u16, 0..25u16, 1..5usize), 0..40)) {
        let mut settings = Settings::default();
        settings.declare(crate::model::Group::Species, "лисы").unwrap();
        let (names, kinds): (_, Vec<Population>) = (&settings.names, settings.names.populations().collect());
        let mut list: Vec<_> = list.into_iter().map(|(x, y, kind)| (Cell::new(x, y), kinds[kind])).collect();
        let mut bytes = Vec::new();
        agents::write(&mut bytes, names, list.iter().copied(), &[]).unwrap();
        list.sort();
        let source = Source::read("written", &bytes[..]).unwrap();
        let mut read = agents::read(&source, Size::default(), names, &mut Vec::new()).unwrap().agents.to_vec();
        read.sort();
        prop_assert_eq!(read, list);
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn no_text_upsets_a_reader(pieces in vec(select(pieces()), 0..24)) {
        read_as_everything(pieces.concat().as_bytes());
    }

    #[test]
    fn no_bytes_upset_a_reader(start in select(vec![&b""[..], b"\x1f\x8b\x08", b"\xff\xfe"]), rest in vec(any::<u8>(), 0..60)) {
        read_as_everything(&[start, &rest].concat());
    }
}
