//! The keys. One table both binds them and is the help.

use crossterm::event::{
    KeyCode::{self, Char, Down, End, Enter, Home, Left, Right, Up},
    KeyEvent, KeyModifiers,
};

use super::{
    action::{Action, Draw, Look, Panel, Time},
    dialogs::{Input, Wanted},
    state::Tool,
};

const fn time(key: KeyCode, action: Time) -> (KeyCode, Action) {
    (key, Action::Time(action))
}

const fn draw(key: KeyCode, action: Draw) -> (KeyCode, Action) {
    (key, Action::Draw(action))
}

const fn look(key: char, action: Look) -> (KeyCode, Action) {
    (Char(key), Action::Look(action))
}

const fn show(key: char, panel: Panel) -> (KeyCode, Action) {
    (Char(key), Action::Show(panel))
}

const fn tool(key: char, tool: Tool) -> (KeyCode, Action) {
    draw(Char(key), Draw::Choose(tool))
}

const fn load(key: char, wanted: Wanted) -> (KeyCode, Action) {
    show(key, Panel::Picker(wanted))
}

const BINDINGS: &[(&str, &[(KeyCode, Action)])] = &[
    ("Pause or resume", &[time(Char(' '), Time::PauseOrResume)]),
    (
        "Faster (+ a), slower (- z)",
        &[
            time(Char('+'), Time::Faster),
            time(Char('a'), Time::Faster),
            time(Char('-'), Time::Slower),
            time(Char('z'), Time::Slower),
        ],
    ),
    (
        "One tick back, one forward; fifty back, fifty forward",
        &[
            time(Char(','), Time::Step(-1)),
            time(Char('.'), Time::Step(1)),
            time(Char('<'), Time::Step(-50)),
            time(Char('>'), Time::Step(50)),
        ],
    ),
    (
        "Go to the start, to the latest tick, or to one you type",
        &[time(Home, Time::GoTo(0)), time(End, Time::Latest), show('t', Panel::GoTo)],
    ),
    (
        "Restart the same run; start a new one, with a new seed",
        &[time(Char('r'), Time::Restart), (Char('n'), Action::NewRun)],
    ),
    (
        "Tools: first species, second, zombie, grass, erase",
        &[
            tool('1', Tool::species(0)),
            tool('2', Tool::species(1)),
            tool('3', Tool::ZOMBIE),
            tool('4', Tool::GRASS),
            tool('5', Tool::Erase),
        ],
    ),
    (
        "The third to the sixth species; the next tool",
        &[
            tool('6', Tool::species(2)),
            tool('7', Tool::species(3)),
            tool('8', Tool::species(4)),
            tool('9', Tool::species(5)),
            draw(KeyCode::Tab, Draw::NextTool),
        ],
    ),
    (
        "Move the cursor",
        &[
            draw(Left, Draw::MoveCursor(-1, 0)),
            draw(Down, Draw::MoveCursor(0, 1)),
            draw(Up, Draw::MoveCursor(0, -1)),
            draw(Right, Draw::MoveCursor(1, 0)),
        ],
    ),
    (
        "Use the tool at the cursor; keep drawing as it moves",
        &[draw(Enter, Draw::AtCursor), draw(Char('d'), Draw::PenUpOrDown)],
    ),
    ("Undo the last edit", &[draw(Char('u'), Draw::Undo)]),
    (
        "Zoom out, zoom in, fit the whole field",
        &[look('[', Look::FURTHER), look(']', Look::CLOSER), look('f', Look::Fit)],
    ),
    (
        "Pan left, down, up, right (or Shift and an arrow)",
        &[
            look('H', Look::Pan(-1, 0)),
            look('J', Look::Pan(0, 1)),
            look('K', Look::Pan(0, -1)),
            look('L', Look::Pan(1, 0)),
        ],
    ),
    (
        "Load a world, rules, agents",
        &[load('w', Wanted::World), load('l', Wanted::Rules), load('g', Wanted::Agents)],
    ),
    ("Open a scenario or a saved run; save", &[load('o', Wanted::Start), show('s', Panel::Save)]),
    ("Settings, with the seed, the limit and the speed", &[show('e', Panel::Settings)]),
    ("This help; quit (as does Ctrl-C)", &[show('?', Panel::Help), (Char('q'), Action::Quit)]),
];

const MOUSE: [(&str, &str); 3] = [
    ("Click, drag", "Use the tool, press a button, or move along the timeline"),
    ("Wheel", "Zoom at the pointer"),
    ("Right drag", "Pan"),
];

pub(super) fn help() -> Vec<String> {
    let named = |(meaning, keys): &(&'static str, &[(KeyCode, Action)])| {
        let names: Vec<String> = keys.iter().map(|(key, _)| key.to_string()).collect();
        (names.join(" "), *meaning)
    };
    let rows =
        BINDINGS.iter().map(named).chain(MOUSE.map(|(what, meaning)| (what.to_owned(), meaning)));
    rows.map(|(keys, meaning)| format!("{keys:19}{meaning}")).collect()
}

/// What a key press asks for, before it is known whether a dialog will take it.
pub(super) fn actions(key: KeyEvent) -> Vec<Action> {
    let pressed =
        Action::Key { code: key.code, shift: key.modifiers.contains(KeyModifiers::SHIFT) };
    let held = |modifier| key.modifiers.difference(KeyModifiers::SHIFT) == modifier;
    match key.code {
        Char('c') if held(KeyModifiers::CONTROL) => vec![Action::Quit],
        Char('z') if held(KeyModifiers::CONTROL) => vec![Action::Suspend],
        Char('h') if held(KeyModifiers::CONTROL) => vec![Action::Dialog(Input::Backspace)],
        Char('u') if held(KeyModifiers::CONTROL) => vec![Action::Dialog(Input::ClearText)],
        Char('j') if held(KeyModifiers::CONTROL) => vec![Action::Key { code: Enter, shift: false }],
        Char(_) if held(KeyModifiers::CONTROL) => vec![],
        // Esc and a key typed quickly, or sent over a slow line, arrive as one key with Alt.
        Char(_) if held(KeyModifiers::ALT) => vec![Action::Dialog(Input::Cancel), pressed],
        _ => vec![pressed],
    }
}

/// What a key does when no dialog takes it.
pub(super) fn bound(code: KeyCode, shift: bool) -> Option<Action> {
    let code = match code {
        Left if shift => Char('H'),
        Down if shift => Char('J'),
        Up if shift => Char('K'),
        Right if shift => Char('L'),
        Char('=') => Char('+'),
        other => other,
    };
    let mut all = BINDINGS.iter().flat_map(|(_, keys)| *keys);
    all.find(|(key, _)| *key == code).map(|&(_, action)| action)
}

/// What a key means to a dialog.
pub(super) fn in_dialog(code: KeyCode) -> Option<Input> {
    Some(match code {
        Up | KeyCode::BackTab => Input::Move(-1),
        Down | KeyCode::Tab => Input::Move(1),
        KeyCode::PageUp => Input::PAGE_UP,
        KeyCode::PageDown => Input::PAGE_DOWN,
        Home => Input::Move(isize::MIN),
        End => Input::Move(isize::MAX),
        Left | Right => Input::Nudge { up: code == Right },
        Enter => Input::Accept,
        KeyCode::Esc => Input::Cancel,
        KeyCode::Backspace => Input::Backspace,
        Char(symbol) => Input::Type(symbol),
        _ => return None,
    })
}
