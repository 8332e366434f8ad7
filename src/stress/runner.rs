//! Runs a rule file and its variants on inputs, and keeps count of the work.
//!
//! Every bound on a search is in units of that work, so it ends at the same point on any machine.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::BuildHasher;
use std::io;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Job;
use super::boards::Timeline;
use super::coverage::{Coverage, Feature, Site, Sites, Watcher};
use super::edits::{self, EditRank};
use super::protocol::Protocol;
use super::variant::Variant;
use crate::cases::{Bounded, Difference};
use crate::diagnostic::codes::{input, run};
use crate::diagnostic::{Diagnostic, Fault};
use crate::engine::{self, Hooks, Settings, Stop};
use crate::generate::{Draft, Generator, RUN_WORK};
use crate::messages::message;
use crate::runtime::input::Reader;
use crate::source::Source;

/// The work that a case is allowed under each [`Budget`]; for a cheap one, at least.
const CHEAP_WORK: u64 = 15_000;
const LIGHT_WORK: u64 = 400_000;
const LARGE_WORK: u64 = 100_000_000;
/// The most work of a run whose situations are recorded.
const WATCHED_WORK: u64 = 300_000;
/// What it costs to check one byte of a rule file.
const CHECK_WORK: u64 = 40;
/// The most text that is checked for the variants of one file.
const VARIANT_BYTES: usize = 4 << 20;
const LIGHT_MEMORY_MIB: usize = 64;
const ANSWER_BYTES: usize = 256 << 20;
/// Runs that may go on to the user's own limits in vain, before no more are waited for.
const STALLS: usize = 2;

/// One valid case, and what the rule file makes of it.
pub struct Case {
    pub draft: Draft,
    /// As plain text, with no count of cases.
    pub input: Source,
    pub answer: String,
    /// `None` if it is too much work for variants to run on.
    pub work: Option<u64>,
    /// Hashes of its input and of its answer.
    pub fingerprint: u64,
    pub outcome: Feature,
    coverage: OnceCell<Option<Rc<Coverage>>>,
}

/// How long the rule file is given for a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Budget {
    /// For one of many that are tried: the dearest third or so are given up early.
    Cheap,
    Light,
    Large,
    /// The user's own limits.
    Full,
}

/// An input, with the fault that the rule file meets on it.
pub type Refusal = (Source, Fault);

/// What a variant makes of a case.
pub struct Output {
    /// `None` for a run that failed.
    pub text: Option<String>,
    /// Whether it had to pass over a `require`. The input is then not one that it is meant for.
    pub broke_require: bool,
}

impl Output {
    /// Whether a judge would take it for this text, or it failed too.
    pub fn is(&self, text: Option<&str>) -> bool {
        let own = self.text.as_deref();
        own == text || own.zip(text).is_some_and(|(a, b)| Difference::between(a, b).is_none())
    }
}

pub fn is_limit(fault: &Diagnostic) -> bool {
    [run::TIME_LIMIT, run::MEMORY_LIMIT].contains(&fault.code)
}

pub struct Runner<'a> {
    pub job: &'a Job<'a>,
    pub original: Rc<Variant>,
    /// As it was asked for.
    pub generator: &'a Generator<'a>,
    /// For shrinking and probing, whatever sizes were set.
    pub free: Generator<'a>,
    pub protocol: Protocol<'a>,
    pub sites: Sites,
    singles: OnceCell<Vec<Rc<Variant>>>,
    work: Cell<u64>,
    /// What is dear differs from file to file, so this follows the cases that have been tried.
    cheap_work: Cell<u64>,
    stalls: RefCell<Vec<Fault>>,
}

impl<'a> Runner<'a> {
    pub fn new(job: &'a Job<'a>, is_function: bool) -> Self {
        let generator = job.generator;
        Self {
            job,
            original: Variant::new(job.rules.clone(), generator.program.clone(), None),
            generator,
            free: generator.with_free_sizes(),
            protocol: Protocol { generator, is_function },
            sites: Sites::of(generator.program),
            singles: OnceCell::new(),
            work: Cell::new(0),
            cheap_work: Cell::new(CHEAP_WORK),
            stalls: RefCell::default(),
        }
    }

    pub fn work(&self) -> u64 {
        self.work.get() + self.generator.work() + self.free.work()
    }

    /// The case of a draft, if the rule file gets through it.
    pub fn case(&self, draft: Draft, budget: Budget) -> Option<Rc<Case>> {
        self.attempt(draft, budget).ok()
    }

    pub fn attempt(&self, draft: Draft, budget: Budget) -> Result<Rc<Case>, Refusal> {
        let input = Source::new("<generated>", self.free.write(&draft));
        self.answer(draft, input, budget)
    }

    /// The cases of an input from elsewhere, which must be one that the judge could give.
    pub fn cases_in(&self, input: &Source) -> Result<Vec<Rc<Case>>, Refusal> {
        let drafts = self.generator.read(input, true).map_err(|fault| (input.clone(), fault))?;
        let program = self.generator.program;
        let case = |draft| match program.cases.is_none() && program.call.is_none() {
            true => self.answer(draft, input.clone(), Budget::Full),
            false => self.attempt(draft, Budget::Full),
        };
        drafts.into_iter().map(case).collect()
    }

    fn answer(&self, draft: Draft, input: Source, budget: Budget) -> Result<Rc<Case>, Refusal> {
        let cheap = self.cheap_work.get();
        let allowance = match budget {
            Budget::Cheap => cheap,
            Budget::Light | Budget::Full => LIGHT_WORK,
            Budget::Large => LARGE_WORK,
        };
        let (mut answer, mut work) = self.run(&self.original, &input, Some(allowance));
        if budget == Budget::Cheap {
            let next = if answer.is_ok() { cheap - cheap / 16 } else { cheap + cheap / 8 };
            self.cheap_work.set(next.clamp(CHEAP_WORK, LIGHT_WORK));
        } else if budget == Budget::Full && answer.as_ref().is_err_and(|it| is_limit(it)) {
            (answer, work) = (self.run_in_full(&input), u64::MAX);
        }
        match answer {
            Ok(answer) => Ok(Rc::new(Case {
                fingerprint: FxBuildHasher.hash_one(input.text()),
                outcome: FxBuildHasher.hash_one(&answer),
                work: Some(work).filter(|&work| work <= LIGHT_WORK),
                coverage: OnceCell::new(),
                draft,
                input,
                answer,
            })),
            Err(fault) => Err((input, fault)),
        }
    }

    pub fn has_stalled(&self) -> bool {
        self.stalls.borrow().len() >= STALLS
    }

    /// A rule file that has stalled a few times is taken to stall on any long input.
    fn run_in_full(&self, input: &Source) -> Result<String, Fault> {
        if let Some(fault) = self.stalls.borrow().get(STALLS - 1) {
            return Err(fault.clone());
        }
        let answer = self.run(&self.original, input, None).0;
        self.stalls.borrow_mut().extend(answer.as_ref().err().filter(|it| is_limit(it)).cloned());
        answer
    }

    /// The situations that a case meets, unless it is long work to watch.
    pub fn coverage<'c>(&self, case: &'c Case) -> Option<&'c Rc<Coverage>> {
        let record = || {
            let mut watcher = Watcher::new(&self.original.program, &self.sites);
            let hooks = Hooks { probe: Some(&mut watcher), ..Hooks::default() };
            let is_complete = self.watch(&self.original, case, hooks);
            self.work.set(self.work.get() + watcher.work());
            is_complete.then(|| watcher.finish(&case.answer).into())
        };
        case.coverage.get_or_init(record).as_ref()
    }

    /// The sites at which a case notes anything.
    pub fn sites_of<'c>(&self, case: &'c Case) -> impl Iterator<Item = Site> + use<'c> {
        self.coverage(case).into_iter().flat_map(|it| it.sites())
    }

    /// The step of `trace` at which a case first meets a situation, if that has a moment.
    pub fn first_step(&self, case: &Case, site: Site) -> Option<u64> {
        let (program, steps) = (&self.original.program, &Cell::new(0));
        let (mut timeline, mut watcher) =
            (Timeline::new(program, steps), Watcher::new(program, &self.sites));
        watcher.awaited = site.has_moment(program).then_some((site, steps));
        let hooks =
            Hooks { probe: Some(&mut watcher), observer: Some(&mut timeline), ..Hooks::default() };
        self.watch(&self.original, case, hooks);
        watcher.first_step.map(|step| step.min(steps.get()))
    }

    /// Runs a light case on the plain evaluator, and says whether it got to the end.
    pub fn watch(&self, variant: &Variant, case: &Case, hooks: Hooks) -> bool {
        let settings = Settings { time_limit: None, ..self.generator.settings };
        let hooks = Hooks { work_limit: Some(WATCHED_WORK), ..hooks };
        let reader = &mut self.reader(&case.input);
        case.work.is_some()
            && variant.prepared().run(settings, reader, &mut io::sink(), hooks).result.is_ok()
    }

    /// What a variant prints for a light case. Where much depends on it, it `is_patient`: an edit may
    /// play a long game where the original ends at once.
    pub fn output(&self, variant: &Rc<Variant>, case: &Case, is_patient: bool) -> Output {
        if Rc::ptr_eq(variant, &self.original) {
            return Output { text: Some(case.answer.clone()), broke_require: false };
        }
        let size = if is_patient { case.input.text().len().min(1000) as u64 } else { 0 };
        let allowance = 20 * (case.work.unwrap_or(LIGHT_WORK) + size * size + 1000);
        match self.run(variant, &case.input, Some(allowance)).0 {
            Err(fault) if fault.code == input::REQUIRE_FAILED => {
                let lenient = variant.without_require(fault.primary.span);
                let text = lenient.and_then(|it| self.output(it, case, is_patient).text);
                Output { text, broke_require: true }
            }
            output => Output { text: output.ok(), broke_require: false },
        }
    }

    /// Whether a case tells a variant from the rule file.
    pub fn tells(&self, case: &Case, variant: &Rc<Variant>) -> bool {
        !self.output(variant, case, false).is(Some(&case.answer))
    }

    /// Keeps the rivals that print what `base` does, and says whether any did not.
    pub fn sift(&self, case: &Case, base: &Rc<Variant>, rivals: &mut Vec<Rc<Variant>>) -> bool {
        let (output, before) = (self.output(base, case, false).text, rivals.len());
        rivals.retain(|rival| self.output(rival, case, false).is(output.as_deref()));
        rivals.len() < before
    }

    /// Whether an edit that no case has told from the rule file may only need a rarer input: it is a
    /// known mistake, or moves a bound or a limit.
    pub fn may_matter(&self, edit: &Variant) -> bool {
        edit.is_known() || edit.moves_a_bound() || self.sites.limits.iter().any(|it| edit.moves(it))
    }

    /// The original with each known mistake and each single edit, the plainest first.
    pub fn singles(&self) -> &[Rc<Variant>] {
        self.singles.get_or_init(|| {
            let known =
                self.job.mistakes.edits.iter().filter_map(|it| self.original.edited(it.clone()));
            known.chain(self.neighbours(&self.original, EditRank::Odd)).collect()
        })
    }

    /// A variant with each further edit that is no odder than `last_rank`.
    pub fn neighbours(
        &self,
        base: &Rc<Variant>,
        last_rank: EditRank,
    ) -> impl Iterator<Item = Rc<Variant>> {
        let text = base.source.text();
        let mut seen = FxHashSet::from_iter([text, self.original.source.text()].map(str::to_owned));
        let edits = edits::edits(&base.source, &base.program).into_iter();
        let edits = edits.filter(move |edit| edit.rank <= last_rank);
        edits.take(VARIANT_BYTES / text.len().max(1)).filter_map(move |edit| {
            self.work.set(self.work.get() + CHECK_WORK * text.len() as u64);
            seen.insert(edit.apply(text)).then(|| base.edited(edit))?
        })
    }

    fn reader<'s>(&self, input: &'s Source) -> Reader<'s> {
        let reader = Reader::new(input, self.generator.strict).plain();
        if self.protocol.is_function { reader.answering_in_json() } else { reader }
    }

    /// Without an allowance the run has the user's own engine, and its work is not counted.
    fn run(
        &self,
        variant: &Variant,
        input: &Source,
        allowance: Option<u64>,
    ) -> (Result<String, Fault>, u64) {
        let reader = &mut self.reader(input);
        // Output is outside the memory limit of a run.
        let mut answer = Bounded { bytes: Vec::new(), limit: ANSWER_BYTES };
        let mut settings = self.generator.settings;
        if allowance.is_some_and(|work| work < LARGE_WORK) {
            settings.time_limit = None;
            settings.memory_limit_mib = settings.memory_limit_mib.min(LIGHT_MEMORY_MIB);
        }
        let hooks = Hooks { work_limit: allowance, ..Hooks::default() };
        let outcome = match allowance {
            Some(_) => variant.prepared().run(settings, reader, &mut answer, hooks),
            None => engine::run_with(&variant.program, settings, reader, &mut answer, hooks),
        };
        self.work.set(self.work.get() + allowance.map_or(0, |_| outcome.work) + RUN_WORK);
        let result = match outcome.result {
            Ok(()) => Ok(String::from_utf8_lossy(&answer.bytes).into_owned()),
            Err(Stop::Fault(fault)) => Err(fault),
            Err(Stop::Output(_)) => {
                let message = message!("gen-long-answer", mib = ANSWER_BYTES >> 20);
                Err(Diagnostic::unplaced(run::MEMORY_LIMIT, message).into())
            }
        };
        (result, outcome.work)
    }
}
