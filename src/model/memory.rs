//! The memory that a run needs, as far as that is known before it starts.

use std::fmt;

use super::{Scenario, Settings};
use crate::{
    error::{Error, Result, Warning},
    grid::Size,
};

/// Measured with the plainest species. Most of it is the ECS's own record of an entity.
const BYTES_PER_ANIMAL: u64 = 90;
const BYTES_PER_ZOMBIE: u64 = 60;
/// The grass, the zombies and three to work in.
const PLANES: u32 = 5;
/// Less than this is not worth asking for, in each of a million small runs.
const TRIFLE: u64 = 16 << 20;

/// The least that will do, in bytes, so that no run is refused which would have fitted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Memory(pub u64);

impl Memory {
    pub fn of(size: Size, settings: &Settings, animals: usize) -> Self {
        let delay = settings.grass.regrow_after.0.unwrap_or(0);
        let planes = PLANES + (u32::BITS - delay.leading_zeros());
        let plane = (size.width() * size.height() / 8) as u64;
        // A layer that changes is worked out beside its old numbers.
        let changing = settings.layers.iter().any(|it| it.changes());
        let numbers = 64 * (settings.layers.len() as u64 + u64::from(changing));
        Self((u64::from(planes) + numbers) * plane + animals as u64 * BYTES_PER_ANIMAL)
    }

    /// What must be free for `more` entities to join so many: the tables grow in leaps, and the run
    /// must still be able to take a step and be saved.
    pub fn to_grow(entities: usize, more: usize) -> Self {
        Self((entities + 2 * more) as u64 * BYTES_PER_ANIMAL)
    }

    pub fn of_zombies(count: usize) -> Self {
        Self(count as u64 * BYTES_PER_ZOMBIE)
    }

    /// `settings` take the place of its own.
    pub fn to_start(start: &Scenario, settings: &Settings) -> Self {
        Self::of(start.size(), settings, start.listed_animals() + settings.plain_count())
    }

    /// Rust ends a program whose memory runs out, so it is asked for in a way that may fail.
    pub fn check(self) -> Result<()> {
        if self.is_granted() {
            return Ok(());
        }
        Err(Error::new(format!("this needs at least {self} of memory, which the system refuses"))
            .help("use a smaller grid or fewer animals, or allow more memory")
            .for_lack_of_memory())
    }

    /// For a device that can bear only so many bytes, whatever its system grants.
    pub fn check_within(self, most: Option<u64>) -> Result<()> {
        let Some(most) = most.map(Self).filter(|&most| most < self) else { return Ok(()) };
        let needs = format!("it needs {self} of memory, and may have {most}");
        Err(Error::new(format!("this is too large for this device: {needs}"))
            .help("use a smaller grid or fewer animals")
            .for_lack_of_memory())
    }

    /// A note if it fits with little to spare. Traits, senses, births and saving all take more.
    pub fn warning(self) -> Option<Warning> {
        let is_tight = self.is_granted() && !Self(2 * self.0).is_granted();
        is_tight.then(|| {
            Warning::new(format!(
                "memory may run out: this needs {self} or more, and cannot have twice that"
            ))
        })
    }

    /// Nothing is written to it, so this takes no time.
    fn is_granted(self) -> bool {
        let reserve = |bytes| std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes);
        #[cfg(feature = "host")]
        if self.0 >= TRIFLE && crate::headroom::headroom().is_some_and(|left| left < self.0) {
            return false;
        }
        self.0 < TRIFLE || usize::try_from(self.0).is_ok_and(|bytes| reserve(bytes).is_ok())
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 >> 20 {
            mebibytes @ ..1024 => write!(f, "{mebibytes} MiB"),
            mebibytes => write!(f, "{:.1} GiB", mebibytes as f64 / 1024.0),
        }
    }
}
