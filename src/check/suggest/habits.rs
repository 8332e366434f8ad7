//! Words from other languages, and what this one says instead.

use crate::check::types::Ty;

const SET: &str = "a set is a map: `let seen = map(false)`, `seen[x] = true`, `keys(seen)`; `distinct(xs)` drops the repeats of a list";
const MAP: &str = "write `let m = map(default)`, such as `map(0)` or `map([])`; `m[key]` reads and assigns, and `keys(m)` lists what was set";
const QUEUE: &str = "`search at = start { … go(at: next) }` keeps the queue for you; a plain one is a list: `xs += [x]`, `first(xs)`, `xs = xs[2..count(xs)]`";
const HEAP: &str = "`search at = start { … go(at: next, cost: c) }` goes cheapest first for you; to take the least of a list, write `pick x in xs by lowest …`";
const RECORD: &str =
    "values that go together are a record, with no type to declare: `(at: cell, size: 2)`";
const REMOVE: &str = "`xs -= [x]` takes every `x` out of a list, `remove(piece)` a piece out of its layer, and `m[key] = default` a key out of a map";
const SLICE: &str = "a list without its first `n` elements is `xs[n + 1..count(xs)]`, and without its last `n`, `take(xs, count(xs) - n)`";

/// `floodFill`, `flood_fill` and `FLOOD_FILL` are one habit.
fn plain(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

/// The word that does the same here.
pub fn value_here(name: &str) -> Option<&'static str> {
    Some(match plain(name).as_str() {
        "true" => "true",
        "false" => "false",
        "north" => "up",
        "south" => "down",
        "west" => "left",
        "east" => "right",
        "cw" => "clockwise",
        "ccw" | "anticlockwise" => "counterclockwise",
        "cardinal" | "four" | "vonneumann" => "orthogonal",
        "moore" | "eight" | "king" => "surrounding",
        "rows" | "height" => "board.rows",
        "cols" | "columns" | "width" => "board.cols",
        _ => return None,
    })
}

/// What to write where no one word does the same.
pub fn value_advice(name: &str) -> Option<&'static str> {
    Some(match plain(name).as_str() {
        "empty" => "say what an empty cell holds, above this line: `kinds { empty = 0 }`",
        "none" | "null" | "nil" | "nullptr" | "undefined" => {
            "every name has a value; for \"nothing found\" use `pick … else`, `default:` or `[]`"
        }
        "inf" | "infinity" | "intmax" | "intmin" => {
            "write a large number such as `10 ^ 18`, or let `min(…)` or `max(…)` do the search"
        }
        "path" => {
            "in a `search`, `path(at)` lists the values of `at` from the start; otherwise declare it: `let path = …`"
        }
        "cost" => "`cost` exists in the body of a `search`; elsewhere, declare it: `let cost = …`",
        "int" | "bool" | "str" | "list" | "set" | "dict" => {
            "a type is never written; give a value of it, such as `0`, `false`, `[]` or `map(0)`"
        }
        "pass" => "a block may be empty: `{ }`",
        _ => return None,
    })
}

/// The word that does the same here.
pub fn function_here(name: &str) -> Option<&'static str> {
    Some(match plain(name).as_str() {
        "len" | "length" | "size" => "count",
        "neighbors" | "neighbor" | "adjacent" => "neighbours",
        "println" | "puts" | "write" | "output" | "echo" => "print",
        "str" | "string" | "tostring" => "text",
        "reversed" => "reverse",
        "unique" | "dedup" => "distinct",
        "combinations" => "choose",
        "index" | "indexof" => "position",
        "column" => "col",
        "assert" => "require",
        "components" => "regions",
        "flip" => "mirror",
        "maximum" => "max",
        "minimum" => "min",
        "prod" => "product",
        "signum" | "sgn" => "sign",
        "applygravity" | "drop" => "fall",
        _ => return None,
    })
}

/// What to write where no one word does the same, or the arguments do not suit it.
pub fn function_advice(name: &str) -> Option<&'static str> {
    Some(match plain(name).as_str() {
        "printf" | "format" => {
            "`print(a, b)` shows values with a space between; there are no formats"
        }
        "erase" | "delete" | "del" | "discard" => REMOVE,
        "drop" | "tail" | "rest" | "skip" | "slice" | "sublist" | "substr" | "substring" => SLICE,
        "floodfill" | "flood" | "dfs" => {
            "`reach(cell, through: kind)` lists the cells that can be reached; for other states, use `search`"
        }
        "bfs" | "distance" | "dist" => {
            "`distances(cell, through: kind)` counts the steps to each cell, and `manhattan(a, b)` those between two; for other states, use `search`"
        }
        "set" | "frozenset" | "hashset" | "treeset" | "unorderedset" => SET,
        "dict" | "defaultdict" | "counter" | "hashmap" | "treemap" | "unorderedmap"
        | "ordereddict" | "get" | "put" | "getordefault" | "setdefault" | "items" | "entries" => {
            MAP
        }
        "deque" | "queue" | "arraydeque" | "linkedlist" | "popleft" | "popfront" | "appendleft"
        | "pushfront" | "enqueue" | "dequeue" | "poll" | "offer" => QUEUE,
        "heap" | "heapq" | "heappush" | "heappop" | "heapify" | "priorityqueue" | "binaryheap"
        | "dijkstra" | "astar" => HEAP,
        "tuple" | "pair" | "makepair" | "maketuple" | "namedtuple" | "struct" | "record"
        | "dataclass" | "object" => RECORD,
        "stack" | "vector" | "array" | "arraylist" | "vec" => {
            "a list is `[]`; add to it with `xs += [x]`, and read its end with `last(xs)`"
        }
        "go" | "path" => {
            "it exists only in the body of a `search`, and not in a `def` that is called from there"
        }
        "search" => "`search` is a loop, with no brackets: `search at = start { … go(at: next) }`",
        "find" => "`first(x in xs where …)` gives an element, and `position(xs, x)` its index",
        "insert" => "join the parts: `xs = take(xs, i - 1) + [x] + xs[i..count(xs)]`",
        "randint" | "choice" | "rand" => {
            "in `generate`, `random(1..6)` gives one element of a list"
        }
        "range" => "a range is `1..n`, with both ends included",
        "sort" | "sorted" => "a query sorts: `[x in xs by lowest x]`",
        "filter" => "a query filters: `[x in xs where …]`",
        "enumerate" | "zip" => "go through the indices: `for i in 1..count(xs)`",
        "append" | "push" | "pushback" | "extend" => "join lists with `+=`: `xs += [x]`",
        "pop" | "popback" => {
            "read `last(xs)`, then shorten the list: `xs = take(xs, count(xs) - 1)`"
        }
        "contains" | "has" | "includes" => "write `x in xs`",
        "isempty" | "empty" => "write `not any(xs)` for a list, and `cell is empty` for a cell",
        "inbounds" | "inside" | "inrange" => "write `cell in board`",
        "pow" => "a power is `a ^ b`",
        "list" => "an empty list is `[]`; a range or a query is a list as it stands",
        "copy" | "deepcopy" | "clone" => {
            "values are always copied: `let old = board`; a copy of a piece's fields is `(..piece)`"
        }
        "transpose" => "write `rotate(clockwise)` and then `mirror(left)`",
        "exit" | "quit" => "`return` at the top level ends the run",
        "int" | "stoi" | "atoi" | "parseint" => {
            "`number(\"467\")` is the integer that a text spells; for a truth value write `if … then 1 else 0`"
        }
        "read" | "scanf" | "readline" | "readint" => {
            "declare what is read: `input { n in 1..100 }`"
        }
        _ => return None,
    })
}

/// For a built-in that is given as many arguments as its namesake elsewhere takes.
pub fn arguments(builtin: &str, given: &[Ty]) -> Option<&'static str> {
    let starts_with_list = given.first().is_some_and(|ty| ty.lists > 0);
    Some(match (builtin, given.len()) {
        ("map", 0) => MAP,
        ("map", 2) => {
            "a query works on each element: `[… for x in xs]`; `map(default)` makes a table of keys and values"
        }
        ("remove", 2) => REMOVE,
        ("grid", 4..) => {
            "a grid has rows and columns; for more dimensions, keep a list of grids: `[grid(rows, cols, 0) for _ in 1..depth]`"
        }
        ("count", 2) if starts_with_list => {
            "to count one value, write `count(y in xs where y == x)`"
        }
        ("swap", 3) => "to exchange two elements of a list, write `xs[[i, j]] = xs[[j, i]]`",
        ("product", 2..) if starts_with_list => {
            "a query gives every combination: `[(a: a, b: b) for a in xs, b in ys]`"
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

/// What a field may be called here. `x` and `y` are not guessed, since either is a row to someone.
pub fn field(name: &str) -> &'static [&'static str] {
    match plain(name).as_str() {
        "r" | "i" | "first" => &["row"],
        "c" | "j" | "second" | "column" => &["col"],
        "height" | "h" => &["rows"],
        "width" | "w" | "columns" => &["cols"],
        "distance" | "dist" | "d" | "cost" => &["steps"],
        "pos" | "position" | "cell" | "at" => &["at", "cell"],
        _ => &[],
    }
}
