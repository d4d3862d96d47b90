//! How long each cell has been bare, for `grass.regrow_after`.

use std::{borrow::Cow, collections::VecDeque};

use crate::grid::{Automaton, Cell, Counters, Plane, Size};

/// A smaller grid is counted whole in less time than it takes to choose.
const LEAST_WORDS: usize = 1024;

/// A count for each cell, which is 0 on all but bare ones. While few are bare, and grass comes back
/// in no other way, they wait in a queue instead, and a tick touches only those whose time is up.
pub(super) struct BareTimes {
    size: Size,
    /// All 0 while there is a queue. They have digits only while there is a delay.
    counters: Counters,
    queue: Option<Queue>,
}

struct Queue {
    clock: u32,
    /// Each with the time on the clock at which it became bare, the earliest first.
    cells: VecDeque<(u32, Cell)>,
}

impl Queue {
    fn write_into(&self, counters: &mut Counters) {
        for &(since, cell) in &self.cells {
            counters.set(cell, self.clock.wrapping_sub(since));
        }
    }
}

impl BareTimes {
    pub fn new(size: Size, counters: Counters) -> Self {
        Self { size, counters, queue: None }
    }

    pub fn counters(&self) -> Cow<'_, Counters> {
        let mut counters = Cow::Borrowed(&self.counters);
        if let Some(queue) = &self.queue {
            queue.write_into(counters.to_mut());
        }
        counters
    }

    pub fn counters_mut(&mut self) -> &mut Counters {
        self.stop_queueing();
        &mut self.counters
    }

    /// To be called when grass is lost without [`Self::note_loss`].
    pub fn stop_queueing(&mut self) {
        if let Some(queue) = self.queue.take() {
            queue.write_into(&mut self.counters);
        }
    }

    #[inline]
    pub fn note_loss(&mut self, cells: &[Cell]) {
        if let Some(Queue { clock, cells: queued }) = &mut self.queue {
            queued.extend(cells.iter().map(|&cell| (*clock, cell)));
        }
    }

    /// Lets a tick pass and regrows what is due, if so few cells are bare that a queue pays. Nothing
    /// but this may make grass grow, and every bare cell must be open to it.
    pub fn regrow_few(&mut self, delay: u32, grass: &mut Automaton) -> bool {
        let words = grass.cells().words().len();
        let most = if self.queue.is_some() { words } else { words / 2 };
        if words < LEAST_WORDS || self.size.cells() - grass.count() > most {
            return false;
        }
        let queue = self
            .queue
            .get_or_insert_with(|| queue_bare_cells(self.size, &mut self.counters, grass));
        queue.clock = queue.clock.wrapping_add(1);
        let is_due = |it: &&(u32, Cell)| queue.clock.wrapping_sub(it.0) >= delay;
        let due = queue.cells.iter().take_while(is_due).count();
        grass.set(&queue.cells.drain(..due).map(|it| it.1).collect::<Vec<_>>(), true);
        true
    }
}

fn queue_bare_cells(size: Size, counters: &mut Counters, grass: &Automaton) -> Queue {
    let mut bare = Plane::new(size);
    bare.set_all_but(grass.cells(), grass.cells());
    let since = |cell| (u32::MAX - counters.get(cell), cell);
    let mut cells: Vec<_> = bare.cells().map(since).collect();
    cells.iter().for_each(|&(_, cell)| counters.set(cell, 0));
    cells.sort_unstable();
    Queue { clock: u32::MAX, cells: cells.into() }
}
