//! A stable sort for code whose speed does not matter.
//!
//! The standard sort is compiled anew for each closure, into some 14 KB of machine code each time, and
//! dozens of those lengthen a release build. These all share one, by sorting positions.

use std::cmp::Ordering;

pub trait SharedSort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> SharedSort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps_that_sort(self.len(), &|a, b| compare(&self[a], &self[b]));
        swaps.into_iter().enumerate().for_each(|(at, other)| self.swap(at, other));
    }
}

/// For each position in turn, the one to swap it with.
fn swaps_that_sort(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<_> = (0..len).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for at in 0..len {
        // An item from before this position has been swapped onwards, perhaps several times.
        while sources[at] < at {
            sources[at] = sources[sources[at]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::SharedSort;

    #[test]
    fn it_orders_as_the_standard_sort_does() {
        for len in 0..70_usize {
            let mut items: Vec<_> = (0..len).map(|at| ((at * at * 7 + len) % 11, at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.order_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
