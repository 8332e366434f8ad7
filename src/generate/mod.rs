//! Makes valid inputs from the `input` declaration and the requirements.
//!
//! The engine runs the file with the [`builder`] in place of a reader, so sizes and ranges
//! mean what they mean in any run. Where the file refuses a draft, [`blame`] says what to change.
//! All bounds are counted in work, so nothing here depends on the time or on the machine.

mod blame;
mod builder;
mod change;
mod choices;
mod dice;
mod fixes;
mod json;
mod pin;
mod reading;
mod requirements;
mod search;
mod size;
mod survey;
mod trial;
mod validate;
mod writer;

use std::cell::Cell;
use std::io::{Write, sink};
use std::time::Duration;

pub use builder::Cut;
pub use change::{Pass, of_block};
pub use dice::Dice;
pub use pin::{BadPin, Pin};
pub use size::{Axis, Dimension, Extents, Fill, Size};

pub use crate::runtime::input::draft::{Atom, Block, Draft};

use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault, Origin, Stage};
use crate::engine::{Engine, Hooks, Prepared, Settings, Stop};
use crate::ir::{Field, Program, SlotId, StatementKind};
use crate::messages::message;
use crate::runtime::clock;
use crate::runtime::input::draft::{Part, Records};
use crate::runtime::input::{Reader, Supply};
use crate::runtime::value::Type;
use crate::source::{Source, Span};
use survey::{Role, Survey};

/// What it costs to start a run, in the engine's units of work.
pub const RUN_WORK: u64 = 1000;
/// How many more cases an input may have than it must.
const SPARE_CASES: usize = 4;
/// The fast engine, without the kernels that only some processors have and that count other work.
const ENGINE: Engine = Engine::Portable;

pub struct Generator<'a> {
    pub program: &'a Program,
    pub settings: Settings,
    pub strict: bool,
    pub pins: Vec<Pin>,
    survey: Survey,
    /// The file as far as its `input`, and as far as it can still refuse an input.
    reader: Prepared,
    checker: Prepared,
    /// The checker on the reference engine, whose names can be looked at after a fault.
    inspector: Prepared,
    /// The `generate` block.
    block: Option<Prepared>,
    work: Cell<u64>,
    /// When the making of the present input must end.
    deadline: Cell<Option<Duration>>,
}

impl<'a> Generator<'a> {
    pub fn new(program: &'a Program, settings: Settings, strict: bool, pins: Vec<Pin>) -> Self {
        let survey = Survey::of(program);
        let first =
            |count: usize| Program { body: program.body[..count].into(), ..program.clone() };
        let input = program.body.iter().position(|it| matches!(it.kind, StatementKind::Input(_)));
        let read = input.map_or(0, |at| at + 1);
        let checker = first(read.max(survey.checked));
        Self {
            program,
            settings,
            strict,
            pins,
            reader: Prepared::new(&first(read), ENGINE),
            checker: Prepared::new(&checker, ENGINE),
            inspector: Prepared::new(&checker, Engine::Reference),
            block: program.generator.as_ref().map(|it| Prepared::new(it, Engine::Reference)),
            survey,
            work: Cell::new(0),
            deadline: Cell::new(None),
        }
    }

    /// The time limit of a run holds for all the runs that go into making one input.
    fn within_time_limit<T>(&self, make: impl FnOnce() -> T) -> T {
        let outer = self.deadline.get();
        self.deadline.set(outer.or(self.settings.time_limit.map(|limit| clock::now() + limit)));
        let made = make();
        self.deadline.set(outer);
        made
    }

    /// Runs a part of the file in the time that is left, and counts its work.
    fn run(
        &self,
        part: &Prepared,
        input: &mut dyn Supply,
        output: &mut dyn Write,
        hooks: Hooks,
    ) -> Result<(), Fault> {
        let left = self.deadline.get().map(|deadline| deadline.saturating_sub(clock::now()));
        let settings = Settings { time_limit: left.or(self.settings.time_limit), ..self.settings };
        let outcome = part.run(settings, input, output, hooks);
        self.work.update(|work| work + outcome.work + RUN_WORK);
        if let Err(Stop::Fault(fault)) = outcome.result { Err(fault) } else { Ok(()) }
    }

    fn run_to_input(&self, input: &mut dyn Supply) -> Result<(), Fault> {
        self.run(&self.reader, input, &mut sink(), Hooks::default())
    }

    fn check_time(&self) -> Result<(), Fault> {
        if self.deadline.get().is_none_or(|deadline| clock::now() < deadline) {
            return Ok(());
        }
        let seconds = self.settings.time_limit.unwrap_or_default().as_secs_f64();
        let message = message!("gen-out-of-time", seconds);
        Err(self.in_rules(&Diagnostic::unplaced(run::TIME_LIMIT, message)))
    }

    /// The name of a field, as `n` or `moves.steps`, and its place.
    pub fn name_of(&self, slot: SlotId) -> (String, Span) {
        let field = self.program.nested_fields().find(|field| field.slot == slot);
        let span = field.map_or_else(Span::default, |field| field.span);
        let path = self.program.nested_fields().filter(|field| field.span.covers(span));
        let names: Vec<_> = path.map(|field| &*self.program[field.slot].name).collect();
        (names.join("."), span)
    }

    /// The same, but free to choose sizes that were set.
    pub fn with_free_sizes(&self) -> Self {
        let kept = self.pins.iter().filter(|pin| !self.is_size(pin.slot));
        Self::new(self.program, self.settings, self.strict, kept.cloned().collect())
    }

    /// Whether a field says how large another is.
    pub fn is_size(&self, slot: SlotId) -> bool {
        self.survey.roles[slot.0] >= Role::Length
    }

    pub fn is_grid(&self, slot: SlotId) -> bool {
        matches!(self.program[slot].ty, Type::Grid(_))
    }

    /// The fields whose range depends on this one.
    fn bounded_by(&self, slot: SlotId) -> Vec<SlotId> {
        let uses_it = |field: &&Field| {
            let mut range = field.domain().into_iter().flat_map(|domain| domain.range.exprs());
            range.any(|expr| self.program.mentions(expr, slot) > 0)
        };
        self.program.nested_fields().filter(uses_it).map(|it| it.slot).collect()
    }

    /// All the work that it has done, in the engine's units.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    pub fn write(&self, draft: &Draft) -> String {
        writer::write(self.program.fields(), draft, false)
    }

    /// The input for a seed: if possible one that the rule file runs through, and otherwise one
    /// with the fault that stops it.
    pub fn input(&self, seed: u64) -> Result<(Source, Option<Fault>), Fault> {
        let (whole, dice) = (Prepared::new(&self.program.one_case(), ENGINE), &mut Dice::new(seed));
        let Some(cases) = &self.program.cases else {
            return self.within_time_limit(|| self.case(&whole, dice));
        };
        let (least, most) = (*cases.count.start(), *cases.count.end());
        let count = dice.between(least.max(1), most.min(least + SPARE_CASES));
        let made = self.within_time_limit(|| {
            (0..count).map(|_| self.case(&whole, dice)).collect::<Result<Vec<_>, _>>()
        })?;
        let input =
            Source::new("<generated>", cases.join(made.iter().map(|(case, _)| case.text())));
        Ok((input, made.into_iter().find_map(|(_, fault)| fault)))
    }

    fn case(&self, whole: &Prepared, dice: &mut Dice) -> Result<(Source, Option<Fault>), Fault> {
        const TRIES: usize = 20;
        /// Requirements are most easily met by an input on which nothing can be done.
        const TRIES_FOR_AN_ANSWER: usize = 12;
        /// The work of those tries, and of the one run that is worth waiting for.
        const WORK: u64 = 10_000_000;
        let wants_answer = !self.survey.requirements.is_empty() && !dice.one_in(5);
        let (until, mut dull, mut tries) = (self.work() + WORK, None, 0);
        loop {
            tries += 1;
            let input = match self.generate(Size::any(dice), None, dice) {
                Ok(draft) => Source::new("<generated>", self.write(&draft)),
                Err(fault) => return dull.ok_or(fault),
            };
            let (mut reader, mut output) = (Reader::new(&input, self.strict).plain(), Vec::new());
            let ran = self.run(whole, &mut reader, &mut output, within(WORK));
            let may_go_on = wants_answer && tries < TRIES_FOR_AN_ANSWER && self.work() < until;
            match ran.err().filter(|fault| fault.code != run::TIME_LIMIT) {
                None if may_go_on && says_nothing(&output) => dull = Some((input, None)),
                Some(fault) if dull.is_some() => return dull.ok_or(fault),
                Some(_) if tries < TRIES => {}
                Some(fault) if fault.code.stage == Stage::Input => {
                    return Err(self.in_rules(&fault));
                }
                fault => return Ok((input, fault)),
            }
        }
    }

    /// A fault in an input that nobody will see, placed at what refused it in the rule file.
    fn in_rules(&self, fault: &Diagnostic) -> Fault {
        let mut labels = std::iter::once(&fault.primary).chain(&fault.related);
        let label = labels.find(|label| label.origin == Origin::Rules && !fault.is_unplaced());
        let span = label.map(|label| label.span).or(self.program.input().map(|input| input.span));
        Diagnostic::error(fault.code, span.unwrap_or_default(), &fault.message).into()
    }
}

/// Hooks that only end a run after this much work.
pub fn within<'a>(work: u64) -> Hooks<'a> {
    Hooks { work_limit: Some(work), ..Hooks::default() }
}

/// Whether an output is only the usual answers for "it cannot be done" and "it is done at once".
fn says_nothing(output: &[u8]) -> bool {
    let mut words = output.split(u8::is_ascii_whitespace);
    !output.is_empty() && words.all(|word| matches!(word, b"" | b"-1" | b"0" | b"1"))
}
