//! A row a built-in. The checker, the engine, the manual and the editor all read this table.

use super::signature::{Accepts, Effect, Gives, Parameter, Passing, Signature};
use super::{Call, floods, lists, output, places, turns, verbs};
use crate::diagnostic::Fault;
use crate::value::Value;

pub type Implementation = fn(&mut Call) -> Result<Value, Fault>;

macro_rules! builtins {
    ($(
        $id:ident: $name:literal ($($passing:ident $parameter:literal: $accepts:ident),*)
            -> $gives:ident, $effect:ident, $run:path, $manual:literal;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Builtin { $($id),* }

        impl Builtin {
            pub const ALL: &[Self] = &[$(Self::$id),*];

            pub fn signature(self) -> &'static Signature {
                match self {
                    $(Self::$id => &Signature {
                        name: $name,
                        parameters: &[$(Parameter {
                            name: $parameter,
                            accepts: Accepts::$accepts,
                            passing: Passing::$passing,
                        }),*],
                        gives: Gives::$gives,
                        effect: Effect::$effect,
                        manual: $manual,
                    }),*
                }
            }

            /// The plain implementation, which defines what it means.
            pub fn implementation(self) -> Implementation {
                match self {
                    $(Self::$id => $run),*
                }
            }
        }
    };
}

builtins! {
    Cells: "cells"(Optional "kind": Kind) -> Cells, ReadsBoard, places::cells,
        "All cells, or those of a kind.";
    Row: "row"(Required "number": Integer) -> Cells, ReadsBoard, places::row,
        "The cells of a row; an error off the board.";
    Col: "col"(Required "number": Integer) -> Cells, ReadsBoard, places::col,
        "The cells of a column; an error off the board.";
    Area: "area"(Required "top_left": Cell, Required "bottom_right": Cell)
        -> Cells, ReadsBoard, places::area,
        "A rectangle, clipped to the board.";
    Square: "square"(Required "top_left": Cell, Required "side": Integer)
        -> Cells, ReadsBoard, places::square,
        "A square from its corner and side, clipped to the board.";
    Neighbours: "neighbours"(Required "cell": Cell, Optional "kind": Kind, Labelled "adjacency": Offsets)
        -> Cells, ReadsBoard, places::neighbours,
        "The cell at each offset that is on the board (and of the kind), in offset order.";
    Ray: "ray"(Required "cell": Cell, Required "direction": Direction, Labelled "through": Kind,
               Labelled "limit": Integer)
        -> Cells, ReadsBoard, places::ray,
        "The cells from `cell + direction` to the edge, nearest first: at most `limit`, and only up to the first that is not of kind `through`.";
    Wrap: "wrap"(Required "cell": Cell) -> Cell, ReadsBoard, places::wrap,
        "The cell brought back onto the board, as on a torus.";
    Turn: "turn"(Required "direction": Direction, Required "quarter_turns": QuarterTurns)
        -> Cell, Pure, places::turn,
        "The offset turned: `turn(up, clockwise)` is `right`.";

    Groups: "groups"(Optional "kind": Kind, Labelled "wild": Kind, Labelled "shared": Truth,
                     Labelled "adjacency": SymmetricOffsets)
        -> Groups, ReadsBoard, floods::groups,
        "The connected sets of equal cells of a kind (default: any), in the order of their first cell that is not wild. A `wild` cell joins every group that reaches it; with `shared: false` the first takes it, and it blocks the rest.";
    Regions: "regions"(Optional "kind": Kind, Labelled "via": Step, Labelled "adjacency": SymmetricOffsets)
        -> Groups, ReadsBoard, floods::regions,
        "The connected sets of cells of a kind (default: any), equal or not, each grown from the first cell not yet taken.";
    Reach: "reach"(Required "from": CellOrCells, Labelled "through": Kind, Labelled "via": Step,
                   Labelled "adjacency": Offsets)
        -> Cells, ReadsBoard, floods::reach,
        "`from` and every cell that can be reached from it by stepping only onto kind `through` (default: any).";
    Distances: "distances"(Required "from": CellOrCells, Labelled "through": Kind, Labelled "via": Step,
                           Labelled "adjacency": Offsets)
        -> Distances, ReadsBoard, floods::distances,
        "The cells of `reach` as records of `.cell` and `.steps`, by steps and then in reading order.";

    Grid: "grid"(Required "rows": Integer, Required "cols": Integer, Required "value": GridValue)
        -> Grid, Pure, lists::grid,
        "A grid filled with one value.";
    Count: "count"(Required "list": Countable) -> Integer, Pure, lists::count,
        "The length of a list. To count what holds, use `where`.";
    Sum: "sum"(Required "list": Integers) -> Integer, Pure, lists::sum,
        "The total of a list of integers.";
    Any: "any"(Required "list": List) -> Truth, Pure, lists::any,
        "Of truth values, whether one is true; of any other list, whether it is not empty.";
    All: "all"(Required "list": Truths) -> Truth, Pure, lists::all,
        "Whether every truth value is true.";
    First: "first"(Required "list": List, Labelled "default": Element) -> Element, Pure, lists::first,
        "The first element; on an empty list `default`, or an error.";
    Last: "last"(Required "list": List, Labelled "default": Element) -> Element, Pure, lists::last,
        "The last element; on an empty list `default`, or an error.";
    Max: "max"(Required "list": Ordered, Labelled "default": Element) -> Element, Pure, lists::max,
        "The greatest of a list, or of two or more values; on an empty list `default`, or an error.";
    Min: "min"(Required "list": Ordered, Labelled "default": Element) -> Element, Pure, lists::min,
        "The least of a list, or of two or more values; on an empty list `default`, or an error.";
    Take: "take"(Required "list": List, Required "count": Integer) -> List, Pure, lists::take,
        "At most the first `count` elements.";
    Reverse: "reverse"(Required "list": List) -> List, Pure, lists::reverse,
        "The list backwards.";
    Distinct: "distinct"(Required "list": List) -> List, Pure, lists::distinct,
        "The first occurrence of each element.";
    Choose: "choose"(Required "list": List, Required "count": Integer) -> Lists, Pure, lists::choose,
        "Every way to take `count` of the elements, in order of position.";
    Abs: "abs"(Required "number": Integer) -> Integer, Pure, lists::abs,
        "The magnitude of an integer.";
    Text: "text"(Required "number": Integer) -> Text, Pure, lists::text,
        "An integer as decimal text.";

    Clear: "clear"(Required "cells": CellsOrGroups) -> Nothing, LeavesEmpty, verbs::clear,
        "Empties a cell, a list of cells or a list of groups.";
    Fill: "fill"(Required "cells": CellsOrGroups, Required "value": BoardValue)
        -> Nothing, ChangesBoard, verbs::fill,
        "Puts one value in a cell, a list of cells or a list of groups.";
    Fall: "fall"(Optional "direction": Side, Labelled "anchors": Kind, Labelled "limit": Integer)
        -> Nothing, LeavesEmpty, verbs::fall,
        "In each line, nearest the floor first, every cell that is neither empty nor an anchor slides over empty cells, at most `limit` of them. What is not given comes from `gravity`.";
    Slide: "slide"(Required "cells": CellOrCells, Required "direction": Direction, Labelled "limit": Integer)
        -> Nothing, LeavesEmpty, verbs::slide,
        "Moves the cells as one piece, a step of `direction` at a time, while all land on the board on cells that are empty or their own; at most `limit` steps.";
    Rotate: "rotate"(Required "quarter_turns": QuarterTurns, Optional "square": Cells)
        -> Nothing, ChangesBoard, turns::rotate,
        "Turns the board, which may change its shape, or a square of it.";
    Mirror: "mirror"(Required "direction": Side, Optional "area": Cells)
        -> Nothing, ChangesBoard, turns::mirror,
        "Flips the board, or a rectangle of it: `left` or `right` swaps left with right, `up` or `down` top with bottom.";
    Move: "move"(Required "from": CellOrCells, Required "to": CellOrCells)
        -> Nothing, LeavesEmpty, verbs::carry,
        "Moves a cell to a cell, or cells to as many cells: lifts all, leaves `empty`, and puts all down.";
    Shift: "shift"(Required "cells": Cells, Required "places": Integer)
        -> Nothing, ChangesBoard, verbs::shift,
        "Moves each value that many places on along the list, round the end; `places` may be negative.";
    Print: "print"(Labelled "separator": Text, Rest "values": Printable)
        -> Nothing, Prints, output::print,
        "Prints one line, with `separator` (default: a space) between values and between the elements of a list, but not of a text. A cell is `row col`. A grid stands alone and prints a line a row.";
    Require: "require"(Required "condition": Truth, Required "message": Text, Rest "values": Printable)
        -> Nothing, Requires, output::require,
        "Refuses the input unless the condition holds. The values follow the message, as `print` would show them.";
}

impl Builtin {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|builtin| builtin.signature().name == name)
    }
}
