//! The engine's side of the web page, with no browser.

use std::cell::Cell as Shared;

use pasture::{
    Cell, Run,
    browser::{Action, Device, Entry, Page, Stored, Viewport},
    session::{Command, Comparing, Tool, Wanted},
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

thread_local!(static CLOCK: Shared<f64> = const { Shared::new(1.0) });

fn time() -> f64 {
    CLOCK.replace(CLOCK.get() + 1.0)
}

/// A page with the browser's storage.
struct Tab(Page, Vec<Entry>);

impl Tab {
    fn new(stored: &[Entry]) -> Self {
        let device = Device { now: time, date: time, random: || 0.5, memory: 1 << 26 };
        let mut page = Page::new(device).unwrap();
        stored.iter().for_each(|entry| page.shelve(entry.clone()));
        Self(page, stored.to_vec())
    }

    fn act(&mut self, action: Action) {
        self.0.act(action).unwrap();
        while let Some(wait) = self.0.advance() {
            CLOCK.set(CLOCK.get() + wait);
        }
        for change in self.0.take_stored() {
            let (Stored::Put(Entry { id, .. }) | Stored::Remove(id)) = &change;
            self.1.retain(|entry| entry.id != *id);
            if let Stored::Put(entry) = change {
                self.1.push(entry);
            }
        }
    }

    fn link(&mut self, link: &str) {
        self.act(Action::Link { link: link.into(), may_play: false });
    }

    fn click(&mut self) {
        self.act(Action::Do(Command::Press(Cell::new(1, 1))));
    }

    fn stored_edits(&self) -> Vec<usize> {
        self.1.iter().map(|it| Run::from_json(&it.run).unwrap().edits_made().len()).collect()
    }

    fn open(&mut self, files: &[(&str, &str)]) -> Result<String, String> {
        files.iter().for_each(|(name, text)| self.0.add_file(name, text.as_bytes().to_vec()));
        let names = files.iter().map(|it| it.0.to_owned()).collect();
        self.0.act(Action::Open(names)).map_err(|it| it.to_string())?;
        Ok(self.0.text(false).unwrap())
    }
}

#[test]
fn only_work_is_stored() {
    let mut tab = Tab::new(&[]);
    tab.link("#scenario=wolf-sheep&seed=1&tick=5");
    assert!(tab.1.is_empty());
    tab.click();
    tab.click();
    assert_eq!(tab.stored_edits(), [2]);
}

#[test]
fn work_that_a_link_replaces_is_kept_once() {
    let mut tab = Tab::new(&[]);
    tab.click();
    tab.link("#scenario=chase");
    assert_eq!(tab.stored_edits(), [1]);
    let kept = tab.0.earlier_work().remove(0);
    assert!(kept.is_left && kept.about.starts_with("meadow at t=0, 1 edit"), "{}", kept.about);
    tab.act(Action::Restore(kept.id));
    tab.click();
    assert_eq!(tab.stored_edits(), [2]);
}

#[test]
fn a_text_and_a_draft_outlast_any_number_of_other_runs() {
    let (mut tab, text) = (Tab::new(&[]), "# Mine\nsize = '9x9'\n");
    assert!(tab.0.run_text("mine".into(), text.into()).is_none());
    tab.act(Action::Draft(Some("size = ".into())));
    let mut later = Tab::new(&tab.1);
    for seed in 0..15 {
        later.link(&format!("#scenario=classic&seed={seed}"));
        later.click();
    }
    later.act(Action::Restore(tab.0.work_id()));
    assert_eq!(
        (later.0.text(true).unwrap(), later.0.draft()),
        (text.into(), Some("size = ".into()))
    );
}

#[test]
fn a_start_that_is_too_large_for_the_device_leaves_the_run() {
    let mut tab = Tab::new(&[]);
    tab.click();
    let before = tab.0.address();
    let link = "#scenario=soup&size=30000x30000".into();
    let error = tab.0.act(Action::Link { link, may_play: true }).unwrap_err();
    assert!(error.to_string().contains("too large for this device"), "{error}");
    assert_eq!(tab.0.address(), before);
}

#[test]
fn a_dropped_file_is_taken_as_what_it_is() {
    for (text, shows) in [
        (include_str!("../../rules/highlife.txt"), "B36/S23"),
        ("B36/S23\n", "B36/S23"),
        (include_str!("../../agents/pack.txt"), "agents = "),
        ("x,y,species\n1,2,sheep\n", "agents = "),
        (include_str!("../../worlds/glider.txt"), "world = "),
    ] {
        let scenario = Tab::new(&[]).open(&[("file.txt", text)]).unwrap();
        assert!(scenario.contains(shows), "{text}\n{scenario}");
    }
}

#[test]
fn a_dropped_file_that_could_be_two_things_is_refused() {
    let error = Tab::new(&[]).open(&[("file.txt", "1,2,0\n3,4,1\n")]).unwrap_err();
    assert!(error.contains("Load Rules") && error.contains("Load Agents"), "{error}");
}

#[test]
fn a_dropped_table_of_agents_with_a_slip_is_no_world() {
    let opened = Tab::new(&[]).open(&[("file.csv", "x,y,species\nm,m,-\n1,2,sheep\n")]);
    assert!(!opened.is_ok_and(|scenario| scenario.contains("world = ")));
}

#[test]
fn every_bundled_world_can_be_dropped() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/worlds")).unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(Tab::new(&[]).open(&[("file", &text)]).unwrap().contains("world = "), "{text}");
    }
}

#[test]
fn a_number_that_is_typed_over_a_percentage_is_one() {
    let mut tab = Tab::new(&[]);
    tab.act(Action::Enter("wolves.birth_chance".into(), "1".into()));
    assert!(tab.0.text(false).unwrap().contains("birth_chance = 0.01 "));
}

#[test]
fn a_scenarios_files_are_found_by_name_unless_two_have_the_same() {
    let (map, one) = (("a.txt", "0 1 0\n1 1 1\n0 1 0\n"), "world = 'maps/a.txt'\n");
    assert!(Tab::new(&[]).open(&[map, ("s.toml", one)]).unwrap().contains("world = "));
    let two = format!("{one}[zones.pen]\nmap = 'other/a.txt'\n");
    assert!(Tab::new(&[]).open(&[map, ("s.toml", &two)]).unwrap_err().contains("rename one"));
}

#[test]
fn a_slip_is_marked_at_its_characters() {
    let marks = Tab::new(&[]).0.marks("[species.hares]\r\ncost = \"1 + enrgy\" # é\r\n");
    assert_eq!(marks[0].place, Some([2, 12, 17]));
    assert!(marks[0].is_fatal && marks[0].problem.text.contains("did you mean `energy`"));
}

#[test]
fn completions_follow_the_table_and_the_names_of_the_text() {
    let tab = Tab::new(&[]);
    let offers = |before: &str, word: &str| {
        tab.0.suggestions(before, "\n[parameters]\nrain = 1").iter().any(|it| it.word == word)
    };
    assert!(offers("si", "size") && !offers("si", "birth_chance") && offers("[sp", "species"));
    assert!(offers("[species.hares]\nbi", "birth_chance") && offers("[wolves]\n", "cost"));
    assert!(offers("[layers.soil]\n", "diffuse") && !offers("[layers.soil]\n", "cost"));
    for word in ["rain", "hares", "tick", "around"] {
        assert!(offers("[species.hares]\ncost = \"2 * ", word), "{word}");
    }
}

#[test]
fn a_sketch_is_no_larger_than_a_screen_from_any_viewport() {
    let mut tab = Tab::new(&[]);
    tab.link("#scenario=classic&size=3000x7");
    for cell_size in [1e-9, 0.3, 1.0, 50.0] {
        for corner in [[-1e9, -3.0], [2999.5, 6.5], [1e12, 1e12]] {
            let viewport = Viewport { corner, extent: [4000.0 / cell_size; 2], cell_size };
            let sketch = tab.0.update(viewport).sketch;
            assert!((1..1210).contains(&sketch.pixels[0]), "{:?}", sketch.pixels);
            assert_eq!(sketch.ground.len(), 4 * sketch.pixels[0] * sketch.pixels[1]);
        }
    }
    let name = "glider".into();
    tab.act(Action::Do(Command::Load { wanted: Wanted::Exhibit, name, is_bundled: true }));
    let whole = Viewport { corner: [0.0; 2], extent: [80.0, 25.0], cell_size: 10.0 };
    assert_eq!(tab.0.update(whole).sketch.cover.chunks(4).filter(|it| it[3] > 0).count(), 5);
}

fn any_action() -> impl Strategy<Value = Action> {
    use Command::*;
    let starts = ["ants", "meadow", "reserve", "glider", "daisyworld", "viability", "blank"];
    let load = |name: &str| Load { wanted: Wanted::Exhibit, name: name.into(), is_bundled: true };
    let tools = [Tool::Animal(1), Tool::Zombie, Tool::Select, Tool::Follow, Tool::Stamp];
    let others = [Undo, Undo, Redo, Restart, Step(12), Step(-5), Copy, Cut, NextLayer, Branch(0)];
    let comparing = [Comparing::Keep, Comparing::Drop(0), Comparing::ReturnTo(0)].map(Compare);
    let commands = [&starts.map(load)[..], &tools.map(Choose), &others, &comparing].concat();
    let entries = vec![("size", "12x40"), ("sheep.count", "9"), ("fading", "1"), ("capacity", "0")];
    prop_oneof![
        8 => select(commands).prop_map(Action::Do),
        2 => (0..90u16, 0..30u16).prop_map(|(x, y)| Action::Do(Press(Cell::new(x, y)))),
        2 => select(entries).prop_map(|(key, value)| Action::Enter(key.into(), value.into())),
        1 => (0..5usize).prop_map(Action::Unfold),
        1 => (0..3usize).prop_map(Action::Chart),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn after_any_actions_the_page_is_described_and_its_link_gives_its_run(
        actions in proptest::collection::vec(any_action(), 25)
    ) {
        let Tab(mut page, _) = Tab::new(&[]);
        for action in actions {
            _ = page.act(action);
            while let Some(wait) = page.advance() {
                CLOCK.set(CLOCK.get() + wait);
            }
            let whole = Viewport { corner: [0.0; 2], extent: [99.0; 2], cell_size: 9.0 };
            let status = page.update(whole).status;
            let mut run = Run::open(page.address()).unwrap();
            run.seek(status.tick as u64).unwrap();
            for shown in status.counts {
                prop_assert_eq!(run.count(&shown.name).unwrap() as f64, shown.count);
            }
        }
    }
}
