//! A `def` that calls itself from inside loops and queries, nested at random. The machine keeps only
//! the registers that each call still needs, and one that it missed would change the result.

use gridrules::Rules;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::{same_on_both_engines, seeds};

/// Integers. `$` is another, `k` is the parameter, and `x` is a new name.
const EXPRESSIONS: [&str; 20] = [
    "(k * 3 + 1) * ($ % 5) + k",
    "($ - $)",
    "sum($ * x for x in 1..k + 1)",
    "sum($ + x.row for x in [(k, 1), (2, k)])",
    "sum($ + x.col for x in neighbours((k + 1, k + 1), marked))",
    "min([$ + x.row for x in ray((k + 1, k + 1), down, limit: 2)], default: k)",
    "count(x in area((k + 1, 1), (k + 1, 2)) where $ % 3 < x.col)",
    "sum(take([$ + x for x in k..k + 5], 2))",
    "first(x in k..k + 1 by highest $ * x % 7, lowest x)",
    "last([x in k..k + 1 by lowest ($ + x) % 4])",
    "(if any($ % 4 == x for x in k..k + 1) then k else 9)",
    "(if k in [$ % 3, k + 1] then 5 else k)",
    "sum($ + x.row * (k * k + k * 7) for x in cells(k + 1))",
    "count(reach((1, k + 1), via: steps_back)) * k",
    "twice(k + 2, $)",
    "(k, $).row + k",
    "sum([k, k * 2] + [$, k] + [$])",
    "sum(x.n * $ for x in [(n: k, ns: [k]), (n: 2, ns: [])])",
    "(n: [k, 7], m: $).n[1]",
    "sum(x[1] + $ for x in [[k], [k + 1]] by highest x)",
];

/// Statements. `@` is another.
const STATEMENTS: [&str; 10] = [
    "let x = k * 11\n@\ntotal += x",
    "let x = [k]\n@\nx += [k * 2]\n@\ntotal += sum(x)",
    "let x = (n: k, at: (k, 1))\n@\nx.n += 1\ntotal += x.n * x.at.row",
    "for x in k..k + 1 { total += x\n@\ntotal += x * (k * k + k * 3) }",
    "for x in [up, right * k] { @\ntotal += x.col }",
    "for x in k..k + 2 where x != 2 by highest x { @\ntotal += x }",
    "repeat k % 2 + 1 { total = total * 2 % 1009\n@ }",
    "let x = 0\nwhile x < 2 { @\nx += 1 }",
    "pick x in k..k + 1 by highest $ * x % 5\n@\ntotal += x",
    "search x = k { @\ntotal += x + cost\nif x == k { go(x: x + 1, cost: $ % 9) } }",
];

const START: &str = "
board = grid(5, 5, 0)
for c in [(1, 1), (4, 2)] { board[c] = 2 }
for c in [(2, 3), (5, 5)] { board[c] = 3 }
let marked = 2..3
def twice(a, b) = a + b * a
def steps_back(from, to) = to.row > from.row
    and (to.row > 3 or count(reach(to, via: steps_back)) + from.row > to.col)
";

/// A form with its `$`s and `@`s filled in.
fn fill(form: &str, depth: usize, names: &mut usize, rng: &mut Pcg64) -> String {
    *names += 1;
    let (name, mut text) = (format!("x{names}"), String::new());
    for part in form.split_inclusive(|it: char| !it.is_alphabetic() && it != '_') {
        let (word, end) =
            part.split_at(part.trim_end_matches(|it: char| !it.is_alphabetic()).len());
        text += if word == "x" { &name } else { word };
        text += &match (end, depth) {
            ("$", 0) => "f(k - 1)".to_owned(),
            ("@", 0) => "total += f(k - 1)".to_owned(),
            ("$", _) => {
                format!("({})", fill(EXPRESSIONS.choose(rng).unwrap(), depth - 1, names, rng))
            }
            ("@", 1) => fill("total += $", 1, names, rng),
            ("@", _) => fill(STATEMENTS.choose(rng).unwrap(), depth - 1, names, rng),
            _ => end.to_owned(),
        };
    }
    text
}

#[test]
fn a_call_of_itself_leaves_a_def_its_values() {
    for seed in seeds(150) {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let body = fill("@\ntotal += $", 2 + seed as usize % 2, &mut 0, rng);
        let text = format!(
            "{START}def f(k) {{\nif k == 0 {{ return 3 }}\nlet total = k\n{body}\nreturn total % 1009\n}}\nprint(f(2))"
        );
        same_on_both_engines(&text);
    }
}

#[test]
fn a_walk_goes_on_where_it_was_after_each_call() {
    // From row 1 to row 5 in jumps of any length: each of the three rows between is visited or not.
    let text = "board = grid(5, 1, 0)
        def ways(at) = if at.row == 5 then 1 else sum(ways(next) for next in ray(at, down))
        print(ways((1, 1)))";
    assert_eq!(Rules::compile("a.rules", text).unwrap().run("").unwrap().text, "8\n");
}

#[test]
fn a_def_with_hundreds_of_names_keeps_them_all() {
    // The calls add nothing, so the names of `f(2)` are 2, 4 … 800.
    let names: String =
        (1..=400).map(|i| format!("let a{i} = k * {i} + 0 * f(min(k - 1, {i} / 400))\n")).collect();
    let all: Vec<_> = (1..=400).map(|i| format!("a{i}")).collect();
    let text = format!(
        "def f(k) {{\nif k == 0 {{ return 0 }}\n{names}return sum([{}])\n}}\nprint(f(2))",
        all.join(", ")
    );
    assert_eq!(same_on_both_engines(&text), "160400\n");
}
