use std::fs::File;

use crate::support::{Folder, pasture};

#[test]
fn pictures_change_no_result() {
    let run = "run outbreak --seed 4 --ticks 60 --every 7";
    assert_eq!(pasture(&format!("{run} --plot a.svg --gif a.gif")).ok(), pasture(run).ok());
}

#[test]
fn a_plot_has_axes_a_legend_the_scenario_and_the_seed() {
    let folder = Folder::new();
    for ticks in [0, 1, 300] {
        folder.run(&format!("run meadow --seed 4 --ticks {ticks} --plot a.svg")).ok();
        for text in ["meadow, seed 4", "tick", "count", "grass", "sheep", "wolves", "<polyline"] {
            assert!(folder.read("a.svg").contains(text), "{text}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_name_in_a_plot_stays_text() {
    let folder = Folder::new().with("<b>&\x07.toml", "");
    folder.run("run <b>&\x07.toml --ticks 1 --plot a.svg").ok();
    assert!(folder.read("a.svg").contains("&lt;b&gt;&amp;\\u{7}"));
}

#[test]
fn a_gif_has_a_frame_for_each_row_and_shows_the_field() {
    let folder = Folder::new();
    let shown = folder.run("run outbreak --seed 1 --ticks 125 --every 50 --gif a.gif --show");
    let mut decoder = gif::Decoder::new(File::open(folder.path("a.gif")).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (800, 250));
    let frames: Vec<_> =
        std::iter::from_fn(|| decoder.read_next_frame().unwrap().cloned()).collect();
    assert_eq!(frames.len(), 4);
    for (y, row) in shown.ok().lines().enumerate() {
        let letter =
            |x: usize| b".#SWZ"[usize::from(frames[3].buffer[(y * 10 + 9) * 800 + x * 10])];
        assert_eq!((0..80).map(letter).collect::<Vec<u8>>(), row.as_bytes());
    }
}

#[test]
fn a_large_world_is_shrunk_for_a_gif() {
    let folder = Folder::new();
    folder.run("run soup --size 6000x9 --ticks 0 --gif a.gif").ok();
    let decoder = gif::Decoder::new(File::open(folder.path("a.gif")).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (1500, 3));
}
