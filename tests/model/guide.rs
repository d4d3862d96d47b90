//! The model that `docs/formulas.md` builds.

use crate::real::{count, from_toml, measure, run_to};

fn steps() -> Vec<String> {
    let page = include_str!("../../docs/formulas.md").replace("\r\n", "\n");
    let blocks = page.split("```toml\n").skip(1).map(|it| it.split("```").next().unwrap());
    let grow = |file: &mut String, block| {
        *file += block;
        Some(file.clone())
    };
    blocks.scan(String::new(), grow).collect()
}

#[test]
fn every_step_runs_with_no_note() {
    assert_eq!(steps().len(), 6);
    for text in steps() {
        let scenario = from_toml(&text);
        assert_eq!(scenario.warnings(), [], "{text}");
        assert_eq!(run_to(5, scenario).tick(), 5);
    }
}

#[test]
fn the_goats_shrink() {
    let run = run_to(1000, from_toml(&steps()[4]).with_seed(1));
    assert!(count(&run, "goats") > 0);
    assert!((0.6..0.8).contains(&measure(&run, "mean_size")));
}
