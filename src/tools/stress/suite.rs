//! A few cases that tell a rule file from every small edit of it.

use std::cmp::Reverse;
use std::rc::Rc;

use super::lab::{Case, Lab};
use super::probe::Prober;
use crate::diagnostic::Fault;
use crate::source::Source;
use crate::tools::generate::{Dice, Generator, Size};

const MOST_CASES: usize = 25;
/// Cases that catch no more edits still catch mistakes that are not edits.
const LEAST_CASES: usize = 12;
/// The work of hunting for the rarer edits, and of running every edit on the cases found.
const HUNT_WORK: u64 = 100_000_000;
const TABLE_WORK: u64 = 100_000_000;
/// Ordinary inputs compete with those that were hunted for.
const ORDINARY_SIDES: &[usize] = &[3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 10, 10, 12, 15];
/// While there is room, an edit is caught this often, for a real mistake is only like an edit.
const CATCHES: usize = 3;

pub struct Suite {
    pub entries: Vec<Entry>,
    /// How many edits there are.
    pub edits: usize,
    /// Those that no case tells from the rule file.
    pub untold: Vec<String>,
}

pub struct Entry {
    pub case: Rc<Case>,
    /// "the smallest found", if it is there for that.
    pub purpose: Option<&'static str>,
    /// How many edits it catches; `None` if it is too large to run them all on.
    pub catches: Option<usize>,
    /// The edits that no earlier case catches, the plainest first.
    pub first_to_catch: Vec<String>,
}

/// A case, and the positions of the edits that it catches.
struct Row {
    case: Rc<Case>,
    caught: Vec<usize>,
}

pub fn suite(rules: &Source, generator: &Generator, seed: u64) -> Result<Suite, Fault> {
    let lab = Lab::new(rules, generator);
    let mut dice = Dice::new(seed);
    let smallest = extreme(&lab, Size::Smallest, &mut dice)?;
    let largest = extreme(&lab, Size::Largest, &mut dice).ok();
    let mut rows = table(&lab, seed);
    let mut catches = vec![0; lab.singles().len()];
    let mut entries =
        vec![enter(&lab, row(&lab, smallest), Some("the smallest found"), &mut catches)];
    for wanted in 1..=CATCHES {
        while entries.len() < MOST_CASES - 1 {
            let gain = |row: &Row| row.caught.iter().filter(|&&it| catches[it] < wanted).count();
            let merit = |&at: &usize| (gain(&rows[at]), Reverse(rows[at].case.draft.size()));
            let best = (0..rows.len()).max_by_key(merit).filter(|&at| gain(&rows[at]) > 0);
            let Some(best) = best else { break };
            let row = rows.remove(best);
            if is_new(&entries, &row.case) {
                entries.push(enter(&lab, row, None, &mut catches));
            }
        }
    }
    rows.sort_by_key(|row| Reverse(row.caught.len()));
    for row in rows {
        if entries.len() < LEAST_CASES - 1 && is_new(&entries, &row.case) {
            entries.push(enter(&lab, row, None, &mut catches));
        }
    }
    if let Some(largest) = largest.filter(|case| is_new(&entries, case)) {
        entries.push(enter(&lab, row(&lab, largest), Some("the largest found"), &mut catches));
    }
    let untold = lab.singles().iter().zip(&catches).filter(|(_, catches)| **catches == 0);
    let untold = untold.map(|(edit, _)| edit.summary()).collect();
    Ok(Suite { entries, edits: catches.len(), untold })
}

fn is_new(entries: &[Entry], case: &Case) -> bool {
    entries.iter().all(|entry| entry.case.draft != case.draft)
}

/// A case at one end of the sizes, or as near to it as the rule file gets through one.
fn extreme(lab: &Lab, size: Size, dice: &mut Dice) -> Result<Rc<Case>, Fault> {
    const TRIES: usize = 12;
    let mut tries = 0;
    loop {
        let draft = lab.generator.generate(size.after(tries, dice), dice)?;
        tries += 1;
        match lab.case(draft) {
            Err(_) if tries < TRIES => {}
            attempt => return attempt.map_err(|(_, fault)| fault),
        }
    }
}

/// The cases to choose from.
fn table(lab: &Lab, seed: u64) -> Vec<Row> {
    let mut prober = Prober::new(lab, lab.generator, !seed);
    let (mut cases, mut untold) = (Vec::new(), lab.singles().to_vec());
    let mut ordinary = Vec::new();
    for &side in ORDINARY_SIDES {
        let case = prober.draft(Size::About(side)).ok().and_then(|draft| lab.light_case(draft));
        if let Some(case) = case {
            let is_telling = prober.sift(&case, &lab.original, &mut untold);
            if is_telling { &mut cases } else { &mut ordinary }.push(case);
        }
    }
    // The rarer edits are hunted down more than once.
    let (rare, until) = (untold, lab.work() + HUNT_WORK);
    let mut untold = rare.clone();
    while let Some(case) = prober.hunt(&lab.original, &mut untold, until) {
        cases.push(case);
    }
    let until = lab.work() + HUNT_WORK / 2;
    for _ in 1..CATCHES {
        let mut again = rare.clone();
        again.retain(|edit| !untold.iter().any(|other| Rc::ptr_eq(edit, other)));
        ordinary.extend(std::iter::from_fn(|| prober.hunt(&lab.original, &mut again, until)));
    }
    let until = lab.work() + TABLE_WORK;
    let mut rows: Vec<_> = cases.into_iter().map(|case| row(lab, case)).collect();
    let spare = ordinary.into_iter().rev().take_while(|_| lab.work() < until);
    rows.extend(spare.map(|case| row(lab, case)));
    rows
}

fn row(lab: &Lab, case: Rc<Case>) -> Row {
    let edits = lab.singles().iter().enumerate().filter(|_| case.work.is_some());
    let caught = edits.filter(|(_, edit)| !lab.prints(edit, &case, Some(&case.answer)));
    Row { caught: caught.map(|(position, _)| position).collect(), case }
}

/// `catches` counts, for each edit, the cases so far that catch it.
fn enter(lab: &Lab, row: Row, purpose: Option<&'static str>, catches: &mut [usize]) -> Entry {
    let new = row.caught.iter().filter(|&&edit| catches[edit] == 0);
    let first_to_catch = new.map(|&edit| lab.singles()[edit].summary()).collect();
    row.caught.iter().for_each(|&edit| catches[edit] += 1);
    Entry {
        catches: row.case.work.map(|_| row.caught.len()),
        case: row.case,
        purpose,
        first_to_catch,
    }
}
