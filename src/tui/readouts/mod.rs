//! The text of the panes, which is measured for the layout and then drawn.

pub(super) mod animals;
pub(super) mod causes;
pub(super) mod legend;
