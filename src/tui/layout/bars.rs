//! The rows above and below the panes.

use ratatui::layout::Rect;

use super::{
    button::{Button, Face, take, take_bottom, take_buttons, take_last_buttons, take_top},
    counts::Counts,
    hints::{self, hint},
    timeline::Timeline,
};
use crate::tui::{
    action::{Action, Begin, Panel, Time, Wanted},
    state::State,
};

/// From this width on, the top row's contents fit into the two at the bottom.
const WIDE: u16 = 116;
const SPEED_WIDTH: u16 = 12;
const STATE_WIDTH: u16 = 9;

#[derive(Default)]
pub(in crate::tui) struct Bars {
    /// Whether it runs, and the seed.
    pub run: Rect,
    pub counts: Counts,
    pub speed: Rect,
    pub timeline: Option<Timeline>,
    pub buttons: Vec<Button<Action>>,
    /// The hints give way to a message, or to what is under the pointer.
    pub status: Rect,
    pub hints: Vec<Button<Action>>,
}

impl Bars {
    pub(super) fn take_from(screen: &mut Rect, state: &State, shows_settings: bool) -> Self {
        let top = (screen.width < WIDE).then(|| take_top(screen, 1));
        let counts = Counts::take_from(screen, state.view());
        let (mut status, mut time) = (take_bottom(screen, 1), take_bottom(screen, 1));
        let (run, mut buttons) = match top {
            Some(mut top) => {
                let loads = take_last_buttons(&mut top, loads());
                (top, loads)
            }
            None => {
                let seed = format!("seed {} ", state.view().seed());
                (
                    take(&mut time, STATE_WIDTH + seed.len() as u16),
                    take_last_buttons(&mut status, loads()),
                )
            }
        };
        let speed = take_time_controls(&mut time, state, &mut buttons);
        buttons
            .extend(take_last_buttons(&mut status, vec![hint("menu", Action::Show(Panel::Menu))]));
        let hints = if shows_settings { hints::for_settings() } else { hints::for_tool(state) };
        // A hint that does not fit takes those after it along, so that the order holds.
        let mut room = status.width + 1;
        let hints = hints
            .into_iter()
            .take_while(|it| room.checked_sub(it.0.width()).map(|left| room = left).is_some());
        let hints = take_buttons(&mut Rect { width: status.width + 1, ..status }, hints);
        let timeline = Some(Timeline::new(time, state.session.furthest()));
        Self { run, counts, speed, timeline, buttons, status, hints }
    }
}

/// Leaves the timeline's room in `row`, and gives that of the speed.
fn take_time_controls(row: &mut Rect, state: &State, buttons: &mut Vec<Button<Action>>) -> Rect {
    let time = |(label, it): (&str, Time)| (Face::plain(label), Action::Time(it));
    let play = if state.pace.is_paused() { "Play " } else { "Pause" };
    let first = [
        (play, Time::PauseOrResume),
        ("<", Time::Step(-1)),
        (">", Time::Step(1)),
        ("-", Time::Slower),
    ];
    buttons.extend(take_buttons(row, first.map(time)));
    let speed = take(row, SPEED_WIDTH);
    buttons.extend(take_buttons(row, [time(("+", Time::Faster))]));
    let restart = (Face::plain("Restart"), Action::Begin(Begin::SameSeed));
    buttons.extend(take_last_buttons(row, vec![restart, time(("Replay", Time::Replay))]));
    speed
}

fn loads() -> Vec<(Face, Action)> {
    let loads = [
        ("Load World", Wanted::World),
        ("Load Rules", Wanted::Rules),
        ("Load Agents", Wanted::Agents),
    ];
    loads.map(|(label, wanted)| (Face::plain(label), Action::Show(Panel::Picker(wanted)))).into()
}
