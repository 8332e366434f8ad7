//! Lists that change at both ends, against a `VecDeque`. They are long enough to grow in place at
//! the front, which those of the random programs are not.

use std::collections::VecDeque;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::{same_on_both_engines, seeds};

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
                    "print(count(k in 0..29 where item(k) in L))".to_owned()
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
