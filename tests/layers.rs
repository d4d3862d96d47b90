//! Imports run one way, and each part keeps to its job.

use std::{fs, path::Path};

const LAYERS: [&str; 16] = [
    "error", "grid", "formula", "model", "formats", "sim", "run", "study", "search", "explain",
    "render", "session", "browser", "host", "tui", "cli",
];

fn source(path: &str) -> String {
    code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path))
}

fn mentions(code: &str, word: &str) -> usize {
    let is_start = |at: usize| !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    code.match_indices(word).filter(|&(at, _)| is_start(at)).count()
}

fn portable_layers() -> impl Iterator<Item = &'static str> {
    LAYERS.into_iter().take_while(|&layer| layer != "host")
}

/// The code of a file or of all under a folder, without comments and unit tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    } else if path.extension().is_none_or(|ending| ending != "rs") || path.ends_with("tests.rs") {
        return String::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|&line| line != "mod tests {");
    lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| [line, "\n"])
        .collect()
}

#[test]
fn every_folder_is_a_layer() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(
            LAYERS
                .iter()
                .chain(&["headroom.rs", "lib.rs", "main.rs", "random.rs", "sort.rs"])
                .any(|it| *it == name),
            "{name}"
        );
    }
}

#[test]
fn each_module_uses_only_those_before_it() {
    for (place, layer) in LAYERS.into_iter().enumerate() {
        let code = source(layer);
        let reserved = ["bevy_ecs", "rand", "chacha20"].into_iter().filter(|_| layer != "sim");
        for forbidden in LAYERS[place + 1..].iter().copied().chain(reserved) {
            assert_eq!(mentions(&code, &format!("{forbidden}::")), 0, "{layer} uses {forbidden}");
        }
    }
}

#[test]
fn the_engine_names_rayon_in_one_file() {
    for layer in portable_layers() {
        let allowed = if layer == "grid" { source("grid/parallel.rs") } else { String::new() };
        assert_eq!(
            mentions(&source(layer), "rayon::"),
            mentions(&allowed, "rayon::"),
            "in {layer}"
        );
    }
}

/// Only a machine runs sweeps, and a report ends with a command, so those may name options.
#[test]
fn the_engine_leaves_options_and_commands_to_hints() {
    let named = |code: &str| {
        let is_option = |&(at, _): &(usize, &str)| code[at + 2..].starts_with(char::is_lowercase);
        code.match_indices("--").filter(is_option).count() + code.matches("`pasture ").count()
    };
    for layer in portable_layers() {
        let allowed = match layer {
            "error" => source("error/hint.rs"),
            "render" => source("render/repeat.rs"),
            "study" => continue,
            _ => String::new(),
        };
        assert_eq!(named(&source(layer)), named(&allowed), "in {layer}");
    }
}

/// `Run` and `View` have methods for the engine alone. Python is another crate, and cannot see them.
#[test]
fn the_front_ends_read_a_run_through_its_public_methods() {
    let engine =
        ["mod", "editing", "reading", "view"].map(|it| source(&format!("run/{it}.rs"))).concat();
    let private = engine.split("pub(crate) fn ").skip(1).filter_map(|rest| rest.split_once('('));
    let front_ends = source("cli") + &source("tui") + &source("browser");
    assert_eq!(mentions(&front_ends, "sim::"), 0);
    for (name, _) in private {
        let calls = [format!("run.{name}("), format!("run().{name}("), format!("view().{name}(")];
        assert!(!calls.iter().any(|call| front_ends.contains(call)), "{name}");
    }
}

/// A plain query would also show the entities that wait to be used again.
#[test]
fn systems_query_animals_only_through_herds() {
    let queries = |code: &str| mentions(code, "Query<") - mentions(code, "Query<&Zombie>");
    assert_eq!(queries(&source("sim")), queries(&source("sim/herd")));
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
