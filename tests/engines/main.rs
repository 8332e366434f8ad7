//! The engines agree with each other, and the kernels run where they should.

#[path = "../support/mod.rs"]
pub mod support;

mod deques;
mod differential;
mod edits;
mod journals;
mod library;
mod lookalikes;
mod manual;
mod maps;
mod misreadings;
mod plan;
mod programs;
mod recursion;
mod states;
mod sweeps;
mod variants;
mod whole_board;

use std::ops::Range;

use gridrules::{Engine, Options, Rules};

/// What a rule file with no input prints, which must be the same on both engines.
fn same_on_both_engines(text: &str) -> String {
    within(text, Options::default().memory_limit_mib)
}

fn in_one_mib(text: &str) -> String {
    within(text, 1)
}

fn within(text: &str, memory_limit_mib: usize) -> String {
    let rules = Rules::compile("a.rules", text).unwrap_or_else(|it| panic!("{text}\n{it}"));
    let [fast, plain] = [Engine::Auto, Engine::Reference].map(|engine| {
        let mut options = Options::default();
        (options.engine, options.memory_limit_mib) = (engine, memory_limit_mib);
        rules.run_with("", &options).unwrap_or_else(|it| panic!("{text}\n{it}")).text
    });
    assert_eq!(fast, plain, "{text}");
    fast
}

/// The seeds of a random test. `GRIDRULES_SEEDS` may give another count, or a range such as `7..8`.
fn seeds(count: u64) -> Range<u64> {
    let Ok(given) = std::env::var("GRIDRULES_SEEDS") else { return 0..count };
    let number = |text: &str| text.parse().expect("a count of seeds, or a range");
    let (first, end) = given.split_once("..").unwrap_or(("0", &given));
    number(first)..number(end)
}
