//! Random rule files whose steps go over the whole board, as the array kernel takes them.

use rand::Rng;
use rand_pcg::Pcg64;

use crate::edits::{BOARD, adjacency, one};

const PRELUDE: &str = "
let heat = grid(h, w, 1)
heat[cells()] += values(board)
let way = right
let liked = [1, 3]
let limit = 3
let total = 0
let seen = false
def at(from, cell, outside) = if cell in board then from[cell] else outside
def crowd(cell, kind) {
    let found = 0
    for next in neighbours(cell) {
        if next is black { continue }
        if next is kind { found += 1 }
        if found == 3 { return -1 }
    }
    return found
}
def hand(from, to, amount) {
    if amount == 0 { return }
    heat[from] -= amount
    heat[to] += amount
}
";

/// In a form, `W` is a word, `T` a test, `K` a kind, `C` a cell, `L` a list of cells, `S` a statement
/// and `Q` a query. `c` is the query's cell, and `n` that of an inner loop.
fn forms(of: char) -> &'static [&'static str] {
    match of {
        'W' => &[
            "board[c]",
            "heat[c]",
            "2",
            "limit",
            "c.row",
            "c.col",
            "board[C]",
            "at(heat, C, W)",
            "(W + W)",
            "(W - W)",
            "(W * W)",
            "(W / 3)",
            "(W % 4)",
            "(W / W)",
            "(W % limit)",
            "(-W)",
            "(W ^ 2)",
            "abs(W)",
            "min(W, W)",
            "(if T then W else W)",
            "count(L)",
            "sum(board[L])",
            "max(heat[L], default: W)",
            "min(n.col for n in L)",
            "crowd(c, K)",
            "manhattan(C, (2, 3))",
            "count(n in L where n is K)",
            "(W * 20_000)",
            "(W * 4_000_000_000_000_000_000)",
            "C.row",
        ],
        'T' => &[
            "c is K",
            "(W in W..limit)",
            "c is not K",
            "board[c] > 0",
            "C is K",
            "C is not K",
            "W < W",
            "W >= W",
            "W == W",
            "W != W",
            "(T and T)",
            "(T or T)",
            "not (T)",
            "C in board",
            "W in 1..3",
            "W in liked",
            "W in [W, 2]",
            "W in W..W",
            "any(L)",
            "all(n is K for n in L)",
            "any(board[n] > W for n in L)",
            "C is board[c]",
            "C in L",
            "C != C",
        ],
        'K' => &[
            "colour",
            "empty",
            "(not black)",
            "0",
            "liked",
            "[-2, 0, 1, 5, 9]",
            "(2..limit)",
            "limit",
        ],
        'C' => &[
            "c",
            "c",
            "wrap(c + way)",
            "(c + down)",
            "(c - way)",
            "wrap(c + (-2, 5))",
            "(way * 2 + c)",
            "wrap(wrap(c + up) + up)",
            "(c.col, c.row)",
            "(c + (70, 0))",
        ],
        'L' => &[
            "neighbours(c)",
            "neighbours(c, K)",
            "neighbours(C, K)",
            "neighbours(c, adjacency: [up, up, right])",
            "[n in neighbours(c) where board[n] <= board[c]]",
            "([c] + neighbours(c, K))",
            "[c + step for step in diagonal where c + step in board]",
        ],
        'S' => &[
            "board[c] = W",
            "heat[c] += W",
            "board[c] -= 1",
            "total += W",
            "seen = true",
            "heat[c] = W",
            "board[c] *= 2",
            "board[C] = W",
            "if T { S }",
            "if T { S } else if T { S } else { S }",
            "if T { continue }",
            "S\nS",
            "for n in L { board[n] += W }",
            "for n in L { hand(c, n, W) }",
            "for n in L { board[c] -= 1\nboard[n] += 1 }",
            "for n in L { heat[n] = W }",
            "heat[L] += W",
            "clear(L)",
            "fill(C, W)",
            "if c + way is empty { move(c, c + way) }",
            "swap(c, C)",
            "if T { let k = W\nif T { k += W }\nheat[c] = k }",
            "total -= 1",
            "total = W",
        ],
        _ => &[
            "c in cells()",
            "c in cells(K)",
            "c in cells(K) where T",
            "c in cells() where T where T",
            "c in cells() with v = W where v > 0",
            "c in cells(K) with v = C where v is K",
            "c in cells(K), v in neighbours(c) where heat[c] >= heat[v]",
        ],
    }
}

/// The first few forms of each sort are the ones that end soon.
fn expand(rng: &mut Pcg64, form: &str, depth: usize) -> String {
    let mut text = String::new();
    for letter in form.chars() {
        if letter.is_ascii_uppercase() {
            let forms = forms(letter);
            let form = one(rng, if depth == 0 { &forms[..3] } else { forms });
            text += &expand(rng, form, depth.saturating_sub(1));
        } else {
            text.push(letter);
        }
    }
    text
}

pub fn steps(rng: &mut Pcg64, rounds: usize) -> String {
    let steps = [
        "for Q {\nS\n}",
        "for Q {\nS\nS\n}",
        "for Q { total = (total * 3 + W) % 1009 }",
        "print(count(c.row for Q))",
        "print(sum(W for Q))",
        "print([W for Q])",
        "if pick Q by highest W { print(c) }",
        "if pick c in cells() by lowest W { print(c) }",
        "if pick c in cells(not black) by highest heat[c] - limit * c.row { print(c) }",
        "if pick Q by lowest W, highest C, lowest count(ray(c, up, through: K)) { print(c) }",
        "for c in cells(colour) with share = board[c] / 4 {
            for n in neighbours(c, not black) { board[c] -= share\nboard[n] += share }
        }",
    ];
    let mut body = String::new();
    for _ in 0..rng.random_range(2..6) {
        let (step, depth) = (one(rng, &steps), rng.random_range(1..=3));
        body += &(expand(rng, step, depth) + "\n");
    }
    // Before its declaration, the adjacency is the orthogonal one.
    let early = expand(rng, "print(sum(count(neighbours(c, 1)) for c in cells()))", 0);
    let adjacency = adjacency(rng);
    format!(
        "{BOARD}{early}
        adjacency {adjacency}{PRELUDE}
        repeat {rounds} {{
            {body}
            way = turn(way, 1)
            limit += 1
            print(total, seen)
        }}
        print(board)
        print(heat)"
    )
}
