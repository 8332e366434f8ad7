//! Bad inputs, each with the whole message that it gets.

use std::fs;

use crate::support::{project, run_with, scenario};

const ANSWERED: i32 = 0;
const REFUSED: i32 = 4;

/// `rules` is a scenario's name, or else the fields of a file that prints `read`.
fn transcript(rules: &str, input: &[u8], flags: &[&str], status: i32) -> String {
    let rules = match rules.contains(' ') {
        true => format!("input {{\n    {}\n}}\nprint(\"read\")\n", rules.replace('\n', "\n    ")),
        // Many messages cite these, so their lines must stay put when a header grows.
        false if ["blocks", "seats", "rotbox"].contains(&rules) => {
            fs::read_to_string(project(&format!("tests/released/rules/{rules}.rules"))).unwrap()
        }
        false => scenario(rules),
    };
    let ran = run_with(rules, input, flags);
    assert_eq!((ran.status, ran.stdout.is_empty()), (status, status != ANSWERED), "{ran:?}");
    let shown = |line: &[u8]| match str::from_utf8(line) {
        Ok(line) if line.len() > 200 => format!("> ({} bytes)\n", line.len()),
        Ok(line) => format!("> {}\n", line.escape_debug()),
        Err(_) => format!("> {}\n", line.escape_ascii()),
    };
    let lines = input.strip_suffix(b"\n").unwrap_or(input).split(|&byte| byte == b'\n');
    format!("{}\n{}", lines.map(shown).collect::<String>(), ran.stderr)
}

macro_rules! cases {
    ($status:ident $flags:tt $($name:ident: $rules:expr, $input:expr;)*) => {$(
        #[test]
        fn $name() {
            let text = transcript($rules, AsRef::as_ref(&$input), &$flags, $status);
            insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
                insta::assert_snapshot!(text);
            });
        }
    )*};
}

/// The first eight students of a class of nine.
const SEATS: &str =
    "3\n1 2 3 4 5\n2 3 4 5 6\n3 4 5 6 7\n4 5 6 7 8\n5 6 7 8 9\n6 7 8 9 1\n7 8 9 1 2\n8 9 1 2 3\n";
const PICTURE: &str = "board grid() in \".#\"";
const NUMBERS: &str = "board grid() in 0..1";
const ROBOTS: &str = r#"rs[] { at in (0, 0)..(9, 9), v in 0..9 } as "p={at.col},{at.row} v={v}""#;

fn seats_with(old: &str, new: &str) -> String {
    format!("{SEATS}9 1 2 3 4\n").replacen(old, new, 1)
}

cases! { REFUSED []
    empty: "blocks", "";
    only_blank_lines: "blocks", "\n  \n\n";
    empty_open_grid: PICTURE, "\n";

    word_for_a_number: "blocks", "2 3\n1 x\n2 2\n";
    decimal: "blocks", "2 3\n1 1.5\n2 2\n";
    decimal_zero: "blocks", "2.0 3\n1 1\n2 2\n";
    exponent: "n in 1..1000", "1e3\n";
    plus_sign: "blocks", "2 3\n1 +1\n2 2\n";
    en_dash: "blocks", "2 3\n1 –1\n2 2\n";
    minus_apart: "blocks", "2 3\n1 - 1\n2 2\n";
    full_width_digit: "blocks", "２ 3\n1 1\n2 2\n";
    too_large: "blocks", "99999999999999999999 3\n";
    commas: "blocks", "2 3\n1, 1\n2, 2\n";
    brackets: "blocks", "2 3\n[[1,1],[2,2],[3,3]]\n";
    quotes_round_characters: "rotbox", "1 2\n\"#.\"\n";
    title: "blocks", "Sample Input 1\n2 3\n1 1\n2 2\n";
    korean_title: "blocks", "예제 입력 1\n2 3\n1 1\n2 2\n";
    title_over_characters: PICTURE, "Input:\n.#\n##\n";
    escape_sequence: "blocks", "2 3\n1 \u{1b}[31m1\n2 2\n";
    thin_space: "blocks", "2\u{2009}3\n1 1\n2 2\n";
    letter_among_digits: "board grid(2, 3) digits in 0..1", "010\n1O1\n";
    digits_without_spaces: "life", "2 3 1\n110\n011\n";
    digits_that_read_as_numbers: "life", "2 3 1\n001\n000\n";
    far_along_a_line: "xs[] in 0..9", "1 ".repeat(100_000) + "x " + &"1 ".repeat(100);

    above_range: "blocks", "2 3\n1 4\n2 2\n";
    below_range: "blocks", "0 3\n";
    above_a_limit_that_is_no_size: "life", "1 1 1001\n0\n";
    not_in_list: "merge2048", "0 0 0 0\n0 3 0 0\n0 0 0 0\n0 0 0 0\n1\n";
    wrong_character: "rotbox", "2 2\n#.\n.o\n";
    excepted: "babyshark", "2\n9 0\n7 1\n";
    likes_themself: "seats", seats_with("3 4 5 6 7", "3 4 3 6 7");
    empty_range: "n in 0..9, k in 1..n", "0 1\n";
    cell_outside_corners: "robot", "3 3\n1 3 0\n1 1 1\n1 0 1\n1 1 1\n";
    cell_not_in_list: "board grid(2, 2) in \".#\"\nstart in cells('.')", ".#\n#.\n1 2\n";
    cell_in_brackets: "start in (1, 1)..(5, 5)", "(1, 2)\n";

    repeat_in_a_list: "seats", seats_with("2 3 4 5 6", "2 3 4 5 3");
    repeat_across_records: "seats", format!("{SEATS}2 1 3 4 5\n");
    repeated_cell: "stops[3] in (1, 1)..(5, 5) unique", "1 2\n2 1\n1 2\n";

    ends_in_the_header: "blocks", "2\n";
    ends_before_the_grid: "blocks", "2 3\n";
    missing_row: "blocks", "3 3\n1 1 1\n2 2 2\n";
    missing_record: "seats", SEATS;
    short_list: "n in 1..9\nxs[n] in 1..9", "4\n1 2 3\n";
    half_a_cell: "start in (1, 1)..(5, 5)", "3\n";
    half_a_record: "moves[] { key in \"UD\", steps in 1..9 }", "U 1\nD\n";
    missing_marker: "islands", "2 1\n1 0\n";
    short_grid_on_one_line: "blocks", "3 3 1 1 1 2 2 2 3 3\n";

    short_row: "blocks", "3 3\n1 1 1\n2 2\n3 3 3\n";
    long_row: "blocks", "3 3\n1 1 1 1\n2 2 2\n3 3 3\n";
    long_last_row: "blocks", "2 3\n1 1\n2 2 2\n";
    short_row_of_characters: "rotbox", "3 3\n#..\n#.\n*..\n";
    short_row_before_other_fields: "rain", "2 1\n1\n3 4\n1 20\n";
    long_row_shifts_a_later_field: "rain", "2 1\n1 2 3\n3 40\n1 2\n";
    short_record: "seats", seats_with("2 3 4 5 6", "2 3 4 5");
    missing_header_value: "blocks", "3\n1 1 1\n2 2 2\n3 3 3\n";
    extra_header_value: "blocks", "3 3 1\n1 1 1\n2 2 2\n3 3 3\n";
    size_too_small: "blocks", "2 3\n1 1 1\n2 2 2\n3 3 3\n";
    uneven_open_grid: PICTURE, "..#\n.#.\n.#\n";
    uneven_first_row: PICTURE, "..\n.#.\n.##\n";

    answer_pasted_along: "blocks", "2 3\n1 1\n2 2\n\n8\n";
    extra_row: "blocks", "2 3\n1 1\n2 2\n3 3\n1 1\n";
    text_after_the_marker: "islands", "1 1\n1\n0 0\n1\n";
    blank_line_in_an_open_grid: PICTURE, ".#\n\n##\n";
    records_that_read_nothing: "rows[] { xs[0] in 0..1 }", "1\n";

    huge_grid_claimed: "blocks", "2000000000 5\n";
    huge_list_claimed: "n in 1..9\nxs[n] in 1..9", "9000000000000000000\n1 2\n";
    huge_class_claimed: "seats", "2000000000\n1 2 3 4 5\n";
    size_that_overflows: "seats", "4000000000\n1 2 3 4 5\n";
    negative_size: "n in -5..5\nxs[n] in 1..9", "-2\n";
    unmet_requirement: "babyshark", "2\n9 0\n0 9\n";

    code_out_of_range: "way in 1..2 as [up, down]", "3\n";
    repeated_code: "rs[] { way in 1..2 unique as [up, up] }", "1\n2\n1\n";
    no_such_text: r#"verb in ["push", "pull"]"#, "jump\n";
    excepted_text: r#"a in ["x", "y"], b in ["x", "y"] except a"#, "y y\n";
    empty_texts_for_ever: r#"xs[] in ["", "a"]"#, "a b\n";
    too_few_values: "xs[3..5] in 0..9", "1 2\n";
    too_few_columns: "board grid(1..9, 3) in 0..1", "1 0\n0 1\n";
    long_row_with_spaces: "board grid(2, 2) in \"# \"", " #\n  #\n";
    tab_among_spaces: "board grid() in \"# \"", "#\n\t#\n";
    missing_row_with_spaces: "board grid(2, 2) in \"# \"", " #\n";
    line_ends_in_a_record: r#"ps[] { a in 0..9, b in 0..9 } until "\n""#, "1 2 3\n4\n";
    missing_line: r#"rows[2] { xs[] in 0..9 until "\n" }"#, "1 2 3\n";
    missing_separator: r#"xs[3] in 0..9 separated ",""#, "1,2 3\n";
    wrong_separator: r#"xs[] in 0..9 separated ",""#, "1,2;3\n";
    last_separator: r#"xs[] in 0..9 separated ",""#, "1,2,\n";
    repeat_among_separated: r#"ps[] { a in 0..9 unique } separated ",""#, "1,2,3,2\n";
    not_as_the_template: ROBOTS, "p=1,2 v=3\np=1,2 w=3\n";
    template_cut_short: ROBOTS, "p=1,2\n";
    cell_parts_out_of_range: ROBOTS, "p=1,20 v=3\n";
    word_in_a_template: ROBOTS, "p=1,x v=3\n";
    uneven_brackets: NUMBERS, "[[1,0],[1]]\n";
    unclosed_brackets: NUMBERS, "[[1,0],[1,0]\n";
    one_row_in_brackets: NUMBERS, "[1,0]\n";
    rows_in_braces: NUMBERS, "{{1,0},{1,0}}\n";
    name_before_brackets: NUMBERS, "grid = [[1,0],[1,0]]\n";
    thousands: "n in 1..9999", "1,000\n";

    code_page: "blocks", b"\xbf\xb9\xc1\xa6 1\n2 3\n";
    utf16_without_a_mark: "blocks", b"1\0 \x003\0\n\x001\0";
    half_a_utf16_character: "blocks", b"\xff\xfe1\0 \0\x00\xd8";
    utf32: "blocks", b"\xff\xfe\0\x001\0\0\0";
}

cases! { ANSWERED []
    beyond_the_limit: "blocks", "2 7\n1 7\n7 7\n";
    beyond_the_length_limit: "xs[1..2] in 0..9", "1 2 3\n";
    ragged_rows: "blocks", "3 3\n1 1 1\n2 2\n3 3 3 3\n";
    ragged_records: "rain", "2 2\n1 2\n3 4\n1\n2 3 4\n";
    height_and_width_swapped: "life", "2 3 1\n1 1\n0 1\n1 0\n";
}

cases! { REFUSED ["--strict"]
    beyond_the_limit_when_strict: "blocks", "2 7\n1 7\n7 7\n";
}

#[test]
fn a_row_is_counted_in_values_where_those_are_not_its_words() {
    const TEXTS: &str = r#"in ["a", "b", "c d"] as [1, 2, 3]"#;
    let (open, sized) = (format!("g grid() {TEXTS}"), format!("g grid(2, 2) {TEXTS}"));
    let separated = r#"gs[] { g grid() in -9..9 } separated ";""#;
    for (fields, input, fault) in [
        (&*open, "a b\na ba\n", "row 2 of `g` has 3 values, but needs 2"),
        (&open, "ab\nabb\n", "row 2 of `g` has 3 values, but needs 2"),
        (&open, "a b\nc d\n", "row 2 of `g` has 1 value, but needs 2"),
        (&open, "c d\nab\nba\n", "row 1 of `g` has 1 value, but needs 2"),
        (&sized, "ab\nb\n", "row 2 of `g` has 1 value, but needs 2"),
        (separated, "1 2\n1 2-3\n", "row 2 of `g` has 3 values, but needs 2"),
    ] {
        let said = transcript(fields, input.as_bytes(), &[], REFUSED);
        assert!(said.contains(fault), "{said}");
    }
}
