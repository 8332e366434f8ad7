//! Each scenario against a plain Python solution, on generated inputs.

use std::process::Command;

use crate::passes;
use crate::support::{Folder, Ran, has, project};

/// The seed for which every generator makes its largest input.
const LARGEST: u32 = 1000;

fn agrees(name: &str, small_seeds: u32) {
    if !has("python3") {
        return;
    }
    let cases = Folder::new();
    let seeds = (1..=small_seeds).chain([LARGEST]).map(|seed| seed.to_string());
    let mut python = Command::new("python3");
    python.arg("-B").arg(project("tests/problems/make_cases.py")).arg(name).arg(cases.path());
    Ran::of(python.args(seeds)).success();
    passes(name, cases.path());
}

macro_rules! oracles {
    ($($folder:literal, $small_seeds:literal: $($name:ident)*;)*) => {
        pub const TESTED: &[&str] = &[$($(stringify!($name),)*)*];

        $($(
            #[test]
            fn $name() {
                agrees(concat!($folder, stringify!($name)), $small_seeds);
            }
        )*)*
    };
}

oracles! {
    "", 999: blocks seats;
    "", 100: arrayops babyshark bomberman candy colourblind cucumbers dust estates friends4 iceberg
        islands lab life merge2048 mineral puyo rain relics robot rotbox samegame seating tilt tomato;
    "variants/", 100: keys adjacency gravity rotation;
}
