//! Natural ways of writing that must take work in proportion to their size.

use crate::growth::scales;

const N: u64 = 1000;

/// Four times the size may take six times the work.
#[track_caller]
fn is_linear(body: &str, answer: impl Fn(u64) -> u64) {
    scales(body, N, 6, answer);
}

#[test]
fn a_look_ahead_writes_to_part_of_a_name() {
    for (declared, write, read) in [
        ("grid(n, 4, 0)", "held[(i, 1)] = 2", "held[(i, 1)]"),
        ("grid(n, 4, 0)", "held[[(i, 1), (i, 2)]] += 1", "sum(held[[(i, 1), (i, 2)]])"),
        ("[0 for _i in 1..n]", "held[i] += 2", "held[i]"),
        ("[0 for _i in 1..n]", "held += [i, i]", "count(held) - n"),
        ("[[0 for _i in 1..n] for _j in 1..2]", "held[2][i] += 2", "held[2][i]"),
        ("(xs: [0 for _i in 1..n], k: 0)", "held.xs[i] += 2", "held.xs[i]"),
        ("map(0)\nfor j in 1..n { held[j] = 1 }", "held[i] += 1", "held[i]"),
        ("map([])\nfor j in 1..n { held[0] += [j] }", "held[0] += [i, i]", "count(held[0]) - n"),
    ] {
        let body = format!(
            "let held = {declared}
            def put(i) {{ {write} }}
            print(sum({read} after put(i) for i in 1..n))"
        );
        is_linear(&body, |n| 2 * n);
    }
}

#[test]
fn a_look_ahead_adds_or_removes_a_piece() {
    let pieces = "pieces P = [(at: (i, 1)) for i in 1..n]
        let roll = [p for p in P]
        def step(p) {
            remove(p)
            add(P, (at: (0, 0)))
        }";
    for (action, each) in
        [("add(P, (at: (i, 2)))", 2), ("remove(roll[i])", 0), ("step(roll[i])", 1)]
    {
        let body = format!("{pieces}\nprint(sum((count(P) after {action}) - n + 1 for i in 1..n))");
        is_linear(&body, |n| each * n);
    }
}

#[test]
fn a_pile_is_taken_from_either_end() {
    for end in ["first", "last"] {
        let body = format!(
            "pieces P = [(at: (1, 1), n: i) for i in 1..n]
            while (1, 1) is P {{ {end}(P[(1, 1)]).at = (1, 2) }}
            print(count(P[(1, 2)]))"
        );
        is_linear(&body, |n| n);
    }
}

#[test]
fn a_record_is_looked_for_among_distances() {
    let body = "board = grid(n / 10, 10, 0)
        let ds = distances((1, 1))
        print(count(c in cells() where (cell: c, steps: 3) in ds))";
    is_linear(body, |_| 4);
}

#[test]
fn a_cell_is_looked_for_among_moving_pieces() {
    for among in ["P.at", "cells(P)", "[q.at for q in P]"] {
        let body = format!(
            "pieces P = [(at: (i, 1)) for i in 1..n]
            let t = 0
            for p in P {{
                p.at += right
                if p.at + up in {among} {{ t += 1 }}
            }}
            print(t)"
        );
        is_linear(&body, |n| n - 1);
    }
}

#[test]
fn the_keys_of_a_changing_map_are_asked_and_counted() {
    let body = "let m = map(0)
        let t = 0
        for i in 1..n {
            m[i] = i % 2
            if i - 1 in keys(m) and any(keys(m)) { t += 2 * count(keys(m)) - i + 1 }
        }
        print(t)";
    scales(body, N / 4, 6, |n| n / 2);
}

#[test]
fn a_list_is_joined_onto_itself_in_any_place() {
    for (declared, place) in [
        ("let m = map([])", "m[i - i]"),
        ("let m = [[], []]", "m[2]"),
        ("let m = (xs: [], k: 0)", "m.xs"),
        ("pieces P = [(at: (1, 1), xs: take([0], 0))]\nlet p = first(P)", "p.xs"),
    ] {
        let body = format!(
            "{declared}
            for i in 1..n {{ {place} = {place} + [i] }}
            print(sum(count({place}) for i in [1]))"
        );
        is_linear(&body, |n| n);
    }
}

#[test]
fn the_watch_for_cycles_costs_a_share_of_the_loop() {
    for (declared, place) in [
        ("let g = grid(n, 10, 0)", "g[(n, 10)]"),
        ("board = grid(n, 10, 0)", "board[(n, 10)]"),
        ("let g = [0 for _i in 1..n]", "g[n]"),
        ("let g = map(0)\nfor i in 1..n { g[i] = 1 }", "g[0]"),
    ] {
        is_linear(&format!("{declared}\nrepeat 10 * n {{ {place} += 1 }}\nprint({place})"), |n| {
            10 * n
        });
    }
}

#[test]
fn a_cycle_of_a_large_state_is_still_skipped() {
    let body = "let g = grid(n, 10, 0)
        repeat 10 ^ 15 + 1 { g[(n, 10)] = (g[(n, 10)] + 1) % 7 }
        print(g[(n, 10)])";
    scales(body, 200, 16, |_| (10_u64.pow(15) + 1) % 7);
}

#[test]
fn a_pass_until_stable_costs_what_it_writes() {
    let body = "board = grid(n, 4, 0)
        let at = 0
        repeat until stable {
            at = min(at + 1, n)
            board[(at, 1)] = 1
        }
        print(at)";
    is_linear(body, |n| n);
}

#[test]
fn a_query_looks_for_the_pieces_on_a_cell() {
    for test in [
        "any(q.at == p.at + down for q in P)",
        "any(q in P where (p.n + 1, 1) == q.at and q.n > 0)",
        "count(q in P where q.at == p.at + down) == 1",
        "sum(q.n - p.n for q in P where q.at == p.at + down) == 1",
        "first(q.n for q in P where q.at == p.at + down, default: 0) > 0",
        "any(q for way in [down], q in P where q.at == p.at + way)",
        "any(q for below in [p.at + down], q in P where q != p and q.at == below and q.n > 0)",
    ] {
        let body = format!(
            "pieces P = [(at: (i, 1), n: i) for i in 1..n]
            print(count(p in P where {test}))"
        );
        is_linear(&body, |n| n - 1);
    }
}

#[test]
fn a_loop_and_a_pick_look_for_the_pieces_on_a_cell() {
    let body = "pieces P = [(at: (i, 1), n: i) for i in 1..n]
        let total = 0
        for p in P, q in P where q.at == p.at + down { total += q.n - p.n }
        for p in P {
            if pick q in P where q.at == p.at + up by highest q.n { total += p.n - q.n }
        }
        print(total)";
    is_linear(body, |n| 2 * (n - 1));
}

#[test]
fn a_list_that_grows_at_its_front_is_searched() {
    for rest in ["body", "take(body, n / 2)"] {
        let body = format!(
            "let body = [(1, 0)]
            let hits = 0
            for i in 1..n {{
                body = [(1, i)] + {rest}
                if (1, i - 1) in body and not ((1, i + 1) in body) {{ hits += 1 }}
            }}
            print(hits)"
        );
        is_linear(&body, |n| n);
    }
}

#[test]
fn a_short_part_of_a_list_with_many_repeats_is_searched() {
    for part in ["1..30", "11..40"] {
        let body = format!(
            "let xs = [0 for _i in 1..40]
            let hits = 0
            for i in 1..n {{
                xs = [i % 2] + xs
                if 0 in xs[{part}] and 9 not in xs {{ hits += 1 }}
            }}
            print(hits)"
        );
        is_linear(&body, |n| n);
    }
}

#[test]
fn a_loop_goes_backwards_and_stops() {
    for list in ["0..i - 1", "seen"] {
        let body = format!(
            "let seen = [0]
            let total = 0
            for i in 1..n {{
                for j in reverse({list}) {{
                    total += i - j
                    if j < i - 1 or j == 0 {{ break }}
                }}
                total -= i - first(j in reverse({list}) where j < i)
                seen += [i]
            }}
            print(total)"
        );
        is_linear(&body, |n| 2 * (n - 1));
    }
}

#[test]
fn a_part_is_named_and_then_written_through_its_owner() {
    for (declared, part) in [
        ("let held = [zeros, [0]]", "held[1]"),
        ("let held = (k: 0, xs: zeros)", "held.xs"),
        ("let held = map(zeros)", "held[7]"),
        ("pieces P = [(at: (1, 1), xs: zeros)]\nlet held = first(P)", "held.xs"),
    ] {
        let body = format!(
            "let zeros = [0 for _i in 1..n]
            {declared}
            for i in 1..n {{
                let xs = {part}
                if i == 1 {{ {part}[i] = 1 }} else if xs[i] == 0 {{ {part}[i] = xs[i - 1] + 1 }}
            }}
            print(last({part}))"
        );
        is_linear(&body, |n| n);
    }
}

#[test]
fn the_rest_of_a_stack_is_named_and_added_to() {
    let body = "let stack = [1 for _i in 1..n]
        for _i in 2..n {
            let top = last(stack)
            let rest = take(stack, count(stack) - 1)
            stack = rest + [top + 1]
        }
        print(last(stack))";
    is_linear(body, |n| n);
}

#[test]
fn a_list_grows_in_either_branch_of_a_choice() {
    let body = "let xs = []
        for i in 1..n { xs = if i % 2 == 0 then xs + [i] else [i] + xs }
        print(first(xs) + last(xs))";
    is_linear(body, |n| 2 * n - 1);
}

#[test]
fn the_cells_of_pieces_are_listed_wherever_they_go() {
    for step in ["right", "right * 9", "(1000, 1000)"] {
        // Two pieces share each cell, and the oldest pair goes once there are three.
        let body = format!(
            "pieces P = []
            let right_ones = 0
            for i in 1..n {{
                for p in P {{ p.at += {step} }}
                add(P, [(at: (1, 1)), (at: (1, 1))])
                remove(P[(1, 1) + {step} * 3])
                if cells(P) == [(1, 1) + {step} * k for k in 0..min(i - 1, 2)] {{ right_ones += 1 }}
            }}
            print(right_ones)"
        );
        is_linear(&body, |n| n);
    }
}

#[test]
fn a_queue_goes_round_in_one_assignment() {
    let body = "let xs = [i for i in 1..n]
        for _turn in 2..n { xs = xs[2..n] + [first(xs)] }
        print(first(xs))";
    is_linear(body, |n| n);
}

#[test]
fn a_queue_goes_round_inside_another_value() {
    for (declared, queue) in [
        ("let held = map([0])", "held[7]"),
        ("let held = [[0], [0]]", "held[2]"),
        ("let held = (k: 0, xs: [0])", "held.xs"),
        ("pieces P = [(at: (1, 1), xs: [0])]\nlet held = first(P)", "held.xs"),
    ] {
        let body = format!(
            "{declared}
            {queue} = [i for i in 1..n]
            for _turn in 1..n / 2 - 1 {{ {queue} = {queue}[3..n] + [{queue}[1]] + [{queue}[2]] }}
            print({queue}[2])"
        );
        is_linear(&body, |n| n);
    }
}

#[test]
fn a_list_grows_in_one_branch_of_a_choice() {
    let body = "let xs = []
        for i in 1..2 * n { xs = if i % 4 == 0 then xs + [i] else if i % 2 == 1 then xs else xs + [0] }
        print(count(xs))";
    is_linear(body, |n| n);
}

#[test]
fn a_list_grows_at_its_front() {
    for (declared, list) in [
        ("let xs = [0]", "xs"),
        ("let m = map([0])", "m[7]"),
        ("pieces P = [(at: (1, 1), body: [0])]\nlet p = first(P)", "p.body"),
    ] {
        // Each second step drops the last element, so 0 and the first `n - 1` numbers go.
        let body = format!(
            "{declared}
            for i in 1..2 * n {{
                if i % 2 == 0 {{ {list} = take({list}, count({list}) - 1) }}
                {list} = [first({list}) + 1] + {list}
            }}
            print(last({list}) + first({list}))"
        );
        is_linear(&body, |n| 3 * n);
    }
}

#[test]
fn a_list_grows_while_another_value_holds_it() {
    for step in [
        "r = (..r, xs: r.xs + [i])",
        "r = (..r, xs: [i] + r.xs)",
        "let longer = r.xs + [i]\nif count(r.xs) >= 0 { r.xs = longer }",
        "r.xs = behind(i, r.xs)",
    ] {
        let body = format!(
            "def behind(x, xs) = [x] + xs
            let r = (xs: [], k: 0)
            for i in 1..n {{ {step} }}
            print(count(r.xs))"
        );
        scales(&body, 4 * N, 6, |n| n);
    }
}

#[test]
fn a_map_is_emptied_until_it_equals_an_empty_one() {
    let body = "let m = map(0)
        for i in 1..n { m[i] = 1 }
        let k = 0
        while m != map(0) { k += 1\nm[k] = 0 }
        print(k)";
    is_linear(body, |n| n);
}
