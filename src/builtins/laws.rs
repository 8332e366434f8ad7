//! What the declarations of a rule file set for the built-ins.

use super::faults;
use crate::diagnostic::{Diagnostic, Fault, codes::run};
use crate::value::{Buffer, Cell, Kind, List, Value};

pub struct Laws {
    pub adjacency: Adjacency,
    pub gravity: Gravity,
    /// The kind `empty`. The checker lets nothing use it before it is declared.
    pub empty: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Adjacency {
    offsets: List,
    pub wrapping: bool,
}

#[derive(Clone, Debug)]
pub struct Gravity {
    pub direction: Cell,
    /// Where this covers `empty` too, as `not stone` does, an empty cell is still no anchor.
    pub anchors: Kind,
    pub limit: Option<usize>,
}

impl Laws {
    pub fn standard() -> Result<Self, Fault> {
        Ok(Self {
            adjacency: Adjacency::trusted(Buffer::copy_of(&Cell::ORTHOGONAL)?.into(), false),
            gravity: Gravity { direction: Cell::DOWN, anchors: Kind::NONE, limit: None },
            empty: 0,
        })
    }

    /// The gravity that `fall` has with these arguments.
    pub fn gravity_for(&self, arguments: &[Option<Value>]) -> Result<Gravity, Fault> {
        let gravity = self.gravity.overridden(arguments)?;
        if gravity.anchors.covers(self.empty) && !gravity.anchors.is_negated() {
            let message = "the anchors include `empty`, so nothing could fall";
            return Err(Diagnostic::unplaced(run::BAD_ANCHORS, message)
                .help("name only the kinds that hold others up")
                .into());
        }
        Ok(gravity)
    }
}

impl Adjacency {
    pub fn new(offsets: List, wrapping: bool) -> Result<Self, Fault> {
        for &offset in offsets.cells() {
            let opposite =
                offset.checked_mul(-1).filter(|&back| offsets.contains(&Value::Cell(back)));
            let fault = match opposite {
                Some(Cell::ZERO) => Diagnostic::unplaced(
                    run::BAD_OFFSETS,
                    "the offset (0, 0) would make a cell its own neighbour",
                ),
                Some(_) => continue,
                None => Diagnostic::unplaced(
                    run::BAD_OFFSETS,
                    format!("the offsets hold {offset} but not its opposite"),
                )
                .help("add the opposite; for steps that go one way only, use `via:`"),
            };
            return Err(fault.into());
        }
        Ok(Self::trusted(offsets, wrapping))
    }

    /// For offsets that are known to be good.
    pub fn trusted(offsets: List, wrapping: bool) -> Self {
        Self { offsets, wrapping }
    }

    #[inline]
    pub fn is_same(&self, other: &Self) -> bool {
        self.wrapping == other.wrapping && self.offsets == other.offsets
    }

    #[inline]
    pub fn offsets(&self) -> &[Cell] {
        self.offsets.cells()
    }
}

impl Gravity {
    /// This gravity with the given direction, anchors and limit in place of its own.
    pub fn overridden(&self, given: &[Option<Value>]) -> Result<Self, Fault> {
        let mut gravity = self.clone();
        if let Some(direction) = &given[0] {
            gravity.direction = faults::side(direction.cell())?;
        }
        if let Some(anchors) = &given[1] {
            gravity.anchors = Kind::of(anchors);
        }
        if let Some(limit) = &given[2] {
            gravity.limit = Some(faults::not_negative(limit.word(), "limit")?);
        }
        Ok(gravity)
    }
}
