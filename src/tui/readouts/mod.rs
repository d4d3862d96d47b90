//! The text of the panes, which the layout measures and the view draws.

pub(super) mod animal;
pub(super) mod causes;
pub(super) mod cell;
pub(super) mod legend;
