//! A line of manual for each keyword.

/// The words, how they are written, and what they do.
#[rustfmt::skip]
const MANUAL: &[(&[&str], &str, &str)] = &[
    (&["input"], "input { FIELD, … }", "Reads and validates the input, and tells `gen` how to make more."),
    (&["cases", "numbered"], "cases 1..50 as \"#{case} \"", "The input holds many cases, after their count; one number means that many, with no count. With `numbered`, each starts with its number. The label goes before each output. With `call`, a bare `cases` means many calls in one process."),
    (&["call"], "call NAME(FIELD, …)", "The solution is a function of these fields, and `return VALUE` gives its result. The input may then be JSON, as the judge shows it."),
    (&["letters"], "call NAME(FIELD, …) letters", "A grid of characters is lists of one-letter strings, not a string a row."),
    (&["changes"], "call NAME(FIELD, …) changes FIELD", "The result is that argument as the function leaves it."),
    (&["generate"], "generate { … }", "Gives generated inputs a structure. It starts with every field drawn, may assign any of them, and may use `random` and `shuffle`. `run` skips it."),
    (&["from"], "NAME in CELLS from 0", "The input counts rows and columns from 0. The field holds the usual cell."),
    (&["grid"], "NAME grid(ROWS, COLS) in RANGE", "Reads a grid; `grid()` reads a row a line, up to a blank line or the end."),
    (&["digits"], "NAME grid(ROWS, COLS) digits in RANGE", "Reads one digit a value, spaced or not."),
    (&["except"], "NAME in RANGE except VALUES", "Takes a value or a list out of a field's range."),
    (&["unique"], "NAME[COUNT] in RANGE unique", "Forbids repeats in a list or, on a field of a record, across the records."),
    (&["as"], "NAME in CODES as VALUES", "Reads a code, and holds the value in its position. After a record's fields, `as \"p={x},{y}\"` gives the text of one record."),
    (&["separated"], "NAME[] in RANGE separated \",\"", "Reads values or records with that text between them; with `\" \"`, those of one line."),
    (&["pieces"], "pieces NAME = RECORDS", "Declares a layer of pieces, each with a cell `at`. `NAME` lists them, and `NAME[cell]` those on a cell. A piece is shared, never copied."),
    (&["search"], "search NAME = START, NAME in STARTS { … }", "Runs the block once for each state that is reached, cheapest first. In it, `go` offers a state, and `cost` and `path` tell of this one."),
    (&["go"], "go(NAME: VALUE, …, cost: 1)", "In a `search`, offers the state with those names changed, at that much more cost."),
    (&["path"], "path(NAME)", "In a `search`, the values that a state name had from the start state to this one."),
    (&["kinds"], "kinds { NAME = VALUE, … }", "Names what cells hold. `empty` is what `clear`, `fall`, `slide` and `move` leave behind."),
    (&["adjacency"], "adjacency OFFSETS", "Sets which offsets are neighbours. The default is `orthogonal`."),
    (&["wrapping"], "adjacency OFFSETS wrapping", "Makes the board a torus for `neighbours`, `groups`, `regions`, `reach` and `distances`."),
    (&["gravity"], "gravity DIRECTION anchors KIND limit COUNT", "Sets the defaults of `fall`. `anchors` and `limit` may be left out."),
    (&["anchors"], "gravity DIRECTION anchors KIND", "The kind that never falls, and holds up what lands on it."),
    (&["limit"], "gravity DIRECTION limit COUNT", "How many cells a value moves at most in one `fall`."),
    (&["def"], "def NAME(PARAMETER, …) = VALUE", "Names an expression, or a block in `{ }`. It sees the top-level names above it."),
    (&["let"], "let NAME = VALUE", "Declares a variable, to the end of the block. The value is a copy."),
    (&["if", "then"], "if CONDITION { … } else { … }", "Runs a block if the condition holds. For a value, write `if CONDITION then A else B`."),
    (&["else"], "else { … }", "Runs when no `if` above it holds, or when a `pick` has no candidate."),
    (&["for"], "for NAME in LIST { … }", "Works out the whole query, then runs the block for each. `VALUE for NAME in LIST` makes a list."),
    (&["pick"], "pick NAME in LIST where … by … else …", "Declares the query's names for its first candidate. With none, `else` runs and must leave. `if pick … { … }` runs its block only where there is one."),
    (&["where"], "where CONDITION", "Keeps the candidates of a query for which the condition holds."),
    (&["with"], "with NAME = VALUE", "Names a value for each candidate of a query, before any pass of a `for` runs."),
    (&["by", "highest", "lowest"], "by highest KEY, lowest KEY, …", "Orders a query: the first key decides, later keys break ties, and a full tie keeps the earlier one first."),
    (&["repeat"], "repeat COUNT { … }", "Runs the block that many times, skipping whole cycles; with no count, until `break`."),
    (&["until", "stable"], "repeat until stable { … }", "Stops after a pass that leaves the board and the pieces as it found them. In `input`, `until \"0 0\"` ends a list at a marker."),
    (&["while"], "while CONDITION { … }", "Runs the block as long as the condition holds."),
    (&["break"], "break", "Leaves the innermost loop."),
    (&["continue"], "continue", "Goes on to the next pass of the innermost loop."),
    (&["return"], "return VALUE", "Leaves a `def`. At the top level it ends the run, and takes a value only under `call`."),
    (&["after"], "VALUE after ACTION(…)", "Looks ahead: runs the action, works out the value, and undoes the action."),
    (&["in"], "VALUE in LIST", "Whether a list holds a value, or a cell lies on a grid. In a query or a field it gives the values that a name takes."),
    (&["is"], "CELL is KIND", "Whether the board holds that kind there. Off the board it is false."),
    (&["not"], "not VALUE", "The opposite of a truth value; of a kind, anything but that kind."),
    (&["and"], "A and B", "Whether both hold. `B` is worked out only if `A` is true."),
    (&["or"], "A or B", "Whether either holds. `B` is worked out only if `A` is false."),
    (&["true", "false"], "true, false", "The truth values. No integer is one, and `false < true`."),
];

/// How a keyword is written, and what it does.
pub fn find(word: &str) -> Option<(&'static str, &'static str)> {
    let &(_, usage, manual) = MANUAL.iter().find(|(words, ..)| words.contains(&word))?;
    Some((usage, manual))
}
