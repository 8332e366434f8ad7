//! Runs the IR: the generic interpreter, and native kernels for the pieces that they accept.

mod board;
mod clock;
mod code;
mod compile;
mod cycle;
mod explain;
mod machine;
mod native;
mod observe;
mod operate;
mod planner;
mod slots;

use std::borrow::Cow;
use std::io::Write;
use std::time::Duration;

pub use clock::Progress;
pub use native::Allocator;
pub use observe::{Candidate, Contest, Event, Inspect, Observer};
pub use planner::Decision;

use crate::diagnostic::{Diagnostic, Fault};
use crate::input::{Scope, Supply};
use crate::ir::Program;
use crate::limits;
use crate::value::MemoryLimit;
use compile::Compiler;
use machine::Machine;

/// Which engine runs a rule file. All give the same output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Native kernels where they apply, and the interpreter for the rest.
    #[default]
    Auto,
    /// As `Auto`, but with none of the processor's optional instructions.
    Portable,
    /// The generic interpreter alone.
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
    /// Is called about ten times a second, once the run has taken a second.
    pub progress: Option<&'a mut dyn FnMut(Progress)>,
    pub post_mortem: Option<PostMortem<'a>>,
    /// Ends the run as the time limit would, but at the same point on every machine. A unit of work
    /// is about one pass of a loop or one element of a list.
    pub work_limit: Option<u64>,
}

pub struct Outcome {
    pub result: Result<(), Stop>,
    /// In the units of [`Hooks::work_limit`].
    pub work: u64,
    /// How each piece ran.
    pub plan: Vec<Decision>,
}

fn prepared(program: &Program, engine: Engine) -> Cow<'_, Program> {
    if engine == Engine::Reference {
        Cow::Borrowed(program)
    } else {
        planner::forward_lists(program)
    }
}

/// How each loop, pick and built-in with a kernel will run, in source order.
pub fn plan(program: &Program, engine: Engine) -> Vec<Decision> {
    let program = prepared(program, engine);
    let compiler = Compiler::new(&program, engine, false);
    limits::with_stack(|| compiler.program());
    compiler.decisions()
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
    mut settings: Settings,
    input: &mut dyn Supply,
    output: &mut dyn Write,
    mut hooks: Hooks,
) -> Outcome {
    if hooks.observer.is_some() {
        settings.engine = Engine::Reference;
    }
    let program = prepared(program, settings.engine);
    let compiler = Compiler::new(&program, settings.engine, hooks.observer.is_some());
    let compiled = limits::with_stack(|| compiler.program());
    let post_mortem = hooks.post_mortem.take();
    let mut machine = Machine::new(&compiler, &compiled.functions, settings, input, output, hooks);
    let _limit = MemoryLimit::of_mib(settings.memory_limit_mib);
    let result = limits::with_stack(|| compiled.main.run(&mut machine));
    if let (Err(fault), Some(look)) = (&result, post_mortem) {
        look(fault, &mut machine);
    }
    let result = match machine.write_error.take() {
        Some(error) => Err(Stop::Output(error)),
        None => result.map(drop).map_err(Stop::Fault),
    };
    Outcome { result, work: machine.clock.work(), plan: compiler.decisions() }
}
