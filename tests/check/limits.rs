//! Files that would be too much work end with a message.

use crate::support::check;

#[test]
fn lists_nested_too_deep() {
    let lets: String = (0..70).map(|n| format!("let x{} = [x{n}]\n", n + 1)).collect();
    let said = check(format!("let x0 = 1\n{lets}print(count(x70))")).failure(3);
    assert!(said.starts_with("error[type-limit]") && said.contains("test.rules:66:"), "{said}");
}

#[test]
fn defs_whose_instances_double() {
    let names: Vec<_> = (0..30).map(|n| format!("p{n}")).collect();
    let all = names.join(", ");
    let defs = (0..30).map(|n| {
        let [with_cell, with_truth] = ["up", "true"].map(|value| {
            let mut arguments = names.clone();
            arguments[n] = value.to_owned();
            arguments.join(", ")
        });
        format!("def f{}({all}) = f{n}({with_cell}) + f{n}({with_truth})\n", n + 1)
    });
    let defs: String = defs.collect();
    let said =
        check(format!("def f0({all}) = 1\n{defs}print(f30({}))", ["0"; 30].join(", "))).failure(3);
    assert_eq!(said.matches("error[def-limit]").count(), 1, "{said}");
}

#[test]
fn a_long_chain_of_defs() {
    let defs: String = (0..5000).map(|n| format!("def f{}(x) = f{n}(x)\n", n + 1)).collect();
    assert_eq!(check(format!("def f0(x) = x\n{defs}print(f5000(1))")).failure(0), "");
}

#[test]
fn many_unknown_names() {
    let lines: String = (0..10_000).map(|n| format!("let known{n} = missing{n}\n")).collect();
    let said = check(lines).failure(3);
    assert_eq!(said.matches("error[unknown-name]").count(), 20, "{said}");
}
