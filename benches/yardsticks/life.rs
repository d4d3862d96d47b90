//! B3/S23 on a 4096×4096 torus, one generation a pass.
//!
//! The rows are dealt out among the 512 bits of a vector, eight rows to a bit. So the cells beside
//! a cell, and those above and below it, are the same bit of other vectors, and nothing is shifted
//! but where one eighth row meets the next.

use std::{array, time::Instant};

use super::{Keys, Random, Report};

const SIDE: usize = 4096;
const ROWS: usize = SIDE / 512;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bits([u64; 8]);

/// Vector `n` holds the rows `n`, `n + 8`, `n + 16` and so on.
type Column = [Bits; ROWS];

impl Bits {
    #[inline(always)]
    fn of(word: impl FnMut(usize) -> u64) -> Self {
        Self(array::from_fn(word))
    }

    /// Counting the bits across the words first makes a turn a matter of one word.
    #[inline(always)]
    fn turned_down(self) -> Self {
        Self::of(|i| if i == 0 { self.0[7].rotate_left(1) } else { self.0[i - 1] })
    }

    #[inline(always)]
    fn turned_up(self) -> Self {
        Self::of(|i| if i == 7 { self.0[0].rotate_right(1) } else { self.0[i + 1] })
    }
}

/// The two digits of the sum.
#[inline(always)]
fn sum(Bits(a): Bits, Bits(b): Bits, Bits(c): Bits) -> [Bits; 2] {
    [Bits::of(|i| a[i] ^ b[i] ^ c[i]), Bits::of(|i| a[i] & b[i] | c[i] & (a[i] | b[i]))]
}

#[inline(always)]
fn next_column(left: &Column, middle: &Column, right: &Column, next: &mut Column) {
    let across = |row: usize| sum(left[row], middle[row], right[row]);
    let (mut above, mut level) = (across(ROWS - 1).map(Bits::turned_down), across(0));
    let after_last = level.map(Bits::turned_up);
    for row in 0..ROWS {
        let below = if row + 1 < ROWS { across(row + 1) } else { after_last };
        let [Bits(one), Bits(carry)] = sum(above[0], level[0], below[0]);
        let [Bits(two), Bits(four)] = sum(above[1], level[1], below[1]);
        next[row] = Bits::of(|i| {
            let (two, four) = (two[i] ^ carry[i], four[i] ^ two[i] & carry[i]);
            (two ^ four) & (one[i] ^ four) & (one[i] | middle[row].0[i])
        });
        (above, level) = (level, below);
    }
}

#[inline(never)]
fn step(now: &[Column], next: &mut [Column]) {
    for (x, column) in next.iter_mut().enumerate() {
        next_column(&now[(x + SIDE - 1) % SIDE], &now[x], &now[(x + 1) % SIDE], column);
    }
}

pub fn run(keys: &Keys) -> Option<Report> {
    let mut random = Random::new();
    let column = |_| array::from_fn(|_| Bits::of(|_| random.word()));
    let mut now: Vec<Column> = (0..SIDE).map(column).collect();
    let (mut next, began) = (now.clone(), Instant::now());
    for _ in 0..keys.get::<u32>("ticks")? {
        step(&now, &mut next);
        std::mem::swap(&mut now, &mut next);
    }
    let seconds = began.elapsed().as_secs_f64();
    let grass: u32 = now.iter().flatten().flat_map(|bits| bits.0).map(u64::count_ones).sum();
    Some(Report { seconds, animal_steps: 0, left: [grass.into(), 0.0, 0.0] })
}
