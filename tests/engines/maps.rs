//! Maps against a `BTreeMap`, with keys on both sides of what fits in one word.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::{in_one_mib, same_on_both_engines, seeds};

/// How a key is made of the list `ns`, how that list is got back from `k`, and its lengths.
const FORMS: [(&str, &str, &[usize]); 6] = [
    ("ns[1]", "[k]", &[1]),
    ("(ns[1], ns[2])", "[k.row, k.col]", &[2]),
    ("ns", "k", &[0, 1, 2, 3, 4, 7, 8, 15, 16]),
    (
        "[(ns[2 * i - 1], ns[2 * i]) for i in 1..count(ns) / 2]",
        "[n for c in k, n in [c.row, c.col]]",
        &[0, 2, 4, 16],
    ),
    ("(a: ns[1], b: (ns[2], ns[3]))", "[k.a, k.b.row, k.b.col]", &[3]),
    (
        "(a: (ns[1], ns[2]), b: (ns[3], ns[4]), c: (ns[5], ns[6]), d: (ns[7], ns[8]))",
        "[n for c in [k.a, k.b, k.c, k.d], n in [c.row, c.col]]",
        &[8],
    ),
];

/// Mostly a small number, and otherwise one at an end of what some count of bits can hold.
fn number(rng: &mut Pcg64) -> i64 {
    let range = 1_i64 << [4, 7, 8, 15, 20, 30, 60].choose(rng).unwrap();
    match rng.random_range(0..8) {
        0 => range - range / 32 - rng.random_range(0..2),
        1 => -range / 32 - rng.random_range(0..2),
        _ => rng.random_range(0..3),
    }
}

#[test]
fn a_map_keeps_its_keys_and_lists_them_in_order() {
    for seed in seeds(60) {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let (key, numbers, lengths) = FORMS[seed as usize % FORMS.len()];
        let mut new_key = || (0..*lengths.choose(rng).unwrap()).map(|_| number(rng)).collect();
        let keys: Vec<Vec<i64>> = (0..20).map(|_| new_key()).collect();
        let mut text = format!("def key(ns) = {key}\nlet m = map(0)\nlet old = m\n");
        let (mut model, mut old, mut expected) = (BTreeMap::new(), BTreeMap::new(), String::new());
        for _ in 0..100 {
            let (numbers, more) = (keys.choose(rng).unwrap(), rng.random_range(-1..=1));
            let key = format!("key([0 for _i in 1..0] + {numbers:?})");
            let value = model.get(numbers).unwrap_or(&0) + more;
            _ = if value == 0 { model.remove(numbers) } else { model.insert(numbers, value) };
            text += &format!("m[{key}] += {more}\nprint(m[{key}], count(keys(m)), m == old)\n");
            expected += &format!("{value} {} {}\n", model.len(), model == old);
            if rng.random_bool(0.2) {
                text += "old = m\n";
                old.clone_from(&model);
            }
        }
        text += &format!("for k in keys(m) {{ print([m[k]] + {numbers}) }}");
        for (numbers, value) in model {
            expected += &numbers.iter().fold(value.to_string(), |line, n| format!("{line} {n}"));
            expected += "\n";
        }
        assert_eq!(same_on_both_engines(&text), expected, "{text}");
    }
}

#[test]
fn keys_that_come_and_go_leave_the_others_alone() {
    for (default, value, number) in
        [("0", "k", "m[k]"), ("(0, 0)", "(k, 1)", "m[k].row"), ("[]", "[k, 0]", "sum(m[k])")]
    {
        // Every thousandth key stays, and the others only until 5 later ones have come.
        let text = format!(
            "let m = map({default})
            for k in 1..60_000 {{
                m[k] = {value}
                if (k - 5) % 1000 != 0 {{ m[k - 5] = {default} }}
            }}
            let full = m
            for k in 1..3000 {{ m[-k] = {value} }}
            let had_more = m != full
            for k in 1..3000 {{ m[-k] = {default} }}
            print(count(keys(m)), all({number} == k for k in keys(m)), had_more, m == full)"
        );
        assert_eq!(in_one_mib(&text), "64 true true true\n", "{text}");
    }
}

#[test]
fn maps_with_the_same_entries_are_one_value() {
    for (default, value) in [("0", "1"), ("[]", "[1]"), ("(0, 0)", "up")] {
        // Three keys, each set or not, make 8 maps, in whatever order they are set and put back.
        let text = format!(
            "def flipped(m, k) {{
                let new = m
                new[k] = if m[k] == {default} then {value} else {default}
                return new
            }}
            let met = [map({default})]
            repeat 3 {{ met += [flipped(m, k) for m in met, k in [1, 2, 2 ^ 62]] }}
            print(count(met), count(distinct(met)))"
        );
        assert_eq!(same_on_both_engines(&text), "64 8\n", "{text}");
    }
}
