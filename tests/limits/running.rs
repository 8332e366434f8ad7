//! Valid files that ask for too much, on every engine.

use crate::support::ENGINES;
use crate::{confined, refusal};

#[track_caller]
fn stopped(rules: &str, flags: &[&str], code: &str) {
    for engine in ENGINES {
        refusal(confined(rules, "", &[flags, &["--engine", engine]].concat()), 5, code);
    }
}

#[test]
fn endless_recursion() {
    stopped("def f(n) = if n < 0 then 0 else f(n + 1)\nprint(f(0))", &[], "call-limit");
}

#[test]
fn endless_recursion_at_the_bottom_of_a_deep_expression() {
    let sum = " + 1".repeat(240);
    let rules = format!("def f(n) = if n < 0 then 0 else f(n + 1){sum}\nprint(f(0))");
    for engine in ENGINES {
        // Frames count as memory, and their size is the engine's affair, so either limit may be first.
        let ran = confined(&rules, "", &["--engine", engine]);
        let code = if ran.stderr.contains("[call-limit]") { "call-limit" } else { "memory-limit" };
        refusal(ran, 5, code);
    }
}

#[test]
fn a_long_chain_of_defs_is_within_the_limit_on_calls() {
    let defs: String = (0..2000).map(|n| format!("def f{}(x) = f{n}(x)\n", n + 1)).collect();
    let rules = format!("def f0(x) = x\n{defs}print(f2000(1))");
    for engine in ENGINES {
        assert_eq!(confined(&rules, "", &["--engine", engine]).success(), "1\n");
    }
}

#[test]
fn a_list_doubled_sixty_times() {
    let rules = "let xs = [1]\nrepeat 60 { xs = xs + xs }\nprint(count(xs))";
    refusal(confined(rules, "", &[]), 5, "memory-limit");
}

#[test]
fn many_small_lists() {
    let rules = "print(count(reverse([[n] for n in 1..1_000_000_000])))";
    stopped(rules, &["--memory-limit", "16"], "memory-limit");
}

#[test]
fn every_hundred_of_two_hundred() {
    stopped("print(count(choose(1..200, 100)))", &[], "memory-limit");
}

#[test]
fn a_grid_a_hundred_thousand_square() {
    stopped("board = grid(100_000, 100_000, 0)", &[], "grid-limit");
}

#[test]
fn an_endless_loop() {
    stopped("let n = 0\nwhile n >= 0 { n += 1 }", &["--time-limit", "0.2"], "time-limit");
}

#[test]
fn an_endless_query() {
    let rules = "print(any(a * b == 0 for a in 1..1_000_000, b in 1..1_000_000))";
    stopped(rules, &["--time-limit", "0.2"], "time-limit");
}

#[test]
fn an_endless_search() {
    let rules = "search at = (0, 0) { for way in orthogonal { go(at: at + way) } }";
    stopped(rules, &["--time-limit", "0.2"], "time-limit");
    stopped(rules, &["--memory-limit", "4"], "memory-limit");
}

#[test]
fn comparing_lists_that_share_their_parts() {
    let doubling = |name| {
        let steps =
            (1..=60).map(move |n| format!("let {name}{n} = [{name}{0}, {name}{0}]\n", n - 1));
        format!("let {name}0 = [1]\n{}", steps.collect::<String>())
    };
    let rules = format!("{}{}print(a60 == b60)", doubling("a"), doubling("b"));
    stopped(&rules, &["--time-limit", "0.2"], "time-limit");
}

#[test]
fn a_search_that_folding_gave_up_on_leaves_the_list_as_it_was() {
    let rules = "let a = grid(50, 50, 0)
        let b = grid(50, 50, 1)
        let z = grid(1, 1, 2)
        let seen = [a, a, a, a, a, a, a, a, a, a, a, a, a, a, b, a, a]
        print(z in seen, z in seen, z in seen, z in seen, z in seen, z in seen, z in seen, z in seen)
        print(b in seen)";
    for engine in ENGINES {
        let printed = confined(rules, "", &["--engine", engine]).success();
        assert_eq!(printed, format!("{}\ntrue\n", ["false"; 8].join(" ")), "{engine}");
    }
}

#[test]
fn a_named_range_that_is_too_long_to_count() {
    let range = "let r = -9223372036854775807..9223372036854775806\nlet held = [r]";
    for asked in [
        "any([x == 1 or count(r) > x for x in 1..3])",
        "any([x == 1 or count(held[1]) > x for x in 1..3])",
        "count(r) > 0",
    ] {
        stopped(&format!("{range}\nprint({asked})"), &[], "overflow");
    }
}

#[test]
fn a_def_that_calls_itself_on_every_line_compiles_in_little_memory() {
    // A list of the live words for each call would take over 4 GiB.
    let lines: String = (0..35_000).map(|i| format!("let _{i:x} = (f(0), 0)\n")).collect();
    let rules = format!("def f(k) {{\nif k == 0 {{ return 7 }}\n{lines}return k\n}}\nprint(f(0))");
    assert_eq!(confined(&rules, "", &[]).success(), "7\n");
}
