//! Random rule files, made of the edits that users make, and random inputs for them.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;

fn one<'a>(rng: &mut Pcg64, choices: &[&'a str]) -> &'a str {
    choices.choose(rng).unwrap()
}

/// Mostly the first choice, so that most files stay within reach of the kernels.
fn usually<'a>(rng: &mut Pcg64, choices: &[&'a str]) -> &'a str {
    if rng.random_bool(0.5) { choices[0] } else { one(rng, choices) }
}

fn keys(rng: &mut Pcg64, usual: &[&str], others: &[&str]) -> String {
    let mut keys = usual.to_vec();
    keys.retain(|_| rng.random_bool(0.85));
    for _ in 0..rng.random_range(0..3) {
        keys.insert(rng.random_range(0..=keys.len()), one(rng, others));
    }
    if rng.random_bool(0.4) {
        keys.shuffle(rng);
    }
    let keys: Vec<_> =
        keys.iter().map(|key| format!("{} {key}", usually(rng, &["highest", "lowest"]))).collect();
    if keys.is_empty() { String::new() } else { format!("by {}", keys.join(", ")) }
}

fn adjacency(rng: &mut Pcg64) -> &'static str {
    let others = [
        "orthogonal wrapping",
        "surrounding wrapping",
        "[left, right]",
        "[(1, 2), (-1, -2), (2, -1), (-2, 1)]",
    ];
    if rng.random_bool(0.12) {
        one(rng, &others)
    } else {
        usually(rng, &["orthogonal", "surrounding", "diagonal"])
    }
}

/// A board of values from -2 to 5, in a mix of its own.
pub fn board(rng: &mut Pcg64, rows: usize, cols: usize) -> String {
    let mut share = |shares: &[f64]| *shares.choose(rng).unwrap();
    let (gaps, black, wild) =
        (share(&[0.0, 0.0, 0.3, 0.8]), share(&[0.0, 0.01, 0.1, 0.3]), share(&[0.0, 0.1, 0.1, 0.4]));
    let colours = rng.random_range(1..=5);
    let cells = (0..rows * cols).map(|at| {
        let special = [(gaps, -2), (black, -1), (wild, 0)]
            .into_iter()
            .find(|&(share, _)| rng.random_bool(share));
        let value = special.map_or_else(|| rng.random_range(1..=colours), |(_, value)| value);
        format!("{value}{}", if (at + 1) % cols == 0 { '\n' } else { ' ' })
    });
    format!("{rows} {cols}\n{}", cells.collect::<String>())
}

const BOARD: &str = "
input {
    h in 1..200, w in 1..200
    board grid(h, w) in -2..5
}
kinds { empty = -2, black = -1, rainbow = 0, colour = 1..5 }
";

/// Picks a group, changes the board and goes again, as blocks does.
pub fn group_game(rng: &mut Pcg64, rounds: usize) -> String {
    let source = usually(
        rng,
        &[
            "groups(colour, wild: rainbow)",
            "groups(colour)",
            "groups(not black, wild: [rainbow, 1])",
            "groups()",
            "groups(colour, wild: empty)",
            "groups(colour, wild: rainbow, shared: false)",
            "large(3)",
            "groups(2..4, wild: rainbow, adjacency: surrounding)",
        ],
    );
    let filter = usually(
        rng,
        &[
            "where count(group) >= 2",
            "",
            "where count(group) > 3",
            "where count(group) in 2..9",
            "where count(group) >= 7",
            "where count(group) % 2 == 1",
            "where count(group) <= 3 and any(cell is rainbow for cell in group)",
            "where 12 / (9 - count(group)) != 1",
            "where all(cell.row > 1 for cell in group)",
            "where count(group) >= 2 + score % 3",
        ],
    );
    let leader = usually(
        rng,
        &[
            "first(cell in group where cell is not rainbow)",
            "first(group)",
            "last(group)",
            "max(group)",
            "group[1]",
            "group[count(group)]",
            "first(reverse(group))",
            "min(cell in group where board[cell] > 0)",
            "last(cell in group where board[cell] <= 4 by highest cell.row + cell.col, lowest board[cell])",
            "last(cell in group where cell is not rainbow)",
            "first(cell in group by lowest cell.col, highest cell.row)",
            "last(cell in group by highest cell.col)",
            "first(cell in group by highest cell.row)",
            "first(cell in group where cell is colour)",
        ],
    );
    let usual = ["count(group)", "wilds(group)", "leader.row", "leader.col"];
    let keys = keys(
        rng,
        &usual,
        &[
            "leader",
            "board[leader]",
            "sum(board[group])",
            "count(group) - 2 * wilds(group)",
            "abs(leader.col - w / 2)",
            "max(cell.col for cell in group)",
            "min(cell.row + cell.col for cell in group)",
            "leader is 2",
            "sum(if board[cell] < 1 then 1 else 0 for cell in group)",
            "count(cell in group where board[cell] >= 2)",
            "count(group - cells(rainbow))",
            "count(cell in group where cell.row == leader.row)",
            "10 / wilds(group)",
            "count(next for cell in group, next in neighbours(cell, black))",
            "(leader - (3, 3)).col",
            "[4, 1, 3][count(group) % 3 + 1]",
        ],
    );
    let query = format!("group in {source} {filter} with leader = {leader} {keys}");
    let choice = match rng.random_range(0..6) {
        0 => format!("if not any({query}) {{ break }}\nlet group = first({query})"),
        1 => format!(
            "let found = {source}\nif not any(found) {{ break }}\npick {} else break",
            query.replacen(source, "found", 1)
        ),
        2 => format!("if count({query}) == 0 {{ break }}\npick {query}"),
        _ => format!("pick {query} else break\nprint(leader)"),
    };
    let verbs: Vec<_> = (0..rng.random_range(1..5))
        .map(|_| {
            usually(
                rng,
                &[
                    "fall()",
                    "rotate(counterclockwise)",
                    "rotate(counterclockwise)\nfall()",
                    "rotate(clockwise)\nfall()",
                    "rotate(2)",
                    "fall(left)",
                    "fall(up, anchors: [])",
                    "fall(right, anchors: not colour)",
                    "fall(limit: 2)",
                    "mirror(left)",
                    "mirror(up)",
                    "board[(1, 1)] = 6 + score % 9",
                    "score += board[(1, 1)]",
                    "fill(row(1), 3)",
                    "score += count(cells(empty)) after fall(right)",
                ],
            )
        })
        .collect();
    let (adjacency, direction) = (adjacency(rng), usually(rng, &["down", "up", "left", "right"]));
    let (anchors, verbs) =
        (usually(rng, &["anchors black", "", "anchors [black, rainbow]"]), verbs.join("\n"));
    format!(
        "{BOARD}adjacency {adjacency}
        gravity {direction} {anchors}
        def wilds(members) = count(cell in members where cell is rainbow)
        def large(least) = [set in groups(colour, wild: rainbow) where count(set) >= least]
        let score = 0
        repeat {rounds} {{
            {choice}
            print(group)
            clear(group)
            score += count(group) ^ 2
            {verbs}
        }}
        print(score)
        print(board)"
    )
}

/// Fills cells one at a time, as seats does.
pub fn cell_game(rng: &mut Pcg64, rounds: usize) -> String {
    let source = usually(
        rng,
        &[
            "cells(empty)",
            "cells(not black)",
            "area((2, 0), (h - 1, 9)) where board[seat] < 1",
            "cells() where seat is empty",
            "cells(colour) where any(neighbours(seat, empty))",
            "cells(empty) where friends(likes, seat) < 2",
            "cells(likes)",
            "[c in cells(empty) where c.row % 2 == 1]",
            "cells(empty) with near = friends(likes, seat) where near + seat.col > 1",
        ],
    );
    let usual = [
        "friends(likes, seat)",
        "count(next in neighbours(seat) where next is empty)",
        "seat.row",
        "seat.col",
    ];
    let keys = keys(
        rng,
        &usual,
        &[
            "seat",
            "abs(seat.row - h / 2) + abs(seat.col - w / 2)",
            "count(neighbours(seat))",
            "seat is 3",
            "count(neighbours(seat, colour, adjacency: diagonal))",
            "any(next is likes for next in neighbours(seat))",
            "count(next in neighbours(seat) where next is not likes and next is not empty)",
            "abs(seat.col - id)",
            "2 * friends([id - 1, id - 1], seat) - count(neighbours(seat, black))",
            "6 / count(neighbours(seat, empty))",
            "count(next in neighbours(seat) where board[next] == id - 2)",
            "friends([1, 2], seat)",
            "seat.row * bias",
            "min(seat.row, h + 1 - seat.row, seat.col)",
            "count(step in [up, (0, 2)] where seat + step is likes)",
            "sum(if board[next] > 2 then 1 else 0 for next in neighbours(seat))",
            "count(neighbours(seat, empty, adjacency: [right, right, (2, -1)]))",
        ],
    );
    let write = usually(
        rng,
        &[
            "",
            "clear(cells(id - 5))",
            "if id % 7 == 0 { fall() }",
            "if id % 9 == 0 { bias = 1 - bias }",
            "board[(1, 1)] = id / 2",
            "if id % 11 == 0 { rotate(1) }",
            "print(cells(id - 3), count(cells([id, 7, id])))",
        ],
    );
    let adjacency = adjacency(rng);
    format!(
        "{BOARD}adjacency {adjacency}
        def friends(liked, cell) = count(next in neighbours(cell) where next is liked)
        let bias = 1
        for id in 10..{} {{
            let likes = [id - 1, id - 3, id * 7 % 23 + 10, id - 3]
            pick seat in {source} {keys} else continue
            print(seat)
            board[seat] = id
            {write}
        }}
        print(board)",
        9 + rounds
    )
}

/// Prints every sort of flood.
pub fn floods(rng: &mut Pcg64) -> String {
    let (adjacency, kind) =
        (adjacency(rng), one(rng, &["colour", "not black", "[empty, 1]", "rainbow", "[]"]));
    let from = one(rng, &["(1, 1)", "cells(2)", "[(h, w), (1, w), (h, w)]", "(2, 2)", "cells(9)"]);
    format!(
        "{BOARD}adjacency {adjacency}
        print(count(groups({kind})), count(regions({kind})))
        for set in groups({kind}) + regions({kind}, adjacency: surrounding) {{ print(set) }}
        print(reach({from}, through: {kind}), reach({from}, adjacency: [right, (1, -2)]))
        print(count(reach(cell, through: {kind})) for cell in take(cells(), 9))
        for step in distances({from}, through: {kind}) {{ print(step.cell, step.steps) }}"
    )
}
