//! Writes a start's tables and settings as a scenario file.

use crate::reference::{Start, Table, changes, entries, list};

/// Without the seed, the given grass and the listed agents.
pub fn toml(start: &Start) -> String {
    let edges = if start.space.wraps { "wrap" } else { "wall" };
    let mut text =
        format!("size = \"{}x{}\"\nedges = \"{edges}\"\n", start.space.width, start.space.height);
    let ground = ["grass", "zombies"].map(|name| (Table::Classic, name.to_owned()));
    for (table, name) in ground.iter().chain(&start.tables) {
        text += &match table {
            Table::Classic => format!("[{name}]\n"),
            Table::Species => format!("[species.\"{name}\"]\n"),
            Table::Zone => format!("[zones.{name}]\n"),
            Table::Intervention => format!("[interventions.{name}]\n"),
        };
        for (key, setting) in &start.settings {
            if let Some(field) = key.strip_prefix(&format!("{name}.")) {
                text += &format!("{field} = {}\n", value(field, setting));
            }
        }
    }
    text
}

fn value(field: &str, text: &str) -> String {
    match field {
        "seeks" | "flees" | "closed_to" | "counts" => format!("{:?}", list(text)),
        "area" if text.contains(';') => format!("{:?}", text.split(';').collect::<Vec<_>>()),
        "eats" | "infects" | "becomes" | "evolves" => inline_table(entries(text)),
        "set" => inline_table(changes(text)),
        _ if text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() => text.to_owned(),
        _ => format!("\"{text}\""),
    }
}

fn inline_table(entries: Vec<(String, String)>) -> String {
    let entry = |(key, text): &(String, String)| {
        format!("\"{key}\" = {}", value(key.rsplit('.').next().unwrap(), text))
    };
    format!("{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
}
