//! Functions and many cases, against values worked out by hand.

use crate::support::{ENGINES, Folder, Ran, run_with};

/// What every engine does, which must be the same.
#[track_caller]
fn run(rules: &str, input: &str) -> Ran {
    let [first, others @ ..] = ENGINES.map(|engine| run_with(rules, input, &["--engine", engine]));
    others.iter().for_each(|other| assert_eq!(*other, first));
    first
}

/// The JSON arguments and the plain text are one input: `json` gives `result`, and `plain` its plain form.
#[track_caller]
fn both_forms(rules: &str, (json, result): (&str, &str), (plain, printed): (&str, &str)) {
    assert_eq!(run(rules, json).success(), format!("{result}\n"));
    assert_eq!(run(rules, plain).success(), printed);
    let folder = Folder::new().with("a.rules", rules).with("a.in", plain);
    folder.gridrules(&["validate", "a.rules", "a.in"]).success();
}

#[test]
fn sizes_that_are_left_out_are_measured() {
    both_forms(
        "input {\nh in 1..9, w in 1..9\nboard grid(h, w) in 0..9\n}\ncall f(board)\nreturn (h, w)",
        ("[[1,2,3],[4,5,6]]", "[2,3]"),
        ("2 3\n1 2 3\n4 5 6\n", "2 3\n"),
    );
    both_forms(
        "input {\nk in 0..9\nboard grid(2 ^ k, 2 ^ k) in \".#\"\n}\ncall f(board)\nreturn k",
        (r#"["..", ".#"]"#, "1"),
        ("1\n..\n.#\n", "1\n"),
    );
    both_forms(
        "input {\nn in 1..9, m in 1..9\nroutes[n] { stops[m] in 1..9 }\n}\ncall f(routes)\nreturn [n, m]",
        ("[[1,2,3],[4,5,6]]", "[2,3]"),
        ("2 3\n1 2 3\n4 5 6\n", "2 3\n"),
    );
}

#[test]
fn lists_of_any_length_stand_anywhere() {
    both_forms(
        "input {\nxs[0..9] in 1..9\nys[0..9] in 1..9\nk in 1..9\n}\ncall f(xs, ys, k)\nreturn [xs, ys, [k]]",
        ("[], [4, 5], 6", "[[],[4,5],[6]]"),
        ("\n4 5\n6\n", "\n4 5\n6\n"),
    );
    both_forms(
        "input {\nps[1..9] { x in 1..9, y in 1..9 }\nqs[0..9] { z in 1..9 }\nk in 1..9\n}\ncall f(ps, qs, k)\nreturn (ps: ps, n: count(qs) + k)",
        ("[[1,2],[3,4]] [] 5", "[[[1,2],[3,4]],5]"),
        ("1 2\n3 4\n\n\n5\n", "1 2 3 4 5\n"),
    );
    both_forms(
        "input { asks[1..9] { word[1..2] in 'A'..'Z' } }\ncall f(asks)\nreturn reverse(asks)",
        (r#"["A", "BB"]"#, r#"["BB","A"]"#),
        ("A\nBB\n", "BB\nA\n"),
    );
}

#[test]
fn codes_cells_and_templates_are_as_written() {
    both_forms(
        "input {\nhand in [\"left\", \"right\"] as [1, 2]\nkeys[1..9] in \"UD\" as [up, down]\nat in (1, 1)..(3, 3) from 0\n}\ncall f(at, keys, hand)\nreturn at + last(keys) * hand",
        (r#"[0, 2], "UD", "right""#, "[3,3]"),
        ("right\nUD\n0 2\n", "3 3\n"),
    );
    both_forms(
        "input { moves[1..9] { way in \"NS\", n in 1..9 } as \"{way} {n}\" }\ncall f(moves)\nreturn reverse(moves)",
        (r#"["N 2", "S 1"]"#, r#"["S 1","N 2"]"#),
        ("N 2\nS 1\n", "S 1\nN 2\n"),
    );
    both_forms(
        "input { board grid() in \"XO\" as [1, 0] }\ncall f(board) letters changes board\nboard[(1, 1)] = 0",
        (r#"[["X","X"]]"#, r#"[["O","X"]]"#),
        ("XX\n", "OX\n"),
    );
    let escapes = "input { board grid() in \" /\\\\\\\"\" }\ncall f(board)\nreturn board";
    assert_eq!(run(escapes, r#"["\\/"," \""]"#).success(), "[\"\\\\/\",\" \\\"\"]\n");
}

#[test]
fn a_changed_argument_is_written_as_it_was_read() {
    both_forms(
        "input { xs[2] in (1, 1)..(5, 5) from 0 }\ncall f(xs) changes xs\nxs[1] += down",
        ("[[0,0],[1,1]]", "[[1,0],[1,1]]"),
        ("0 0\n1 1\n", "1 0 1 1\n"),
    );
    both_forms(
        "input { xs[2] in 1..256 as 1001..1256 }\ncall f(xs) changes xs\nxs[1] += 1",
        ("[5,256]", "[6,256]"),
        ("5 256\n", "6 256\n"),
    );
    for field in [
        "in 1..257 as 1001..1257",
        "in (1, 1)..(1, 2) as [5, 6]",
        "{ way in \"UD\" as [1, 2] }",
        "{ ys[1] { at in (1, 1)..(2, 2) from 0 } }",
    ] {
        let said = run(&format!("input {{ xs[2] {field} }}\ncall f(xs) changes xs"), "").failure(3);
        assert!(said.contains("the codes of `xs` cannot be written back"), "{said}");
    }
}

const SUM: &str =
    "input { n in 1..3, xs[n] in -9..9, k in 1..9 }\ncall solution(xs, k)\nreturn sum(xs) > k";

#[test]
fn an_example_is_read_as_its_site_shows_it() {
    for pasted in [
        "[4, 5]\t3\ttrue",
        "xs\tk\tresult\n[4, 5]\t3\ttrue\n",
        "| [4, 5] | 3 | true |",
        "Example 1:\n\nInput: xs = [4,5], k = 3\nOutput: true\nExplanation: 4 + 5 > 3 [sic",
        "[4,5]\r\n3\r\n",
        "\u{feff}[4,\u{a0}5,\u{a0}\u{2212}1],\u{a0}3, True",
        "[\n  4,\n  5,\n]\n3",
    ] {
        assert_eq!(run(SUM, pasted).success(), "true\n", "{pasted}");
    }
}

#[test]
fn an_expected_result_that_differs_is_exit_code_1() {
    let ran = run(SUM, "[4, 5] 3 false");
    assert_eq!((ran.status, &*ran.stdout), (1, "true\n"));
    assert!(
        ran.stderr.contains("[wrong-result]") && ran.stderr.contains(":1:10"),
        "{}",
        ran.stderr
    );
}

#[test]
fn a_bad_example_is_refused_at_its_place() {
    let deep = "[".repeat(100_000);
    for (pasted, code, place) in [
        ("[4, 5 3", "bad-json", "1:7"),
        ("[4, 5.5] 3", "bad-json", "1:5"),
        ("[4, \"5] 3", "bad-json", "1:5"),
        (&deep, "bad-json", "1:65"),
        ("[4, 99999999999999999999] 3", "input-number-too-large", "1:5"),
        ("[4, 5]", "bad-arguments", "1:1"),
        ("[4, 5] 3 true 1", "bad-arguments", "1:15"),
        ("3, [4, 5]", "bad-arguments", "1:1"),
        ("[4, [5]] 3", "bad-arguments", "1:5"),
        ("[4, 15] 3", "out-of-range", "1:5"),
        ("[] 3", "out-of-range", "1:1"),
    ] {
        let said = run(SUM, pasted).failure(4);
        assert!(
            said.contains(&format!("[{code}]")) && said.contains(&format!("in:{place}]")),
            "{said}"
        );
    }
}

#[test]
fn a_function_that_reaches_no_return_refuses_its_input() {
    let rules = "input { n in 1..9 }\ncall f(n)\ndef take() { n -= 1\nreturn n }\nif n > 1 { return take() }";
    assert_eq!(run(rules, "5").success(), "4\n");
    assert!(run(rules, "1").failure(4).contains("without reaching a `return`"));
}

#[test]
fn each_case_runs_afresh_behind_its_label() {
    let body = "input { n in 0..9 }\nlet total = 1\ntotal += n\nif n > 0 { print(total) }";
    for (cases, input, output) in [
        ("cases 1..5 as \"#{case} \"", "3\n4\n0\n2\n", "#1 5\n#2 \n#3 3\n"),
        ("cases 1..5 as \"#{case}\\n\"", "2\n0\n2\n", "#1\n#2\n3\n"),
        ("cases 2 as \"{{{case}}}\"", "4 5", "{1}5\n{2}6\n"),
        ("cases 2 numbered as \"#{case} \"", "1\n4\n2\n5\n", "#1 5\n#2 6\n"),
        ("cases 1..20", "2 4 5", "5\n6\n"),
    ] {
        assert_eq!(run(&format!("{cases}\n{body}"), input).success(), output, "{cases}");
    }
}

#[test]
fn a_wrong_count_of_cases_is_refused() {
    for (cases, input, says) in [
        ("1..5", "3\n4\n5\n", "should have 3 cases, but ends after 2"),
        ("1..5", "1\n4\n5\n", "raise the count"),
        ("1..5", "0\n", "expected the count of cases"),
        ("1..5", "2\n4\n15\n", "this is case 2 of 2"),
        ("2", "4\n", "should have 2 cases"),
        ("2 numbered", "1\n4\n3\n5\n", "case 2 should start with its number"),
        ("1..5", "", "the input is empty"),
    ] {
        let said =
            run(&format!("cases {cases}\ninput {{ n in 0..9 }}\nprint(n)"), input).failure(4);
        assert!(said.contains(says), "{said}");
    }
}

#[test]
fn a_list_on_one_line_may_be_empty() {
    let rules = "cases 1..5\ninput {\nn in 0..9\nmoves[n] { face in \"UD\", way in \"+-\" } as \"{face}{way}\" separated \" \"\nxs[] in 1..9 separated \" \"\n}\nprint(moves.way, count(xs))";
    assert_eq!(run(rules, "3\n2\nU+ D-\n\n0\n\n1 2 3\n1\nU-\n4\n").success(), "+- 0\n3\n- 1\n");
}

#[test]
fn a_grid_of_a_given_size_is_read_in_brackets_too() {
    let rules =
        "input { h in 1..9, w in 1..9, board grid(h, w) in \"TC\" as [1, 2] }\nprint(board)";
    assert_eq!(run(rules, "1 2\n[[\"T\",\"C\"]]").success(), "1 2\n");
    assert!(run(rules, "2 2\n[\"TC\"]").failure(4).contains("has 1 row, but must have 2"));
}

#[test]
fn the_new_words_are_still_names() {
    let rules = "let cases = 1\nlet call = [2]\ndef generate(from) { cases += from }\ncall[1] += 1\ngenerate(4)\ncases *= 2\nprint(cases, call)";
    assert_eq!(run(rules, "").success(), "10 3\n");
}

#[test]
fn a_run_skips_generate() {
    let rules =
        "input { n in 1..9 }\ndef roll() { n = random(1..6) }\ngenerate { roll() }\nprint(n)";
    assert_eq!(run(rules, "8").success(), "8\n");
}

#[test]
fn a_string_of_digits_holds_nothing_else() {
    // `A` stands 17 places after `0`.
    let rules = "input { xs[2] digits in 0..20 }\ncall f(xs)\nreturn xs";
    assert_eq!(run(rules, r#""19""#).success(), "[1,9]\n");
    let said = run(rules, r#""1A""#).failure(4);
    assert!(said.contains("not-a-number") && said.contains("value 2 of `xs`"), "{said}");
}

#[test]
fn two_escapes_make_a_character_beyond_the_basic_plane() {
    // As Python's `json.dumps` writes it.
    let rules = "input { xs[] in \"aé😀\" }\ncall f(xs)\nreturn reverse(xs)";
    assert_eq!(run(rules, r#""\ud83d\ude00\u00e9\u0061""#).success(), "\"aé😀\"\n");
    run(rules, r#""\ud83d\u0061""#).failure(4);
}

#[test]
fn an_escape_is_not_its_letter() {
    let rules = "input { xs[] in \"bfnrt\" }\ncall f(xs)\nreturn count(xs)";
    assert_eq!(run(rules, r#""bfnrt""#).success(), "5\n");
    for letter in "bfnrt".chars() {
        run(rules, &format!(r#""b\{letter}""#)).failure(4);
    }
}
