//! What pieces of IR may read, change and fail at. Every answer errs on the side of "it may".

use std::collections::BTreeSet;

use super::{
    Access, BOARD, ExprId, ExprKind, FunctionId, LayerId, Program, SlotId, Statement, StatementKind,
};
use crate::runtime::builtins::{Builtin, Effect};
use crate::runtime::limits::with_stack;
use crate::runtime::value::Type;

pub type SlotSet = BTreeSet<SlotId>;

/// Beyond this many, a `def` counts as reading everything, or as writing all that any `def` does.
/// Otherwise a chain of them would take quadratic memory.
const MOST_LISTED: usize = 128;

/// A part of a run's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    /// A name. For `board`, what its cells hold.
    Slot(SlotId),
    /// The board's rows and columns.
    Shape,
    /// Which pieces a layer has.
    Members(LayerId),
    /// One field of all the pieces of a layer.
    Field(LayerId, usize),
    /// The state that a search is visiting, with the way to it.
    Path,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effects {
    pub reads: BTreeSet<State>,
    pub reads_everything: bool,
    pub writes: BTreeSet<State>,
    /// Only inside the table, which spells it out for others.
    writes_much: bool,
    /// It may print, or offer a state to a search.
    pub emits: bool,
    pub prints: bool,
    /// The layers that it may add to.
    pub adds_to: BTreeSet<LayerId>,
    pub removes_pieces: bool,
    /// It may refuse the input, which has an exit code of its own.
    pub refuses: bool,
    /// It may be an error, limits aside.
    pub fails: bool,
    /// Its expressions and statements, with those of the `def`s that it calls.
    pub size: usize,
}

impl Effects {
    pub fn add(&mut self, other: &Self) {
        self.reads.extend(&other.reads);
        self.writes.extend(&other.writes);
        self.reads_everything |= other.reads_everything;
        self.writes_much |= other.writes_much;
        self.emits |= other.emits;
        self.prints |= other.prints;
        self.adds_to.extend(&other.adds_to);
        self.removes_pieces |= other.removes_pieces;
        self.refuses |= other.refuses;
        self.fails |= other.fails;
        self.size = self.size.saturating_add(other.size);
    }

    pub fn may_read(&self, state: State) -> bool {
        self.reads_everything || self.reads.contains(&state)
    }

    /// Whether this reads anything that `other` writes.
    pub fn depends_on(&self, other: &Self) -> bool {
        !self.reads.is_disjoint(&other.writes) || self.reads_everything && !other.writes.is_empty()
    }

    /// Whether the run ends with the same exit code, whichever of the two fails first.
    pub fn fails_alike(&self, other: &Self) -> bool {
        !(self.refuses && other.fails || self.fails && other.refuses)
    }

    /// The names that it assigns; `board` counts as one.
    pub fn assigned(&self) -> impl Iterator<Item = SlotId> {
        self.writes
            .iter()
            .filter_map(|state| if let State::Slot(slot) = state { Some(*slot) } else { None })
    }

    pub fn changed_layers(&self) -> Vec<LayerId> {
        let layers = self.writes.iter().filter_map(|state| match state {
            State::Members(layer) | State::Field(layer, _) => Some(*layer),
            State::Slot(_) | State::Shape | State::Path => None,
        });
        layers.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Leaves out names that do not outlive the code.
    fn forget(&mut self, slots: impl IntoIterator<Item = SlotId>) {
        for slot in slots {
            self.reads.remove(&State::Slot(slot));
            self.writes.remove(&State::Slot(slot));
        }
    }
}

/// The effects of each `def`, from which those of any other code follow.
#[derive(Default)]
pub struct EffectTable {
    functions: Vec<Effects>,
    recursive: Vec<bool>,
    /// All that any `def` writes outside itself.
    all_writes: BTreeSet<State>,
}

impl EffectTable {
    pub fn new(program: &Program) -> Self {
        let count = program.functions.len();
        let mut table = Self {
            functions: vec![Effects::default(); count],
            recursive: vec![false; count],
            all_writes: BTreeSet::new(),
        };
        // A `def` can call only itself and those above it, so its callees are learnt first.
        let mut ids: Vec<_> = (0..count).map(FunctionId).collect();
        ids.sort_by_key(|&id| program[id].span);
        ids.into_iter().for_each(|id| table.learn(program, id));
        table
    }

    fn learn(&mut self, program: &Program, id: FunctionId) {
        let function = &program[id];
        self.recursive[id.0] = program.callees(&function.body).contains(&id);
        // A call of itself adds nothing to what the rest of its body does.
        let mut effects = self.within_block(program, &function.body);
        effects.forget(function.locals.iter().copied());
        self.all_writes.extend(&effects.writes);
        if effects.writes.len() > MOST_LISTED {
            effects.writes.clear();
            effects.writes_much = true;
        }
        if effects.reads.len() > MOST_LISTED {
            effects.reads.clear();
            effects.reads_everything = true;
        }
        self.functions[id.0] = effects;
    }

    pub fn of_function(&self, function: FunctionId) -> &Effects {
        &self.functions[function.0]
    }

    pub fn is_recursive(&self, function: FunctionId) -> bool {
        self.recursive[function.0]
    }

    /// Without the names that the block declares.
    pub fn of_block(&self, program: &Program, block: &[Statement]) -> Effects {
        self.spelt_out(self.within_block(program, block))
    }

    fn spelt_out(&self, mut effects: Effects) -> Effects {
        if std::mem::take(&mut effects.writes_much) {
            effects.writes.extend(&self.all_writes);
        }
        effects
    }

    fn within_block(&self, program: &Program, block: &[Statement]) -> Effects {
        let mut effects = Effects::default();
        super::each_statement(block, &mut |statement| {
            self.add_statement(program, statement, &mut effects)
        });
        effects.forget(super::declared_in(block));
        effects
    }

    pub fn of_expr(&self, program: &Program, id: ExprId) -> Effects {
        self.of_exprs(program, [id])
    }

    pub fn of_exprs(&self, program: &Program, ids: impl IntoIterator<Item = ExprId>) -> Effects {
        self.spelt_out(self.within_exprs(program, ids))
    }

    fn within_exprs(&self, program: &Program, ids: impl IntoIterator<Item = ExprId>) -> Effects {
        let mut effects = Effects::default();
        ids.into_iter().for_each(|id| self.add_expr(program, id, &mut effects));
        effects
    }

    /// What a statement does itself, without its blocks.
    fn add_statement(&self, program: &Program, statement: &Statement, effects: &mut Effects) {
        use StatementKind::*;
        effects.size = effects.size.saturating_add(1);
        statement.exprs().into_iter().for_each(|id| self.add_expr(program, id, effects));
        let changed = match &statement.kind {
            Assign { place, operator, .. } => {
                if place.slot == BOARD && place.path.is_empty() {
                    effects.writes.insert(State::Shape);
                }
                effects.fails |= operator.is_some() || !place.path.is_empty();
                State::Slot(place.slot)
            }
            AssignPieces { owner, path, .. } => {
                let (Some(layer), Access::Field(field)) = (program[*owner].ty.layer(), path[0])
                else {
                    unreachable!("the place starts with a field of a piece")
                };
                effects.fails = true;
                State::Field(layer, field)
            }
            Pieces(layer, _) => State::Members(*layer),
            Go(_) => {
                effects.emits = true;
                effects.fails = true;
                effects.reads.insert(State::Path);
                return;
            }
            // A loop that cannot end is an error.
            Loop { .. } | Search { .. } | Input(_) | Adjacency { .. } | Gravity { .. } => {
                return effects.fails = true;
            }
            Pick { otherwise, .. } => return effects.fails |= otherwise.is_none(),
            // It skips the pieces that are removed meanwhile, but its own body removes those.
            For { .. } => return,
            If { .. } | IfPick { .. } => return,
            Kinds(_) | Let(..) | Break | Continue | Return(_) | Do(_) => return,
        };
        effects.reads.insert(changed);
        effects.writes.insert(changed);
    }

    fn add_expr(&self, program: &Program, id: ExprId, effects: &mut Effects) {
        use ExprKind::*;
        effects.fails |= program.can_fail_itself(id);
        effects.size = effects.size.saturating_add(1);
        let is_board = |id: &ExprId| program.is_board(*id);
        match &program[id].kind {
            After { value, action } => {
                // What the action writes is undone, so it is only read.
                let mut undone = with_stack(|| self.within_exprs(program, [*action, *value]));
                undone.reads.append(&mut undone.writes);
                undone.reads_everything |= std::mem::take(&mut undone.writes_much);
                // Its new pieces go with it, unless its value may hold them. Then they count as removed.
                undone.adds_to.retain(|&layer| program[id].ty.holds(&|it| it == layer));
                undone.removes_pieces = !undone.adds_to.is_empty();
                return effects.add(&undone);
            }
            Comprehension(list) => {
                let parts = list.query.exprs().chain([list.element]);
                let mut inner = with_stack(|| self.within_exprs(program, parts));
                inner.forget(list.query.slots());
                return effects.add(&inner);
            }
            Field(grid, _) if is_board(grid) => return effects.reads.extend([State::Shape]),
            In(cell, grid) if is_board(grid) => {
                effects.reads.insert(State::Shape);
                return with_stack(|| self.add_expr(program, *cell, effects));
            }
            Slot(slot) => effects.reads.extend([State::Slot(*slot)]),
            Is(_, kind) if !program.is_layer(*kind) => effects.reads.extend([State::Slot(BOARD)]),
            Pieces(layer) => effects.reads.extend([State::Members(*layer)]),
            PiecesAt(layer, _) | Layer(layer) => {
                effects
                    .reads
                    .extend([State::Members(*layer), State::Field(*layer, program[*layer].at())]);
            }
            Field(of, field) => {
                effects
                    .reads
                    .extend(program[*of].ty.layer().map(|layer| State::Field(layer, *field)));
            }
            Record { base, .. } => {
                if let Some(Type::Piece(piece)) = base.map(|base| &program[base].ty) {
                    let fields = 0..piece.record.fields.len();
                    effects.reads.extend(fields.map(|field| State::Field(piece.layer, field)));
                }
            }
            Path(_) => effects.reads.extend([State::Path]),
            Call(function, _) => effects.add(self.of_function(*function)),
            Builtin { builtin, arguments, via } => {
                via.iter().for_each(|via| effects.add(self.of_function(*via)));
                add_builtin(program, *builtin, arguments, effects);
            }
            Word(_) | Text(_) | Offset(_) | Offsets(_) | Cell(..) | List(_) | Range(..)
            | Negate(_) | Not(_) | AllBut(_) | Arithmetic(..) | Compare(..) | And(..) | Or(..)
            | In(..) | Is(..) | If(..) | Index(..) => {}
        }
        for child in program[id].kind.children() {
            with_stack(|| self.add_expr(program, child, effects));
        }
    }
}

fn add_builtin(
    program: &Program,
    builtin: Builtin,
    arguments: &[Option<ExprId>],
    effects: &mut Effects,
) {
    let given = |name| builtin.parameter(name).and_then(|at| arguments[at]);
    let effect = builtin.signature().effect;
    effects.refuses |= matches!(builtin, Builtin::Only | Builtin::Require);
    match effect {
        Effect::Pure | Effect::Requires => {}
        // A loop that draws is no cycle, though it may come back to an earlier state.
        Effect::Draws => effects.emits = true,
        Effect::Prints => {
            effects.emits = true;
            effects.prints = true;
        }
        Effect::ReadsBoard => {
            effects.reads.insert(State::Shape);
            if builtin == Builtin::Groups || given("kind").or(given("through")).is_some() {
                effects.reads.insert(State::Slot(BOARD));
            }
        }
        Effect::ChangesBoard | Effect::LeavesEmpty => {
            effects.reads.extend([State::Shape, State::Slot(BOARD)]);
            effects.writes.insert(State::Slot(BOARD));
        }
        Effect::ChangesPieces => {
            let subject = &program[arguments[0].expect("it is required")];
            let layer = if let ExprKind::Layer(layer) = subject.kind {
                Some(layer)
            } else {
                subject.ty.layer()
            };
            effects.writes.extend(layer.map(State::Members));
            effects.adds_to.extend(layer.filter(|_| builtin == Builtin::Add));
            effects.removes_pieces |= builtin == Builtin::Remove;
        }
    }
    if matches!(builtin, Builtin::Rotate | Builtin::Mirror) {
        let layers = program.layers.iter().enumerate();
        effects.writes.extend(layers.map(|(id, layer)| State::Field(LayerId(id), layer.at())));
        effects.writes.extend(
            (builtin == Builtin::Rotate && given("square").is_none()).then_some(State::Shape),
        );
    }
}
