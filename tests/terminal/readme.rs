//! The README's commands work as written.

use crate::screen::{READY, Screen};

#[test]
fn every_pasture_command_in_the_readme_succeeds() {
    let blocks = include_str!("../../README.md").split("```sh\n").skip(1);
    let lines = blocks.flat_map(|block| block.split("```").next().unwrap().lines());
    let commands: Vec<String> = lines
        .map(|line| line.replace("cargo run --release", "pasture"))
        .filter(|line| line.starts_with("pasture"))
        .collect();
    assert!(commands.len() > 8);

    let steps = commands
        .iter()
        .enumerate()
        .map(|(number, line)| format!("{line}\necho \"step {number} gave $?.\"; read next\n"));
    let mut screen = Screen::script(
        (80, 24),
        &format!("cp -R \"$PROJECT/worlds\" .\n{}", steps.collect::<String>()),
    );
    for (number, line) in commands.iter().enumerate() {
        let step = format!("step {number} gave ");
        let is_app = screen.until(line, |screen| {
            let text = screen.text();
            (text.contains(&step) || text.contains(READY)).then(|| !text.contains(&step))
        });
        if is_app {
            screen.keys("q");
        }
        assert!(
            screen.shows(&step).text().contains(&format!("{step}0.")),
            "{line}\n{}",
            screen.text()
        );
        screen.keys("\r");
    }
}
