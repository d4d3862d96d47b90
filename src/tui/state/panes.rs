//! Which panes are shown, and what the chart is of.

/// The length of the chart's window, and of the stretch over which births and deaths are counted.
pub(in crate::tui) const WINDOW_TICKS: u64 = 100;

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

impl Panes {
    pub fn subject_among<T: Copy>(self, subjects: &[T]) -> Option<T> {
        subjects.get(self.subject.checked_rem(subjects.len())?).copied()
    }
}
