//! Saved runs and sweep folders, once written, open and go on in the same way for ever.

use std::path::{Path, PathBuf};

use pasture::{Cell, Edit, Run, Scenario, Update};
use serde_json::Value;

use crate::support::{Folder, column};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn text(name: &str) -> String {
    std::fs::read_to_string(fixture(name)).unwrap()
}

/// The run of `run-v2.json`. It is saved in the drought, with an edit still to come.
fn edited_run() -> Run {
    let mut scenario = Scenario::load(fixture("island.toml")).unwrap();
    for former_rule in ["cuts_corners", "rounded_shares"] {
        scenario = scenario.with_setting(former_rule, true).unwrap();
    }
    let mut run = Run::new(scenario.with_seed(u64::MAX - 1)).unwrap();
    run.seek(7).unwrap();
    let hares = run.animals().into_iter().filter(|it| it.species() == "hares");
    let ids: Vec<u64> = hares.map(|it| it.id).collect();
    let changed = Update::of(ids[0]).energy(12.5).speed(2.5);
    let turned = Update::of(ids[1]).cell(Cell::new(9, 9)).species("lynxes");
    for (tick, edit) in [
        (7, Edit::Update(vec![changed, turned])),
        (7, Edit::Remove(ids[2..4].to_vec())),
        (8, Edit::PlaceAnimal("hares".into(), Cell::new(1, 1))),
        (9, Edit::set("lynxes.cost", 0.5)),
        (11, Edit::Reseed((1 << 53) + 1)),
        (16, Edit::Scatter("lynxes".into(), 3)),
    ] {
        run.seek(tick).unwrap();
        run.edit(edit).unwrap();
    }
    run.seek(12).unwrap();
    run
}

#[test]
fn a_run_of_version_2_opens_continues_and_replays() {
    let (mut opened, mut unbroken) = (Run::open(fixture("run-v2.json")).unwrap(), edited_run());
    for tick in [12, 30, 7] {
        opened.seek(tick).unwrap();
        unbroken.seek(tick).unwrap();
        assert_eq!(opened.animals(), unbroken.animals());
        assert!(opened.view().grass().cells().eq(unbroken.view().grass().cells()));
    }
    let folder = Folder::new().with("v2.json", text("run-v2.json"));
    let later = "30,101,44,19,0,1.2238245188267725,0.36087663502393214,1";
    assert_eq!(folder.run("run v2.json --ticks 18").last_row(), later);
    assert_eq!(folder.run("run v2.json --replay --ticks 30").last_row(), later);
}

/// In every column of the released table but those that have been corrected since.
#[track_caller]
fn assert_agrees(table: &str, released: &str) {
    let released = text(released);
    let headings = released.lines().next().unwrap().split(',');
    for heading in headings.filter(|it| !it.ends_with("_extinct_at") && !it.ends_with("_survived"))
    {
        assert_eq!(column(table, heading), column(&released, heading), "{heading}");
    }
}

#[track_caller]
fn assert_finishes(name: &str, study: &str) {
    for start in [study, "out/manifest.json"] {
        let folder = Folder::new()
            .with("island.toml", text("island.toml"))
            .with("saved.json", text("released-v2/from-version-1.json"))
            .with("out/manifest.json", text(&format!("{name}/manifest.json")))
            .with("out/parts/1.log", text(&format!("{name}/parts/1.log")));
        folder.run(&format!("sweep {start} --out out")).says("3 of 6 runs to do").ok();
        for table in ["runs.csv", "summary.csv", "series.csv"] {
            assert_agrees(
                &folder.read(&format!("out/{table}")),
                &format!("{name}/released/{table}"),
            );
        }
    }
}

#[test]
fn a_half_done_sweep_of_version_1_ends_with_the_tables_that_its_release_gave() {
    let study = "meadow --size 30x20 --seed 5 --ticks 30 --every 15 --until extinct --runs 3 \
                 --vary wolves.birth_chance=0.2,0.6";
    assert_finishes("sweep-v1-half", study);
}

#[test]
fn a_half_done_sweep_of_version_2_ends_with_the_same_tables() {
    let study = "island.toml --seed 9007199254740993 --ticks 20 --every 10 --runs 3 \
                 --vary cull.amount=0,50% --measure-from 10 --events";
    assert_finishes("sweep-v2-half", study);
}

#[test]
fn a_half_done_sweep_from_a_saved_run_ends_with_the_same_tables() {
    let study = "saved.json --seed 4 --ticks 20 --every 10 --runs 3 --until extinct --events \
                 --vary wolves.starve_after=2,never";
    assert_finishes("sweep-v2-saved-half", study);
}

#[test]
fn an_earlier_row_keeps_its_tick_of_extinction_only_if_that_must_be_the_last() {
    let (manifest, part) = ("sweep-v2-half/manifest.json", "sweep-v2-half/parts/1.log");
    let folder =
        Folder::new().with("o/manifest.json", text(manifest)).with("o/parts/1.log", text(part));
    folder.run("sweep o/manifest.json --out anew").ok();
    folder.run("sweep o/manifest.json --out o").ok();
    let (continued, anew) = (folder.read("o/runs.csv"), folder.read("anew/runs.csv"));
    let [continued, anew] = [&continued, &anew].map(|it| column(it, "hares_in_warren_extinct_at"));
    assert_eq!(
        anew.iter().map(|it| !it.is_empty()).collect::<Vec<_>>(),
        [0, 0, 0, 1, 1, 1].map(|it| it == 1)
    );
    assert!(continued.iter().zip(&anew).all(|(ours, right)| ours.is_empty() || ours == right));
}

/// Beside each file is what the release printed and traced for the same commands.
#[test]
fn what_was_saved_as_version_2_goes_on_and_replays_as_it_did() {
    for file in
        ["outbreak.json", "wa-tor.json", "epidemic.json", "from-version-1.json", "report.html"]
    {
        let folder = Folder::new().with(file, text(&format!("released-v2/{file}")));
        let printed = ["--ticks 10", "--replay --ticks 50"].map(|options| {
            let table =
                folder.run(&format!("run {file} {options} --every 50 --events --trace t.csv"));
            table.ok().to_owned() + &folder.read("t.csv")
        });
        let released = Path::new("released-v2").join(file).with_extension("txt");
        assert_eq!(printed.concat(), text(released.to_str().unwrap()), "{file}");
    }
}

/// As jq and JavaScript do: keys are sorted, and every number becomes a double.
fn through_a_json_tool(json: &str) -> String {
    fn round(value: &mut Value) {
        match value {
            Value::Number(it) if it.is_u64() => *it = (it.as_f64().unwrap() as u64).into(),
            Value::Array(items) => items.iter_mut().for_each(round),
            Value::Object(fields) => fields.values_mut().for_each(round),
            _ => {}
        }
    }
    let mut value = serde_json::from_str(json).unwrap();
    round(&mut value);
    format!("{value:#}")
}

#[test]
fn large_seeds_survive_a_json_tool() {
    let folder = Folder::new()
        .with("a.json", text("run-v2.json"))
        .with("b.json", through_a_json_tool(&text("run-v2.json")))
        .with("manifest.json", through_a_json_tool(&text("sweep-v2-half/manifest.json")));
    folder.run("run b.json --ticks 0").says("seed 9007199254740993").ok();
    let replayed = folder.run("run b.json --replay");
    assert_eq!(
        replayed.says("seed 18446744073709551614").ok(),
        folder.run("run a.json --replay").ok()
    );
    folder.run("sweep manifest.json --out out").says("seed 9007199254740993").ok();
    assert_agrees(&folder.read("out/runs.csv"), "sweep-v2-half/released/runs.csv");
}

#[test]
fn a_saved_run_holds_the_cells_of_zones_and_not_their_paths() {
    let scenario = "size = '4x3'\n[grass]\ndensity = 0\n[zones.park]\nmap = 'outline.txt'";
    let folder = Folder::new().with("s.toml", scenario).with("outline.txt", "0110\n0010\n0000\n");
    folder.run("run s.toml --ticks 2 --save run.json").ok();
    assert!(!folder.read("run.json").contains("outline"));
    let elsewhere = Folder::new().with("run.json", folder.read("run.json"));
    for options in ["--ticks 0", "--replay"] {
        let shown = elsewhere.run(&format!("run run.json --show {options}"));
        assert_eq!(shown.ok(), ".::.\n..:.\n....\n");
    }
}

#[test]
fn a_run_of_version_2_that_was_altered_is_refused() {
    for (pointer, value) in [
        ("/present/tick", Value::from(13)),
        ("/present/animals/0/count", 1_000_000_000.into()),
        ("/present/animals/0/columns/x", "AAAA".into()),
        ("/start/species/0", "rabbits".into()),
        ("/start/maps/warren", "".into()),
    ] {
        let mut saved: Value = serde_json::from_str(&text("run-v2.json")).unwrap();
        *saved.pointer_mut(pointer).expect(pointer) = value;
        Folder::new().with("run.json", saved.to_string()).run("run run.json").refused("run.json");
    }
}
