//! What is a step, and what its JSON holds.

use serde_json::json;

use crate::{each, steps, trace};

#[test]
fn the_input_a_change_of_shape_and_a_change_of_cells_rebuild_the_board() {
    let rules = "input { n in 1..9, board grid(1, n) in \"ab.\" }
        kinds { empty = '.' }
        rotate(clockwise)
        fall()
        fall()
        print(board)\n";
    let expected = [
        json!({"step": 1, "kind": "assign", "line": 1, "names": {"n": 2}, "board": [["a", "."]]}),
        json!({"step": 2, "kind": "rotate", "line": 3, "board": [["a"], ["."]]}),
        json!({"step": 3, "kind": "fall", "line": 4, "changes": [[1, 1, "."], [2, 1, "a"]]}),
        json!({"step": 4, "kind": "fall", "line": 5, "changes": []}),
        json!({"step": 5, "kind": "print", "line": 6, "output": ".\na\n"}),
    ];
    assert_eq!(steps(rules, "2\na.\n", &[]), expected);
}

#[test]
fn every_type_of_value_has_a_form() {
    let rules = "input { moves[1] { to in 1..9 } }
        let truth = true
        let cell = (2, -3)
        let words = [\"ab\", \"c\"]
        let seen = grid(1, 2, false)
        let endless = 1..1_000_000_000_000\n";
    let names = json!([
        {"moves": [{"to": 4}]},
        {"truth": true},
        {"cell": [2, -3]},
        {"words": ["ab", "c"]},
        {"seen": [[false, false]]},
        {"endless": {"$summary": "1..1000000000000"}},
    ]);
    assert_eq!(each(&steps(rules, "4", &[]), "names"), names);
}

#[test]
fn a_step_says_which_pass_of_which_loop_it_is_in() {
    let rules = "repeat 2 {\nfor x in [5, 6] {\nprint(x)\n}\n}\nprint(0)\n";
    let at = |outer, inner, x| json!([{"line": 1, "pass": outer}, {"line": 2, "pass": inner, "names": {"x": x}}]);
    let loops = json!([at(1, 1, 5), at(1, 2, 6), at(2, 1, 5), at(2, 2, 6), null]);
    assert_eq!(each(&steps(rules, "", &[]), "loops"), loops);
}

#[test]
fn what_a_look_ahead_undoes_is_no_step() {
    let rules = "board = grid(1, 2, 0)
        def paint(cell) {
            pick colour in 1..2 by highest colour
            fill(cell, colour)
        }
        let total = sum(board[cells()]) after paint((1, 1))
        paint((1, 2))\n";
    let steps = steps(rules, "", &[]);
    assert_eq!(each(&steps, "kind"), json!(["assign", "assign", "pick", "fill"]));
    assert_eq!(steps[1], json!({"step": 2, "kind": "assign", "line": 6, "names": {"total": 2}}));
    assert_eq!(steps[3]["changes"], json!([[1, 2, 2]]));
}

#[test]
fn skipped_cycles_are_one_step_that_accounts_for_their_passes() {
    let rules = "let x = 0\nrepeat 1_000_000_000 {\nx = (x + 1) % 3\n}\nprint(x)\n";
    let steps = steps(rules, "", &[]);
    let skips: Vec<_> = steps.iter().filter(|step| step["kind"] == "skip").collect();
    let [skip] = skips[..] else { panic!("{skips:?}") };
    let ran = steps.iter().filter(|step| step["line"] == 3).count() as u64;
    assert_eq!((&skip["line"], &skip["period"]), (&json!(2), &json!(3)));
    assert_eq!(ran + skip["passes"].as_u64().unwrap(), 1_000_000_000);
    assert_eq!(steps[steps.len() - 2]["loops"][0]["pass"], 1_000_000_000);
    assert_eq!(steps[steps.len() - 1]["output"], "1\n");
    let said = format!("skipped {} passes: everything repeats every 3 passes", skip["passes"]);
    assert!(trace(rules, "", &["--only", "skip"]).success().contains(&said));
}

#[cfg(target_os = "linux")]
#[test]
fn a_trace_streams_in_constant_memory_and_ends_quietly_when_its_pipe_closes() {
    use std::io::{self, Read};
    use std::process::Stdio;

    let rules = "board = grid(3, 3, 0)
        repeat {
            pick cell in cells() by lowest board[cell]
            board[cell] += 1
            print(board)
        }\n";
    let folder = crate::Folder::new().with("endless.rules", rules);
    for format in ["text", "json"] {
        let mut command = folder.command(&["trace", "endless.rules", "--format", format]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut pipe = child.stdout.take().unwrap();
        let peak_kib = [1 << 19, 6 << 20].map(|bytes| {
            assert_eq!(io::copy(&mut pipe.by_ref().take(bytes), &mut io::sink()).unwrap(), bytes);
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
            peak.trim_end_matches("kB").trim().parse::<u64>().unwrap()
        });
        assert!(peak_kib[1] < peak_kib[0] + 512, "{format}: {peak_kib:?}");
        drop(pipe);
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(0), &[][..]));
    }
}
