//! What the declarations of a rule file set for the built-ins.

use super::faults;
use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault};
use crate::runtime::value::{Buffer, Cell, Kind, List, Value};

#[derive(Clone)]
pub struct Laws {
    pub adjacency: Adjacency,
    pub gravity: Gravity,
    /// The kind `empty`. The checker lets nothing use it before it is declared.
    pub empty: i64,
}

#[derive(Clone, Debug)]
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
    pub fn standard() -> Self {
        let offsets = Buffer::from(Cell::ORTHOGONAL.to_vec()).into();
        Self {
            adjacency: Adjacency { offsets, wrapping: false },
            gravity: Gravity { direction: Cell::DOWN, anchors: Kind::NONE, limit: None },
            empty: 0,
        }
    }

    /// The gravity that `fall` has with these arguments.
    #[inline(always)]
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
    /// Offsets that lead back as well as forth, as connected sets need.
    pub fn symmetric(offsets: List, wrapping: bool) -> Result<Self, Fault> {
        for offset in offsets.cells() {
            if let Some(back) = offset.checked_mul(-1)
                && offsets.contains(&Value::Cell(back))?
            {
                continue;
            }
            let message = format!("the offsets hold {offset} but not its opposite");
            return Err(Diagnostic::unplaced(run::BAD_OFFSETS, message)
                .help("add the opposite; only `neighbours`, `reach` and `distances` take one-way offsets")
                .into());
        }
        Self::new(offsets, wrapping)
    }

    pub fn new(offsets: List, wrapping: bool) -> Result<Self, Fault> {
        if offsets.cells().contains(&Cell::ZERO) {
            let message = "the offset (0, 0) would make a cell its own neighbour";
            return Err(Diagnostic::unplaced(run::BAD_OFFSETS, message).into());
        }
        Ok(Self { offsets, wrapping })
    }

    /// This adjacency, or the `adjacency:` of a call in its place.
    pub fn overridden(&self, given: Option<&Value>, symmetric: bool) -> Result<Self, Fault> {
        let make = if symmetric { Self::symmetric } else { Self::new };
        given
            .map_or_else(|| Ok(self.clone()), |offsets| make(offsets.list().clone(), self.wrapping))
    }

    /// Whether one is a copy of the other.
    #[inline]
    pub fn is_same(&self, other: &Self) -> bool {
        self.wrapping == other.wrapping && std::ptr::eq(self.offsets(), other.offsets())
    }

    pub fn offsets(&self) -> &[Cell] {
        self.offsets.cells()
    }
}

impl Gravity {
    /// This gravity with the given direction, anchors and limit in place of its own.
    #[inline(always)]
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
