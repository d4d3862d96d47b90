//! Drawing. Nothing here changes the app.
//!
//! Scripts read the counts off the screen, so only the counts and the seed may have `tick`, `seed`
//! or the name of a population followed by a number.

mod bars;
mod canvas;
mod field;
mod field_title;
mod painter;
mod panes;
mod phase_chart;
mod plot;
mod sheet;
mod time_chart;
mod trait_chart;

use canvas::Canvas;
use painter::{Overlay, Painter};
use plot::{Dots, Pen, Plot};
use ratatui::buffer::Buffer;

use super::{dialogs::Stack, layout::Layout, state::State};

pub(super) fn screen(state: &State, dialogs: &Stack, buffer: &mut Buffer) {
    let layout = Layout::new(state, dialogs);
    let canvas = &mut Canvas { state, theme: state.theme, buffer };
    canvas.blank(canvas.buffer.area);
    panes::draw(canvas, &layout);
    bars::draw(canvas, &layout);
    for dialog in dialogs {
        sheet::draw(canvas, &layout, &dialog.sheet(layout.context(state)));
    }
    if !dialogs.last().is_some_and(|dialog| dialog.holds_the_run()) {
        bars::draw_status(canvas, &layout, dialogs.is_empty());
    }
    if state.theme.is_ascii {
        // Names of files and quoted input can hold anything.
        for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            cell.set_char('?');
        }
    }
}
