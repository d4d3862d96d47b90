//! The test vector in `docs/model.md` is what the reference works out.

use chacha20::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use crate::reference::Keys;

#[test]
fn the_page_gives_the_vector() {
    let Keys { rise, walk, pace, remove, .. } = Keys::new(42, 1);
    let lines = [
        ("rise", format!("{:#018x}", rise.0)),
        ("walk", format!("{:#018x}", walk.0)),
        ("pace", format!("{:#018x}", pace.0)),
        ("remove", format!("{:#018x}", remove.0)),
        ("walk[1]", format!("{:#018x}", walk.varied(1).0)),
        ("draw(walk, 7)", format!("{:#018x}", walk.draw(7))),
        ("below(walk, 7, 8)", walk.below(7, 8).to_string()),
        ("unit(walk, 7)", walk.unit(7).to_string()),
    ];
    let vector = lines.map(|(name, value)| format!("    {name:17} = {value}\n")).concat();
    let page = include_str!("../../docs/model.md").replace("\r\n", "\n");
    assert!(page.contains(&format!("at tick 1:\n\n{vector}\n")), "the page lacks\n{vector}");
}

#[test]
fn the_keys_are_those_of_chacha20() {
    let mut key = [0; 32];
    key[0] = 42;
    let mut generator = ChaCha8Rng::from_seed(key);
    generator.set_stream(1);
    let words: [u64; 25] = std::array::from_fn(|_| generator.next_u64());
    let Keys { rise, walk, pace, remove, .. } = Keys::new(42, 1);
    assert_eq!([rise.0, walk.0, pace.0, remove.0], [0, 2, 8, 24].map(|word| words[word]));
}
