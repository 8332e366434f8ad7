//! One step of a run, as every form of a trace sees it.

use super::board::{Board, BoardChange};
use super::legend::Legend;
use super::motion::Motion;
use super::object::Object;
use super::pieces::{PieceChange, Roster};
use super::search::{SearchReport, Visits};
use crate::engine::Event;
use crate::ir::{BOARD, Program, Slot, SlotId};
use crate::runtime::value::{Cell, Type, Value};
use crate::source::{Source, Span};

/// The rule file that is being traced.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub source: &'a Source,
    pub program: &'a Program,
}

impl<'a> Subject<'a> {
    pub fn line_of(self, span: Span) -> usize {
        self.source.line_of(span.start)
    }

    /// What the cells of the board hold.
    pub fn element(self) -> &'a Type {
        self.program[BOARD].ty.element().unwrap_or(&Type::Integer)
    }
}

/// Both count from 1, whichever steps are selected. The inner steps of a step come before it.
#[derive(Clone, Copy, Default)]
pub struct StepNumber {
    pub step: u64,
    pub inner: Option<u64>,
}

impl StepNumber {
    /// Whether no step can stand between that one and this.
    pub fn follows(self, last: Self) -> bool {
        let (step, inner) = last.inner.map_or((last.step + 1, 1), |inner| (last.step, inner + 1));
        self.step == step && self.inner.is_none_or(|own| own == inner)
    }
}

/// What the recorder adds to an event.
#[derive(Default)]
pub struct Step<'a> {
    pub number: StepNumber,
    /// With `cases`, the one that it is in, from 1, and how many there are.
    pub case: Option<(usize, usize)>,
    /// How many look-aheads it is inside, all of which will be undone.
    pub ahead: usize,
    /// Whether a look-ahead has been undone since the last step shown.
    pub follows_undoing: bool,
    /// One of [`super::step_kinds`], or `error`.
    pub kind: &'static str,
    pub span: Span,
    /// The names that it set, apart from `board`.
    pub names: Vec<Named<'a>>,
    /// The index or the key, if it assigned to a part of a name.
    pub key: Option<Value>,
    /// Whether it is one that writes to the board, even if it changed nothing this time.
    pub writes_board: bool,
    pub board: BoardChange,
    pub pieces: Vec<PieceChange>,
    /// What became of pieces in the steps that were left out since the last one shown.
    pub earlier_pieces: Vec<PieceChange>,
    pub search: Option<SearchReport<'a>>,
    pub printed: Printed,
    /// Only for a page, as are the variables.
    pub motion: Option<Motion>,
    /// Every name in scope that has a value.
    pub variables: Vec<Named<'a>>,
}

impl Step<'_> {
    pub fn sets(&self, named: &Named) -> bool {
        self.names.iter().any(|set| set.slot == named.slot)
    }

    /// If it assigned to one key of a map: the key and its new value, each with its type.
    pub fn entry(&self) -> Option<[(Value, &Type); 2]> {
        let (named, key) = (self.names.first()?, self.key.as_ref()?);
        let (Value::Map(map), Type::Map(keys, held)) = (&named.value, named.ty) else {
            return None;
        };
        Some([(key.clone(), keys), (map.look_up(key), held)])
    }
}

#[derive(Clone)]
pub struct Named<'a> {
    pub slot: SlotId,
    pub name: &'a str,
    pub ty: &'a Type,
    pub value: Value,
    /// What an assignment replaced, if that was a single value and a different one.
    pub was: Option<Value>,
}

impl<'a> Named<'a> {
    pub fn new(program: &'a Program, slot: SlotId, value: &Value) -> Self {
        let Slot { name, ty, .. } = &program[slot];
        Self { slot, name, ty, value: value.clone(), was: None }
    }
}

#[derive(Default)]
pub struct Printed {
    pub text: String,
    /// The bytes beyond [`Self::MOST_BYTES`].
    pub left_out: usize,
}

impl Printed {
    /// What is kept of one `print`. A range prints any amount from no memory at all.
    pub const MOST_BYTES: usize = 16 << 20;

    pub fn push(&mut self, text: &str) {
        let room = if self.left_out > 0 { 0 } else { Self::MOST_BYTES - self.text.len() };
        let kept = text.floor_char_boundary(room);
        self.text += &text[..kept];
        self.left_out += text.len() - kept;
    }
}

/// A loop that is running.
#[derive(Default)]
pub struct Pass<'a> {
    /// `for`, `repeat`, `while` or `search`.
    pub keyword: &'static str,
    pub line: usize,
    /// From 1; skipped passes count.
    pub number: u64,
    /// What a `for` or a `search` set for this pass.
    pub names: Vec<Named<'a>>,
    /// Where a search that will be shown has been.
    pub visits: Visits,
}

/// A step, and the state of the run just after it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub subject: Subject<'a>,
    pub event: Event<'a>,
    pub step: &'a Step<'a>,
    pub board: &'a Board,
    pub roster: &'a Roster<'a>,
    pub legend: &'a Legend,
    /// The outermost first.
    pub loops: &'a [Pass<'a>],
}

impl Scene<'_> {
    /// [`Step::entry`] as an assignment.
    pub fn entry_text(&self) -> Option<String> {
        let [key, value] = self.step.entry()?.map(|(value, ty)| self.roster.full(&value, ty));
        Some(format!("{}[{key}] = {value}", self.step.names[0].name))
    }

    /// The cells that an inner step is about.
    pub fn cells(&self) -> Vec<Cell> {
        let held = |named: &Named| self.cells_in(&named.value, named.ty);
        match self.event {
            Event::Cells(cells) => cells.to_vec(),
            Event::Winner(..) => self.step.names.iter().filter_map(held).flatten().collect(),
            _ => Vec::new(),
        }
    }

    /// The fields that a step starts with, in a JSON trace and in a page.
    pub fn identify(&self, object: &mut Object) {
        let Step { number, ahead, case, kind, span, .. } = *self.step;
        object.field("step", number.step);
        object.optional("inner", number.inner);
        object.optional("ahead", (ahead > 0).then_some(ahead));
        object.optional("case", case.map(|(number, _)| number));
        object.field("kind", kind);
        object.field("line", self.subject.line_of(span));
    }
}
