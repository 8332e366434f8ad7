//! What `plan` says: variants keep their kernels, and what loses one names the clause.

use crate::support::{Folder, scenario};

const GROUPS: &str = "native: groups on bit planes";
const CELLS: &str = "native: incremental pick over cells";

fn plan_of(name: &str, old: &str, new: &str, more: &[&str]) -> String {
    let original = scenario(name);
    assert!(original.contains(old), "{name} has no {old}");
    let folder =
        Folder::new().with("a.rules", original.replace(old, new)).with("a.in", "2 1\n1 1\n0 -1\n");
    let text = folder.gridrules(&[&["plan", "a.rules"], more].concat()).success();
    text.split_once("\nPlan\n").expect("the plan follows the IR").1.to_owned()
}

#[test]
fn variants_keep_their_kernel() {
    let source = "pick group in groups(colour, wild: rainbow)";
    for (name, old, new, kernel) in [
        ("blocks", "highest count(group)", "lowest board[leader], lowest count(group)", GROUPS),
        ("blocks", "first(cell in group where cell is colour)", "max(group)", GROUPS),
        ("blocks", source, "let all = groups(colour, wild: rainbow)\npick group in all", GROUPS),
        ("blocks", source, "pick group in [g in groups(colour) where count(g) < 9]", GROUPS),
        ("seats", "highest friends", "lowest friends", CELLS),
        ("seats", "lowest seat.row", "lowest abs(seat.row - n / 2)", CELLS),
        ("seats", "next is student.likes", "board[next] in student.likes", CELLS),
        ("seats", "cells(empty)", "cells() where seat is empty", CELLS),
    ] {
        let plan = plan_of(name, old, new, &[]);
        assert!(plan.contains(kernel) && !plan.contains("because"), "{new}\n{plan}");
    }
}

#[test]
fn a_key_that_no_kernel_takes_is_named() {
    let plan = plan_of("seats", "lowest seat.row", "lowest abs(seat.row - student.id)", &[]);
    assert!(plan.contains("pick       interpreted"), "{plan}");
    assert!(plan.contains("because of `student.id` at a.rules:18:34"), "{plan}");
    assert!(plan.contains("this changes from pick to pick"), "{plan}");
}

#[test]
fn a_declaration_that_no_kernel_takes_is_named() {
    let plan = plan_of("blocks", "orthogonal", "orthogonal wrapping", &[]);
    assert!(plan.contains("because of `adjacency orthogonal wrapping` at a.rules:9:1"), "{plan}");
    let plan = plan_of("blocks", "anchors black", "limit 1", &[]);
    assert!(plan.contains("because of `gravity down limit 1` at a.rules:10:1"), "{plan}");
}

#[test]
fn small_floods_do_not_pass_over_the_board() {
    let rules =
        "board = grid(30, 30, 0)\nprint(count(reach(cell, through: 1)) for cell in cells())";
    let folder = Folder::new().with("a.rules", rules).with("a.in", "");
    let plan = folder.gridrules(&["plan", "a.rules", "a.in"]).success();
    assert!(plan.contains("declined 899 times: the last flood here covered little"), "{plan}");
}

#[test]
fn later_keys_are_left_to_the_interpreter() {
    let plan = plan_of("blocks", "highest leader.row", "highest count(ray(leader, up))", &[]);
    assert!(plan.contains(GROUPS), "{plan}");
    assert!(plan.contains("the interpreter breaks the ties that are left"), "{plan}");
    assert!(plan.contains("because of `ray(leader, up)` at a.rules:19:26"), "{plan}");
}

#[test]
fn an_input_shows_what_the_kernels_did() {
    // One pick takes the three cells, and a second finds nothing.
    let plan = plan_of("blocks", "orthogonal", "orthogonal", &["a.in"]);
    assert!(plan.contains("ran natively 2 times"), "{plan}");
    let plan = plan_of("blocks", "orthogonal", "orthogonal + [(1, 1), (-1, -1)]", &["a.in"]);
    assert!(plan.contains("declined 2 times: the adjacency is not"), "{plan}");
}

#[test]
fn the_reference_engine_has_no_kernels() {
    let plan = plan_of("blocks", "orthogonal", "orthogonal", &["--engine", "reference"]);
    assert!(plan.contains("interpreted") && !plan.contains("native"), "{plan}");
}
