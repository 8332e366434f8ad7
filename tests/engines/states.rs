//! Lists and grids come back whole from the states of a search, where they are packed.

use crate::same_on_both_engines;

#[test]
fn numbers_of_every_width_are_kept() {
    let text = "board = grid(3, 5, 0)
        def put(n) { board[(2, 3)] = n }
        let seen = 0
        for bits in 0..62, n in [2 ^ bits, -(2 ^ bits), -(2 ^ bits) - 2 ^ bits] {
            search words = [1], spots = take([(1, 1)], 0), layout = board {
                print(words, spots, values(layout))
                seen += 1
                if count(words) == 1 {
                    repeat 2 { go(words: [0, n, 1, n, -1], spots: [(n, 0), (2, n)], layout: board after put(n)) }
                    go(words: [0, n, 1, n, -1, 0])
                    go(words: take(words, 0))
                }
            }
        }
        print(seen)";
    // Each of the 63 * 3 searches has its start and three other states.
    assert!(same_on_both_engines(text).ends_with("\n756\n"));
}
