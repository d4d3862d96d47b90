//! The row of sliders for the first parameters.

use super::*;
use crate::session::{Control, Slider, ranged_parameters};

const LEAST_WIDTH: u16 = 30;
const MOST_WIDTH: u16 = 72;
const VALUE_WIDTH: u16 = 8;
const RESTARTS: &str = "(restarts)";

/// A name, a bar and a value.
pub(in crate::tui) struct ParameterSlider {
    pub place: usize,
    pub control: Control,
    pub area: Rect,
    pub bar: Rect,
    /// What follows the value.
    pub remark: &'static str,
}

impl ParameterSlider {
    /// As many as fit in one row. The settings panel has them all.
    pub(super) fn take_from(screen: &mut Rect, state: &State) -> Vec<Self> {
        let most = usize::from(screen.width / LEAST_WIDTH);
        let controls: Vec<Control> = ranged_parameters(state.settings()).take(most).collect();
        let Some(width) = screen.width.checked_div(controls.len() as u16) else {
            return Vec::new();
        };
        let mut row = take_bottom(screen, 1);
        let slider = |(place, control): (usize, Control)| {
            let area = take(&mut row, width.min(MOST_WIDTH) - 1);
            let restarts = control.setting().is_some_and(|it| state.settings().shapes_start(it));
            let remark = if restarts && area.width >= LEAST_WIDTH + 8 { RESTARTS } else { "" };
            let mut bar = Rect { width: area.width - VALUE_WIDTH - width_of(remark), ..area };
            let name_width = width_of(control.key()).min(bar.width / 2);
            take(&mut bar, name_width);
            Self { place, control, area, bar, remark }
        };
        controls.into_iter().enumerate().map(slider).collect()
    }

    /// The value under the mouse that holds it, or else the present one, with its share of the bar.
    pub fn value(&self, state: &State) -> (String, f64) {
        let held = state.held_slider.clone().filter(|it| it.0 == self.place);
        let value = held.map_or_else(|| self.control.value(&state.session), |it| it.1);
        let share = Slider::of(&self.control, &state.session).map_or(0.0, |it| it.share_of(&value));
        (value, share)
    }

    pub fn slide(&self, to: Position, is_held: bool) -> Action {
        let share =
            f64::from(to.x.saturating_sub(self.bar.x)) / f64::from(self.bar.width.max(2) - 1);
        Action::Slide { slider: self.place, share, is_held }
    }
}
