//! Where a verb took each value of the board.
//!
//! Equal values cannot be told apart on the board. So the verb's own implementation runs again on a
//! board where each value is its starting place, and nothing here repeats its geometry.

use super::board::{Area, Board, MOST_CELLS_DRAWN};
use crate::eval::Evaluator;
use crate::ir::{EffectTable, Program};
use crate::runtime::builtins::{Builtin, Call, Laws, World};
use crate::runtime::value::{Buffer, Cell, Grid, Kind, Value};

pub enum Motion {
    /// Values went straight from one cell to another.
    Moves(Vec<(usize, usize)>),
    /// A square turned about its centre, or with `None` the whole board.
    Turn { quarter_turns: i64, square: Option<Area> },
}

/// What stands for an empty cell and for an anchor. Any other value is its place, from 0.
const EMPTY: i64 = -1;
const ANCHOR: i64 = -2;

impl Motion {
    /// `None` if nothing moved, or if there is not the memory to find out.
    pub fn of(
        program: &Program,
        verb: Builtin,
        mut arguments: &[Option<Value>],
        before: &Board,
        empty: Option<i64>,
        laws: &Laws,
    ) -> Option<Self> {
        let mut gravity = Laws::standard().gravity;
        match verb {
            _ if before.values.len() > MOST_CELLS_DRAWN => return None,
            Builtin::Rotate => return Self::turn(arguments),
            Builtin::Fall => {
                (gravity, arguments) = (laws.gravity_for(arguments).ok()?, &[None, None, None])
            }
            Builtin::Move | Builtin::Slide | Builtin::Shift | Builtin::Mirror | Builtin::Swap => {}
            _ => return None,
        }
        let number = |(place, &held): (usize, &i64)| match held {
            _ if Some(held) == empty => EMPTY,
            _ if gravity.anchors.covers(held) => ANCHOR,
            _ => place as i64,
        };
        let numbers = Buffer::collect(before.values.iter().enumerate().map(number)).ok()?;
        gravity.anchors = Kind::word(ANCHOR);
        // No verb calls a `def`.
        let (effects, laws) =
            (EffectTable::default(), Laws { empty: EMPTY, gravity, ..laws.clone() });
        let world = &mut Evaluator::detached(program, &effects, laws);
        world.replace_board(Grid::new(before.shape.rows, before.shape.cols, numbers));
        verb.implementation()(&mut Call { arguments, types: &[], via: None, world }).ok()?;
        let after = world.board().ok()?;
        let places = after.values().iter().enumerate();
        let moves = places.filter_map(|(to, &from)| Some((usize::try_from(from).ok()?, to)));
        let moves: Vec<_> = moves.filter(|(from, to)| from != to).collect();
        (!moves.is_empty()).then_some(Self::Moves(moves))
    }

    fn turn(arguments: &[Option<Value>]) -> Option<Self> {
        let quarter_turns = arguments[0].as_ref()?.word() % 4;
        let square = arguments[1].as_ref().map(Value::cells);
        let around =
            |cells: &[Cell]| Some(Area { first: *cells.iter().min()?, last: *cells.iter().max()? });
        (quarter_turns != 0)
            .then_some(Self::Turn { quarter_turns, square: square.and_then(around) })
    }
}
