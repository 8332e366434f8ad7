//! The work of the array kernel: a graph whose every node is a number for each cell of the board.

use std::cell::RefCell;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::kernels::{Invariant, Operator};
use crate::runtime::operator::{Arithmetic, Comparison};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct NodeId(pub(super) usize);

/// 0 in every cell. As a *mask*, which is 0 or 1 in each cell, it takes in no cell.
pub const ZERO: NodeId = NodeId(0);
pub const ONE: NodeId = NodeId(1);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(i64),
    Invariant(Invariant),
    /// How many rows (0) or columns (1) the board has.
    Side(usize),
    /// Each cell's own row (0) or column (1).
    Position(usize),
    /// What an invariant grid holds.
    Grid(usize),
    Not(NodeId),
    /// No power, and no comparison but `<` and `==`. A divisor under 1 counts as 1, so whoever
    /// divides must rule that out.
    Binary(Operator, NodeId, NodeId),
    /// A mask, and what to take where it is 1 and where it is 0.
    Select(NodeId, NodeId, NodeId),
    /// Each cell takes the number of the cell at an offset from it, or 0 if that is off the board.
    Shift(NodeId, Offset),
    /// Whether the number is of an invariant kind.
    IsOf(NodeId, usize),
    /// Whether some numbers from the first to the second are of an invariant kind and others are not.
    Straddles(NodeId, NodeId, usize),
    /// The cells of a mask in which a key is least.
    Least(NodeId, NodeId),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Offset {
    /// Down and across. Both are uniform.
    pub by: [NodeId; 2],
    pub wraps: bool,
}

impl Node {
    /// The nodes whose arrays it reads.
    pub(super) fn operands(self) -> Vec<NodeId> {
        match self {
            Self::Not(a) | Self::Shift(a, _) | Self::IsOf(a, _) => vec![a],
            Self::Binary(_, a, b) | Self::Straddles(a, b, _) | Self::Least(a, b) => vec![a, b],
            Self::Select(mask, a, b) => vec![mask, a, b],
            _ => Vec::new(),
        }
    }
}

/// Each node comes after its operands, no two are alike, and each has whether it is *uniform*: sure to
/// be the same in every cell. Nodes are only ever added, through a shared reference so that calls nest.
pub struct Graph(RefCell<IndexMap<Node, bool, FxBuildHasher>>);

impl Graph {
    pub fn new() -> Self {
        let graph = Self(RefCell::default());
        assert!([0, 1].map(|word| graph.add(Node::Constant(word))) == [ZERO, ONE]);
        graph
    }

    pub fn len(&self) -> usize {
        self.0.borrow().len()
    }

    pub(super) fn nodes(&self) -> Vec<Node> {
        self.0.borrow().keys().copied().collect()
    }

    pub fn is_uniform(&self, id: NodeId) -> bool {
        self.0.borrow()[id.0]
    }

    pub fn constant(&self, id: NodeId) -> Option<i64> {
        let Node::Constant(word) = *self.0.borrow().get_index(id.0)?.0 else { return None };
        Some(word)
    }

    pub fn add(&self, node: Node) -> NodeId {
        use Node::{Binary, Constant, Not, Select, Shift};
        match node {
            Select(ONE, a, _) | Select(ZERO, _, a) | Select(a, ONE, ZERO) => a,
            Select(_, a, b) if a == b => a,
            Not(ZERO) => ONE,
            Not(ONE) => ZERO,
            Shift(a, offset) if offset.by == [ZERO; 2] || a == ZERO => a,
            Binary(Operator::ADD | Operator::SUBTRACT, a, ZERO)
            | Binary(Operator::ADD, ZERO, a) => a,
            Binary(Operator::MULTIPLY, a, ONE) | Binary(Operator::MULTIPLY, ONE, a) => a,
            Binary(operator, a, b)
                if let (Some(a), Some(b)) = (self.constant(a), self.constant(b))
                    && let Some(word) = operator.apply(a, b) =>
            {
                self.add(Constant(word))
            }
            _ => {
                let varies = matches!(node, Node::Position(_) | Node::Grid(_) | Shift(..));
                let is_uniform = !varies && node.operands().iter().all(|&it| self.is_uniform(it));
                NodeId(self.0.borrow_mut().insert_full(node, is_uniform).0)
            }
        }
    }

    pub fn binary(&self, operator: Operator, a: NodeId, b: NodeId) -> NodeId {
        self.add(Node::Binary(operator, a, b))
    }

    pub fn arithmetic(&self, operator: Arithmetic, a: NodeId, b: NodeId) -> NodeId {
        self.binary(Operator::Arithmetic(operator), a, b)
    }

    pub fn compare(&self, how: Comparison, a: NodeId, b: NodeId) -> NodeId {
        match how {
            Comparison::Less | Comparison::Equal => self.binary(Operator::Compare(how), a, b),
            Comparison::Greater => self.compare(Comparison::Less, b, a),
            _ => self.not(self.compare(how.negated(), a, b)),
        }
    }

    pub fn negated(&self, a: NodeId) -> NodeId {
        self.binary(Operator::SUBTRACT, ZERO, a)
    }

    pub fn not(&self, mask: NodeId) -> NodeId {
        self.add(Node::Not(mask))
    }

    pub fn and(&self, a: NodeId, b: NodeId) -> NodeId {
        match (a, b) {
            (ZERO, _) | (_, ZERO) => ZERO,
            (ONE, other) | (other, ONE) => other,
            _ => self.binary(Operator::Min, a, b),
        }
    }

    pub fn or(&self, a: NodeId, b: NodeId) -> NodeId {
        match (a, b) {
            (ONE, _) | (_, ONE) => ONE,
            (ZERO, other) | (other, ZERO) => other,
            _ => self.binary(Operator::Max, a, b),
        }
    }

    /// The cells of one mask that are not in another.
    pub fn without(&self, mask: NodeId, dropped: NodeId) -> NodeId {
        self.and(mask, self.not(dropped))
    }

    /// The opposite of [`Node::Shift`]: each cell hands its number to the cell at an offset from it.
    pub fn sent(&self, a: NodeId, offset: Offset) -> NodeId {
        self.add(Node::Shift(a, Offset { by: offset.by.map(|part| self.negated(part)), ..offset }))
    }
}
