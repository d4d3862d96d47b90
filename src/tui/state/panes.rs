//! Which panes are shown, and what the chart is of.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::tui) enum Chart {
    #[default]
    Counts,
    Causes,
    Phase,
    Traits,
    Animal,
}

impl Chart {
    pub fn name(self) -> &'static str {
        ["Counts", "Causes", "Phase", "Traits", "Animal"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(in crate::tui) struct Panes {
    /// All but the field.
    pub are_hidden: bool,
    pub hides_chart: bool,
    pub hides_side: bool,
    pub chart: Chart,
    pub shows_window: bool,
    /// Counts up through the pairs or the traits.
    pub subject: usize,
}
