//! The section "Random numbers".

/// The key of one kind of draw in one tick.
#[derive(Clone, Copy)]
pub struct Key(pub u64);

impl Key {
    pub fn draw(self, address: u64) -> u64 {
        let z = self.0.wrapping_add(address.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    pub fn below(self, address: usize, n: usize) -> usize {
        ((u128::from(self.draw(address as u64)) * n as u128) >> 64) as usize
    }

    pub fn passes(self, address: usize, chance: f64) -> bool {
        (self.draw(address as u64) >> 11) < (chance * (1u64 << 53) as f64).floor() as u64
    }
}

/// No tick needs more than eight keys, which is one block of ChaCha.
pub fn keys(seed: u64, tick: u64) -> [Key; 8] {
    let block = first_chacha8_block(seed, tick);
    std::array::from_fn(|i| Key(u64::from(block[2 * i]) | u64::from(block[2 * i + 1]) << 32))
}

fn first_chacha8_block(seed: u64, stream: u64) -> [u32; 16] {
    const COLUMNS: [[usize; 4]; 4] = [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]];
    const DIAGONALS: [[usize; 4]; 4] =
        [[0, 5, 10, 15], [1, 6, 11, 12], [2, 7, 8, 13], [3, 4, 9, 14]];

    let mut input = [0; 16];
    input[..4].copy_from_slice(&[0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574]);
    (input[4], input[5]) = (seed as u32, (seed >> 32) as u32);
    (input[14], input[15]) = (stream as u32, (stream >> 32) as u32);

    let mut words = input;
    for round in [COLUMNS, DIAGONALS].repeat(4) {
        for places in round {
            quarter_round(&mut words, places);
        }
    }
    std::array::from_fn(|i| words[i].wrapping_add(input[i]))
}

fn quarter_round(words: &mut [u32; 16], [a, b, c, d]: [usize; 4]) {
    for (sum, term, rotated, bits) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
        words[sum] = words[sum].wrapping_add(words[term]);
        words[rotated] = (words[rotated] ^ words[sum]).rotate_left(bits);
    }
}
