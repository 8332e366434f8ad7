//! The plain evaluator: the definition of the language, `--engine reference`, and the source of traces.
//!
//! It walks the IR as the checker made it, and takes no shortcut but skipped cycles. It should read
//! like `docs/language.md`, a file a construct.

mod assign;
mod call;
mod expr;
mod inner;
mod loops;
mod pick;
mod query;
mod search;
mod state;
mod statement;
mod sweep;
mod watchers;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::diagnostic::Fault;
use crate::engine::{PostMortem, Run};
use crate::ir::{BOARD, EffectTable, Effects, ExprId, Layer, Program, SlotId, Statement};
use crate::runtime::builtins::Laws;
use crate::runtime::explain::Explainer;
use crate::runtime::host::{Host, Progress};
use crate::runtime::observe::{Event, Observer, Probe};
use crate::runtime::value::{Buffer, Grid, Pieces, Value};
use crate::source::Span;
use watchers::Watchers;

/// How a statement ends.
enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

pub struct Evaluator<'a> {
    program: &'a Program,
    host: Host<'a>,
    /// What each name holds, `board` too. The names of a `def` are those of its innermost call.
    pub names: Vec<Value>,
    laws: Laws,
    pub pieces: Pieces,
    /// The running searches, the innermost last.
    searches: Vec<search::Search>,
    call_depth: usize,
    /// The running loops of the innermost call.
    loop_depth: usize,
    progress: Progress,
    effects: &'a EffectTable,
    /// Those of the loops and look-aheads that have run, by the address of their IR.
    known_effects: FxHashMap<usize, Rc<Effects>>,
    /// Likewise, for loops and calls that sweep, the names that may hold their pieces.
    known_holders: FxHashMap<usize, Option<Rc<[SlotId]>>>,
    spare_marks: Buffer<bool>,
    watchers: Watchers<'a>,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        program: &'a Program,
        effects: &'a EffectTable,
        host: Host<'a>,
        observer: Option<&'a mut dyn Observer>,
        probe: Option<&'a mut dyn Probe>,
    ) -> Self {
        let mut evaluator = Self::detached(program, effects, Laws::standard());
        evaluator.pieces.touched = observer.is_some().then(Buffer::new);
        Self { host, watchers: Watchers { observer, probe, ..Watchers::default() }, ..evaluator }
    }

    /// One with no input and no output, for single expressions.
    pub fn detached(program: &'a Program, effects: &'a EffectTable, laws: Laws) -> Self {
        let mut names = vec![Value::default(); program.slots.len()];
        names[BOARD.0] = Grid::default().into();
        Self {
            program,
            host: Host::default(),
            names,
            laws,
            pieces: Pieces::new(program.layers.iter().map(Layer::record)),
            searches: Vec::new(),
            call_depth: 0,
            loop_depth: 0,
            progress: Progress::default(),
            effects,
            known_effects: FxHashMap::default(),
            known_holders: FxHashMap::default(),
            spare_marks: Buffer::new(),
            watchers: Watchers::default(),
        }
    }

    pub fn run(mut self, post_mortem: Option<PostMortem>) -> (Run<()>, Host<'a>) {
        let result = self.emit_case().and_then(|()| self.block(&self.program.body));
        let result = result.and_then(|_| self.emit(Span::default(), Event::End));
        if let (Err(fault), Some(look)) = (&result, post_mortem) {
            self.watchers = Watchers::default();
            look(fault, &mut self);
        }
        self.host.chance.iter_mut().for_each(|chance| chance.finish(&self.names));
        (result, self.host)
    }

    /// The board.
    fn grid(&self) -> &Rc<Grid> {
        self.names[BOARD.0].grid()
    }

    fn values_of(&self, slots: &[SlotId]) -> Vec<Value> {
        slots.iter().map(|slot| self.names[slot.0].clone()).collect()
    }

    fn set_all(&mut self, slots: &[SlotId], values: &[Value]) {
        for (slot, value) in slots.iter().zip(values) {
            self.names[slot.0] = value.clone();
        }
    }

    /// The effects of some IR, which are worked out once.
    fn effects_of<T>(&mut self, code: &T, find: &dyn Fn(&EffectTable) -> Effects) -> Rc<Effects> {
        let known = self.known_effects.entry(std::ptr::from_ref(code).addr());
        Rc::clone(known.or_insert_with(|| find(self.effects).into()))
    }

    #[cold]
    fn explain(&self, add: impl FnOnce(Explainer) -> Fault) -> Fault {
        add(Explainer {
            program: self.program,
            pieces: &self.pieces,
            value_of: &|slot| Some(self.names[slot.0].clone()),
        })
    }

    #[cold]
    fn raised_in(&self, statement: &Statement, fault: Fault) -> Fault {
        self.explain(|explainer| explainer.raised_at(statement.span, &statement.exprs(), fault))
    }

    #[cold]
    fn raised_by(&self, id: ExprId, fault: Fault) -> Fault {
        self.explain(|explainer| explainer.raised_at(self.program[id].span, &[id], fault))
    }
}
