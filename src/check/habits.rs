//! Words from other languages, and what this one says instead.

use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub enum Habit {
    /// Another word does the same here.
    Rename(&'static str),
    Advice(&'static str),
}

use Habit::{Advice, Rename};

impl Habit {
    pub fn advise(self, diagnostic: Diagnostic, span: Span) -> Diagnostic {
        match self {
            Rename(word) => {
                diagnostic.help(format!("in this language, write `{word}`")).fix(span, word)
            }
            Advice(advice) => diagnostic.help(advice),
        }
    }
}

/// `floodFill`, `flood_fill` and `FLOOD_FILL` are one habit.
fn plain(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

pub fn value(name: &str) -> Option<Habit> {
    Some(match plain(name).as_str() {
        "true" => Rename("true"),
        "false" => Rename("false"),
        "north" => Rename("up"),
        "south" => Rename("down"),
        "west" => Rename("left"),
        "east" => Rename("right"),
        "cw" => Rename("clockwise"),
        "ccw" | "anticlockwise" => Rename("counterclockwise"),
        "cardinal" | "four" | "vonneumann" => Rename("orthogonal"),
        "moore" | "eight" | "king" => Rename("surrounding"),
        "rows" | "height" => Rename("board.rows"),
        "cols" | "columns" | "width" => Rename("board.cols"),
        "empty" => Advice("say what an empty cell holds, above this line: `kinds { empty = 0 }`"),
        "none" | "null" | "nil" | "nullptr" | "undefined" => Advice(
            "every name has a value; for \"nothing found\" use `pick … else`, `default:` or `[]`",
        ),
        "inf" | "infinity" | "intmax" | "intmin" => Advice(
            "write a large number such as `10 ^ 18`, or let `min(…)` or `max(…)` do the search",
        ),
        "pass" => Advice("a block may be empty: `{ }`"),
        _ => return None,
    })
}

pub fn function(name: &str) -> Option<Habit> {
    Some(match plain(name).as_str() {
        "len" | "length" | "size" => Rename("count"),
        "neighbors" | "neighbor" | "adjacent" => Rename("neighbours"),
        "println" | "printf" | "puts" | "write" | "output" | "echo" | "log" => Rename("print"),
        "str" | "string" | "tostring" => Rename("text"),
        "reversed" => Rename("reverse"),
        "set" | "unique" | "dedup" => Rename("distinct"),
        "combinations" => Rename("choose"),
        "column" => Rename("col"),
        "assert" => Rename("require"),
        "floodfill" | "flood" | "dfs" => Rename("reach"),
        "bfs" | "distance" => Rename("distances"),
        "components" => Rename("regions"),
        "erase" | "remove" | "delete" => Rename("clear"),
        "drop" | "applygravity" => Rename("fall"),
        "flip" => Rename("mirror"),
        "maximum" => Rename("max"),
        "minimum" => Rename("min"),
        "range" => Advice("a range is `1..n`, with both ends included"),
        "sort" | "sorted" => Advice("a query sorts: `[x in xs by lowest x]`"),
        "filter" => Advice("a query filters: `[x in xs where …]`"),
        "map" => Advice("a query maps: `[… for x in xs]`"),
        "enumerate" | "zip" => Advice("go through the indices: `for i in 1..count(xs)`"),
        "append" | "push" | "pushback" | "add" => Advice("join lists with `+=`: `xs += [x]`"),
        "pop" | "popback" => {
            Advice("read `last(xs)`, then shorten the list: `xs = take(xs, count(xs) - 1)`")
        }
        "contains" => Advice("write `x in xs`"),
        "isempty" | "empty" => {
            Advice("write `not any(xs)` for a list, and `cell is empty` for a cell")
        }
        "inbounds" | "inside" | "inrange" => Advice("write `cell in board`"),
        "pow" => Advice("a power is `a ^ b`"),
        "list" | "copy" | "deepcopy" | "clone" => {
            Advice("values are always copied: `let old = board`")
        }
        "swap" => Advice("to swap two cells, write `shift([a, b], 1)`"),
        "transpose" => Advice("write `rotate(clockwise)` and then `mirror(left)`"),
        "exit" | "quit" => Advice("`return` at the top level ends the run"),
        "int" => Advice(
            "for a truth value write `if … then 1 else 0`; to read digits, use `digits` in `input`",
        ),
        "read" | "scanf" | "readline" | "readint" => {
            Advice("declare what is read: `input { n in 1..100 }`")
        }
        _ => return None,
    })
}

pub fn label(name: &str) -> Option<&'static str> {
    Some(match plain(name).as_str() {
        "sep" | "delimiter" => "separator",
        "wildcard" | "wilds" | "joker" => "wild",
        "max" | "steps" | "distance" => "limit",
        "neighbours" | "neighbors" | "offsets" | "directions" => "adjacency",
        "fallback" | "otherwise" => "default",
        "over" | "on" | "passable" => "through",
        "fixed" | "walls" => "anchors",
        _ => return None,
    })
}

/// A field of a cell, of a grid or of a record of `distances`.
pub fn field(name: &str) -> Option<&'static str> {
    Some(match plain(name).as_str() {
        "y" | "r" | "i" | "first" => "row",
        "x" | "c" | "j" | "second" | "column" => "col",
        "height" | "h" | "length" | "len" | "size" => "rows",
        "width" | "w" | "columns" => "cols",
        "distance" | "dist" | "d" | "cost" => "steps",
        "pos" | "position" => "cell",
        _ => return None,
    })
}
