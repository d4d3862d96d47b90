//! Imports run one way, and only the simulation uses the ECS and random numbers.

use std::{fs, path::Path};

const LAYERS: [&str; 9] =
    ["grid", "model", "formats", "sim", "study", "explain", "render", "tui", "cli"];

/// All the code under a folder, with no comments.
fn code(folder: &Path) -> String {
    let read = |path: &Path| match path.extension() {
        None if path.is_dir() => code(path),
        Some(ending) if ending == "rs" => fs::read_to_string(path).unwrap(),
        _ => String::new(),
    };
    let text: String =
        fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_module_uses_only_those_before_it() {
    for (place, layer) in LAYERS.into_iter().enumerate() {
        let code = code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        let reserved = ["bevy_ecs", "rand", "rand_chacha"].into_iter().filter(|_| layer != "sim");
        for forbidden in LAYERS[place + 1..].iter().copied().chain(reserved) {
            let is_whole_word =
                |at: usize| !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
            let is_used =
                code.match_indices(&format!("{forbidden}::")).any(|(at, _)| is_whole_word(at));
            assert!(!is_used, "{layer} uses {forbidden}");
        }
    }
}
