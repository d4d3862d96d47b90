//! The buttons that choose a tool.

use ratatui::layout::Rect;

use super::{Button, take_buttons, width_of};
use crate::{
    model::{Names, Population},
    tui::{
        action::{Action, Draw},
        state::Tool,
    },
};

const MORE: (&str, Action) = ("Tab: more", Action::Draw(Draw::NextTool));

/// Those for species, and those for the ground.
pub(super) fn tool_buttons(names: &Names) -> [Vec<(String, Action)>; 2] {
    let button = |tool: Tool| (tool.name(names), Action::Draw(Draw::Choose(tool)));
    let (species, ground): (Vec<Tool>, Vec<Tool>) =
        Tool::all(names).partition(|tool| matches!(tool, Tool::Put(Population::Species(_))));
    [species, ground].map(|tools| tools.into_iter().map(button).collect())
}

/// Fills a row of their own with the species' buttons or, if they are too many, with the page of
/// them that has the chosen one.
pub(super) fn take_page(
    row: &mut Rect,
    species: &[(String, Action)],
    chosen: Tool,
) -> Vec<Button<Action>> {
    if width_of(species) <= row.width.into() {
        return take_buttons(row, species.iter().cloned());
    }
    let room = usize::from(row.width).saturating_sub(width_of(&[MORE]) + 1);
    let chosen = species.iter().position(|it| it.1 == Action::Draw(Draw::Choose(chosen)));
    let mut page = 0..1;
    while page.end < species.len() {
        match width_of(&species[page.start..=page.end]) <= room {
            true => page.end += 1,
            false if Some(page.end) > chosen => break,
            false => page = page.end..page.end + 1,
        }
    }
    let mut buttons = take_buttons(row, species[page].iter().cloned());
    buttons.extend(take_buttons(row, [MORE]));
    buttons
}
