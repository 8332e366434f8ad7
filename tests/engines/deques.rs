//! Lists that change at both ends, against a `VecDeque`. They are long enough to grow in place at
//! the front, which those of the random programs are not.

use std::collections::VecDeque;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::{in_one_mib, same_on_both_engines, seeds};

#[test]
fn a_list_is_a_queue_with_two_ends() {
    for seed in seeds(24) {
        let mut rng = Pcg64::seed_from_u64(seed);
        let item = ["k", "(k, 0)", "[k]"][seed as usize % 3];
        let list = ["xs", "r.xs"][seed as usize / 3 % 2];
        let mut model: VecDeque<i64> = (1..=40).collect();
        let (mut kept, mut expected) = (model.clone(), String::new());
        let mut text = format!(
            "def item(k) = {item}
            def weigh(list) = sum(i * k for i in 1..count(list), k in 0..99 where list[i] == item(k))
            let xs = [item(k) for k in 1..40]
            let r = (xs: [item(k) for k in 1..40])
            let kept = [item(k) for k in 1..40]\n"
        );
        for _ in 0..120 {
            let k = rng.random_range(0..99);
            let line = match rng.random_range(0..12) {
                0..=3 => {
                    model.push_front(k);
                    format!("L = [item({k})] + L")
                }
                4 => {
                    model.push_front(k + 1);
                    model.push_front(k);
                    model.push_back(k);
                    format!("L = [item({k}), item({k} + 1)] + L + [item({k})]")
                }
                5 => {
                    model.push_back(k);
                    format!("L += [item({k})]")
                }
                6 | 7 => {
                    model.pop_front();
                    "L = L[2..count(L)]".to_owned()
                }
                8 => {
                    model.pop_back();
                    "L = take(L, count(L) - 1)".to_owned()
                }
                9 => {
                    kept.clone_from(&model);
                    "kept = L".to_owned()
                }
                _ => {
                    let held = (0..30).filter(|k| model.contains(k)).count();
                    expected += &format!("{held}\n");
                    let inside = &Vec::from_iter(&model)[3..model.len() - 3];
                    expected += &format!("{}\n", (0..30).filter(|k| inside.contains(&k)).count());
                    "print(count(k in 0..29 where item(k) in L))
                    print(count(k in 0..29 where item(k) in L[4..count(L) - 3]))"
                        .to_owned()
                }
            };
            text += &(line.replace('L', list) + "\n");
        }
        let weigh = |list: &VecDeque<i64>| list.iter().zip(1..).map(|(k, i)| k * i).sum::<i64>();
        expected += &format!("{} {}\n", weigh(&model), weigh(&kept));
        text += &format!("print(weigh({list}), weigh(kept))");
        assert_eq!(same_on_both_engines(&text), expected, "{text}");
    }
}

#[test]
fn lists_that_share_a_store_grow_apart() {
    for seed in seeds(30) {
        let mut rng = Pcg64::seed_from_u64(seed);
        let (item, number) = [("k", "x"), ("(k, 0)", "x.row"), ("[k]", "x[1]")][seed as usize % 3];
        let mut models: [Vec<i64>; 3] = std::array::from_fn(|_| (1..=40).collect());
        let mut text = format!(
            "def item(k) = {item}
            def show(list) {{ print([count(k in 0..29 where item(k) in list)] + [{number} for x in list]) }}
            let a = [item(k) for k in 1..40]\nlet b = a\nlet c = a\n"
        );
        let mut expected = String::new();
        for _ in 0..150 {
            let (to, from) = (rng.random_range(0..3), rng.random_range(0..3));
            let (k, old) = (rng.random_range(0..99), &models[from]);
            let (line, new) = match rng.random_range(0..10) {
                0..=2 => ("T = F + [item(K)]", [old, &[k][..]].concat()),
                3..=5 => ("T = [item(K)] + F", [&[k], &old[..]].concat()),
                6 => ("T = F[2..count(F)] + [item(K), item(K)]", [&old[1..], &[k, k]].concat()),
                7 => ("T = take(F, count(F) - 1)", old[..old.len() - 1].to_vec()),
                8 => ("T = F\nT[1] = item(K)", [&[k], &old[1..]].concat()),
                _ => ("T = F - [item(K)]", old.iter().copied().filter(|&it| it != k).collect()),
            };
            models[to] = new;
            let names = ["a", "b", "c"];
            let line = line.replace('T', names[to]).replace('F', names[from]);
            text += &format!(
                "{}\nshow({})\n",
                line.replace('K', &k.to_string()),
                names[k as usize % 3]
            );
            let shown = &models[k as usize % 3];
            let held = (0..30).filter(|k| shown.contains(k)).count();
            expected +=
                &(shown.iter().fold(held.to_string(), |line, k| format!("{line} {k}")) + "\n");
        }
        assert_eq!(same_on_both_engines(&text), expected, "{text}");
    }
}

#[test]
fn a_list_loses_few_or_many_values_that_lie_close_or_far_apart() {
    for item in ["k", "k * 1000003", "(k, 1)", "(k * 1000003, 1)", "[k]", "(n: k)"] {
        for step in [1, 2, 9, 300] {
            let text = format!(
                "def item(k) = {item}
                let xs = [item(k) for k in [9, 1, 300, 2, 9, 4]]
                print(position([item(k) for k in 1..300], x) for x in xs - [item(k) for k in 2..300 where k % {step} == 0])
                let ys = [item(k) for k in 1..300]
                ys -= [item(k) for k in 1..300 where k % {step} == 0]
                print(count(ys))"
            );
            let left = [9, 1, 300, 2, 9, 4].into_iter().filter(|k| *k == 1 || k % step != 0);
            let left: Vec<_> = left.map(|k| k.to_string()).collect();
            let expected = format!("{}\n{}\n", left.join(" "), 300 - 300 / step);
            assert_eq!(same_on_both_engines(&text), expected, "{text}");
        }
    }
}

#[test]
fn a_list_keeps_no_more_than_it_needs() {
    for (text, printed) in [
        ("print((1..1_000_000) - (3..1_000_000))", "1 2\n"),
        (
            "let xs = [x for x in 1..2000]\nlet kept = [xs - (3..i) for i in 2000..2199]\nprint(count(kept), last(kept))",
            "200 1 2\n",
        ),
        // Each short list has room for one more grid, which must not stay there.
        (
            "let g = grid(30, 30, 0)
            let lists = [[] for _i in 1..500]
            for i in 1..500 { lists[i] += [g] }
            for xs in lists { g[(1, 1)] += 1\nlet both = xs + [g]\ng[(1, 2)] = count(both) }
            print(g[(1, 1)], g[(1, 2)])",
            "500 2\n",
        ),
    ] {
        assert_eq!(in_one_mib(text), printed);
    }
}
