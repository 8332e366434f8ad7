//! Inputs that claim or hold too much.

use crate::{confined, refusal};

#[test]
fn a_claimed_size_is_not_allocated() {
    let list = "input { n in 1..2000000000, xs[n] in 0..9 }\nprint(xs)";
    refusal(confined(list, "2000000000 5", &[]), 4, "missing-value");
    let records = "input { n in 1..2000000000, xs[n] { a in 0..9, b in 0..9 } }\nprint(count(xs))";
    refusal(confined(records, "2000000000\n5 5", &[]), 4, "missing-value");
}

#[test]
fn a_word_of_a_million_characters() {
    let rules = "input { n in 1..9 }\nprint(n)";
    refusal(confined(rules, &"x".repeat(1_000_000), &[]), 4, "not-a-number");
    refusal(confined(rules, &"9".repeat(1_000_000), &[]), 4, "input-number-too-large");
}

#[test]
fn a_range_with_more_values_than_an_integer_can_count() {
    let rules = "input { xs[] in -5..9223372036854775807 except 0 unique }\nprint(xs)";
    let read = |input| confined(rules, input, &[]);
    assert_eq!(read("9223372036854775807 -5").success(), "9223372036854775807 -5\n");
    assert!(refusal(read("-6"), 4, "out-of-range").contains("9223372036854775807"));
    refusal(read("0"), 4, "out-of-range");
    refusal(read("-5 9223372036854775807 -5"), 4, "repeated-value");
}
