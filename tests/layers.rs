//! Imports run one way, and only the simulation uses the ECS and random numbers.

use std::{fs, path::Path};

const LAYERS: [&str; 14] = [
    "grid", "model", "formats", "sim", "run", "study", "search", "explain", "render", "session",
    "host", "api", "tui", "cli",
];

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

#[test]
fn the_terminal_app_has_no_circle_of_imports() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tui");
    let list = fs::read_to_string(folder.join("mod.rs")).unwrap();
    let parts: Vec<&str> =
        list.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    for (place, part) in parts.iter().enumerate() {
        let file = fs::read_to_string(folder.join(part).with_extension("rs"));
        let is_folder = file.is_err();
        let code = file.unwrap_or_else(|_| code(&folder.join(part))).replace("ratatui::", "");
        // What is imported from the app's other parts, and not from the part's own files.
        let paths = code.split(';').filter_map(|statement| {
            let root = statement
                .split_once("tui::")
                .or(statement.split_once("super::").filter(|_| !is_folder));
            root.map(|(_, path)| path)
        });
        for word in paths.flat_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_')) {
            let is_later =
                parts[place + 1..].contains(&word) || word == "App" && *part != "event_loop";
            assert!(!is_later, "{part} uses {word}");
        }
    }
}
