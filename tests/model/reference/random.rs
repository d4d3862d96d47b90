//! The section "Random numbers".

/// The key of one kind of draw in one tick.
#[derive(Clone, Copy)]
pub struct Key(pub u64);

const TWO_TO_THE_53: f64 = (1u64 << 53) as f64;

impl Key {
    pub fn draw(self, address: u64) -> u64 {
        let z = self.0.wrapping_add(address.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// What the page writes as `key[n]`.
    pub fn varied(self, n: usize) -> Self {
        Self(self.0.wrapping_add(Self(0).draw(n as u64)))
    }

    pub fn below(self, address: u64, n: usize) -> usize {
        ((u128::from(self.draw(address)) * n as u128) >> 64) as usize
    }

    pub fn unit(self, address: u64) -> f64 {
        (self.draw(address) >> 11) as f64 / TWO_TO_THE_53
    }

    pub fn passes(self, address: u64, chance: f64) -> bool {
        (self.draw(address) >> 11) < (chance * TWO_TO_THE_53).floor() as u64
    }

    pub fn round(self, address: u64, x: f64) -> usize {
        x.floor() as usize + usize::from(self.passes(address, x - x.floor()))
    }

    /// Number `below(key, address, n)` of the `n` choices, if there are any.
    pub fn pick<T: Copy>(self, address: u64, choices: &[T]) -> Option<T> {
        choices.get(self.below(address, choices.len())).copied()
    }

    /// The `m` addresses with the lowest draws, or all if there are fewer.
    pub fn lowest(self, m: usize, mut addresses: Vec<u64>) -> Vec<u64> {
        addresses.sort_by_key(|&address| self.draw(address));
        addresses.truncate(m);
        addresses
    }
}

/// Each key is a word of the output. The first five have other names at tick 0.
macro_rules! keys {
    ($($name:ident = $word:literal),*) => {
        #[derive(Clone, Copy)]
        pub struct Keys {
            $(pub $name: Key),*
        }

        impl Keys {
            pub fn new(seed: u64, tick: u64) -> Self {
                let words = chacha8_words(seed, tick);
                Self { $($name: Key(words[$word])),* }
            }
        }
    };
}

keys! {
    spread = 0, patch = 1, fill = 2, first = 3, second = 4,
    rise = 0, regrow = 1, walk = 2, birth = 3, breed = 4, arrival = 5, bite = 6, victim = 7,
    pace = 8, sight = 9, straight = 10, push = 11, eat = 12, prey = 13, death = 14, nest = 15,
    crowd = 16, mutate = 17, infect = 18, change = 19, energy = 20, age = 21, bare = 22, add = 23,
    remove = 24, formula = 25, litter = 26, arrivals = 27, amount = 28, appetite = 29, mate = 30,
    ties = 31
}

fn chacha8_words(seed: u64, stream: u64) -> Vec<u64> {
    let halves: Vec<u32> = (0..4).flat_map(|block| chacha8_block(seed, stream, block)).collect();
    halves.chunks(2).map(|pair| u64::from(pair[0]) | u64::from(pair[1]) << 32).collect()
}

fn chacha8_block(seed: u64, stream: u64, block: u32) -> [u32; 16] {
    const COLUMNS: [[usize; 4]; 4] = [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]];
    const DIAGONALS: [[usize; 4]; 4] =
        [[0, 5, 10, 15], [1, 6, 11, 12], [2, 7, 8, 13], [3, 4, 9, 14]];

    let mut input = [0; 16];
    input[..4].copy_from_slice(&[0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574]);
    (input[4], input[5]) = (seed as u32, (seed >> 32) as u32);
    input[12] = block;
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
