//! The keys. One table both binds them and is the menu.

use crossterm::event::{KeyCode, KeyCode::*, KeyEvent, KeyModifiers};

use super::prelude::*;

pub(super) struct Binding {
    pub keys: &'static [KeyCode],
    pub meaning: &'static str,
    pub action: Action,
}

const fn bind(keys: &'static [KeyCode], meaning: &'static str, action: Action) -> Binding {
    Binding { keys, meaning, action }
}

const fn pick(wanted: Wanted) -> Action {
    Action::Show(Panel::Picker(wanted))
}

const fn tool(tool: Tool) -> Action {
    Action::Do(Command::Choose(tool))
}

pub(super) const TOOLS: &str = "Tools";

#[rustfmt::skip]
pub(super) const GROUPS: &[(&str, &[Binding])] = &[
    ("Explore", &[
        bind(&[Char('b')], "Browse the gallery of scenarios and patterns", pick(Wanted::Exhibit)),
        bind(&[Char('x')], "Explain the rules", Action::Show(Panel::Rules)),
        bind(&[Char('e')], "Settings: parameters, formulas, the size, the edges, the seed", Action::Show(Panel::Settings)),
        bind(&[Char('R')], "Restart: again from the start, same seed, present settings", Action::Do(Command::Restart)),
        bind(&[Char('r')], "Replay: the same run, with each change where it was made", Action::Do(Command::Replay)),
        bind(&[Char('n')], "New run with a new seed", Action::Do(Command::NewSeed)),
        bind(&[Char('u')], "Undo the last edit, load or restart", Action::Do(Command::Undo)),
        bind(&[Char('U')], "Redo what was undone", Action::Do(Command::Redo)),
        bind(&[Char('s')], "Save the run, a report, counts, a chart or a picture", Action::Show(Panel::Save)),
        bind(&[Char('?')], "This menu of every action and its key", Action::Show(Panel::Menu)),
        bind(&[Char('q')], "Quit, as does Ctrl-C", Action::Quit),
    ]),
    ("Compare", &[
        bind(&[Char('N')], "Notebook: the questions, your name, prediction and answers", Action::Show(Panel::Notebook)),
        bind(&[Char('k')], "Keep this run to compare; the first is the control", Action::Do(Command::Compare(Comparing::Keep))),
        bind(&[Char('E')], "Repeat the experiment with 20 seeds, and draw bands", Action::Do(Command::Compare(Comparing::RepeatOrStop))),
        bind(&[Char('V')], "View the comparison as a table and a large chart", Action::Show(Panel::Comparison)),
    ]),
    ("Time", &[
        bind(&[Char(' ')], "Pause or resume", Action::Do(Command::PauseOrResume)),
        bind(&[Char('+'), Char('a')], "Faster: a higher speed", Action::Do(Command::Faster)),
        bind(&[Char('-'), Char('z')], "Slower: a lower speed", Action::Do(Command::Slower)),
        bind(&[Char('.')], "Step one tick forward", Action::Do(Command::Step(1))),
        bind(&[Char(',')], "Step one tick back", Action::Do(Command::Step(-1))),
        bind(&[Char('>')], "Fifty ticks forward", Action::Do(Command::Step(50))),
        bind(&[Char('<')], "Rewind fifty ticks", Action::Do(Command::Step(-50))),
        bind(&[Home], "Go to the start", Action::Do(Command::GoTo(0))),
        bind(&[End], "Go to the latest tick", Action::Do(Command::GoToLatest)),
        bind(&[Char('t')], "Go to a tick that you type", Action::Show(Panel::GoTo)),
        bind(&[Char('Y')], "Branches: return to a future that you left", Action::Show(Panel::Branches)),
    ]),
    (TOOLS, &[
        bind(&[Char('3')], "Add zombies", tool(Tool::Zombie)),
        bind(&[Char('4')], "Plant grass, or remove it", tool(Tool::Grass)),
        bind(&[Char('5')], "Erase", tool(Tool::Erase)),
        bind(&[Tab], "The next of those", Action::Do(Command::NextPen)),
        bind(&[Char('i')], "Inspect and follow an animal", tool(Tool::Follow)),
        bind(&[Char('p')], "Stamp a pattern", pick(Wanted::Stamp)),
        bind(&[Char('v')], "Select a rectangle", tool(Tool::Select)),
        bind(&[Esc], "Back to the usual tool", Action::Escape),
    ]),
    ("Draw", &[
        bind(&[Enter], "Click at the cursor", Action::Point(Point::AtCursor)),
        bind(&[Char('d')], "Drag the cursor, or stop", Action::Point(Point::PenUpOrDown)),
        bind(&[Left], "Cursor left", Action::Point(Point::MoveCursor(-1, 0))),
        bind(&[Right], "Cursor right", Action::Point(Point::MoveCursor(1, 0))),
        bind(&[Up], "Cursor up", Action::Point(Point::MoveCursor(0, -1))),
        bind(&[Down], "Cursor down", Action::Point(Point::MoveCursor(0, 1))),
        bind(&[Char('T')], "Turn (rotate) the stamp or the selection clockwise", Action::Do(Command::TurnStamp)),
        bind(&[Char('M')], "Mirror (flip) the stamp or the selection", Action::Do(Command::FlipStamp)),
        bind(&[Char('y')], "Copy the selection as RLE", Action::Do(Command::Copy)),
        bind(&[Char('X')], "Cut the selection, to move it", Action::Do(Command::Cut)),
        bind(&[Char('B')], "Change to the rule that the stamp was made for", Action::Do(Command::AdoptRule)),
        bind(&[Char('P')], "Paste the last copy or stamp", tool(Tool::Stamp)),
        bind(&[Delete], "Clear the selection, as does Backspace", Action::Do(Command::Clear)),
    ]),
    ("View", &[
        bind(&[Char('m')], "Next layer of the map, as does a click on the legend", Action::Do(Command::NextLayer)),
        bind(&[Char(']')], "Zoom in, as does the wheel", Action::Look(Look::ZoomIn(None))),
        bind(&[Char('[')], "Zoom out", Action::Look(Look::ZoomOut(None))),
        bind(&[Char('f')], "Fit the whole field", Action::Look(Look::Fit)),
        bind(&[Char('F')], "Fit what is alive", Action::Look(Look::FitLiving)),
        bind(&[Char('H')], "Pan left; or Shift and an arrow, or a right drag", Action::Look(Look::Pan(-1, 0))),
        bind(&[Char('J')], "Pan down", Action::Look(Look::Pan(0, 1))),
        bind(&[Char('K')], "Pan up", Action::Look(Look::Pan(0, -1))),
        bind(&[Char('L')], "Pan right", Action::Look(Look::Pan(1, 0))),
        bind(&[Char('h')], "Hide or show all panes but the field", Action::Arrange(Arrange::AllPanes)),
        bind(&[Char('C')], "Hide or show the chart pane", Action::Arrange(Arrange::ChartPane)),
        bind(&[Char('S')], "Hide or show the side panel", Action::Arrange(Arrange::SidePanel)),
    ]),
    ("Chart", &[
        bind(&[Char('c')], "Next chart: measures, counts, births, deaths, phase, traits", Action::Arrange(Arrange::NextChart)),
        bind(&[Char('W')], "The whole run, or a window on the last ticks", Action::Arrange(Arrange::WindowOrWhole)),
        bind(&[Char('A')], "Another measure, pair, trait or attribute in the chart", Action::Arrange(Arrange::NextSubject)),
    ]),
    ("Files", &[
        bind(&[Char('o')], "Open a scenario, a saved run or a world", pick(Wanted::Start)),
        bind(&[Char('O')], "Open again (reload) a scenario file that was edited", Action::Do(Command::Reload)),
        bind(&[Char('w')], "Load World", pick(Wanted::World)),
        bind(&[Char('l')], "Load Rules", pick(Wanted::Rules)),
        bind(&[Char('g')], "Load Agents", pick(Wanted::Agents)),
    ]),
];

/// The keys of the first species' tools, in order.
pub(super) const SPECIES_KEYS: [char; 6] = ['1', '2', '6', '7', '8', '9'];

fn bindings() -> impl Iterator<Item = &'static Binding> {
    GROUPS.iter().flat_map(|group| group.1)
}

/// The name of an action's first key.
pub(super) fn key_of(action: &Action) -> String {
    bindings().find(|it| it.action == *action).map(|it| it.keys[0].to_string()).unwrap_or_default()
}

/// What a key press asks for, before it is known whether a dialog will take it.
pub(super) fn actions(key: KeyEvent) -> Vec<Action> {
    let held = |modifier| key.modifiers.difference(KeyModifiers::SHIFT) == modifier;
    match key.code {
        Char('c') if held(KeyModifiers::CONTROL) => vec![Action::Quit],
        Char('z') if held(KeyModifiers::CONTROL) => vec![Action::Suspend],
        Char('l') if held(KeyModifiers::CONTROL) => vec![Action::Redraw],
        Char('h') if held(KeyModifiers::CONTROL) => vec![Action::Dialog(Input::Backspace)],
        Char('u') if held(KeyModifiers::CONTROL) => vec![Action::Dialog(Input::ClearText)],
        Char('w') if held(KeyModifiers::CONTROL) => vec![Action::Dialog(Input::DeleteWord)],
        Char('a') if held(KeyModifiers::CONTROL) => vec![Action::Dialog(Input::Move(isize::MIN))],
        Char('e') if held(KeyModifiers::CONTROL) => vec![Action::Dialog(Input::Move(isize::MAX))],
        Char('j') if held(KeyModifiers::CONTROL) => vec![Action::Key(Enter.into())],
        Char(_) if held(KeyModifiers::CONTROL) => vec![],
        // Esc and a key typed quickly, or sent over a slow line, arrive as one key with Alt.
        Char(_) if held(KeyModifiers::ALT) => vec![Action::Dialog(Input::Cancel), Action::Key(key)],
        _ => vec![Action::Key(key)],
    }
}

/// What a key does when no dialog takes it.
pub(super) fn bound(key: KeyEvent) -> Option<Action> {
    let shift = key.modifiers.contains(KeyModifiers::SHIFT);
    let code = match key.code {
        Left if shift => Char('H'),
        Down if shift => Char('J'),
        Up if shift => Char('K'),
        Right if shift => Char('L'),
        Char('=') => Char('+'),
        Backspace => Delete,
        other => other,
    };
    let species = SPECIES_KEYS.iter().position(|&key| Char(key) == code);
    let bound = bindings().find(|it| it.keys.contains(&code)).map(|it| it.action.clone());
    bound.or(species.map(|number| tool(Tool::Animal(number as u8))))
}

/// What a key means to a dialog.
pub(super) fn in_dialog(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Input<'static>> {
    let by_word = modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
    Some(match code {
        Up => Input::Move(-1),
        Down => Input::Move(1),
        Tab => Input::Tab(1),
        BackTab => Input::Tab(-1),
        PageDown => Input::Page(1),
        PageUp => Input::Page(-1),
        Home => Input::Move(isize::MIN),
        End => Input::Move(isize::MAX),
        Left | Right if by_word => Input::Word(code == Right),
        Left | Right => Input::Nudge(code == Right),
        Enter => Input::Accept,
        Esc => Input::Cancel,
        Backspace => Input::Backspace,
        Delete => Input::Delete,
        Char(symbol) => Input::Type(symbol),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_key_has_two_meanings() {
        let species = super::SPECIES_KEYS.map(super::Char);
        let keys: Vec<_> = super::bindings().flat_map(|it| it.keys).chain(&species).collect();
        assert_eq!(std::collections::HashSet::<_>::from_iter(&keys).len(), keys.len());
    }
}
