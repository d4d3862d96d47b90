//! Long runs of bits and numbers as short text: compressed with zlib, and then in Base64.

use std::io::{Read, Write};

use base64::{engine::general_purpose::STANDARD, read::DecoderReader, write::EncoderStringWriter};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Deserialize, Serialize};

use super::validation::ensure;
use crate::formats::prelude::*;

/// Deflate cannot make more bytes than this of one.
const MOST_EXPANSION: usize = 1032;

#[derive(Serialize, Deserialize)]
pub(super) struct Packed(String);

impl Packed {
    fn of(mut pieces: impl Iterator<Item = Vec<u8>>) -> Self {
        let mut out = ZlibEncoder::new(EncoderStringWriter::new(&STANDARD), Compression::fast());
        let written = pieces.try_for_each(|piece| out.write_all(&piece));
        Self(written.and_then(|()| out.finish()).expect("memory takes any write").into_inner())
    }

    /// Hands over exactly `count` pieces of `length` bytes, so no more is expanded than is due.
    fn unpack(
        &self,
        count: usize,
        length: usize,
        mut take: impl FnMut(usize, &[u8]),
    ) -> Result<()> {
        let unreadable = |cause| Error::new(format!("packed data cannot be read ({cause})"));
        let mut reader = ZlibDecoder::new(DecoderReader::new(self.0.as_bytes(), &STANDARD));
        let mut piece = vec![0; length];
        for at in 0..count {
            reader.read_exact(&mut piece).map_err(unreadable)?;
            take(at, &piece);
        }
        ensure(reader.read(&mut [0]).map_err(unreadable)? == 0, "packed data is too long")
    }

    /// Row by row, each in whole bytes with its first cell in the lowest bit.
    pub fn cells(cells: &Plane) -> Self {
        let row = |y| cells.row(y).iter().flat_map(|word| word.to_le_bytes());
        Self::of((0..cells.height()).map(|y| row(y).take(cells.width().div_ceil(8)).collect()))
    }

    pub fn to_cells(&self, size: Size) -> Result<Plane> {
        let (mut cells, mut strays) = (Plane::new(size), 0);
        self.unpack(size.height(), size.width().div_ceil(8), |y, bytes| {
            let row = cells.row_mut(y);
            for (word, bytes) in row.iter_mut().zip(bytes.chunks(8)) {
                *word = bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
            }
            strays |= row[size.width() / 64] >> (size.width() % 64);
        })?;
        ensure(strays == 0, &format!("cells lie off the {size} grid"))?;
        Ok(cells)
    }

    /// The lowest byte of every number, then the next of every one, up to `width` bytes. Like bytes
    /// then stand together, and compress well.
    pub fn numbers<T>(width: usize, items: &[T], number: impl Fn(&T) -> u64) -> Self {
        let bytes = |at| items.iter().map(|item| (number(item) >> (8 * at)) as u8).collect();
        Self::of((0..width).map(bytes))
    }

    pub fn to_numbers(&self, width: usize, count: usize) -> Result<Vec<u64>> {
        let most = self.0.len().saturating_mul(MOST_EXPANSION) / width;
        ensure(count <= most, "packed data is too short")?;
        let mut numbers = vec![0; count];
        self.unpack(width, count, |at, bytes| {
            for (number, &byte) in numbers.iter_mut().zip(bytes) {
                *number |= u64::from(byte) << (8 * at);
            }
        })?;
        Ok(numbers)
    }
}

/// A list of doubles, with every bit of each. All that are missing are the same NaN.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Doubles {
    count: usize,
    bits: Packed,
}

impl Doubles {
    pub fn of(numbers: &[f64]) -> Self {
        const MISSING: u64 = 0x7ff8 << 48;
        let bits = |number: &f64| if number.is_nan() { MISSING } else { number.to_bits() };
        Self { count: numbers.len(), bits: Packed::numbers(8, numbers, bits) }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// There must be so many, and each must be `allowed`. `what` names the list.
    pub fn unpack(&self, count: usize, allowed: fn(f64) -> bool, what: &str) -> Result<Vec<f64>> {
        ensure(self.count == count, &format!("{what} has {} numbers, not {count}", self.count))?;
        let numbers: Vec<f64> =
            self.bits.to_numbers(8, count)?.into_iter().map(f64::from_bits).collect();
        ensure(numbers.iter().all(|&it| allowed(it)), &format!("{what} is out of range"))?;
        Ok(numbers)
    }
}

pub(super) fn is_finite_or_missing(number: f64) -> bool {
    !number.is_infinite()
}
