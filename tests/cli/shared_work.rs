//! What is saved and handed on opens again, says what it holds, and holds nothing private.

use chacha20::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use pasture::{Cell, Edit, Run, Scenario};

use crate::support::{Folder, column};

const ODD: [&str; 24] = [
    "\u{a0}", "\u{200b}", "\u{feff}", "\u{200d}", "\u{202e}", "\u{2028}", "\u{fffd}", "\u{1a}",
    "\r", "\n", "\t", "\"", "'", "\\", "\\u00a0", "</pre>", "&amp;", "#", "=", ",", " (", ")", "é",
    "🐑",
];

fn odd_text(random: &mut ChaCha8Rng) -> String {
    (0..6).map(|_| ODD[random.next_u32() as usize % ODD.len()]).collect()
}

#[cfg(unix)]
#[test]
fn whatever_is_written_opens_again_with_any_text_in_any_name() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..12 {
        let [name, world, about, class] = [(); 4].map(|()| odd_text(&mut random));
        let [name, world] = [name, world].map(|it| format!("a{}z", it.replace(['/', ','], "")));
        let scenario =
            "size = '5x5'\n[parameters]\np = 1\n[layers.soil]\n[species.newts]\ncount = 1";
        let folder = Folder::new().with(&format!("{name}.toml"), scenario).with(&world, "111");
        let run = |command: &str, more: &[&str]| {
            let (about, classes) = (format!("p.about={about}"), format!("soil.classes=a{class}"));
            let start = [&format!("{name}.toml"), "--set", &about, "--set", &classes];
            let output = folder.command(command).args(start).args(more).output().unwrap();
            assert!(output.status.success(), "{name:?} {world:?} {about:?} {class:?}: {output:?}");
            output.stdout
        };
        run("run --ticks 1 --save a.json --report r.html --save w.rle", &["--world", &world]);
        run("sweep --ticks 1 --runs 1 --out o", &["--vary", &format!("world={world},w.rle")]);
        std::fs::write(folder.path("shown.toml"), run("show", &[])).unwrap();

        let written = folder.read("a.json");
        for saved in ["a.json", "r.html"] {
            folder.run(&format!("run {saved} --ticks 0 --save b.json")).ok();
            assert_eq!(folder.read("b.json"), written);
        }
        folder.run("run shown.toml --world w.rle --ticks 0").ok();
        folder.run("sweep o/manifest.json --out o").says("0 of 2 runs to do");
    }
}

#[test]
fn a_save_that_was_indented_with_no_break_spaces_opens() {
    let folder = Folder::new().with("a\u{a0}b.toml", "[species.newts]");
    Run::open(folder.path("a\u{a0}b.toml")).unwrap().save(folder.path("a.json")).unwrap();
    let pasted = folder.read("a.json").replace(",\"", ",\r\n\u{a0}\u{a0}\"");
    folder.with("b.json", pasted).run("run b.json --ticks 0").says("scenario a\u{a0}b,");
}

#[test]
fn what_becomes_of_the_edits_ahead_of_a_rewound_run_is_said() {
    let (folder, mut run) = (Folder::new(), Run::new(Scenario::load("blinker").unwrap()).unwrap());
    for (tick, edit) in
        [(6, Edit::PlaceZombie(Cell::new(1, 1))), (8, Edit::set("grass.rule", "B/S"))]
    {
        run.seek(tick).and_then(|()| run.edit(edit)).unwrap();
    }
    run.seek(2).and_then(|()| run.save(folder.path("a.json"))).unwrap();
    let ahead = "2 edits that lie ahead, from tick 6 on, are";
    for (line, fate) in [
        ("run a.json", "made"),
        ("run a.json --replay", "made"),
        ("run a.json --seed 5", "left out"),
        ("run a.json --set sheep.cost=1", "left out"),
        ("sweep a.json --out o", "left out"),
    ] {
        let outcome = folder.run(&format!("{line} --ticks 7"));
        assert_eq!(outcome.says(&format!("{ahead} {fate}")).messages().matches(ahead).count(), 1);
    }
    let explained = folder.run("explain a.json");
    assert!(explained.ok().contains("Still to come, after 6 ticks: 1 added to the zombies."));

    run.edit(Edit::Reseed(3)).unwrap();
    assert!(run.take_warnings()[0].to_string().contains("left out"));
}

#[test]
fn lives_from_a_saved_run_are_those_of_the_run_in_one_go() {
    let (folder, start) = (Folder::new(), "epidemic --size 20x20 --seed 2");
    folder.run(&format!("run {start} --ticks 25 --lives whole.csv")).ok();
    let whole = folder.read("whole.csv");
    assert!(whole.contains(",lost") && column(&whole, "parent").iter().any(|it| !it.is_empty()));
    for saved_at in [0, 12, 25] {
        folder.run(&format!("run {start} --ticks {saved_at} --save a.json")).ok();
        folder.run(&format!("run a.json --ticks {} --lives later.csv", 25 - saved_at)).ok();
        assert_eq!(folder.read("later.csv"), whole);
    }
}

#[test]
fn a_sweep_names_its_files_without_their_folders() {
    let folder = Folder::new()
        .with("s.toml", "size = '3x3'\n[zones.park]\nmap = 'own.txt'\ncounts = ['grass']")
        .with("own.txt", "110\n000\n000")
        .with("private/dry/land.txt", "100\n000\n000")
        .with("private/wet/land.txt", "111\n000\n000");
    let [dry, wet] = ["dry", "wet"].map(|it| folder.path(&format!("private/{it}/land.txt")));
    for (key, files, names, grass) in [
        ("world", [&*dry, &*wet], ["dry/land.txt", "wet/land.txt"], Some(["1", "2"])),
        ("park.map", [&*wet, "./own.txt".as_ref()], ["land.txt", "./own.txt"], None),
    ] {
        let vary = format!("{key}={},{}", files[0].display(), files[1].display());
        for _ in 0..2 {
            let mut sweep = folder.command(&format!("sweep s.toml --ticks 0 --runs 1 --out {key}"));
            assert!(sweep.args(["--vary", &vary]).output().unwrap().status.success());
        }
        let written = folder.contents(key);
        assert_eq!(column(&written["runs.csv"], key), names);
        assert!(grass.is_none_or(|it| column(&written["runs.csv"], "grass_in_park") == it));
        assert!(written.values().all(|text| !text.contains("private")));
    }
}
