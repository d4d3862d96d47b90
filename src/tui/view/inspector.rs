//! The status line: what is on the cell under the pointer or cursor.

use crate::{
    grid::Cell,
    model::{Agent, Kind},
    sim::Simulation,
    tui::{App, state::Viewport},
};

/// Animals of a kind that are described one by one.
const MAX_LISTED: usize = 3;

pub(super) fn status(app: &App, view: &Viewport) -> String {
    let pen = if app.brush.is_pen_down() { "  (drawing; d stops)" } else { "" };
    match app.brush.focus() {
        Some(cell) => format!("{cell}: {}{pen}", describe(app.session.run().simulation(), cell)),
        None if view.is_partial() => {
            format!("Showing from {}. H J K L or a right drag pans, f fits.", view.window.corner)
        }
        None => {
            "Space pauses, a click uses the tool, the wheel zooms, ? lists the keys.".to_owned()
        }
    }
}

fn describe(state: &Simulation, cell: Cell) -> String {
    let mut here: Vec<Agent> = state.animals().filter(|animal| animal.cell == cell).collect();
    here.sort_unstable_by(|a, b| b.cmp(a));
    let mut parts: Vec<String> =
        here.chunk_by(|a, b| a.kind == b.kind).map(describe_animals).collect();
    let ground = match (state.zombies().get(cell), state.grass().get(cell)) {
        (true, _) => "a zombie",
        (_, true) => "grass",
        _ => "bare ground",
    };
    parts.push(ground.to_owned());
    parts.join(", ")
}

/// All are of one kind.
fn describe_animals(animals: &[Agent]) -> String {
    let list = |value: fn(&Agent) -> u32| {
        let values: Vec<String> =
            animals.iter().take(MAX_LISTED).map(|animal| value(animal).to_string()).collect();
        values.join("/") + if animals.len() > MAX_LISTED { "/..." } else { "" }
    };
    let (hunger, loneliness) = (list(|animal| animal.hunger), list(|animal| animal.loneliness));
    match (animals[0].kind, animals.len()) {
        (Kind::Wolf, 1) => format!("a wolf (hunger {hunger}, loneliness {loneliness})"),
        (Kind::Wolf, count) => format!("{count} wolves (hunger {hunger}, loneliness {loneliness})"),
        (_, 1) => format!("a sheep (hunger {hunger})"),
        (_, count) => format!("{count} sheep (hunger {hunger})"),
    }
}
