//! A stable sort for lists whose speed does not matter. The standard sort is compiled anew for each
//! use, which made it the largest part of the first build.

use std::cmp::Ordering;

pub(crate) fn by_key<T, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    let mut order =
        order(keys.len(), &|a, b| keys[a].partial_cmp(&keys[b]).expect("no key is NaN"));
    for place in 0..items.len() {
        // An item from an earlier place has been swapped away since.
        while order[place] < place {
            order[place] = order[order[place]];
        }
        items.swap(place, order[place]);
    }
}

fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}
