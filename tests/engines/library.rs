//! The public Rust API.

use std::time::Duration;

use gridrules::{Options, Rules, Stage};

fn last_code(rules: &str, input: &str, change: impl FnOnce(&mut Options)) -> (&'static str, Stage) {
    let mut options = Options::default();
    change(&mut options);
    let report = Rules::compile("a.rules", rules).unwrap().run_with(input, &options).unwrap_err();
    let fault = report.diagnostics().last().unwrap();
    (fault.code, fault.stage)
}

#[test]
fn faults_in_the_rules_come_with_their_places() {
    let report = Rules::compile("a.rules", "let 점수 = 1\nprint(점수, scroe)").unwrap_err();
    let fault = &report.diagnostics()[0];
    assert_eq!(
        (fault.code, fault.file.as_str(), fault.line, fault.column),
        ("unknown-name", "a.rules", 2, 11)
    );
    assert!(report.to_string().contains("a.rules:2:11"), "{report}");
}

#[test]
fn warnings_come_with_a_result() {
    let rules = Rules::compile(
        "a.rules",
        "input { n in 1..2, xs[n] in 0..9 }\nlet spare = 0\nprint(sum(xs))",
    )
    .unwrap();
    assert!(!rules.warnings().diagnostics()[0].is_error);
    let output = rules.run("3\n1 2 4").unwrap();
    assert_eq!(
        (output.text.as_str(), output.warnings.diagnostics()[0].code),
        ("7\n", "beyond-limit")
    );
}

#[test]
fn options_are_obeyed() {
    let sized = "input { n in 1..2, xs[n] in 0..9 }";
    assert_eq!(last_code(sized, "3 1 2 4", |it| it.strict = true).1, Stage::Input);
    let brief = |it: &mut Options| it.time_limit = Some(Duration::from_millis(20));
    assert_eq!(last_code("let n = 0\nrepeat { n += 1 }", "", brief), ("time-limit", Stage::Run));
    let small = |it: &mut Options| it.memory_limit_mib = 1;
    assert_eq!(last_code("repeat { print(1..1000) }", "", small), ("memory-limit", Stage::Run));
}

#[test]
fn one_compiled_file_serves_many_threads() {
    let rules = Rules::compile("a.rules", "input { n in 0..9 }\nprint(n * n)").unwrap();
    std::thread::scope(|scope| {
        for (input, square) in [("3", "9\n"), ("7", "49\n")] {
            let rules = &rules;
            scope.spawn(move || assert_eq!(rules.run(input).unwrap().text, square));
        }
    });
}
