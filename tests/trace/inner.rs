//! Inner steps: the winner's play, look-aheads and floods. The expected values are worked out by hand.

use serde_json::{Value, json};

use crate::{each, steps, trace};

/// Each step's number and kind, as in `3.1 max`.
fn outline(steps: &[Value]) -> String {
    let name = |step: &Value| {
        let inner = step.get("inner").map(|inner| format!(".{inner}")).unwrap_or_default();
        format!("{}{inner} {}", step["step"], step["kind"].as_str().unwrap())
    };
    steps.iter().map(name).collect::<Vec<_>>().join(", ")
}

const BEST: &str = "board = grid([[1, 5, 2]])
def take(cell) { board[cell] = 0 }
def least(left) = if left == 0 then sum(values(board)) else min(least(left - 1) after take(c) for c in cells())
print(least(2))";

#[test]
fn only_the_winner_is_shown_down_a_recursion() {
    let steps = steps(BEST, "", &["--inner"]);
    assert_eq!(outline(&steps), "1 assign, 2.1 min, 2.2 assign, 2.3 min, 2.4 assign, 2 print");
    assert_eq!(each(&steps[1..5], "ahead"), json!([null, 1, 1, 2]));
    assert_eq!((&steps[1]["names"], &steps[1]["gives"]), (&json!({"c": [1, 2]}), &json!(1)));
    assert_eq!(
        (&steps[2]["changes"], &steps[4]["changes"]),
        (&json!([[1, 2, 0]]), &json!([[1, 3, 0]]))
    );
    // The look-ahead has been undone.
    assert_eq!((&steps[5]["board"], &steps[5]["output"]), (&json!([[1, 5, 2]]), &json!("1\n")));
}

#[test]
fn the_steps_keep_their_numbers_and_are_alone_without_the_flag() {
    assert_eq!(outline(&steps(BEST, "", &[])), "1 assign, 2 print");
    assert_eq!(outline(&steps(BEST, "", &["--inner", "--steps", "1"])), "1 assign");
    let text = trace(BEST, "", &["--inner"]).success();
    assert!(text.contains("step 2.2: assign  (looking ahead)"), "{text}");
    let boards = trace(BEST, "", &["--inner", "--format", "boards"]).success();
    assert_eq!(boards, "1 5 2\n\n1 0 2\n\n1 0 0\n\n");
}

#[test]
fn a_pick_first_and_any_show_their_winner_and_other_look_aheads_their_own() {
    let rules = "let n = 0
def set(x) { n = x }
pick a in 1..3 by highest n % 3 after set(a)
let b = first(x in 4..6 where (n after set(x)) > 4)
let c = any((n after set(x)) == 8 for x in 7..9)
let d = sum(n after set(x) for x in [10, 11])
require((n after set(12)) > 0, \"is no step\")";
    let inner: Vec<_> =
        steps(rules, "", &["--inner"]).into_iter().filter(|it| it["ahead"] == 1).collect();
    assert_eq!(each(&inner, "names"), json!([{"n": 2}, {"n": 5}, {"n": 8}, {"n": 10}, {"n": 11}]));
    assert_eq!(each(&inner, "step"), json!([2, 3, 4, 5, 5]));
}

#[test]
fn a_flood_has_its_rings() {
    let rules = "board = grid([\"..\", \"#.\"])\nlet found = reach((1, 1), through: '.')";
    let steps = steps(rules, "", &["--inner"]);
    assert_eq!(outline(&steps), "1 assign, 2.1 reach, 2 assign");
    assert_eq!(steps[1]["sets"], json!([[[1, 1]], [[1, 2]], [[2, 2]]]));
}

#[test]
fn pieces_are_put_back_and_keep_their_numbers() {
    let rules = "pieces ants = [(at: (1, 1)), (at: (1, 2))]
def play() {
    remove(first(ants))
    first(ants).at += down
    add(ants, (at: (5, 5)))
}
let left = count(ants) after play()
add(ants, (at: (3, 3)))";
    let steps = steps(rules, "", &["--inner"]);
    let mut undone: Vec<_> = steps[4]["earlier_pieces"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (it["number"].as_u64().unwrap(), it["change"].as_str().unwrap()))
        .collect();
    undone.sort();
    assert_eq!(undone, [(1, "add"), (2, "move"), (3, "remove")]);
    assert_eq!(steps[5]["pieces"][0]["number"], 3);
}

#[test]
fn each_case_starts_afresh_and_can_be_chosen() {
    let rules =
        "cases 1..5 as \"#{case} \"\ninput { n in 1..9 }\npieces ants = [(at: (n, n))]\nprint(n)";
    let all = steps(rules, "2 4 5", &[]);
    assert_eq!(each(&all, "case"), json!([1, 1, 1, 2, 2, 2]));
    assert_eq!((&all[4]["pieces"][0]["number"], &all[5]["output"]), (&json!(1), &json!("#2 5\n")));
    assert_eq!(outline(&steps(rules, "2 4 5", &["--case", "2"])), "4 assign, 5 add, 6 print");
}

#[test]
fn a_winner_keeps_the_piece_that_its_look_ahead_made() {
    let rules = "pieces P = [(at: (1, 1), n: 0)]
        def new(n) = last(P) after add(P, (at: (1, 1), n: n))
        print(min(10 / q.n for i in 1..2 with q = new(i) where new(0).n == 0))";
    let steps = steps(rules, "", &["--inner"]);
    let winner = steps.iter().find(|step| step["kind"] == "min").unwrap();
    assert_eq!((&winner["names"]["q"]["n"], &winner["gives"]), (&json!(2), &json!(5)));
}
