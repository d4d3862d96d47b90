//! Writes a start's tables and settings as a scenario file.

use crate::reference::{FORMER_RULES, Space, Start, Table, changes, entries, list};

/// Without the seed, the given grass and the listed agents.
pub fn toml(start: &Start) -> String {
    let Space { width, height, wraps } = start.space;
    let edges = if wraps { "wrap" } else { "wall" };
    let mut text = format!("size = \"{width}x{height}\"\nedges = \"{edges}\"\n");
    text +=
        &lines(start, |key| (key == "turn_order" || FORMER_RULES.contains(&key)).then_some(key));
    let ground = ["grass", "zombies"].map(|name| (Table::Classic, name.to_owned()));
    if !start.has_grass {
        text += "grass = \"none\"\n";
    }
    for (table, heading) in [(Table::Parameter, "parameters"), (Table::Measure, "measures")] {
        let is_named = |key: &&str| start.tables.contains(&(table, (*key).to_owned()));
        let lines = lines(start, |key| Some(key).filter(is_named));
        if !lines.is_empty() {
            text += &format!("[{heading}]\n{lines}");
        }
    }
    for (table, name) in ground.iter().filter(|_| start.has_grass).chain(&start.tables) {
        let Some(folder) = folder(*table) else { continue };
        text += &format!("[{folder}\"{}\"]\n", name.replace('.', "\".\""));
        text += &lines(start, |key| {
            key.strip_prefix(name.as_str())?.strip_prefix('.').filter(|field| !field.contains('.'))
        });
    }
    text
}

fn folder(table: Table) -> Option<&'static str> {
    Some(match table {
        Table::Classic => "",
        Table::Species | Table::Attribute => "species.",
        Table::Zone => "zones.",
        Table::Intervention => "interventions.",
        Table::Global => "globals.",
        Table::Layer => "layers.",
        Table::Parameter | Table::Measure => return None,
    })
}

/// For the keys that have a field in one table.
fn lines(start: &Start, field: impl Fn(&str) -> Option<&str>) -> String {
    let line = |(key, text): &(String, String)| {
        Some(match field(key)? {
            "map" => format!("map = {:?}\n", esri_grid(start.space, text)),
            "data" => format!("data = \"mm\\n{}\\n\"\ncolumn = \"mm\"\n", text.replace(' ', "\\n")),
            field => format!("{field:?} = {}\n", value(field, text)),
        })
    };
    start.settings.iter().filter_map(line).collect()
}

fn esri_grid(Space { width, height, .. }: Space, numbers: &str) -> String {
    let numbers = Vec::from_iter(numbers.split(' ').map(|it| it.replace("nan", "-9999")));
    let rows = String::from_iter(numbers.chunks(width).map(|row| row.join(" ") + "\n"));
    format!("ncols {width}\nnrows {height}\ncellsize 1\nNODATA_value -9999\n{rows}")
}

fn value(field: &str, text: &str) -> String {
    match field {
        "seeks" | "flees" | "closed_to" | "counts" => format!("{:?}", list(text)),
        "area" if text.contains(';') => format!("{:?}", text.split(';').collect::<Vec<_>>()),
        "eats" | "infects" | "becomes" | "evolves" | "leaves" => inline_table(entries(text)),
        "set" => inline_table(changes(text)),
        _ if text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() => text.to_owned(),
        _ => format!("{text:?}"),
    }
}

fn inline_table(entries: Vec<(String, String)>) -> String {
    let entry = |(key, text): &(String, String)| {
        format!("\"{key}\" = {}", value(key.rsplit('.').next().unwrap(), text))
    };
    format!("{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
}
