//! A few cases that tell a rule file from every small edit of it.

mod steps;

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Job;
use super::corpus::Corpus;
use super::coverage::{Fact, Site, Unreached, quote};
use super::findings::Example;
use super::runner::{Budget, Case, Runner};
use super::variant::Variant;
use crate::diagnostic::Fault;
use crate::generate::{Fill, Size};
use crate::messages::message;
use steps::digest;

const MOST_CASES: usize = 25;
/// Cases that catch no more edits still catch mistakes that are not edits.
const LEAST_CASES: usize = 12;
/// The work of exploring at each side, and again while a statement is still unreached.
const EXPLORING: [(usize, u64); 3] = [(4, 5_000_000), (6, 8_000_000), (10, 12_000_000)];
const MORE_EXPLORING: usize = 4;
/// The work of hunting for the rarer edits, and of running every edit on the cases found.
const HUNT_WORK: u64 = 30_000_000;
const TABLE_WORK: u64 = 40_000_000;
/// The most work of a case whose every step is compared.
const DIGESTED_WORK: u64 = 50_000;
/// Ordinary inputs compete with those that were hunted for.
const ORDINARY_SIDES: &[usize] = &[3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 10, 10, 12, 15];
/// While there is room, an edit is caught this often, for a real mistake is only like an edit.
const CATCHES: usize = 3;
/// What a statement or a known mistake is worth in the choice of a case, in edits.
const MUST: usize = 1000;

pub struct Suite {
    pub entries: Vec<Entry>,
    /// How many edits there are, known mistakes included, and without those that change nothing.
    pub edits: usize,
    /// Those that no case tells from the rule file.
    pub untold: Vec<String>,
    /// How many edits changed no step of any case.
    pub idle: usize,
    /// The statements that no case runs, each as its text in backticks.
    pub unreached: Vec<Unreached>,
}

pub struct Entry {
    /// Where a judge sends many cases at once, those of some earlier entries come before its own.
    pub example: Example,
    pub size: usize,
    /// "the smallest found", if it is there for that.
    pub purpose: Option<String>,
    /// How many edits it catches; `None` if it is too large to run them all on.
    pub catches: Option<usize>,
    /// The edits that no earlier case catches, the plainest first.
    pub first_to_catch: Vec<String>,
}

/// A case, and the positions of the edits that it catches.
struct Row {
    case: Rc<Case>,
    caught: Vec<usize>,
    purpose: Option<String>,
}

pub fn suite(job: &Job) -> Result<Suite, Fault> {
    let runner = &Runner::new(job, false);
    let corpus = &mut Corpus::new(runner);
    let smallest = extreme(corpus, Size::Smallest, None)?;
    let largest = extreme(corpus, Size::Largest, None).ok();
    let emptiest = extreme(corpus, Size::About(4), Some(Fill::Emptiest)).ok();
    let mut rows = candidates(corpus, &smallest);
    let special = |case, purpose: String| Row { purpose: Some(purpose), ..row(runner, case) };
    let mut chosen = vec![special(smallest, message!("suite-smallest"))];
    chosen.extend(emptiest.map(|case| special(case, message!("suite-emptiest"))));
    let mut largest = Vec::from_iter(largest.map(|case| special(case, message!("suite-largest"))));
    let mut seen = FxHashSet::default();
    for rows in [&mut chosen, &mut largest, &mut rows] {
        rows.retain(|row| seen.insert(row.case.fingerprint));
    }
    choose(runner, rows, &mut chosen);
    chosen.extend(largest);
    Ok(describe(runner, &chosen))
}

/// Adds the row that gains most, for as long as one does. Room is left for the largest.
fn choose(runner: &Runner, mut rows: Vec<Row>, chosen: &mut Vec<Row>) {
    let (edits, mut wanted) = (runner.singles(), 1);
    while wanted <= CATCHES && chosen.len() < MOST_CASES - 1 {
        let met: FxHashSet<_> = chosen.iter().flat_map(|it| runner.sites_of(&it.case)).collect();
        let mut catches = vec![0; edits.len()];
        chosen.iter().flat_map(|it| &it.caught).for_each(|&edit| catches[edit] += 1);
        let gain = |row: &Row| -> usize {
            let caught = row.caught.iter().filter(|&&edit| catches[edit] < wanted);
            let caught =
                caught.map(|&at| if edits[at].is_known() && wanted == 1 { MUST } else { 1 });
            let sites = runner.sites_of(&row.case).filter(|site| !met.contains(site));
            let sites = sites.filter(|it| it.fact.handicap() <= 1.0);
            caught.chain(sites.map(|it| if it.fact == Fact::Runs { MUST } else { 1 })).sum()
        };
        let gains = rows.iter().map(|row| (gain(row), Reverse(row.case.draft.size())));
        match gains.enumerate().max_by_key(|&(_, gain)| gain) {
            Some((best, (1.., _))) => chosen.push(rows.remove(best)),
            _ => wanted += 1,
        }
    }
    rows.sort_by_key(|row| Reverse(row.caught.len()));
    chosen.extend(rows.into_iter().take((LEAST_CASES - 1).saturating_sub(chosen.len())));
}

fn describe(runner: &Runner, chosen: &[Row]) -> Suite {
    let (edits, protocol, mut caught) = (runner.singles(), runner.protocol, FxHashSet::default());
    let cases: Vec<_> = chosen.iter().map(|row| Rc::clone(&row.case)).collect();
    let entries = chosen.iter().enumerate().map(|(at, row)| {
        let batch = &cases[(at + 1).saturating_sub(protocol.usual_batch())..=at];
        let new = row.caught.iter().filter(|&&edit| caught.insert(edit));
        Entry {
            example: protocol.example(batch),
            size: batch.iter().map(|case| case.draft.size()).sum(),
            purpose: row.purpose.clone(),
            catches: row.case.work.map(|_| row.caught.len()),
            first_to_catch: new.map(|&edit| edits[edit].summary()).collect(),
        }
    });
    let (entries, unreached) = (entries.collect(), unreached_statements(runner, cases.iter()));
    let small = cases.iter().filter(|case| case.work.is_some_and(|work| work < DIGESTED_WORK));
    let digests: Vec<_> =
        small.filter_map(|it| Some((it, digest(runner, &runner.original, it)?))).collect();
    // One that changes no step of any case seems to mean the same as the rule file, unless its line
    // is never run.
    let is_idle = |edit: &&Rc<Variant>| {
        !runner.may_matter(edit)
            && unreached.iter().all(|it| !edit.lines().contains(&it.line))
            && digests.len() >= CATCHES
            && digests.iter().all(|&(case, usual)| digest(runner, edit, case) == Some(usual))
    };
    let uncaught = (0..edits.len()).filter(|at| !caught.contains(at)).map(|at| &edits[at]);
    let (idle, untold): (Vec<_>, Vec<_>) = uncaught.partition(is_idle);
    let untold = untold.iter().map(|edit| edit.summary()).collect();
    Suite { entries, edits: edits.len() - idle.len(), untold, idle: idle.len(), unreached }
}

fn unreached_statements<'c>(
    runner: &Runner,
    cases: impl Iterator<Item = &'c Rc<Case>>,
) -> Vec<Unreached> {
    let met = cases.flat_map(|case| runner.sites_of(case));
    let statements = runner.sites.unreached(met).into_iter().filter(|site| site.fact == Fact::Runs);
    let rules = runner.job.rules;
    let quoted = |Site { span, .. }| Unreached {
        line: rules.line_of(span.start),
        summary: quote(rules, span),
    };
    statements.map(quoted).collect()
}

/// A case at one end of the sizes, or as near to it as the rule file gets through one.
fn extreme(corpus: &mut Corpus, size: Size, fill: Option<Fill>) -> Result<Rc<Case>, Fault> {
    const TRIES: usize = 12;
    let (runner, dice, mut tries) = (corpus.runner, &mut corpus.dice, 0);
    loop {
        let draft = runner.generator.generate(size.after(tries, dice), fill, dice)?;
        tries += 1;
        match runner.attempt(draft, Budget::Full) {
            Err(_) if tries < TRIES => {}
            attempt => return attempt.map_err(|(_, fault)| fault),
        }
    }
}

/// The cases to choose from.
fn candidates(corpus: &mut Corpus, smallest: &Rc<Case>) -> Vec<Row> {
    let (runner, mut ordinary) = (corpus.runner, corpus.sample(ORDINARY_SIDES, Budget::Cheap));
    // Where every ordinary input is long work, exploring starts from the smallest.
    ordinary.extend(ordinary.is_empty().then(|| Rc::clone(smallest)));
    ordinary.iter().for_each(|case| _ = corpus.offer(case));
    EXPLORING.iter().for_each(|&(side, work)| _ = corpus.explore(side, work));
    for (side, work) in [EXPLORING[2]; MORE_EXPLORING] {
        if !unreached_statements(runner, corpus.cases()).is_empty() {
            corpus.explore(side, work);
        }
    }

    // The cases that are the first to catch an edit or to run a statement are never left out.
    let mut untold = runner.singles().to_vec();
    let (mut rare, mut needed, mut spare) = (Vec::new(), Vec::new(), Vec::new());
    let mut statements = FxHashSet::default();
    let until = runner.work() + HUNT_WORK;
    for (position, case) in ordinary.iter().chain(corpus.cases().rev()).enumerate() {
        if position == ordinary.len() {
            rare.clone_from(&untold);
        }
        let before = statements.len();
        statements.extend(runner.sites_of(case).filter(|site| site.fact == Fact::Runs));
        let is_telling = runner.work() < until && runner.sift(case, &runner.original, &mut untold);
        if is_telling || statements.len() > before { &mut needed } else { &mut spare }
            .push(Rc::clone(case));
    }
    needed.iter().rev().take(8).for_each(|case| corpus.remember(case));
    let mut telling =
        |edits: &mut _, work| corpus.tell_apart(&runner.original, edits, work, usize::MAX);
    needed.extend(telling(&mut untold, HUNT_WORK));
    // A known mistake must be caught, so it gets a search that the other edits have no share in.
    let known = untold.iter().filter(|edit| edit.is_known());
    needed.extend(telling(&mut known.cloned().collect(), HUNT_WORK));

    // The rarer edits are caught more than once.
    rare.retain(|edit| !untold.iter().any(|other| Rc::ptr_eq(edit, other)));
    let again: Vec<_> =
        (1..CATCHES).flat_map(|_| telling(&mut rare.clone(), HUNT_WORK / 4)).collect();
    let until = runner.work() + TABLE_WORK;
    let spare = again.into_iter().chain(spare).take_while(|_| runner.work() < until);
    needed.into_iter().chain(spare).map(|case| row(runner, case)).collect()
}

fn row(runner: &Runner, case: Rc<Case>) -> Row {
    let edits = runner.singles().iter().enumerate().filter(|_| case.work.is_some());
    let caught = edits.filter(|(_, edit)| runner.tells(&case, edit));
    Row { caught: caught.map(|(position, _)| position).collect(), case, purpose: None }
}
