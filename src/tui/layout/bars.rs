//! The rows above and below the panes.

use super::*;

/// From this width on, the top row's contents fit into the two at the bottom.
const WIDE: u16 = 116;
const SPEED_WIDTH: u16 = 12;
const STATE_WIDTH: u16 = 9;
const LOADS: [(&str, Wanted); 3] =
    [("Load World", Wanted::World), ("Load Rules", Wanted::Rules), ("Load Agents", Wanted::Agents)];

#[derive(Default)]
pub(in crate::tui) struct Bars {
    /// Whether it runs, and the seed.
    pub run: Rect,
    pub counts: Counts,
    pub sliders: Vec<ParameterSlider>,
    pub legend: Legend,
    pub speed: Rect,
    pub timeline: Option<Timeline>,
    pub buttons: Vec<Button>,
    /// The hints give way to a message, or to what is under the pointer.
    pub status: Rect,
    pub hints: Vec<Button>,
}

impl Bars {
    pub(super) fn take_from(screen: &mut Rect, state: &State, dialogs: &Stack) -> Self {
        let mut top = (screen.width < WIDE).then(|| take_top(screen, 1));
        let counts = Counts::take_from(screen, state);
        let legend = Legend::take_from(screen, counts.spare, state);
        let (mut status, mut time) = (take_bottom(screen, 1), take_bottom(screen, 1));
        let sliders = ParameterSlider::take_from(screen, state);
        let loads = LOADS.map(|(label, it)| (Face::Plain(label), Action::Show(Panel::Picker(it))));
        let loads = loads.into_iter().filter(|it| it.1.suits(&state.session)).collect();
        let mut buttons = take_last_buttons(top.as_mut().unwrap_or(&mut status), loads);
        let seed = format!("seed {} ", state.view().seed());
        let run = top.unwrap_or_else(|| take(&mut time, STATE_WIDTH + seed.len() as u16));
        let speed = take_time_controls(&mut time, state, &mut buttons);
        let menu = hint("menu", Action::Show(Panel::Menu));
        buttons.extend(take_last_buttons(&mut status, vec![menu]));
        let hints = match shows_settings(dialogs) {
            true if edits_text(dialogs) => hints::for_editor(),
            true => hints::for_settings(),
            false => hints::for_tool(state),
        };
        // A hint that does not fit takes those after it along, so that the order holds.
        let mut row = Rect { width: status.width + 1, ..status };
        let mut room = Some(row.width);
        let hints = hints.into_iter().map_while(|hint| {
            room = room?.checked_sub(hint.0.width());
            room.map(|_| hint)
        });
        let hints = take_buttons(&mut row, hints);
        let timeline = Some(Timeline::new(time, state.session.live().furthest()));
        Self { run, counts, legend, sliders, speed, timeline, buttons, status, hints }
    }
}

/// Leaves the timeline's room in `row`, and gives that of the speed.
fn take_time_controls(row: &mut Rect, state: &State, buttons: &mut Vec<Button>) -> Rect {
    let button = |label, command| (Face::Plain(label), Action::Do(command));
    let play = if state.session.pace().is_paused() { "Play " } else { "Pause" };
    let (back, forward) = (button("<", Command::Step(-1)), button(">", Command::Step(1)));
    let first = [button(play, Command::PauseOrResume), back, forward, button("-", Command::Slower)];
    buttons.extend(take_buttons(row, first));
    let speed = take(row, SPEED_WIDTH);
    buttons.extend(take_buttons(row, [button("+", Command::Faster)]));
    let again = vec![button("Restart", Command::Restart), button("Replay", Command::Replay)];
    buttons.extend(take_last_buttons(row, again));
    speed
}
