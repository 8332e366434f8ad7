//! Which key decided. Every answer here is worked by hand.

use serde_json::{Value, json};

use crate::support::scenario;
use crate::{each, steps, trace};

/// The deciding key, and what the winner and the runner-up had for it.
fn decision(pick: &Value) -> Value {
    let key = &pick["keys"][pick["decided_by"].as_u64().unwrap() as usize - 1];
    json!([pick["decided_by"], key["winner"], key["runner_up"]])
}

fn picks(rules: &str, input: &str) -> Vec<Value> {
    steps(rules, input, &["--only", "pick"])
}

#[test]
fn each_key_of_blocks_decides() {
    let cases = [
        ("1 1 1\n-1 -1 -1\n2 2 -1", json!([1, 3, 2]), json!([1, 1])),
        ("1 1 0\n-1 -1 -1\n2 2 2", json!([2, 1, 0]), json!([1, 1])),
        ("1 1 -1\n-1 -1 -1\n2 2 -1", json!([3, 3, 1]), json!([3, 1])),
        ("1 -1 2\n1 -1 2\n-1 -1 -1", json!([4, 3, 1]), json!([1, 3])),
    ];
    for (board, decided, leader) in cases {
        let first = &picks(&scenario("blocks"), &format!("3 2\n{board}\n"))[0];
        assert_eq!(first["candidates"], 2, "{board}");
        assert_eq!(decision(first), decided, "{board}");
        assert_eq!(first["names"]["leader"], leader, "{board}");
    }
}

#[test]
fn each_key_of_seats_decides() {
    let input = "3
        1 6 7 8 9\n2 1 7 8 9\n3 6 7 8 9\n4 2 3 8 9
        5 1 2 3 4\n6 1 2 3 4\n7 1 2 3 4\n8 1 2 3 4\n9 1 2 3 4\n";
    let picks = picks(&scenario("seats"), input);
    let seen: Vec<_> =
        picks[..4].iter().map(|pick| json!([pick["names"]["seat"], decision(pick)])).collect();
    let worked = [
        // The centre has four empty neighbours, and the middle of a side has three.
        json!([[2, 2], [2, 4, 3]]),
        // The four seats beside student 1 are alike, and one is in row 1.
        json!([[1, 2], [3, 1, 2]]),
        // No friend is seated. (2, 1) and (2, 3) are the highest with two empty neighbours.
        json!([[2, 1], [4, 1, 3]]),
        // The corner touches both 2 and 3.
        json!([[1, 1], [1, 2, 1]]),
    ];
    assert_eq!(seen, worked);
    assert_eq!(each(&picks, "candidates"), json!([9, 8, 7, 6, 5, 4, 3, 2, 1]));
}

#[test]
fn no_key_decides_a_lone_candidate_a_full_tie_or_an_empty_pick() {
    let rules = "pick a in [7] by highest a
        pick b in [3, -3] by lowest abs(b)
        pick c in [5, 6]
        pick d in [1] where d > 1 by highest d else return\n";
    let picks = picks(rules, "");
    assert_eq!(each(&picks, "decided_by"), json!([null, null, null, null]));
    assert!(picks.iter().all(|pick| pick.get("decided_by").is_some()));
    assert_eq!(each(&picks, "candidates"), json!([1, 2, 2, 0]));
    assert_eq!(each(&picks, "names"), json!([{"a": 7}, {"b": 3}, {"c": 5}, null]));
    let keys = json!([
        [{"text": "highest a", "winner": 7, "runner_up": null}],
        [{"text": "lowest abs(b)", "winner": 3, "runner_up": 3}],
        [],
        [{"text": "highest d", "winner": null, "runner_up": null}],
    ]);
    assert_eq!(each(&picks, "keys"), keys);
}

#[test]
fn a_fault_in_a_key_that_the_run_never_needed_does_not_fail_the_trace() {
    let rules = "pick x in 0..2 by lowest x, highest 6 / x\nprint(x)\n";
    let steps = steps(rules, "", &[]);
    let key = json!({"text": "highest 6 / x", "winner": null, "runner_up": 6});
    assert_eq!(steps[0]["keys"][1], key);
    assert_eq!(steps[1]["output"], "0\n");
    assert!(trace(rules, "", &[]).success().contains("1   0      0      ?  chosen"));
}

#[test]
fn an_unneeded_key_that_never_ends_or_fails_in_a_look_ahead_leaves_no_mark() {
    let rules = "board = grid(1, 1, 5)
        let calls = 0
        def forever(n) {
            let m = n
            repeat { m += 1 }
            return m
        }
        def spoil(n) {
            calls += 1
            board[(1, 1)] = 9
            board[(1, 1)] = 1 / (n - n)
        }
        pick x in 1..2 by highest x, highest forever(x), highest (1 after spoil(x))
        print(x, calls, board[(1, 1)])\n";
    let steps = steps(rules, "", &[]);
    assert_eq!(steps[2]["best"][0]["keys"], json!([2, null, null]));
    assert_eq!(steps[3]["output"], "2 0 5\n");
}

#[test]
fn an_endless_key_of_many_rivals_does_not_use_up_the_run() {
    let rules = "def forever(n) {
            let m = n
            repeat { m += 1 }
            return m
        }
        pick x in 1..2000 by highest x == 1, highest forever(x)
        print(sum(x for _ in 1..10_000))\n";
    assert_eq!(steps(rules, "", &["--time-limit", "2"])[1]["output"], "10000\n");
}

#[test]
fn a_key_over_several_lines_is_given_on_one() {
    let picks = picks("pick x in 1..3 by highest (x * # twice\n    2)\n", "");
    assert_eq!(picks[0]["keys"][0]["text"], "highest (x * 2)");
}
