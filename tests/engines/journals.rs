//! Look-aheads and passes until stable, nested at random, over values that are large enough to be
//! undone write by write. The values of the random programs are too small for that.

use gridrules::Rules;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::{same_on_both_engines, seeds};

const STATE: &str = "
board = grid(20, 20, 0)
kinds { empty = 0 }
let g = grid(20, 20, 0)
let xs = [i % 5 for i in 1..300]
let m = map([])
for i in 1..70 { m[i] = [i] }
let r = (rows: [xs, xs], n: 0)
pieces P = [(at: (i % 3, 1), n: i, bag: [i]) for i in 1..40]
let roll = [p for p in P]
def spot(k) = (k % 20 + 1, k / 3 % 20 + 1)
def weigh(list) = sum(i * list[i] for i in 1..count(list)) % 1000003
def state() = weigh([
    weigh(values(board)), weigh(values(g)), weigh(xs), r.n, weigh(r.rows[1] + r.rows[2]),
    weigh([key + weigh(m[key]) for key in keys(m)]),
    weigh([p.n + p.at.row + weigh(p.bag) for p in P + roll]),
    weigh([p.n for c in cells(P), p in P[c]]), count(p in roll where p in P)
])
def act0(k) { r.n += k }
";

/// `K` stands for a number.
const WRITES: [&str; 24] = [
    "board[spot(K)] += 1",
    "board[row(K % 20 + 1)] = K % 3",
    "fall()",
    "rotate(clockwise)",
    "g[spot(K)] = K",
    "g[[spot(K), spot(K + 1), spot(K)]] += [1, 2, 3]",
    "for c in cells() { g[c] += 1 }",
    "xs[K % 100 + 1] += 1",
    "xs += [K, 1]",
    "xs = xs + [K]",
    "xs = reverse(xs)",
    "m[K % 90] += [K]",
    "m[K % 90] = []",
    "r.rows[K % 2 + 1][K % 100 + 1] = K",
    "r.rows[1] = r.rows[1] + [K]",
    "add(P, (at: (K % 3, 1), n: K, bag: [K]))",
    "remove(roll[K % 40 + 1])",
    "remove(take(reverse(P), K % 30))",
    "if any(P) { remove(first(P)) }",
    "roll[K % 40 + 1].at = (K % 4, 1)",
    "roll[K % 40 + 1].bag += [K]",
    "if (1, 1) is P { last(P[(1, 1)]).n += 1 }",
    "repeat until stable { r.n += 1\n board[spot(K)] = 7\n board[spot(K)] = K % 2 }",
    "repeat until stable { r.n += 1\n if count(P) > 20 { remove(last(P)) } }",
];

fn rules(rng: &mut Pcg64) -> String {
    let mut text = STATE.to_owned();
    for action in 1..=4 {
        text += &format!("def act{action}(k) {{\n");
        for _ in 0..rng.random_range(1..6) {
            let earlier = rng.random_range(0..action);
            let statement = match rng.random_range(0..8) {
                0 => format!("r.n += state() after act{earlier}(K)"),
                1 => format!("act{earlier}(K)"),
                2 => format!(
                    "for j in 1..9 {{ {} }}",
                    WRITES.choose(rng).unwrap().replace('K', "(K + j)")
                ),
                _ => (*WRITES.choose(rng).unwrap()).to_owned(),
            };
            text += &statement.replace('K', &format!("(k + {})", rng.random_range(0..100)));
            text += "\n";
        }
        text += "}\n";
        text += &format!("print(state() after act{action}(1), state())\nact{action}(2)\n");
    }
    text + "print(state())"
}

#[test]
fn writes_to_large_values_are_undone() {
    for seed in seeds(30) {
        let text = rules(&mut Pcg64::seed_from_u64(seed));
        same_on_both_engines(&text);
        // Both engines share the pieces' journal, so also check it against the state before.
        let before = text.replace("print(state() after", "print(state())\nprint(state() after");
        let printed = Rules::compile("a.rules", &before).unwrap().run("").unwrap().text;
        let numbers: Vec<_> = printed.split_whitespace().collect();
        for look in numbers.chunks_exact(3) {
            assert_eq!(look[0], look[2], "seed {seed}\n{before}");
        }
    }
}
