//! From one frame to the next in escape sequences.
//!
//! crossterm sends even the sixteen named colours in the form for 256, which a terminal that has
//! only sixteen does not know.

use std::io::{self, Write};

use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
};
use unicode_width::UnicodeWidthStr;

const MODIFIERS: [(Modifier, u8); 5] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];
const FOREGROUND: u8 = 30;
const BACKGROUND: u8 = 40;

/// Writes the characters that differ. The terminal's style is plain before and after.
pub(super) fn write_changes(out: &mut impl Write, shown: &Buffer, next: &Buffer) -> io::Result<()> {
    let plain = Cell::default();
    let (mut pen, mut place) = (&plain, None);
    for (x, y, cell) in shown.diff_iter(next) {
        if place != Some((x, y)) {
            write!(out, "\x1b[{};{}H", y + 1, x + 1)?;
        }
        write_style(out, pen, cell)?;
        out.write_all(cell.symbol().as_bytes())?;
        // Terminals disagree on wide characters, so the place after one is stated again.
        (pen, place) = (cell, (cell.symbol().width() == 1).then_some((x + 1, y)));
    }
    write_style(out, pen, &plain)
}

fn write_style(out: &mut impl Write, pen: &Cell, cell: &Cell) -> io::Result<()> {
    let (mut foreground, mut background) = (pen.fg, pen.bg);
    if pen.modifier != cell.modifier {
        out.write_all(b"\x1b[0")?;
        let mut wanted = MODIFIERS.iter().filter(|it| cell.modifier.contains(it.0));
        wanted.try_for_each(|(_, code)| write!(out, ";{code}"))?;
        out.write_all(b"m")?;
        (foreground, background) = (Color::Reset, Color::Reset);
    }
    if foreground != cell.fg {
        write_colour(out, FOREGROUND, cell.fg)?;
    }
    if background != cell.bg {
        write_colour(out, BACKGROUND, cell.bg)?;
    }
    Ok(())
}

fn write_colour(out: &mut impl Write, base: u8, colour: Color) -> io::Result<()> {
    match colour {
        Color::Indexed(dark @ 0..8) => write!(out, "\x1b[{}m", base + dark),
        Color::Indexed(bright @ 8..16) => write!(out, "\x1b[{}m", base + 60 + bright - 8),
        Color::Indexed(code) => write!(out, "\x1b[{};5;{code}m", base + 8),
        Color::Rgb(red, green, blue) => {
            write!(out, "\x1b[{};2;{red};{green};{blue}m", base + 8)
        }
        _ => write!(out, "\x1b[{}m", base + 9),
    }
}
