//! Each faulty rule file in `cases/`, with all that `check` says of it.

use crate::support::{check, project};

fn transcript(topic: &str, status: i32) -> String {
    let cases =
        std::fs::read_to_string(project(&format!("tests/check/cases/{topic}.txt"))).unwrap();
    let entry = |case: &str| {
        let (title, rules) = case.split_once('\n').unwrap();
        let said = check(rules).failure(status);
        assert_ne!(said, "", "nothing is said of {title}");
        format!("=== {case}---\n{said}\n")
    };
    cases.split("=== ").skip(1).map(entry).collect()
}

#[test]
fn errors() {
    for topic in ["names", "types", "effects", "declarations", "additions", "habits", "judges"] {
        insta::assert_snapshot!(topic, transcript(topic, 3));
    }
}

#[test]
fn warnings() {
    insta::assert_snapshot!(transcript("warnings", 0));
}

#[test]
fn a_dollar_in_the_file_is_no_gap_in_a_help() {
    let said = check("print(\"$y_type\" + 1, ['$'] in '$')\nif \"$z\" { }").failure(3);
    assert!(said.contains("write `any(\"$z\")`"), "{said}");
    assert!(said.contains("cannot add an integer to a text"), "{said}");
    let said = check("print(\"a$x\")\nfor (i = '$'; i < \"$X\"; i++) { }").failure(3);
    assert!(said.contains("write `for i in '$'..\"$X\" - 1`"), "{said}");
}

#[test]
fn a_help_names_the_field_whatever_stands_before_its_dot() {
    for place in ["xs.a", "(xs).a", "xs .a", "xs\u{3000}.a"] {
        let said = check(format!("let xs = [(a: 1)]\n{place} = [2]")).failure(3);
        assert!(said.contains("{ xs[i].a = … }"), "{said}");
    }
}

#[test]
fn keys_in_a_tuple_are_told_to_stand_apart() {
    let said = check("pick c in [(1, 1), (2, 2)] by lowest (c.col, c.row, 1)\nprint(c)").failure(3);
    assert!(said.contains("by lowest a, lowest b"), "{said}");
}
