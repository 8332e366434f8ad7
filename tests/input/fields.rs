//! Every kind of field, on inputs that are right.

use crate::support::{run, run_with};

/// What `code` prints once `fields` have read `input`, which they must do without a warning.
#[track_caller]
pub fn read(fields: &str, code: &str, input: &str) -> String {
    let ran = run(format!("input {{ {fields} }}\n{code}\n"), input);
    assert_eq!(ran.stderr, "");
    ran.success()
}

#[test]
fn integers_to_the_ends_of_64_bits() {
    let fields = "xs[] in [-9223372036854775807 - 1, 9223372036854775807, 0, 7, 12345678]";
    let input = "-9223372036854775808 9223372036854775807 -0 0000000000000000000000007 12345678";
    let expected = "-9223372036854775808 9223372036854775807 0 7 12345678\n";
    assert_eq!(read(fields, "print(xs)", input), expected);
}

#[test]
fn characters_spaced_or_not() {
    let fields = r#"key in "UD", n in 1..9, keys[3] in "가나U""#;
    assert_eq!(read(fields, "print(key, n, keys)", "D3 가 나U"), "D 3 가나U\n");
}

#[test]
fn digits_spaced_or_not() {
    let fields = "board grid(2, 3) digits in 0..1, xs[] digits in 0..9";
    assert_eq!(
        read(fields, "print(board)\nprint(xs)", "011\n1 0 0\n42 7"),
        "0 1 1\n1 0 0\n4 2 7\n"
    );
}

#[test]
fn lists_may_be_empty() {
    let fields = "n in 0..5, xs[n] in 1..9, board grid(n, 3) in 0..1, ys[] in 1..9";
    assert_eq!(read(fields, "print(count(xs), count(ys), board.cols)", "0"), "0 0 3\n");
}

#[test]
fn open_grids_end_at_a_blank_line() {
    let fields = "a grid() in \".#\"\nb grid() in -5..20\nn in 1..9";
    let input = "\n\n.# .\n##.\n \t\n\n10 -2\n3 4\n\n7";
    assert_eq!(read(fields, "print(a)\nprint(b)\nprint(n)", input), ".#.\n##.\n10 -2\n3 4\n7\n");
}

#[test]
fn open_grids_as_records() {
    let code = "for map in maps { print(map.g.rows, map.g.cols) }";
    assert_eq!(read("maps[] { g grid() in \".#\" }", code, "..\n.#\n\n###\n\n"), "2 2\n1 3\n");
}

#[test]
fn cells_between_corners_and_from_a_list() {
    let fields = "board grid(2, 2) in \".#\", a in (0, 0)..(1, 5), bs[2] in cells('.') unique";
    assert_eq!(read(fields, "print(a, bs)", ".#\n#.\n0 5\n2 2 1 1"), "0 5 2 2 1 1\n");
}

#[test]
fn markers_end_lists_anywhere() {
    let fields = r#"rows[2] { xs[] in 0..99 until "-1" }, keys[] in "UD" until ".", n in 1..9"#;
    let code = "for row in rows { print(row.xs) }\nprint(keys, n)";
    assert_eq!(read(fields, code, "1 10 -1\n\u{2212}1\nUDU.4"), "1 10\n\nUDU 4\n");
}

#[test]
fn a_marker_is_matched_whole() {
    let fields = r#"pairs[] { a in 0..99, b in 0..99 } until "0 0""#;
    let code = "print([pair.a for pair in pairs], [pair.b for pair in pairs])";
    assert_eq!(read(fields, code, "0 1\n5 0\n0 07\n0\n0\n"), "0 5 0 1 0 7\n");
}

#[test]
fn sizes_and_ranges_follow_the_record_being_read() {
    let fields = "cases[2] { n in 1..9, items[n] { k in 0..n * 2, xs[k / 2] in k..n * 2 } }";
    let code = "for case in cases, item in case.items { print(item.k, item.xs) }";
    assert_eq!(read(fields, code, "1  2 2\n2  4 4 4  1"), "2 2\n4 4 4\n1\n");
}

#[test]
fn a_list_in_a_record_may_be_a_later_range() {
    let fields = "rows[] { xs[2] in 1..9, in_it in xs, not_in_it in 1..9 except xs }";
    let code = "for row in rows { print(row.xs, row.in_it, row.not_in_it) }";
    assert_eq!(read(fields, code, "1 2 2 3\n3 4 3 1\n"), "1 2 2 3\n3 4 3 1\n");
}

#[test]
fn unique_starts_afresh_for_each_list() {
    let fields = "groups[2] { members[2] { id in 1..9 unique, xs[2] in 1..9 unique } }";
    assert_eq!(read(fields, "print(count(groups))", "1 1 2\n2 1 2\n1 1 2\n2 1 2\n"), "2\n");
}

#[test]
fn a_repeat_is_found_in_short_dense_and_sparse_lists() {
    for (len, range) in [(5, "-3..200"), (150, "-3..200"), (150, "-3..1_000_000_000_000")] {
        let rules = format!("input {{ xs[{len}] in {range} unique }}\nprint(count(xs))");
        let values: String = (-3..len - 4).map(|value| format!("{value}\n")).collect();
        assert_eq!(run(&rules, format!("{values}200")).success(), format!("{len}\n"));
        let error = run(&rules, format!("{values}-3")).failure(4);
        assert!(
            error.contains("repeated-value") && error.contains(&format!("in:{len}:1")),
            "{error}"
        );
    }
}

#[test]
fn line_breaks_do_not_matter_and_even_layouts_get_no_warning() {
    for input in ["2 1 2 3 4", "2\n1 2 3 4", "2\n1\n2\n3\n4\n", "2\n\n1 2\n\n3 4\n\n"] {
        assert_eq!(
            read("n in 1..2, board grid(n, n) in 1..4", "print(board)", input),
            "1 2\n3 4\n"
        );
    }
}

#[test]
fn many_values_beyond_their_limits_give_one_warning() {
    let rules = "input { gs[] { h in 1..1, w in 1..1, g grid(h, w) in 0..0 } }\nprint(count(gs))";
    let input = "2 2\n0 0\n0 0\n".repeat(30);
    let ran = run(rules, &input);
    assert_eq!((&*ran.stdout, ran.stderr.matches("warning[").count()), ("30\n", 1));
    assert_eq!(run_with(rules, &input, &["--strict"]).status, 4);
}

#[test]
fn records_that_read_nothing_meet_the_time_limit() {
    let rules = "input { n in 0..9, rows[n] { xs[0] in 0..1 } }\nprint(count(rows))";
    let error = run_with(rules, "9000000000000000000", &["--time-limit", "0.05"]).failure(5);
    assert!(error.contains("error[time-limit]"), "{error}");
}

#[test]
fn a_long_list_meets_the_memory_limit_at_its_field() {
    let rules = "input {\n    xs[] in 0..1\n}\nprint(count(xs))";
    let error = run_with(rules, "1 ".repeat(200_000), &["--memory-limit", "1"]).failure(5);
    assert!(error.contains("error[memory-limit]") && error.contains("test.rules:2:5"), "{error}");
}

#[test]
fn a_field_named_board_in_a_record_leaves_the_board_alone() {
    let fields =
        "board grid(1, 1) in 0..9, maps[2] { board grid(2, 2) in 0..1, row in 1..board.rows }";
    let input = "5\n0 1\n1 1\n2\n1 1\n1 0\n1\n";
    let body = "print(board)\nprint(maps.row)\nprint(last(maps).board)";
    assert_eq!(read(fields, body, input), "5\n2 1\n1 1\n1 0\n");
}

#[test]
fn a_fault_among_many_records_is_found_at_its_place() {
    let rules = "input { rs[8] { id in 1..9 unique, xs[2] in 1..9 except id unique } }\nprint(rs.id, rs[5].xs)";
    let input = "1 2 3\n2 3 4\n3 4 5\n4 5 6\n5 6 7\n6 7 8\n7 8 9\n8 9 1\n";
    assert_eq!(run(rules, input).success(), "1 2 3 4 5 6 7 8 6 7\n");
    for (record, code, place) in [
        ("2 6 7", "repeated-value", "5:1"),
        ("5 6 6", "repeated-value", "5:5"),
        ("5 5 7", "out-of-range", "5:3"),
        ("5 6 0", "out-of-range", "5:5"),
        ("5 x 7", "not-a-number", "5:3"),
    ] {
        let error = run(rules, input.replace("5 6 7", record)).failure(4);
        assert!(error.contains(code) && error.contains(&format!("in:{place}]")), "{error}");
    }
}

#[test]
fn a_word_that_one_character_is_read_from_is_told_of_lists() {
    let error = run("input { name in 'a'..'z' }\nprint(name)", "rice\n").failure(4);
    assert!(error.contains("`name` ends inside this word; a list, `name[]`"), "{error}");
}
