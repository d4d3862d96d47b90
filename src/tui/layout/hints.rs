//! The few keys that are worth pointing to just now, the likeliest first.

use super::button::Face;
use crate::tui::{
    action::{Action, Arrange, Begin, Draw, Input, Look, Panel, Time, Wanted},
    keys::key_of,
    state::{State, Tool},
};

type Hint = (Face, Action);

pub(super) fn hint(meaning: &str, action: Action) -> Hint {
    (Face::Hint(key_of(action), meaning.to_owned()), action)
}

fn other(key: &str, meaning: &str, action: Action) -> Hint {
    (Face::Hint(key.to_owned(), meaning.to_owned()), action)
}

pub(super) fn for_settings() -> Vec<Hint> {
    vec![
        other("Tab", "group", Action::Dialog(Input::Tab { forward: true })),
        other("arrows", "or type", Action::Dialog(Input::Nudge { up: true })),
        hint("restart with these", Action::Begin(Begin::SameSeed)),
        other("Esc", "close", Action::Dialog(Input::Cancel)),
    ]
}

pub(super) fn for_tool(state: &State) -> Vec<Hint> {
    let draw = |meaning, action| hint(meaning, Action::Draw(action));
    let (done, undo) = (hint("done", Action::Escape), draw("undo", Draw::Undo));
    let click = |meaning| other("click", meaning, Action::Draw(Draw::AtCursor));
    match state.brush.tool {
        Tool::Stamp => {
            vec![
                click("or Enter stamps"),
                draw("turn", Draw::Turn),
                draw("flip", Draw::Flip),
                undo,
                done,
            ]
        }
        Tool::Select => vec![
            other("drag", "or Enter and arrows select", Action::Draw(Draw::AtCursor)),
            draw("copy", Draw::Copy),
            draw("clear", Draw::Clear),
            done,
        ],
        Tool::Follow => vec![
            click("follows another animal"),
            other("Space", "pause", Action::Time(Time::PauseOrResume)),
            done,
        ],
        Tool::Put(population) => {
            usual(state, &format!("+{}", state.settings().names.of(population)))
        }
        Tool::Erase => usual(state, "erases"),
    }
}

fn usual(state: &State, pen: &str) -> Vec<Hint> {
    let show = |meaning, panel| hint(meaning, Action::Show(panel));
    let follow = hint("follow", Action::Draw(Draw::Choose(Tool::Follow)));
    let stamp = show("stamp", Panel::Picker(Wanted::Stamp));
    let mut hints = vec![
        show("gallery", Panel::Picker(Wanted::Exhibit)),
        show("rules", Panel::Rules),
        show("settings", Panel::Settings),
        show("save", Panel::Save),
    ];
    let reload = state.session.scenario_file.as_ref();
    hints.extend(reload.map(|_| hint("reload", Action::Begin(Begin::FromFile))));
    hints.push(if state.session.has_agents { follow } else { stamp });
    hints.extend([
        other("click", pen, Action::Show(Panel::Tools)),
        hint("quit", Action::Quit),
        hint("undo", Action::Draw(Draw::Undo)),
        hint("fit what lives", Action::Look(Look::FitLiving)),
        hint("hide panes", Action::Arrange(Arrange::AllPanes)),
    ]);
    hints
}
