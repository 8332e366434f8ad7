//! Pieces travel from where they were to where they are.

use serde_json::json;

use crate::open;

const RULES: &str = "input { board grid(3, 3) in 0..9 }
kinds { empty = 0, stone = 9 }
fall(anchors: stone)
rotate(clockwise)
rotate(counterclockwise, square((1, 1), 2))
move((3, 1), (3, 3))
slide((2, 1), right)
shift(row(3), 1)
mirror(up)
";
const INPUT: &str = "1 2 3\n0 9 0\n0 0 0\n";

/// After each step, worked by hand.
const BOARDS: [&str; 8] = [
    "1 2 3 / . 9 . / . . .",
    ". 2 . / . 9 . / 1 . 3",
    "1 . . / . 9 2 / 3 . .",
    ". 9 . / 1 . 2 / 3 . .",
    ". 9 . / 1 . 2 / . . 3",
    ". 9 . / . 1 2 / . . 3",
    ". 9 . / . 1 2 / 3 . .",
    "3 . . / . 1 2 / . 9 .",
];

#[test]
fn each_verb_starts_from_the_board_before_and_ends_at_the_board_after() {
    let Some(mut tab) = open(RULES, INPUT) else { return };
    tab.eval("probe.holdAnimations()");
    for boards in BOARDS.windows(2) {
        tab.press("ArrowRight");
        let verb = tab.text("#kind");
        assert_eq!(tab.board(), boards[0], "at the start of {verb}");
        tab.eval("probe.finishAnimations()");
        assert_eq!(tab.board(), boards[1], "at the end of {verb}");
    }
}

#[test]
fn equal_pieces_keep_their_identity() {
    // The middle cell holds 1 before and after, but not the same 1.
    let rules = "input { board grid(3, 1) in 0..1 }\nkinds { empty = 0 }\nfall()\n";
    let Some(mut tab) = open(rules, "1 1 0") else { return };
    tab.eval("probe.holdAnimations()");
    tab.press("ArrowRight");
    assert_eq!(tab.eval("probe.cells('#tiles .tile')"), json!([[1, 1], [2, 1]]));
}

#[test]
fn nothing_moves_for_one_who_asks_for_less_motion() {
    let Some(mut tab) = open(RULES, INPUT) else { return };
    tab.prefer("prefers-reduced-motion", "reduce");
    tab.eval("probe.holdAnimations()");
    for board in &BOARDS[1..] {
        tab.press("ArrowRight");
        assert_eq!(tab.eval("document.getAnimations().length"), 0);
        assert_eq!(tab.board(), *board);
    }
}
