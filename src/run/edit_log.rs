//! A run's edits, which its forks share.

use std::{
    iter::{Map, RepeatN, Zip, repeat_n},
    ops::Range,
    sync::Arc,
};

use crate::model::TimedEdit;

const PAGE: usize = 1024;

/// A list whose clone copies no edit, and only a pointer for each page of them.
#[derive(Clone, Default)]
pub(super) struct EditLog {
    /// All but the last are full.
    pages: Vec<Arc<Vec<Arc<TimedEdit>>>>,
    len: usize,
}

impl EditLog {
    pub fn all(&self) -> Edits<'_> {
        self.before(self.len)
    }

    pub fn before(&self, place: usize) -> Edits<'_> {
        Edits { log: self, places: 0..place }
    }

    pub fn since(&self, place: usize) -> Edits<'_> {
        Edits { log: self, places: place..self.len }
    }

    pub fn get(&self, place: usize) -> &TimedEdit {
        &self.pages[place / PAGE][place % PAGE]
    }

    /// How many first edits the two have in common.
    pub fn shared_with(&self, other: &Self) -> usize {
        let pages = self.pages.iter().zip(&other.pages).take_while(|(a, b)| Arc::ptr_eq(a, b));
        let known = (pages.count() * PAGE).min(self.len).min(other.len);
        let is_same = |(a, b): &(&TimedEdit, &TimedEdit)| {
            std::ptr::eq(*a, *b) || (a.tick, &a.edit) == (b.tick, &b.edit)
        };
        known + self.since(known).iter().zip(other.since(known)).take_while(is_same).count()
    }

    pub fn begins_with(&self, other: &Self) -> bool {
        other.len <= self.len && self.shared_with(other) == other.len
    }

    pub fn push(&mut self, edit: TimedEdit) {
        self.pages.resize_with(self.len / PAGE + 1, Arc::default);
        Arc::make_mut(&mut self.pages[self.len / PAGE]).push(Arc::new(edit));
        self.len += 1;
    }

    pub fn truncate(&mut self, len: usize) {
        self.pages.truncate(len.div_ceil(PAGE));
        if let Some(page) = self.pages.get_mut(len / PAGE) {
            Arc::make_mut(page).truncate(len % PAGE);
        }
        self.len = len;
    }
}

impl From<Vec<TimedEdit>> for EditLog {
    fn from(edits: Vec<TimedEdit>) -> Self {
        let mut log = Self::default();
        edits.into_iter().for_each(|edit| log.push(edit));
        log
    }
}

/// Some of a run's edits in their order, borrowed.
#[derive(Clone)]
pub struct Edits<'a> {
    log: &'a EditLog,
    places: Range<usize>,
}

impl<'a> Edits<'a> {
    /// Each, from the earliest.
    pub fn iter(&self) -> <Self as IntoIterator>::IntoIter {
        self.clone().into_iter()
    }

    /// The latest.
    pub fn last(&self) -> Option<&'a TimedEdit> {
        self.iter().next_back()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// A copy of them.
    pub fn to_vec(&self) -> Vec<TimedEdit> {
        self.iter().cloned().collect()
    }
}

impl<'a> IntoIterator for Edits<'a> {
    type Item = &'a TimedEdit;
    type IntoIter = Map<Zip<RepeatN<Self>, Range<usize>>, fn((Self, usize)) -> Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        repeat_n(self.clone(), self.len()).zip(self.places).map(|(all, place)| all.log.get(place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Edit;

    fn at(tick: usize) -> TimedEdit {
        TimedEdit { tick: tick as u64, edit: Edit::Reseed(0), joined: false, displaced: Vec::new() }
    }

    #[test]
    fn a_clone_shares_the_edits_and_goes_its_own_way() {
        let edits: Vec<_> = (0..2 * PAGE + 5).map(at).collect();
        let log = EditLog::from(edits.clone());
        for kept in [0, 1, PAGE - 1, PAGE, PAGE + 1, 2 * PAGE, edits.len()] {
            let mut fork = log.clone();
            fork.truncate(kept);
            fork.push(at(9999));
            assert!((0..kept).all(|place| std::ptr::eq(fork.get(place), log.get(place))));
            assert_eq!(fork.since(kept).to_vec(), [at(9999)]);
        }
        assert_eq!(log.all().to_vec(), edits);
    }
}
