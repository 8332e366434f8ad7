//! The figures of `docs/stress.md`. They take minutes:
//! `cargo test --release --test stress -- --ignored --test-threads 1`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::helpers::{GRIDRULES, compiled, numbers, stress, text, wrong};
use crate::support::{Folder, Ran, files_in, project, shared};

/// The scenario, the name and the compiled program of each wrong solution.
fn wrong_programs() -> impl Iterator<Item = (&'static str, String, String)> {
    ["blocks", "seats"].into_iter().flat_map(|scenario| {
        let sources = files_in(&wrong(scenario), "cpp").into_iter();
        sources.map(move |source| (scenario, stem(&source), compiled(&source)))
    })
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

/// It writes past the harness, which hides what a passing test prints.
fn say(figures: String) {
    std::io::stderr().write_all((figures + "\n").as_bytes()).unwrap();
}

fn output_of(program: &str, input: &Path) -> String {
    Ran::of(Command::new(program).stdin(File::open(input).unwrap())).success()
}

/// 300 inputs from the problem's own generator, with the program's output as their answers.
fn behaviour_of(scenario: &str, program: &str) -> Folder {
    let folder = Folder::new();
    let mut python = Command::new("python3");
    python.arg("-B").arg(project("tests/problems/make_cases.py")).arg(scenario).arg(folder.path());
    Ran::of(python.args((1..300).chain([1000]).map(|seed| seed.to_string()))).success();
    for input in files_in(folder.path(), "in") {
        fs::write(input.with_extension("out"), output_of(program, &input)).unwrap();
    }
    folder
}

#[test]
#[ignore = "takes minutes"]
fn each_wrong_program_is_caught_shrunk_and_truly_explained_on_ten_seeds() {
    for (scenario, name, program) in wrong_programs() {
        let (mut runs, mut sides, mut times) = (Vec::new(), Vec::new(), Vec::new());
        let (mut edited, mut explained) = (BTreeSet::new(), 0);
        for seed in 1..=10 {
            let started = Instant::now();
            let report =
                stress(&Folder::new(), &[scenario, "--seed", &seed.to_string(), "--", &program]);
            times.push(started.elapsed());
            runs.push(report["runs"].as_u64().unwrap());
            sides.push(numbers(text(&report, "input"))[0]);
            let explanations = report["explanations"].as_array().unwrap();
            explained += usize::from(!explanations.is_empty());
            edited.extend(explanations.iter().map(|it| text(it, "rules").to_owned()));
        }
        times.sort();
        say(format!(
            "{name}: runs {runs:?}, N {sides:?}, median {:.1?}, slowest {:.1?}",
            times[5], times[9]
        ));
        assert!(sides.iter().all(|&side| side <= 5), "{name}");
        assert!(explained == 10 || name == "best_starts_at_zero", "{name}: {explained} explained");
        let cases = behaviour_of(scenario, &program);
        for rules in edited {
            fs::write(cases.path().join("edited.rules"), rules).unwrap();
            cases.gridrules(&["test", "edited.rules", "."]).success();
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn failures_of_side_eight_shrink_to_five() {
    for (scenario, name, program) in wrong_programs() {
        let gridrules = shlex::try_quote(GRIDRULES).unwrap();
        let generator = format!("{gridrules} gen {scenario} --set n=8 --seed");
        let side = |round: u32| {
            let seed = (1000 * round).to_string();
            let arguments = [scenario, "--gen", &generator, "--seed", &seed, "--", &program];
            numbers(text(&stress(&Folder::new(), &arguments), "input"))[0]
        };
        let sides: Vec<_> = (1..=10).map(side).collect();
        say(format!("{name}: N {sides:?}"));
        assert!(sides.iter().filter(|&&side| side <= 5).count() >= 9, "{name}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn correct_programs_agree() {
    let agrees = |scenario: &str, command: &[&str]| {
        let report = stress(&Folder::new(), &[&[scenario, "--"], command].concat());
        say(format!("{scenario}: {report}"));
        report["verdict"] == "agree"
    };
    let mut disagreeing = Vec::new();
    for scenario in files_in(&project("scenarios"), "rules").iter().map(|path| stem(path)) {
        let oracle = project(&format!("tests/problems/{scenario}/oracle.py"));
        let published =
            |shared: PathBuf| shared.join(format!("baselines/{scenario}_published.cpp"));
        let published =
            ["blocks", "seats"].contains(&&*scenario).then(shared).flatten().map(published);
        if !agrees(&scenario, &["python3", "-B", oracle.to_str().unwrap()])
            || published.is_some_and(|source| !agrees(&scenario, &[&compiled(&source)]))
        {
            disagreeing.push(scenario);
        }
    }
    assert_eq!(disagreeing, [""; 0]);
}

#[test]
#[ignore = "takes minutes"]
fn suites_fail_every_wrong_program() {
    for scenario in ["blocks", "seats"] {
        for seed in ["1", "2", "3"] {
            let (folder, started) = (Folder::new(), Instant::now());
            folder.gridrules(&["gen", scenario, "--suite", ".", "--seed", seed]).success();
            let inputs = files_in(folder.path(), "in");
            say(format!("{scenario}: {} cases in {:.1?}", inputs.len(), started.elapsed()));
            assert!(inputs.len() <= 25);
            for (_, name, program) in wrong_programs().filter(|it| it.0 == scenario) {
                let answer =
                    |input: &Path| fs::read_to_string(input.with_extension("out")).unwrap();
                assert!(inputs.iter().any(|it| output_of(&program, it) != answer(it)), "{name}");
            }
        }
    }
}
