//! Well-formed files of random meaning. What the checker accepts runs without a type fault, and to
//! the same end on both engines.
#![no_main]

use std::time::Duration;

use gridrules::{Engine, Options, Rules};

const PRELUDE: &str = "
input { board grid(3, 4) in 0..3, items[2] { id in 1..9, likes[2] in 1..9 } }
kinds { empty = 0, wall = 1, colour = 2..3 }
let x = 2
let y = (2, 2)
let z = [3, 1]
";
const INPUT: &str = "2 2 0 1 3 2 0 3 3 0 1 3 1 2 3 2 1 3";

/// In these patterns `E` is an expression, `N` a name, `Q` a query and `S` a statement.
const LEAVES: &str = "0;1;2;-1;9223372036854775807;true;'a';\"ab\";[];N;N;N;N;board;items;up;right;diagonal;empty;wall;colour;cells()";
const EXPRESSIONS: &str = "(E + E);(E - E);(E * E);(E / E);(E % E);(E ^ E);(-E);(not E);(E and E);(E or E);(E == E);(E < E);\
    (E in E);(E is E);(E is not E);(E..E);(E, E);[E];[E, E];[E for Q];E[E];(E).row;(E).cols;(E).likes;(E).cell;\
    (if E then E else E);(E after f(E));(E after fall());f(E);g(E, E);cells(E);row(E);area(E, E);square(E, E);\
    neighbours(E);neighbours(E, E, adjacency: E);ray(E, E, through: E);wrap(E);turn(E, E);groups(E, wild: E);groups();\
    regions(E);regions(via: g);reach(E, through: E);distances(E);grid(E, E, E);count(E);count(E for Q);sum(E);sum(E for Q);\
    any(E);any(E for Q);all(E for Q);first(E);first(E for Q);last(E, default: E);max(E);min(E, E);max(E for Q);take(E, E);\
    reverse(E);distinct(E);choose(E, E);abs(E);text(E)";
const QUERIES: &str = "N in E;N in E where E;N in E with N = E;N in E, N in E;N in E by highest E;N in E where E by lowest E, highest E;\
    N in groups(colour) by highest E, lowest E;N in cells(empty) where E by highest E";
const STATEMENTS: &str = "print(E);print(E);let N = E;N = E;N += E;N -= E;N[E] = E;N[E] += E;N.row = E;items[E].likes = E;board = E;\
    board[E] = E;board[E] *= E;if E { S };if E { S } else { S };for Q { S };pick Q;pick Q else return;repeat E { S\nS };\
    repeat until stable { S };while E { S };break;continue;return;return E;def f(x) = E;def f(y) { S\nS };def g(x, z) = E;f(E);\
    adjacency E;gravity E anchors E;clear(E);fill(E, E);fall();fall(E, limit: E);slide(E, E);rotate(E);rotate(E, E);mirror(E);\
    move(E, E);shift(E, E);require(E, \"no\", E)";

fn expand(patterns: &str, choices: &mut std::slice::Iter<u8>, depth: usize, text: &mut String) {
    let patterns: Vec<_> = patterns.split(';').collect();
    let choice = usize::from(choices.next().copied().unwrap_or(0));
    for c in patterns[choice % patterns.len()].chars() {
        match c {
            'E' if depth > 6 || choices.next().is_none_or(|choice| choice % 2 == 0) => {
                expand(LEAVES, choices, depth, text)
            }
            'E' => expand(EXPRESSIONS, choices, depth + 1, text),
            'Q' => expand(QUERIES, choices, depth + 1, text),
            'S' => expand(STATEMENTS, choices, depth + 1, text),
            'N' => expand("x;y;z;v;w", choices, depth, text),
            _ => text.push(c),
        }
    }
}

libfuzzer_sys::fuzz_target!(|choices: &[u8]| {
    let (mut choices, mut text) = (choices.iter(), PRELUDE.to_owned());
    while choices.len() > 0 {
        expand(STATEMENTS, &mut choices, 0, &mut text);
        text.push('\n');
    }
    if std::env::var_os("SHOW").is_some() {
        eprintln!("{text}");
    }
    let Ok(rules) = Rules::compile("fuzz.rules", &(text + "print(board)")) else { return };
    let [auto, reference] = [Engine::Auto, Engine::Reference].map(|engine| {
        let mut options = Options::default();
        (options.engine, options.time_limit, options.memory_limit_mib) =
            (engine, Some(Duration::from_millis(20)), 8);
        let last = |report: gridrules::Report| report.diagnostics().last().cloned().unwrap();
        match rules.run_with(INPUT, &options).map_err(last) {
            Err(fault) if fault.code.ends_with("-limit") => None,
            result => Some(result.map(|output| output.text).map_err(|fault| fault.stage)),
        }
    });
    assert!(auto.is_none() || reference.is_none() || auto == reference);
});
