//! The few keys that are worth pointing to just now, the likeliest first.

use super::*;
use crate::tui::keys::key_of;

pub(super) fn hint(meaning: &str, action: Action) -> Clickable {
    (Face::Hint(key_of(&action), meaning.to_owned()), action)
}

fn other(key: &str, meaning: &str, action: Action) -> Clickable {
    (Face::Hint(key.to_owned(), meaning.to_owned()), action)
}

pub(super) fn for_settings() -> Vec<Clickable> {
    vec![
        other("Tab", "group", Action::Dialog(Input::Tab(1))),
        other("arrows", "or type", Action::Dialog(Input::Nudge(true))),
        other("Enter", "edit", Action::Dialog(Input::Accept)),
        hint("restart with these", Action::Do(Command::Restart)),
        other("Esc", "close", Action::Dialog(Input::Cancel)),
    ]
}

pub(super) fn for_editor() -> Vec<Clickable> {
    vec![
        other("Enter", "apply", Action::Dialog(Input::Accept)),
        other("Esc", "cancel", Action::Dialog(Input::Cancel)),
        other("Ctrl-U", "clear", Action::Dialog(Input::ClearText)),
    ]
}

pub(super) fn for_tool(state: &State) -> Vec<Clickable> {
    let command = |meaning, command| hint(meaning, Action::Do(command));
    let at_cursor = |key, meaning| other(key, meaning, Action::Point(Point::AtCursor));
    let done = hint("done", Action::Escape);
    match state.tool() {
        Tool::Stamp => vec![
            at_cursor("click", "or Enter stamps"),
            command("turn", Command::TurnStamp),
            command("flip", Command::FlipStamp),
            command("undo", Command::Undo),
            done,
        ],
        Tool::Select => {
            let drag = at_cursor("drag", "or Enter selects");
            let of_grass =
                [("copy", Command::Copy), ("cut", Command::Cut), ("turn", Command::TurnStamp)];
            let of_grass = of_grass.map(|(meaning, it)| command(meaning, it));
            let of_grass = of_grass.into_iter().filter(|it| it.1.suits(&state.session));
            [drag]
                .into_iter()
                .chain(of_grass)
                .chain([command("clear", Command::Clear), done])
                .collect()
        }
        Tool::Follow => {
            let pause = command("pause", Command::PauseOrResume);
            vec![at_cursor("click", "follows another animal"), pause, done]
        }
        _ => for_pen(state),
    }
}

fn for_pen(state: &State) -> Vec<Clickable> {
    let (live, names) = (state.session.live(), &state.settings().names);
    let pen = state.tool().adds(names).map_or("erases".into(), |it| format!("+{}", names.of(it)));
    let show = |meaning, panel| Some(hint(meaning, Action::Show(panel)));
    let command = |meaning, command| Some(hint(meaning, Action::Do(command)));
    let follow = command("follow", Command::Choose(Tool::Follow));
    let can_live = names.populations().next().is_some();
    let start = state.session.run().scenario();
    let has_lesson = !start.about().is_empty() || !start.questions().is_empty();
    let is_comparing = !state.session.comparison().runs().is_empty();
    let hints = [
        command("redo", Command::Redo).filter(|_| state.session.can_redo()),
        show("branches", Panel::Branches).filter(|_| !state.session.run().branches().is_empty()),
        command("layer", Command::NextLayer),
        show("gallery", Panel::Picker(Wanted::Exhibit)),
        show("rules", Panel::Rules),
        show("settings", Panel::Settings),
        show("save", Panel::Save),
        show("questions", Panel::Notebook).filter(|_| has_lesson),
        command("compare", Command::Compare(Comparing::Keep))
            .filter(|_| has_lesson || is_comparing),
        command("reload", Command::Reload).filter(|_| live.scenario_file.is_some()),
        if live.has_agents { follow } else { show("stamp", Panel::Picker(Wanted::Stamp)) },
        Some(other("click", &pen, Action::Show(Panel::Tools))).filter(|_| can_live),
        Some(hint("quit", Action::Quit)),
        command("undo", Command::Undo),
        Some(hint("fit what lives", Action::Look(Look::FitLiving))).filter(|_| can_live),
        Some(hint("hide panes", Action::Arrange(Arrange::AllPanes))),
    ];
    hints.into_iter().flatten().filter(|hint| hint.1.suits(&state.session)).collect()
}
