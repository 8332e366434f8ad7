//! Runs the IR: on the plain evaluator, or lowered to bytecode with native kernels.

use std::io::Write;
use std::time::Duration;

pub use crate::compile::passes::Note;
pub use crate::compile::planner::Decision;
pub use crate::runtime::host::{Chance, Progress};
pub use crate::runtime::observe::{
    Candidate, Event, Fact, Interest, Observer, Offer, PickReport, Probe, State,
};

use crate::compile::lower;
use crate::compile::passes::Optimised;
use crate::diagnostic::{Diagnostic, Fault};
use crate::eval::Evaluator;
use crate::ir::{EffectTable, Program};
use crate::kernels::Instructions;
use crate::runtime::builtins::Answering;
use crate::runtime::host::Host;
use crate::runtime::input::{Scope, Start, Supply};
use crate::runtime::limits;
use crate::runtime::meter::{self, Limits, Metered};
use crate::vm::Machine;
use crate::vm::code::Code;

pub type Run<T> = Result<T, Fault>;

/// Which engine runs a rule file. All give the same output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Optimised bytecode, with native kernels where they apply.
    #[default]
    Auto,
    /// As `Auto`, but with none of the processor's optional instructions.
    Portable,
    /// The plain evaluator, which defines the language.
    Reference,
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub engine: Engine,
    pub time_limit: Option<Duration>,
    pub memory_limit_mib: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            time_limit: Some(limits::TIME),
            memory_limit_mib: limits::MEMORY_MIB,
        }
    }
}

/// Why a run ended early.
#[derive(Debug)]
pub enum Stop {
    Fault(Fault),
    /// The output could not be written, or an observer could not go on.
    Output(std::io::Error),
}

/// Looks at a failed run, whose names still hold what they held at the fault.
pub type PostMortem<'a> = &'a mut dyn FnMut(&Diagnostic, &mut dyn Scope);

/// Ways to watch or bound a run, all off by default.
#[derive(Default)]
pub struct Hooks<'a> {
    /// Is told every step. With one, the run is on the reference engine.
    pub observer: Option<&'a mut dyn Observer>,
    /// Is told all that the run meets. With one, too, the run is on the reference engine.
    pub probe: Option<&'a mut dyn Probe>,
    /// Is called about ten times a second, once the run has taken a second.
    pub progress: Option<&'a mut dyn FnMut(Progress)>,
    /// Only the reference engine keeps every name for one.
    pub post_mortem: Option<PostMortem<'a>>,
    /// For a `generate` block, which runs on the reference engine.
    pub chance: Option<&'a mut dyn Chance>,
    /// Ends the run as the time limit would, but at the same point on every machine. A unit of work
    /// is about one pass of a loop or one element of a list.
    pub work_limit: Option<u64>,
    /// The process ends with this run, so its last values need not be freed one by one.
    pub ends_process: bool,
}

pub struct Outcome {
    pub result: Result<(), Stop>,
    /// In the units of [`Hooks::work_limit`].
    pub work: u64,
}

/// A program that is ready to run many times.
pub struct Prepared {
    /// As the checker made it. The input is read by this one, and faults are told in its terms.
    pub checked: Program,
    pub optimised: Optimised,
    /// `None` for the reference engine.
    code: Option<Code>,
    /// How each loop, pick and built-in with a kernel runs, in source order, with the counts of the
    /// runs so far.
    pub decisions: Vec<Decision>,
}

impl Prepared {
    pub fn new(program: &Program, engine: Engine) -> Self {
        let (optimised, code, decisions) = compile(program, engine);
        Self { checked: program.clone(), optimised, code, decisions }
    }

    pub fn is_plain(&self) -> bool {
        self.code.is_none()
    }

    /// As [`run_with`], but on the engine that it was prepared for.
    pub fn run(
        &self,
        settings: Settings,
        input: &mut dyn Supply,
        output: &mut dyn Write,
        hooks: Hooks,
    ) -> Outcome {
        let code = self.code.as_ref().filter(|_| !hooks.need_the_evaluator());
        execute(&self.checked, &self.optimised.effects, code, settings, input, output, hooks)
    }
}

fn compile(program: &Program, engine: Engine) -> (Optimised, Option<Code>, Vec<Decision>) {
    let instructions = match engine {
        Engine::Auto => Some(Instructions::Detected),
        Engine::Portable => Some(Instructions::Portable),
        Engine::Reference => None,
    };
    let mut optimised = Optimised::new(program);
    let lowered = instructions.map(|instructions| {
        limits::with_stack(|| {
            optimised.run_passes();
            lower::lower(&optimised, instructions)
        })
    });
    let (code, decisions) = lowered.unzip();
    (optimised, code, decisions.unwrap_or_default())
}

impl Hooks<'_> {
    fn need_the_evaluator(&self) -> bool {
        self.observer.is_some()
            || self.probe.is_some()
            || self.chance.is_some()
            || self.post_mortem.is_some()
    }
}

pub fn run(
    program: &Program,
    settings: Settings,
    input: &mut dyn Supply,
    output: &mut dyn Write,
) -> Result<(), Stop> {
    run_with(program, settings, input, output, Hooks::default()).result
}

pub fn run_with(
    program: &Program,
    settings: Settings,
    input: &mut dyn Supply,
    output: &mut dyn Write,
    hooks: Hooks,
) -> Outcome {
    if settings.engine == Engine::Reference || hooks.need_the_evaluator() {
        return execute(program, &EffectTable::new(program), None, settings, input, output, hooks);
    }
    let (optimised, code, _) = compile(program, settings.engine);
    execute(program, &optimised.effects, code.as_ref(), settings, input, output, hooks)
}

/// Runs the code, or else the plain evaluator, afresh for each case of the input.
fn execute(
    program: &Program,
    effects: &EffectTable,
    code: Option<&Code>,
    settings: Settings,
    input: &mut dyn Supply,
    output: &mut dyn Write,
    hooks: Hooks,
) -> Outcome {
    let Hooks { mut observer, mut probe, mut progress, mut post_mortem, mut chance, .. } = hooks;
    let limits = Limits {
        time: settings.time_limit,
        work: hooks.work_limit,
        memory_mib: settings.memory_limit_mib,
    };
    let answering = (program.call.as_ref())
        .map(|call| Answering { form: call.form.clone(), is_json: input.wants_json(program) });
    // An engine is set up before the limits hold, so that even the tightest gives an error with a place.
    let mut metered = None;
    let mut run_case = |case: usize| -> Result<bool, Stop> {
        let Start { label, cases } = input.start_case(program, case).map_err(Stop::Fault)?;
        let mut host = Host::new(input, output, progress.as_deref_mut().map(|it| it as _));
        host.label = label;
        host.case = program.cases.is_some().then_some((case, cases));
        host.answering = answering.clone();
        host.chance = chance.as_deref_mut().map(|it| it as _);
        let (result, mut host) = match code {
            Some(code) => {
                let machine = Machine::new(code, program, effects, host);
                metered.get_or_insert_with(|| Metered::new(limits));
                machine.run(hooks.ends_process && case >= cases)
            }
            None => {
                let observer = observer.as_deref_mut().map(|it| it as _);
                let probe = probe.as_deref_mut().map(|it| it as _);
                let evaluator = Evaluator::new(program, effects, host, observer, probe);
                metered.get_or_insert_with(|| Metered::new(limits));
                evaluator.run(post_mortem.as_deref_mut().map(|it| it as _))
            }
        };
        // A case that printed nothing still gets its label, on a line of its own.
        let result = result.and_then(|()| match host.label.chars().last() {
            None => Ok(()),
            Some(last) => host.write(if last == '\n' { "" } else { "\n" }),
        });
        match host.write_error {
            Some(error) => Err(Stop::Output(error)),
            None => result.map(|()| case >= cases).map_err(Stop::Fault),
        }
    };
    let ending = (1..).map(&mut run_case).find(|ending| !matches!(ending, Ok(false)));
    let work = if metered.is_some() { meter::work() } else { 0 };
    Outcome { result: ending.transpose().map(drop), work }
}
