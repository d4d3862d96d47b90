//! Seeded damage to files, of kinds that get past the first checks.

use std::io::{Read, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use flate2::{Compression, Crc, read::ZlibDecoder, write::ZlibEncoder};

/// Small, or at or past some limit.
const NUMBERS: &str = "0 1 2 3 7 16 33 255 -1 0.5 1e-300 1e308 nan 65536 4294967295 4294967296 \
                       4611686018427387903 18446744073709551615 99999999999999999999";
const MARKS: &str = "\n\n \t,;|\"'#!$%=:./-*[]{}\0\r\x1bé█";

pub struct Mutator {
    random: ChaCha8Rng,
    /// Those of every sample, so that one format's words turn up in another.
    words: Vec<String>,
}

/// Words, numbers and single marks.
fn tokens(text: &str) -> Vec<String> {
    let symbols: Vec<char> = text.chars().collect();
    let is_inside = |c: &char| c.is_alphanumeric() || *c == '_';
    symbols.chunk_by(|a, b| is_inside(a) && is_inside(b)).map(String::from_iter).collect()
}

fn is_number(token: &str) -> bool {
    token.parse::<u64>().is_ok()
}

impl Mutator {
    pub fn new<'a>(samples: impl Iterator<Item = &'a str>) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(12), words: samples.flat_map(tokens).collect() }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.random.next_u64() % limit.max(1) as u64) as usize
    }

    pub fn one_of(&mut self, choices: impl Iterator<Item = impl ToString> + Clone) -> String {
        let place = self.below(choices.clone().count());
        choices.into_iter().nth(place).map(|it| it.to_string()).unwrap_or_default()
    }

    pub fn text(&mut self, text: &str) -> Vec<u8> {
        let mut tokens = tokens(text);
        for _ in 0..=self.below(4) {
            let (at, word) = (self.below(tokens.len()), self.below(self.words.len()));
            match self.below(8) {
                0 => tokens.truncate(at + 1),
                1 | 2 => tokens[at].clear(),
                3 => tokens[at] = self.one_of(NUMBERS.split(' ')),
                4 | 5 => tokens.insert(at, self.one_of(MARKS.chars())),
                _ => tokens.insert(at, self.words[word].clone()),
            }
        }
        let mut bytes = tokens.concat().into_bytes();
        if self.below(10) == 0 {
            let at = self.below(bytes.len());
            bytes.insert(at, self.random.next_u32() as u8);
        }
        bytes
    }

    /// Changes one number, which leaves the syntax whole.
    fn renumbered(&mut self, text: &str) -> String {
        let mut tokens = tokens(text);
        let places: Vec<usize> = (0..tokens.len()).filter(|&at| is_number(&tokens[at])).collect();
        if let Some(&at) = places.get(self.below(places.len())) {
            tokens[at] = self.one_of(NUMBERS.split(' '));
        }
        tokens.concat()
    }

    pub fn scenario(&mut self, text: &str) -> Vec<u8> {
        let mut lines: Vec<&str> = text.lines().collect();
        let (from, to) = (self.below(lines.len()), self.below(lines.len()));
        match self.below(4) {
            0 => return self.text(text),
            1 => lines.swap(from, to),
            2 => drop(lines.remove(from)),
            _ => {}
        }
        self.renumbered(&lines.join("\n")).into_bytes()
    }

    /// Mends the checksum, so that the damage reaches the simulation.
    pub fn saved_run(&mut self, text: &str) -> Vec<u8> {
        let (_, parts) = text.trim_end().split_once("\"start\":").unwrap();
        let parts = match self.below(5) {
            0 => String::from_utf8_lossy(&self.text(parts)).into_owned(),
            1 | 2 => self.repacked(parts),
            _ => self.renumbered(parts),
        };
        let array = parts.replacen("\"edits\":", "", 1).replacen("\"present\":", "", 1);
        let mut sum = Crc::new();
        sum.update(format!("[{}]", array.strip_suffix('}').unwrap_or_default()).as_bytes());
        let label = r#""format":"pasture-run","version":3"#;
        format!(r#"{{{label},"checksum":{},"start":{parts}"#, sum.sum()).into_bytes()
    }

    /// Changes a byte inside one of the compressed strings.
    fn repacked(&mut self, text: &str) -> String {
        let unpacked = |packed: &str| {
            let mut bytes = Vec::new();
            ZlibDecoder::new(&STANDARD.decode(packed).ok()?[..]).read_to_end(&mut bytes).ok()?;
            Some(bytes).filter(|bytes| !bytes.is_empty())
        };
        let packed = self.one_of(text.split('"').filter(|it| unpacked(it).is_some()));
        let mut bytes = unpacked(&packed).unwrap();
        let at = self.below(bytes.len());
        bytes[at] = [0, 1, 0x7f, 0xff, self.random.next_u32() as u8][self.below(5)];
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&bytes).unwrap();
        text.replacen(&packed, &STANDARD.encode(encoder.finish().unwrap()), 1)
    }
}
