//! What the implementation of a built-in is given.

use std::rc::Rc;

use super::{Adjacency, Answering, Builtin, Laws, faults};
use crate::diagnostic::Fault;
use crate::runtime::meter;
use crate::runtime::value::{Buffer, Cell, Grid, Kind, LayerId, List, Pieces, Shape, Type, Value};

/// The running program, as a built-in sees it.
pub trait World {
    fn laws(&self) -> &Laws;
    fn shape(&self) -> Shape;
    fn board(&mut self) -> Result<Rc<Grid>, Fault>;
    fn board_mut(&mut self) -> Result<&mut Grid, Fault>;
    fn replace_board(&mut self, grid: Grid);
    /// Reads what each cell holds. Here and in `put` and `fill`, a cell off the board is an error.
    fn read(&mut self, cells: &[Cell], values: &mut [i64]) -> Result<(), Fault>;
    /// Writes a value to each cell, in order.
    fn put(&mut self, cells: &[Cell], values: &[i64]) -> Result<(), Fault>;
    fn fill(&mut self, cells: &[Cell], value: i64) -> Result<(), Fault>;
    fn write(&mut self, text: &str) -> Result<(), Fault>;
    /// Under `call`, how the result is written.
    fn answering(&self) -> Option<Answering>;
    /// A number below `count`, by chance.
    fn draw(&mut self, count: usize) -> usize;
    fn pieces(&mut self) -> &mut Pieces;
    /// Where a flood may keep its marks, all false, for the next one.
    fn spare_marks(&mut self) -> &mut Buffer<bool>;
    /// Asks the `def` that the call's `via:` names.
    fn allows(&mut self, via: usize, from: Cell, to: Cell) -> Result<bool, Fault>;
}

/// The arguments are in the order of the built-in's row.
pub struct Call<'a> {
    pub arguments: &'a [Option<Value>],
    pub types: &'a [Type],
    pub via: Option<usize>,
    pub world: &'a mut dyn World,
}

/// A kind, or a layer in the place of one.
pub enum CellTest {
    Holds(Kind),
    HasPiece { layer: LayerId, wanted: bool },
}

impl CellTest {
    /// Whether a cell of the board passes, given what it holds.
    pub fn passes(&self, world: &mut dyn World, cell: Cell, held: i64) -> Result<bool, Fault> {
        Ok(match self {
            Self::Holds(kind) => kind.covers(held),
            Self::HasPiece { layer, wanted } => {
                (world.pieces().count_at(*layer, cell)? > 0) == *wanted
            }
        })
    }

    pub fn of(kind: &Value) -> Self {
        let mut inner = kind;
        let mut wanted = true;
        while let Value::AllBut(negated) = inner {
            inner = negated;
            wanted = !wanted;
        }
        match inner {
            &Value::Layer(layer) => Self::HasPiece { layer, wanted },
            _ => Self::Holds(Kind::of(kind)),
        }
    }
}

impl<'a> Call<'a> {
    /// Runs a built-in's plain implementation. A pass over its lists is charged here, and whatever
    /// it builds or compares charges for itself; so it has only its other loops to count.
    pub fn run(mut self, builtin: Builtin) -> Result<Value, Fault> {
        if !builtin.takes_constant_time() {
            for argument in self.arguments.iter().flatten() {
                if let Value::List(list) = argument
                    && !matches!(list, List::Range { .. })
                {
                    meter::spend(list.len())?;
                }
            }
        }
        builtin.implementation()(&mut self)
    }

    /// The board, for a pass over all of it.
    pub fn whole_board(&mut self) -> Result<Rc<Grid>, Fault> {
        for argument in self.arguments.iter().flatten() {
            if matches!(argument, Value::List(List::Words(_)) | Value::AllBut(_))
                && let CellTest::Holds(kind) = CellTest::of(argument)
            {
                kind.make_room()?;
            }
        }
        meter::spend(self.world.shape().work())?;
        self.world.board()
    }

    /// A kind that may be a layer, and that lets every cell pass if it is left out.
    pub fn cell_test(&self, position: usize) -> CellTest {
        self.optional(position).map_or(CellTest::Holds(Kind::ANY), CellTest::of)
    }

    pub fn optional(&self, position: usize) -> Option<&'a Value> {
        self.arguments.get(position)?.as_ref()
    }

    pub fn value(&self, position: usize) -> &'a Value {
        self.optional(position).expect("the checker insists on required arguments")
    }

    pub fn word(&self, position: usize) -> i64 {
        self.value(position).word()
    }

    pub fn cell(&self, position: usize) -> Cell {
        self.value(position).cell()
    }

    pub fn list(&self, position: usize) -> &'a List {
        self.value(position).list()
    }

    /// An integer that may not be negative; `what` names it in the message.
    pub fn count(&self, position: usize, what: &str) -> Result<usize, Fault> {
        faults::not_negative(self.word(position), what)
    }

    /// The `limit:` of a call, or else one that is never reached.
    pub fn limit(&self, position: usize) -> Result<usize, Fault> {
        self.optional(position).map_or(Ok(usize::MAX), |_| self.count(position, "limit"))
    }

    /// The `adjacency:` of a call, or else the declared one.
    pub fn adjacency(&self, position: usize, symmetric: bool) -> Result<Adjacency, Fault> {
        self.world.laws().adjacency.overridden(self.optional(position), symmetric)
    }
}
