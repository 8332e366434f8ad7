//! Texts at the edges of the grammar, judged by what they print.

use crate::support::run;

#[track_caller]
fn prints(rules: &str, expected: &str) {
    assert_eq!(run(rules, "").success(), expected);
}

#[test]
fn a_line_goes_on_after_an_operator_and_before_a_clause_word() {
    prints("let a =\n  1 +\n\n  2 # two\nprint(a)", "3\n");
    prints("let a = true\n  and false\n  # or?\n  or true\nprint(a)", "true\n");
    prints("let a = if false\n then\n 1\n else\n 2\nprint(a)", "2\n");
    prints(
        "pick x in 1..4,\n y in 1..2\n where\n x < 4\n by\n highest x,\n lowest y\nprint(x, y)",
        "3 1\n",
    );
}

#[test]
fn line_breaks_mean_nothing_inside_round_and_square_brackets() {
    prints("print(\n5\n- 1,\n[\n7,\n8,\n]\n[2]\n,\n)", "4 8\n");
}

#[test]
fn a_line_that_starts_with_a_bracket_or_a_minus_is_a_new_statement() {
    for second in ["(1)", "[1]", "- 1"] {
        let message = run(format!("let xs = [1]\nprint(xs)\nlet ys = xs\n{second}\nprint(ys)"), "")
            .failure(3);
        assert!(
            message.contains("error[not-an-action]") && message.contains("test.rules:4:"),
            "{message}"
        );
    }
}

#[test]
fn a_brace_and_an_else_may_start_a_line() {
    prints("if false\n{\nprint(1)\n}\nelse\n{\nprint(2)\n}", "2\n");
    prints("pick x in 1..3 where x > 5\nelse\nreturn\nprint(x)", "");
}

#[test]
fn contextual_words_are_names() {
    let rules = "\
input { grid grid(1, 2) in 0..9, digits[1] digits in 0..9, unique in 0..9 except 3 }
let limit = 2
let stable = 1
repeat stable { print(grid[(1, limit)], digits, unique) }";
    assert_eq!(run(rules, "4 5 6 7").success(), "5 6 7\n");
}

#[test]
fn a_name_may_start_with_a_keyword() {
    prints("let inputs = 1\nlet iffy = 2\nlet not_in = 3\nprint(inputs + iffy + not_in)", "6\n");
}

#[test]
fn adjacency_is_a_label() {
    prints(
        "board = grid(3, 3, 0)\nprint(count(neighbours((2, 2), adjacency: surrounding)))",
        "8\n",
    );
}

#[test]
fn a_comma_continues_a_query_only_before_a_source_or_a_key() {
    prints("print(x * y for x in 1..2, y in 3..4, 0)", "3 4 6 8 0\n");
    prints("print(x in 1..4 by highest x % 2, highest x, 0)", "3 1 4 2 0\n");
    prints("let y = 1\nprint(x in 1..3 where x > 1, y in 1..2)", "2 3 true\n");
    prints("for x in 1..3 where x != 2, y in 1..x { print(x, y) }", "1 1\n3 1\n3 2\n3 3\n");
}

#[test]
fn the_source_of_a_short_query_may_be_any_expression() {
    prints("print([x in if true then 1..3 else 1..1 where x > 1])", "2 3\n");
}

#[test]
fn literals() {
    prints(
        r#"print(1_000, '\'', '#', "a\"b\\#", -9223372036854775808)"#,
        "1000 ' # a\"b\\# -9223372036854775808\n",
    );
}

#[test]
fn names_are_compared_after_composition() {
    prints("let \u{d55c} = 1\nprint(\u{1112}\u{1161}\u{11ab})", "1\n");
}

#[test]
fn pasted_spaces_and_minus_signs_read_as_plain_ones() {
    prints("let\u{a0}a\u{3000}=\t\u{2212}5\u{200b} \u{2212} 1\na \u{2212}= 1\nprint(a)", "-7\n");
}

#[test]
fn comments_and_literals_may_hold_anything() {
    prints("# \u{3164} “ ; //\nprint(count(\"\u{200d};\"))", "2\n");
}
