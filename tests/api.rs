//! What programs get beyond stepping and editing one run.

use std::{collections::BTreeMap, fs, io, num::NonZero, sync::Arc};

use pasture::{
    Cell, Column, Edit, ErrorKind, Field, Files, Herd, Input, Run, Scenario, Setup, Sweep, Update,
    Values,
};

fn named(start: &str) -> Setup {
    let mut setup = Setup::from(start);
    setup.seed = Some(1);
    setup
}

fn at(start: &str, tick: u64) -> Run {
    let mut run = Run::open(named(start)).unwrap();
    run.seek(tick).unwrap();
    run
}

#[test]
fn errors_have_kinds() {
    let missing = Run::open("no-such-start").unwrap_err();
    assert_eq!(missing.kind(), ErrorKind::Io(io::ErrorKind::NotFound));
    assert_eq!(Scenario::from_toml("size = 1").unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(Run::from_json("{").unwrap_err().kind(), ErrorKind::Invalid);
    let stopped = at("wolf-sheep", 9).history(|tick| tick < 5).unwrap_err();
    assert_eq!(stopped.kind(), ErrorKind::Interrupted);
}

#[test]
fn a_view_shows_the_animals_of_a_species() {
    let run = at("wolf-sheep", 30);
    let mut wolves = run.animals();
    wolves.retain(|animal| animal.species() == "wolves");
    let herds = [run.view().herd(run.view().settings().species_named("wolves").unwrap())];
    let seen = Herd::by_id(&herds).into_iter();
    let seen =
        seen.map(|(herd, row)| (herd.id(row), herd.cell(row), herd.number(Field::Energy, row)));
    assert!(wolves.len() > 10 && seen.eq(wolves.iter().map(|it| (it.id, it.cell, it.energy))));
}

#[test]
fn edits_of_many_cells_do_what_edits_of_one_do() {
    let mut together = at("reserve", 20);
    let mut singly = together.clone();
    let (cells, herd) = ([(48, 2), (51, 2), (0, 39)], [(70, 30), (1, 1)]);
    let cells = cells.map(|(x, y)| Cell::new(x, y)).to_vec();
    let herd = herd.map(|(x, y)| Cell::new(x, y)).to_vec();
    for run in [&mut together, &mut singly] {
        run.edit(Edit::Remove(run.animals().iter().map(|it| it.id).collect())).unwrap();
    }
    together.edit(Edit::SetGrass(cells.clone())).unwrap();
    together.edit(Edit::PlaceAnimals("sheep".into(), herd.clone())).unwrap();
    let grass: Vec<Cell> = singly.view().grass().cells().collect();
    let placed = herd.into_iter().map(|cell| Edit::PlaceAnimal("sheep".into(), cell));
    for edit in grass.into_iter().map(Edit::Erase).chain([Edit::Stamp(cells)]).chain(placed) {
        singly.edit(edit).unwrap();
    }
    assert_eq!(together.count("grass").unwrap(), 2);

    let mut reopened = Run::from_json(&together.to_json()).unwrap();
    reopened.seek(0).unwrap();
    [&mut reopened, &mut singly].into_iter().for_each(|run| run.seek(70).unwrap());
    assert_eq!(reopened.history(|_| true).unwrap(), singly.history(|_| true).unwrap());
    assert!(
        reopened.view().grass().cells().eq(singly.view().grass().cells())
            && reopened.animals() == singly.animals()
    );
}

#[test]
fn a_refused_cell_spoils_the_whole_edit() {
    let mut run = at("reserve", 5);
    let (before, open) = (run.to_json(), Cell::new(40, 30));
    assert!(run.edit(Edit::PlaceAnimals("wolves".into(), vec![open, Cell::new(5, 5)])).is_err());
    assert!(run.edit(Edit::SetGrass(vec![open, Cell::new(80, 0)])).is_err());
    assert_eq!(run.to_json(), before);
}

#[test]
fn a_sweep_that_was_stopped_goes_on() {
    let (out, mut sweep) = (tempfile::tempdir().unwrap(), Sweep::default());
    (sweep.setup, sweep.runs, sweep.ticks) = (named("wolf-sheep"), NonZero::new(2), Some(10));
    sweep.design = Some(Input::Text("wolves.count\n0\n5\n".into()));
    let stopped = sweep.prepare(&out).unwrap().run(|_, _| false).unwrap_err();
    assert_eq!(stopped.kind(), ErrorKind::Interrupted);

    let mut reports = Vec::new();
    let go_on = |done, all| {
        reports.push((done, all));
        true
    };
    sweep.prepare(&out).unwrap().run(go_on).unwrap();
    assert_eq!((reports[0], reports[reports.len() - 1]), ((0, 4), (4, 4)));
    assert_eq!(fs::read_to_string(out.path().join("runs.csv")).unwrap().lines().count(), 5);
}

#[test]
fn a_sweep_warns_before_the_work_and_gives_the_tables_that_it_writes() {
    let (out, mut sweep) = (tempfile::tempdir().unwrap(), Sweep::default());
    (sweep.setup, sweep.runs, sweep.ticks) = (named("diehard"), NonZero::new(2), Some(140));
    (sweep.every, sweep.measure_from, sweep.events) = (NonZero::new(70), Some(3), true);
    sweep.vary.push(("grass.density".into(), "0.1,0.2".into()));
    let job = sweep.prepare(&out).unwrap();
    assert!(job.warnings()[0].to_string().contains("grass.density has no effect"));

    let results = job.run(|_, _| true).unwrap();
    let tables = [results.runs(), results.summary(), results.series()];
    for (name, columns) in ["runs.csv", "summary.csv", "series.csv"].into_iter().zip(tables) {
        let text = fs::read_to_string(out.path().join(name)).unwrap();
        let written = |place| text.lines().map(move |line| line.split(',').nth(place).unwrap());
        let columns = columns.unwrap();
        assert_eq!(columns.len(), text.lines().next().unwrap().split(',').count());
        for (place, column) in columns.iter().enumerate() {
            assert_eq!(written(place).collect::<Vec<_>>(), as_written(column));
        }
    }
}

fn as_written(column: &Column) -> Vec<String> {
    let real = |it: &f64| if it.is_nan() { String::new() } else { it.to_string() };
    let fields = match &column.values {
        Values::Whole(values) => values.iter().map(u64::to_string).collect(),
        Values::Real(values) => values.iter().map(real).collect(),
        Values::Text(values) => values.clone(),
    };
    [vec![column.name.clone()], fields].concat()
}

#[test]
fn a_start_has_the_default_seed_only_if_nothing_names_one() {
    let seed_of = |toml: &str, seed| {
        let mut setup = Setup::from(Input::Text(toml.into()));
        (setup.seed, setup.default_seed) = (seed, 9);
        Run::open(setup).unwrap().view().seed()
    };
    assert_eq!(Scenario::load("meadow").unwrap().seed(), 0);
    assert_eq!(seed_of("size = '9x9'", None), 9);
    assert_eq!(seed_of("seed = 2", None), 2);
    assert_eq!(seed_of("seed = 2", Some(3)), 3);
}

#[test]
fn warnings_come_with_a_scenario_and_with_a_run() {
    let mut setup = named("glider");
    setup.settings.push(("grass.density".into(), "0.5".into()));
    let (scenario, mut run) = (Scenario::load(setup.clone()).unwrap(), Run::open(setup).unwrap());
    assert!(scenario.warnings()[0].to_string().contains("grass.density has no effect"));
    assert_eq!(run.take_warnings(), scenario.warnings());
    assert_eq!(run.take_warnings(), []);
}

#[test]
fn files_in_memory_take_the_place_of_the_file_system() {
    let saved = at("wolf-sheep", 7);
    let files = [("a/s.toml", "world = 'w'"), ("a/w", "1 1 1"), ("run.json", &saved.to_json())]
        .map(|(path, text)| (path.into(), text.into()));
    let files: Arc<dyn Files> = Arc::new(BTreeMap::from(files));
    let open = |name| Run::open_from(Arc::clone(&files), name);
    assert_eq!(open("a/s.toml").unwrap().count("grass").unwrap(), 3);
    assert_eq!(open("run.json").unwrap().animals(), saved.animals());
    assert_eq!(open("meadow").unwrap().tick(), 0);
    assert_eq!(open("Cargo.toml").unwrap_err().kind(), ErrorKind::Io(io::ErrorKind::NotFound));
    assert_eq!(Scenario::load_from(files, "run.json").unwrap(), *saved.scenario());
}

/// Five cells by three, of which 4,0 is off the land. A goat stands on 3,1.
fn island() -> Setup {
    let toml = "grass = 'none'
        parameters.growth = 2
        globals.total.next = 'total + growth'
        layers.land.map = '''
            ncols 5\nnrows 3\nnodata_value -1\n1 2 3 4 -1\n6 7 8 9 10\n11 12 13 14 15'''
        layers.dung.start = 0
        [species.goats]
        count = 1
        speed = 0
        scatter_on = 'land == 9'
        attributes.mass = { start = 10, next = 'mass + growth' }
        leaves.dung = 'mass'";
    Input::Text(toml.into()).into()
}

fn column(columns: &[Column], name: &str) -> Vec<String> {
    as_written(columns.iter().find(|column| column.name == name).unwrap()).split_off(1)
}

#[test]
fn a_lopsided_map_is_the_right_way_up() {
    let mut run = Run::open(island()).unwrap();
    run.step().unwrap();
    let (land, dung) = (run.layer("land").unwrap(), run.layer("dung").unwrap());
    assert_eq!(run.animals()[0].cell, Cell::new(3, 1));
    assert_eq!((land[1], land[5 + 3], land[10], dung[5 + 3]), (2.0, 9.0, 11.0, 12.0));
    assert!(land[4].is_nan() && dung[4].is_nan() && run.view().layer(0)[14] == 15.0);
    assert!(run.view().off_land().unwrap().cells().eq([Cell::new(4, 0)]));

    run.edit(Edit::set_layer("dung", (0..15).map(f64::from).collect())).unwrap();
    assert_eq!(run.measure("sum(goats, dung)").unwrap(), Some(8.0));
    let folder = tempfile::tempdir().unwrap();
    run.save_layer("dung", folder.path().join("dung.csv")).unwrap();
    let table = fs::read_to_string(folder.path().join("dung.csv")).unwrap();
    assert_eq!(table.lines().last(), Some("10,11,12,13,14"));
    assert!(run.edit(Edit::set_layer("dung", vec![f64::NAN; 15])).is_err());
    assert!(run.edit(Edit::set_layer("dung", vec![0.0; 14])).is_err());
}

#[test]
fn parameters_attributes_globals_and_measures_are_read_written_and_saved() {
    let mut setup = island();
    setup.measures.push(("biomass".into(), "sum(goats, mass)".into()));
    let mut run = Run::open(setup).unwrap();
    run.step().unwrap();
    run.edit(Edit::set("growth", 0.5)).unwrap();
    run.edit(Edit::Update(vec![Update::of(0).attribute("mass", -1.0)])).unwrap();
    run.step().unwrap();
    run.add_measure("heavy", "mean(goats, mass, mass > 0)").unwrap();
    let run = Run::from_json(&run.to_json()).unwrap();
    assert_eq!(run.animals()[0].attributes().collect::<Vec<_>>(), [("mass", -0.5)]);
    let history = run.history(|_| true).unwrap();
    assert_eq!(column(&history, "total"), ["0", "2", "2.5"]);
    assert_eq!(column(&history, "biomass"), ["10", "-1", "-0.5"]);
    assert_eq!(column(&history, "heavy"), ["10", "", ""]);
}

#[test]
fn a_formula_that_gives_no_number_leaves_the_run_before_that_tick() {
    let mut run = Run::open(island()).unwrap();
    assert_eq!(run.measure("1 +").unwrap_err().kind(), ErrorKind::Invalid);
    run.edit(Edit::set("goats.cost", "0 / (6 - total)")).unwrap();
    assert_eq!(run.seek(9).unwrap_err().kind(), ErrorKind::Formula);
    assert_eq!((run.tick(), run.measure("total").unwrap()), (2, Some(4.0)));
    run.edit(Edit::set("growth", 3)).and_then(|()| run.seek(9)).unwrap();
}

#[test]
fn a_sweep_stops_at_a_formula_and_goes_on_after_an_error() {
    let (out, mut sweep) = (tempfile::tempdir().unwrap(), Sweep::default());
    (sweep.setup, sweep.runs) = (island(), NonZero::new(1));
    sweep.setup.settings.push(("goats.cost".into(), "0 / growth".into()));
    sweep.setup.measures.push(("biomass".into(), "sum(goats, mass)".into()));
    sweep.vary.push(("growth".into(), "0,2,5".into()));
    sweep.until = Some("total >= 10".parse().unwrap());
    let runs = sweep.prepare(&out).unwrap().run(|_, _| true).unwrap().runs().unwrap();
    assert_eq!(column(&runs, "ticks"), ["0", "5", "2"]);
    assert_eq!(column(&runs, "biomass")[1..], ["20", "20"]);
    assert_eq!(column(&runs, "ending")[0], "error");
}

#[test]
fn edits_of_one_animal_do_what_an_edit_of_many_does() {
    let mut together = at("wolf-sheep", 5);
    let mut singly = together.clone();
    let ids: Vec<u64> = together.animals().iter().map(|it| it.id).collect();
    let change = |id| Update::of(id).species(["sheep", "wolves"][id as usize % 2]).energy(-3.0);
    let (gone, changed): (Vec<u64>, Vec<u64>) = ids.iter().partition(|&id| id % 3 == 0);
    together.edit(Edit::Remove(gone)).unwrap();
    together.edit(Edit::Update(changed.into_iter().map(change).collect())).unwrap();
    for id in ids {
        singly.edit(Edit::Update(vec![change(id)])).unwrap();
        if id % 3 == 0 {
            singly.edit(Edit::Remove(vec![id])).unwrap();
            assert!(singly.animals_with_ids(&[id]).is_err());
        }
    }
    assert_eq!(singly.animals(), together.animals());
}
