//! The row of a removed piece goes to a new one, but never while a value still holds it.

use crate::{in_one_mib, same_on_both_engines};

/// Ways to run `STEP` at least `TIMES` times.
const LOOPS: [&str; 7] = [
    "repeat TIMES { STEP }",
    "while made < TIMES { STEP }",
    "for _a in 1..TIMES / 10 { for _b in 1..5, _c in 1..2 { STEP } }",
    "repeat TIMES / 10 { for _way in [up, down, left, right, up] { repeat 2 { STEP } } }",
    "repeat until stable { if made < TIMES { STEP } }",
    "search _k = 1 { repeat TIMES { STEP } }",
    "def twice(n) { if n < 2 { STEP } else { twice(n / 2)\n twice(n - n / 2) } }\ntwice(TIMES)",
];

/// Each step makes a piece with the next number, does `also` to it, and removes it.
fn churn(form: &str, times: u32, also: &str) -> String {
    let step =
        format!("made += 1\nadd(P, (at: (1, 1), n: made))\nlet p = last(P)\n{also}\nremove(p)");
    form.replace("TIMES", &times.to_string()).replace("STEP", &step)
}

const START: &str =
    "pieces P = [(at: (1, 1), n: 0)]\nlet made = 0\nlet old = first(P)\nremove(old)";

#[test]
fn a_removed_piece_that_is_held_keeps_its_fields() {
    // The multiples of 50 up to 300 add up to 1050.
    for (first, keep, read, sum) in [
        ("old", "held = p", "held.n", 300),
        ("[]", "held += [p]", "sum(held.n)", 1050),
        ("[[old]]", "held += [[p, old]]", "sum(q.n for qs in held, q in qs)", 1050),
        ("(k: 1, q: old)", "held.q = p", "held.q.n", 300),
        ("(qs: [old])", "held.qs += [p]", "sum(held.qs.n)", 1050),
        ("map(old)", "held[made] = p", "sum(values(held).n)", 1050),
        ("map(old)", "held = map(p)", "held[1].n", 300),
    ] {
        for form in LOOPS {
            let also = format!("if made % 50 == 0 {{ {keep} }}");
            let text = format!("{START}\nlet held = {first}\n{}", churn(form, 330, &also));
            let printed = same_on_both_engines(&format!("{text}\nprint({read}, old.n, made)"));
            assert_eq!(printed, format!("{sum} 0 330\n"), "{text}");
        }
    }
}

#[test]
fn a_piece_that_no_name_of_the_loop_holds_may_still_be_held() {
    let (once, often) = (churn("STEP", 1, ""), churn(LOOPS[0], 50, ""));
    let newest = "last(P) after add(P, (at: (1, 1), n: 7))";
    let numbered = "last(P) after add(P, (at: (1, 1), n: i))";
    for (rules, printed) in [
        // By the query of a loop.
        (format!("for q in [{newest}], _i in 1..2 {{ {often}\nprint(q.n) }}"), "7\n7\n"),
        // By a search, whose states wait while more pieces come and go.
        (
            format!(
                "search q = old {{ if cost == 1 {{ print(q.n) }} else {{ repeat 20 {{ {} }} }} }}",
                churn("STEP", 1, "if made % 10 == 1 { go(q: p) }")
            ),
            "1\n11\n",
        ),
        // By states that wait from one pass of their search to the next, alone and in a list.
        (
            format!(
                "search q = old, qs = [old] {{ if cost == 1 {{ {often}\nprint(q.n, qs[1].n) }} else {{ repeat 30 {{ {} }} }} }}",
                churn("STEP", 1, "if made == 2 { go(q: p) }\nif made == 3 { go(qs: [p]) }")
            ),
            "2 0\n0 3\n",
        ),
        // By the combinations that a query keeps, and by the names of its outer sources.
        (
            format!("print([q for i in 1..90 with q = {numbered} where q.n % 30 == 1].n)"),
            "1 31 61\n",
        ),
        (
            format!("pick i in 1..90 with q = {numbered} where i % 9 == 0 by lowest i\nprint(q.n)"),
            "9\n",
        ),
        (
            format!("print(sum(q.n + r.n for i in 1..9 with q = {numbered}, _j in 1..10 with r = {newest}))"),
            "1080\n",
        ),
        (
            format!("print(sum(q.n for q in [{numbered} for i in 1..20] where ({newest}).n == 7))"),
            "210\n",
        ),
        // By the result of a call.
        (
            format!(
                "def f(k) {{ {once}\nif k == 0 {{ return p }}\nlet q = f(k - 1)\nreturn if k == 20 then p else q }}
                let q = f(30)\n{often}\nprint(q.n)"
            ),
            "11\n",
        ),
        // By a look-ahead inside another.
        (
            format!(
                "let q = ({newest}) after add(P, (at: (2, 2), n: 8))\n{often}\nprint(q.n, q in P)"
            ),
            "7 false\n",
        ),
    ] {
        assert_eq!(same_on_both_engines(&format!("{START}\n{rules}")), printed, "{rules}");
    }
}

#[test]
fn pieces_that_come_and_go_take_no_memory() {
    let (add, often) = ("add(P, (at: (1, 1), n: i))", churn(LOOPS[0], 40_000, ""));
    let others = [
        format!("made = sum(count(P) after {add} for i in 1..40000)"),
        format!("for i in 1..40000 {{ made = (last(P) after {add}).n }}"),
        format!("made = sum((last([old]) after {add}).n + 1 for i in 1..40000)"),
        format!(
            "def bump() {{ made += 1 }}\nfor i in 1..40000 {{ made = (last(P) after {add}).n after bump() }}"
        ),
        format!("made = max((last(P) after {add}).n for i in 1..40000)"),
        format!(
            "made = first([q for i in 1..40000 with q = last(P) after {add} where q.n == 40000]).n"
        ),
        format!("pick i in 1..40000 where (last(P) after {add}).n == 40000\nmade = i"),
        format!("made = sum(count([last(P) after {add} for _j in 1..20]) for i in 1..2000)"),
        format!(
            "repeat until stable {{ made = count(i in 1..40000 where (last(P) after {add}).n > 0) }}"
        ),
        format!(
            "search q = old {{ repeat 40000 {{ {} }}\nbreak }}",
            churn("STEP", 1, "if made % 1000 == 0 { go(q: p) }")
        ),
        format!(
            "search q = old {{ if cost < 40 {{ {}\nadd(P, (at: (1, 1), n: 0))\ngo(q: last(P)) }} }}",
            churn(LOOPS[0], 1000, "")
        ),
        format!(
            "search qs = [old for _i in 1..2000], k = 1 {{ {}\nif k < 20 {{ go(k: k + 1) }} }}",
            churn(LOOPS[0], 2000, "")
        ),
        format!("for i in [1] with _q = last(P) after {add} {{ {often} }}"),
        format!(
            "pieces Q = [(at: (1, 1))]\nsearch q = first(Q) {{ if cost == 0 {{ repeat 40000 {{ {} }} }} }}",
            churn("STEP", 1, "go(q: q)")
        ),
    ];
    // A row for each would take over 2 MiB.
    for rules in LOOPS.map(|form| churn(form, 40_000, "old = p")).into_iter().chain(others) {
        assert_eq!(in_one_mib(&format!("{START}\n{rules}\nprint(made)")), "40000\n");
    }
}

#[test]
fn pieces_that_one_loop_has_left_do_not_hold_up_the_next() {
    let text = "pieces P = [(at: (1, 1)) for _i in 1..2000]
        for p in P { remove(p)\nadd(P, (at: (2, 2))) }
        pieces Q = []
        for i in 1..500 { add(Q, (at: (1, 1), g: grid(30, 30, i)))\nremove(Q) }
        print(count(P), count(Q))";
    assert_eq!(in_one_mib(text), "2000 0\n");
}
