//! Does one thing for every cell of the board at once, in loops that the compiler vectorises.
//!
//! `count(neighbours(cell, 1))` for all cells is a test of the whole board, four shifts of the
//! result, and three additions. Each of those is a *node* of a [`Graph`], and one loop over an array.
//!
//! The loops check nothing. Before they run, interval arithmetic bounds every node from the values
//! that the grids hold now. That shows that nothing overflows, and how narrow the integers may be.

mod graph;
mod lanes;

pub use graph::{Graph, Node, NodeId, ONE, Offset, ZERO};
use lanes::Lane;

use super::{Attempt, Bounds, Declined, Given, Operator, hull};
use crate::runtime::meter;
use crate::runtime::operator::Arithmetic::{Divide, Remainder};
use crate::runtime::value::{Buffer, Cell, Grid, Kind, Shape, Value};

/// Each loop takes a while to start, and then passes over every cell. So the bytecode is quicker unless
/// it would visit this many cells, and this share of the board besides.
const FEWEST_CELLS: usize = 48;
const SMALLEST_SHARE: usize = 16;
const FEW: Declined = Declined("too few cells take part");
const MOST_KIND_VALUES: usize = 16;

/// What some nodes of a graph are for.
#[derive(Default)]
pub struct Wanted {
    /// The mask of the cells that the bytecode would visit.
    pub source: NodeId,
    /// The mask of the cells where the bytecode would fail, or might come to another result.
    pub unsafe_cells: NodeId,
    /// The offsets, and whether they wrap, that the graph takes the declared adjacency to have.
    pub adjacency: Option<(Vec<Cell>, bool)>,
    pub grids: Vec<NodeId>,
    /// The nodes to sum over the board.
    pub totals: Vec<NodeId>,
    /// A mask, and the nodes to list for each of its cells.
    pub rows: Option<(NodeId, Vec<NodeId>)>,
    pub is_one_row_enough: bool,
}

#[derive(Default)]
pub struct Results {
    /// The grids, and then the totals.
    pub values: Vec<Value>,
    /// They lie end to end, in reading order, and have `width` words each.
    pub rows: Vec<i64>,
    pub width: usize,
}

pub struct ArrayProgram {
    nodes: Vec<Node>,
    wanted: Wanted,
    /// The nodes that need an array, in order. The others matter only for their bounds.
    steps: Vec<usize>,
    /// For each of those nodes, its array. An array is used again once its node has been read for the
    /// last time, which keeps the work in the cache.
    array_of: Vec<usize>,
    arrays: usize,
}

/// The arrays of a run, which all its array programs share.
#[derive(Default)]
pub struct Arrays {
    narrow: Vec<Vec<i16>>,
    wide: Vec<Vec<i32>>,
}

impl ArrayProgram {
    pub fn new(graph: &Graph, wanted: Wanted) -> Self {
        let nodes = graph.nodes();
        let listed = wanted.rows.iter().flat_map(|(mask, columns)| columns.iter().chain([mask]));
        let mut last_reader = vec![None; nodes.len()];
        last_reader[wanted.source.0] = Some(wanted.source.0);
        let outputs = wanted.grids.iter().chain(&wanted.totals).chain(listed);
        outputs.chain([&wanted.unsafe_cells]).for_each(|it| last_reader[it.0] = Some(nodes.len()));
        let mut steps = Vec::new();
        for reader in (0..nodes.len()).rev() {
            if last_reader[reader].is_some() {
                steps.push(reader);
                for operand in nodes[reader].operands() {
                    last_reader[operand.0] = last_reader[operand.0].max(Some(reader));
                }
            }
        }
        steps.reverse();
        let (mut array_of, mut arrays, mut free) = (vec![0; nodes.len()], 0, Vec::new());
        for &step in &steps {
            array_of[step] = free.pop().unwrap_or(arrays);
            arrays = arrays.max(array_of[step] + 1);
            for operand in nodes[step].operands() {
                if last_reader[operand.0].take_if(|last| *last == step).is_some() {
                    free.push(array_of[operand.0]);
                }
            }
        }
        Self { nodes, wanted, steps, array_of, arrays }
    }

    /// How many passes over the board it makes.
    pub fn passes(&self) -> usize {
        self.steps.len()
    }

    #[inline(never)]
    pub fn run(&self, given: Given, arrays: &mut Arrays) -> Attempt<Results> {
        let Given { invariants, adjacency: declared, shape, instructions } = given;
        if let Some((offsets, wraps)) = &self.wanted.adjacency
            && (&offsets[..], *wraps) != (declared.offsets(), declared.wrapping)
        {
            return Err(Declined("the adjacency is declared later"));
        } else if shape.size() < FEWEST_CELLS {
            return Err(FEW);
        } else if shape.size().saturating_mul(self.arrays * 4 + 8) > meter::room() / 2 {
            return Err(Declined("its arrays would take too much memory"));
        }
        let bounds = Vec::with_capacity(self.nodes.len());
        let mut evaluation = Evaluation { program: self, invariants, shape, bounds };
        instructions.run(
            #[inline(always)]
            |_| match evaluation.greatest_magnitude()? {
                ..0x8000 => evaluation.evaluate(&mut arrays.narrow),
                0x8000..0x8000_0000 => evaluation.evaluate(&mut arrays.wide),
                _ => Err(Declined("a number might not fit in 32 bits")),
            },
        )
    }
}

struct Evaluation<'a> {
    program: &'a ArrayProgram,
    invariants: &'a [Value],
    shape: Shape,
    /// Those of each node.
    bounds: Vec<Bounds>,
}

impl Evaluation<'_> {
    /// Bounds every node, and says how large a number an array may have to hold.
    #[inline(always)]
    fn greatest_magnitude(&mut self) -> Attempt<u64> {
        for &node in &self.program.nodes {
            self.bounds.push(self.bounds_of(node)?);
        }
        let (least, most) = self.program.steps.iter().map(|&it| self.bounds[it]).fold((0, 0), hull);
        Ok(least.unsigned_abs().max(most.unsigned_abs()))
    }

    #[inline(always)]
    fn bounds_of(&self, node: Node) -> Attempt<Bounds> {
        let (exactly, of) = (|word| (word, word), |node: NodeId| self.bounds[node.0]);
        let sides = [self.shape.rows as i64, self.shape.cols as i64];
        Ok(match node {
            Node::Constant(word) => exactly(word),
            Node::Invariant(invariant) => exactly(invariant.word(self.invariants)),
            Node::Side(axis) => exactly(sides[axis]),
            Node::Position(axis) => (1, sides[axis]),
            Node::Grid(at) if self.invariants[at].grid().shape() != self.shape => {
                return Err(Declined("a grid is not of the board's shape"));
            }
            Node::Grid(at) => {
                // This is within twice the greatest magnitude, and much quicker to find.
                let values = self.invariants[at].grid().values().iter();
                let bits = values.fold(0, |bits, held| bits | held ^ (held >> 63));
                (!bits, bits)
            }
            Node::Binary(operator, a, b) => {
                let divides = matches!(operator, Operator::Arithmetic(Divide | Remainder));
                let b = if divides { (of(b).0.max(1), of(b).1.max(1)) } else { of(b) };
                operator.bounds(of(a), b).ok_or(Declined("a number might overflow"))?
            }
            Node::Select(_, a, b) => hull(of(a), of(b)),
            Node::Shift(_, offset) if offset.by.iter().any(|&it| of(it).0 < of(it).1) => {
                return Err(Declined("an offset is chosen by a condition"));
            }
            Node::Shift(a, _) => hull(of(a), (0, 0)),
            Node::Not(_) | Node::IsOf(..) | Node::Straddles(..) | Node::Least(..) => (0, 1),
        })
    }

    /// Whether a kind covers the least lane, and where that changes, as [`lanes::is_of`] wants them.
    fn edges<T: Lane>(&self, kind: usize) -> Attempt<(bool, Vec<T>)> {
        let (kind, most): (_, i64) = (Kind::of(&self.invariants[kind]), T::MAX.into());
        let mut ends = kind.ends(MOST_KIND_VALUES).ok_or(Declined("a kind lists many values"))?;
        ends.retain(|&it| (-most..=most).contains(&it) && kind.covers(it) != kind.covers(it - 1));
        ends.sort_unstable();
        ends.dedup();
        Ok((kind.covers(-most - 1), ends.into_iter().map(T::narrow).collect()))
    }

    #[inline(always)]
    fn evaluate<T: Lane>(&self, arrays: &mut Vec<Vec<T>>) -> Attempt<Results> {
        let (ArrayProgram { nodes, wanted, array_of, .. }, shape) = (self.program, self.shape);
        arrays.resize_with(self.program.arrays.max(arrays.len()), Vec::new);
        for &step in &self.program.steps {
            let mut array = std::mem::take(&mut arrays[array_of[step]]);
            array.resize(shape.size(), T::default());
            let (to, of) = (&mut array[..], |node: NodeId| &arrays[array_of[node.0]][..]);
            let by = |offset: Offset| offset.by.map(|part| self.bounds[part.0].0);
            match nodes[step] {
                Node::Constant(_) | Node::Invariant(_) | Node::Side(_) => {
                    to.fill(T::narrow(self.bounds[step].0));
                }
                Node::Position(axis) => lanes::position(to, axis, shape),
                Node::Grid(at) => lanes::map(to, self.invariants[at].grid().values(), T::narrow),
                Node::Not(mask) => lanes::map(to, of(mask), |it| it ^ true.into()),
                Node::Binary(operator, a, b) => lanes::binary(operator, to, of(a), of(b)),
                Node::Select(mask, a, b) => lanes::select(to, of(mask), of(a), of(b)),
                Node::Shift(a, way) if way.wraps => lanes::shift_round(to, of(a), by(way), shape),
                Node::Shift(a, way) => lanes::shift(to, of(a), by(way), shape),
                Node::IsOf(values, kind) => {
                    let (covers_least, edges) = self.edges(kind)?;
                    lanes::is_of(to, of(values), covers_least, &edges);
                }
                Node::Straddles(low, high, kind) => {
                    lanes::straddles(to, of(low), of(high), &self.edges(kind)?.1);
                }
                Node::Least(mask, key) => lanes::least(to, of(mask), of(key)),
            }
            let fewest = FEWEST_CELLS + shape.size() / SMALLEST_SHARE;
            let is_sparse = step == wanted.source.0 && lanes::count(to) < fewest;
            arrays[array_of[step]] = array;
            meter::spend(shape.size() / 16)?;
            if is_sparse {
                return Err(FEW);
            }
        }
        let of = |node: NodeId| &arrays[array_of[node.0]][..];
        if lanes::count(of(wanted.unsafe_cells)) > 0 {
            return Err(Declined("a cell fails, or depends on what is done for another"));
        }
        let mut results = Results::default();
        for &grid in &wanted.grids {
            let mut values = Buffer::filled(shape.size(), 0)?;
            lanes::map(&mut values, of(grid), T::into);
            results.values.push(Grid::new(shape.rows, shape.cols, values).into());
        }
        for &total in &wanted.totals {
            results.values.push(Value::Word(lanes::total(of(total))));
        }
        if let Some((mask, columns)) = &wanted.rows {
            let mut indices = lanes::indices(of(*mask));
            indices.truncate(if wanted.is_one_row_enough { 1 } else { usize::MAX });
            (results.rows, results.width) = (vec![0; indices.len() * columns.len()], columns.len());
            for (at, column) in columns.iter().map(|&column| of(column)).enumerate() {
                for (row, &index) in results.rows.chunks_exact_mut(columns.len()).zip(&indices) {
                    row[at] = column[index as usize].into();
                }
            }
        }
        Ok(results)
    }
}
