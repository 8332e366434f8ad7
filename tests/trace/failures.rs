//! A run that ends in an error gives the trace up to it, then what `run` would say.

use serde_json::json;

use crate::support::run;
use crate::{each, parse, trace};

#[test]
fn the_diagnostic_and_the_exit_code_are_those_of_run() {
    let reads = "input { n in 0..5 }\n";
    let cases = [
        (format!("{reads}print(n)\nprint(1 / n)\n"), "0", 5, json!(["assign", "print"])),
        (format!("{reads}pick x in 1..n\n"), "0", 5, json!(["assign", "pick"])),
        (format!("{reads}kinds {{ empty = 1 / n }}\n"), "0", 5, json!(["assign"])),
        (format!("{reads}pick x in 0..n by highest 1 / x\n"), "2", 5, json!(["assign"])),
        (format!("{reads}require(n > 0, \"too few\")\n"), "0", 4, json!(["assign"])),
        (format!("let a = 1\n{reads}"), "x", 4, json!(["assign"])),
        (format!("{reads}print(m)\n"), "0", 3, json!([])),
    ];
    for (rules, input, status, kinds) in cases {
        let expected = run(&rules, input).failure(status);
        let json = trace(&rules, input, &["--format", "json"]);
        assert_eq!(each(&parse(&json.stdout), "kind"), kinds, "{rules}");
        assert_eq!(json.failure(status), expected);
        let text = trace(&rules, input, &[]);
        let headings = text.stdout.lines().filter(|line| line.starts_with("step ")).count();
        assert_eq!(headings, kinds.as_array().unwrap().len(), "{rules}");
        assert_eq!(text.failure(status), expected);
    }
}

#[test]
fn a_warning_is_given_and_strict_makes_it_an_error() {
    let rules = "input { n in 1..1, xs[n] in 0..9 }\n";
    let ran = trace(rules, "2 3 4", &["--steps", "1"]);
    assert!(ran.stderr.starts_with("warning"), "{}", ran.stderr);
    assert!(ran.success().contains("xs = [3, 4]"));
    trace(rules, "2 3 4", &["--strict"]).failure(4);
}
