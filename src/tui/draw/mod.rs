//! Drawing. Nothing here changes the app.
//!
//! Scripts read the counts off the screen, so only the counts and the seed may have `tick`, `seed`
//! or the name of a population followed by a number.

mod bars;
mod dots;
mod field;
mod field_title;
mod painter;
mod panes;
mod phase_chart;
mod sheet;
mod time_chart;
mod trait_chart;
mod widgets;

use ratatui::buffer::Buffer;

use super::{
    dialogs::{Dialog, shows_settings},
    layout::Layout,
    state::State,
};

pub(super) fn screen(state: &State, dialogs: &[Box<dyn Dialog>], buffer: &mut Buffer) {
    let layout = Layout::new(state, shows_settings(dialogs));
    buffer.set_style(buffer.area, state.theme.page());
    panes::draw(state, &layout, buffer);
    bars::draw(state, &layout, buffer);
    for dialog in dialogs {
        sheet::draw(state, &layout, &dialog.sheet(layout.context(state)), buffer);
    }
    bars::draw_status(state, &layout, dialogs.last().map(|it| it.holds_the_run()), buffer);
    if state.theme.is_ascii {
        // Names of files and quoted input can hold anything.
        for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            cell.set_char('?');
        }
    }
}
