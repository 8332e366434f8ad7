//! Rule files that are refused before they run.

use crate::{confined, refusal};

#[track_caller]
fn refused(rules: &str, code: &str) -> String {
    refusal(confined(rules, "", &[]), 3, code)
}

#[test]
fn fifty_thousand_nested_brackets() {
    refused(&format!("print{}1{}", "(".repeat(50_000), ")".repeat(50_000)), "nested-too-deeply");
}

#[test]
fn a_sum_of_two_hundred_thousand_terms() {
    refused(&format!("print(1{})", "+1".repeat(199_999)), "nested-too-deeply");
}

#[test]
fn an_error_at_column_two_hundred_thousand() {
    let said = refused(&format!("print({}nope)", " ".repeat(199_993)), "unknown-name");
    assert!(said.contains("test.rules:1:200000"), "{said}");
}

#[test]
fn fifty_thousand_errors() {
    let said = refused(&"print(1 + true)\n".repeat(50_000), "bad-operands");
    assert!(said.replace(',', "").contains("49980 more"), "{said}");
}

#[test]
fn a_huge_name_or_number() {
    refused(&format!("print({})", "n".repeat(200_000)), "unknown-name");
    refused(&format!("print({})", "9".repeat(200_000)), "bad-number");
}

#[test]
fn a_long_file_is_parsed_in_parts_with_the_right_places() {
    let lines = "if total >= 0 { total += 1 }\nelse { total = 0 }\nprint(\ntotal)\n".repeat(1500);
    let rules = format!("let total = 0\n{lines}");
    assert!(confined(&rules, "", &[]).success().ends_with("1499\n1500\n"));
    let said = refused(&format!("{rules}print(nope)"), "unknown-name");
    assert!(said.contains("test.rules:6002:7"), "{said}");
}
