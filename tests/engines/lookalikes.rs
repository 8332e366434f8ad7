//! Forms that a kernel reads as a simpler one, on the boards where the two differ. The answers are
//! worked by hand.

use crate::support::{ENGINES, Folder};

fn gives(rules: &str, status: i32, output: &str) {
    let plan = Folder::new().with("a.rules", rules).gridrules(&["plan", "a.rules"]).success();
    assert!(plan.contains("pick       native"), "{plan}");
    always_gives(rules, status, output);
}

fn always_gives(rules: &str, status: i32, output: &str) {
    let folder = Folder::new().with("a.rules", rules).with("a.in", "");
    for engine in ENGINES {
        let ran = folder.gridrules(&["run", "a.rules", "a.in", "--engine", engine]);
        assert_eq!((ran.status, &ran.stdout[..]), (status, output), "{engine}\n{}", ran.stderr);
    }
}

fn seat_by(set_up: &str, likes: &str, key: &str) -> String {
    format!(
        "{set_up}\nfor likes in [{likes}] {{\npick seat in cells(0) by highest {key}\nprint(seat)\n}}"
    )
}

#[test]
fn a_value_listed_twice_counts_twice() {
    // 5 . . . 6 . 7
    let set_up = "board = grid(1, 7, 0)\nboard[[(1, 1), (1, 5), (1, 7)]] = [5, 6, 7]";
    let key = "sum(count(neighbours(seat, like)) for like in likes)";
    gives(&seat_by(set_up, "[5, 5, 5, 6, 7], [5, 6, 7]", key), 0, "1 2\n1 6\n");
}

#[test]
fn a_value_held_twice_counts_once() {
    // 6 . . . 5 . 5
    let set_up = "board = grid(1, 7, 0)\nboard[[(1, 1), (1, 5), (1, 7)]] = [6, 5, 5]";
    let key = "count(like in likes where like in board[neighbours(seat)])";
    gives(&seat_by(set_up, "[5, 6]", key), 0, "1 2\n");
}

#[test]
fn a_cell_that_is_a_neighbour_twice_counts_once() {
    // On two rows, (2, 4) is both above and below (1, 4).
    let set_up = "adjacency orthogonal wrapping
        board = grid(2, 7, 0)
        board[[(1, 1), (2, 4)]] = [6, 5]";
    let key = "count(next in cells(likes) where next in neighbours(seat))";
    gives(&seat_by(set_up, "[5, 6]", key), 0, "1 2\n");
}

#[test]
fn a_use_of_the_whole_list_is_no_use_of_each_value() {
    // . . 1, and the 1 is liked but is not 2.
    let set_up = "board = grid(1, 3, 0)\nboard[(1, 3)] = 1";
    for key in [
        "sum(count(next in neighbours(seat, likes) where next is not like) for like in likes)",
        "any(any(next is not like for next in neighbours(seat, likes)) for like in likes)",
    ] {
        always_gives(&seat_by(set_up, "[1, 2]", key), 0, "1 2\n");
    }
}

#[test]
fn each_call_of_a_def_has_its_own_table() {
    // The key is -4, -2, 0, 2 and 4. With one table for both calls it would be 0 everywhere.
    let set_up = "board = grid(1, 5, 0)
        def far(cell, col) = abs(cell.col - col) + count(neighbours(cell, 9))";
    gives(&seat_by(set_up, "[1]", "far(seat, 1) - far(seat, 5)"), 0, "1 5\n");
}

#[test]
fn a_running_total_overflows_though_its_sum_would_fit() {
    // Only in the smaller group, which loses, does the 1 come first.
    let rules = |start: &str| {
        format!(
            "board = grid(1, 6, 0)
            board[row(1)] = [1, -1, 0, -1, -1, 1]
            def worth(group) {{
                let total = {start}
                for cell in group {{ total += board[cell] }}
                return total
            }}
            pick group in groups(1, wild: -1) where worth(group) > 0 by highest count(group)
            print(count(group))"
        )
    };
    gives(&rules("9223372036854775807"), 5, "");
    gives(&rules("9223372036854775806"), 0, "3\n");
}

#[test]
fn cells_among_a_list_come_once_each_in_reading_order() {
    let rules = "board = grid(12, 12, 0)
        board[(2, 2)] = 1
        let some = [(3, 1), (2, 2), (0, 5), (1, 9), (3, 1)]
        pick group in groups(1)
        print(cell in cells(0) where cell in some)
        print(some - cells(0), (0, 5) in cells(not 1), group[1] in cells(1))";
    gives(rules, 0, "1 9 3 1\n2 2 0 5 false true\n");
}

#[test]
fn a_kernel_is_not_handed_the_arguments_of_an_earlier_call() {
    let rules = "board = grid(2, 2, 0)
board[(2, 1)] = 1
def longest(xs) = if count(xs) > 2 then xs else longest(xs + [0])
for _pass in longest([0]) {
    pick cell in cells(1) by highest count(neighbours(cell, 0))
    print(cell)
}
";
    gives(rules, 0, "2 1\n2 1\n2 1\n");
}

#[test]
fn a_literal_that_a_pass_has_moved_reaches_the_kernel() {
    let rules = "board = grid(3, 3, '.')
        repeat 2 {
            pick c in cells() where c is not '#'
            board[c] = '#'
        }
        print(board)";
    gives(rules, 0, "##.\n...\n...\n");
}

#[test]
fn one_end_of_a_constant_range_reaches_the_kernel() {
    let rules = "board = grid(3, 3, 0)
        pick g in groups() where count(g) in 2..3 * 3
        print(count(g))";
    gives(rules, 0, "9\n");
}

#[test]
fn a_negated_literal_in_a_key_reaches_the_kernel() {
    // The centre has four such neighbours. Then all have two, and the first wins.
    let rules = "board = grid(3, 3, '.')
        repeat 2 {
            pick c in cells() where c is '.' by highest count(n in neighbours(c) where n is not 'o')
            print(c)
            board[c] = 'o'
        }";
    gives(rules, 0, "2 2\n1 1\n");
}

#[test]
fn the_input_is_read_after_a_pass_has_made_names() {
    let rules = "let squares = [(1, 2), (3, 4)]
        for row in squares.row + [0], col in (squares + (row, 0)).col where row == 3 { print(col) }
        input { xs[0] in 0..9 }";
    always_gives(rules, 0, "2\n4\n");
}

#[test]
fn a_query_for_the_pieces_on_a_cell_still_goes_by_age() {
    // The older piece, whose `n` is 0, comes to the cell last.
    let set_up = "pieces P = [(at: (1, 2), n: 0), (at: (1, 1), n: 1)]\nfirst(P).at = (1, 1)";
    let print = |value| format!("{set_up}\nprint({value})");
    always_gives(&print("any(1 / p.n == 1 for p in P where p.at == (1, 1))"), 5, "");
    always_gives(&print("first(p.n for p in P where p.at == (1, 1))"), 0, "0\n");
    always_gives(&print("count(p in P where p.at == (1, 1) and p.n > 0)"), 0, "1\n");
    for statement in [
        "for p in P where p.at == (1, 1) { print(p.n) }",
        "for i in [1], p in P where (i, 1) == p.at { print(p.n) }",
    ] {
        always_gives(&format!("{set_up}\n{statement}"), 0, "0\n1\n");
    }
    always_gives(&format!("{set_up}\npick p in P where p.at == (1, 1)\nprint(p.n)"), 0, "0\n");
}

#[test]
fn with_no_piece_the_cell_to_look_at_is_not_worked_out() {
    let rules = "pieces P = [(at: (1, 1))]
        let zero = count(P) - 1
        remove(P)
        print(count(p in P where p.at == (1 / zero, 1)))";
    always_gives(rules, 0, "0\n");
}

#[test]
fn keys_that_fit_in_a_word_and_keys_that_do_not_sort_together() {
    let rules = "let m = map(0)
        for key in [[1, 40000], [2], [1, 2, 3, 4, 5], [1, -32768], [1, 2], [1, -32767], [1]] { m[key] += 1 }
        m[1..2] += 1
        for key in keys(m) { print(m[key], key) }";
    let sorted = "1 1\n1 1 -32768\n1 1 -32767\n2 1 2\n1 1 2 3 4 5\n1 1 40000\n1 2\n";
    always_gives(rules, 0, sorted);
    let rules = "let m = map(0)
        for key in [[1, 0], [-1], [1], [0, 32767], [1, -32767]] { m[key] = 1 }
        for key in keys(m) { print(key) }";
    always_gives(rules, 0, "-1\n0 32767\n1\n1 -32767\n1 0\n");
}

#[test]
fn states_of_one_cost_come_in_the_order_offered_however_dear_the_step() {
    // 2 and 4 both cost 40. 2 is offered first, from afar, and 4 from close by.
    let rules = "search at = 1 {
            print(at, cost)
            if at == 1 { go(at: 2, cost: 40) }
            if at == 1 { go(at: 3, cost: 39) }
            if at == 3 { go(at: 4, cost: 1) }
            if at == 2 { go(at: 5, cost: 15) }
            if at == 4 { go(at: 6, cost: 16) }
            if at == 5 { go(at: 7, cost: 1) }
        }";
    always_gives(rules, 0, "1 0\n3 39\n2 40\n4 40\n5 55\n6 56\n7 56\n");
}

#[test]
fn each_copy_of_an_unrolled_loop_hoists_its_own_values() {
    always_gives("print([(x, 9) for x in [1, 2], _y in x..2])", 0, "1 9 1 9 2 9\n");
}

#[test]
fn each_use_of_a_named_query_looks_for_the_pieces_on_its_cells() {
    let rules = "board = grid(1, 2, 1)
        pieces P = [(at: (1, 2), n: 7), (at: (1, 1), n: 8)]
        let found = [p for c in cells(1), p in P where p.at == c]
        if not any(found) { return }
        pick p in found
        print(p.n)";
    always_gives(rules, 0, "8\n");
}

#[test]
fn a_name_is_shown_as_it_was_before_the_assignment_that_failed() {
    let text =
        "board = grid(2, 2, 5)\nlet xs = [1, 9]\nxs = board[[(x, 1) for x in xs]]\nprint(xs)";
    let error = crate::support::run(text, "").failure(5);
    assert!(error.contains("here xs = [1, 9]"), "{error}");
}
