//! A token that is missing, or one too many. Likeliest first.

use super::{Habit, also, misplaced, missing};

const CHOICE: &str = "a choice of values is written `if CONDITION then A else B`";
const VALUE: Habit = missing(
    "OPERATOR «» @",
    "expected a value after `$OPERATOR`, but found $found",
    "write one, or remove the `$OPERATOR`",
)
.label("a value is missing here")
.guess(" 0");
/// A line that ends in an operator has taken in the statement or the field below it.
pub const DANGLING: Habit = Habit { pattern: "OPERATOR «» BREAK ANY … @", ..VALUE };

#[rustfmt::skip]
pub const HABITS: &[Habit] = &[
    DANGLING,
    misplaced("START repeat X @ times", "`$it` does not belong here", "remove it").fix(""),
    also("(|[|, @ + NUMBER").fix(""),
    // Two values that are the same may lack a comma or an operator.
    also("ANY @ SAME").fix("").unless("@ VALUE|(|)|[|]"),
    missing("for|pick NAME «» @", "expected `in`, but found $found", "put `in` between the name and its values").fix(" in").unless("@ NAME in"),
    also("START for|pick … , NAME «» @").guess(" in"),
    missing("let|with NAME «» @", "expected `=`, but found $found", "put `=` between the name and its value").fix(" ="),
    also("NAME «» @").fix(" =").within("kinds"),
    missing("START … «» @ COMMAND|if|for", "expected the end of the line, but found $found",
        "give each statement a line of its own").fix("\n"),
    also("START … } «» @").fix("\n"),
    also("START … ASSIGN|) … «» @ NAME ASSIGN").fix("\n"),
    also("START … «» @ NAME (").guess("\n").unless("START NAME @"),
    missing("until «» @", "expected `stable`, but found $found", "write `repeat until stable { … }`").fix(" stable"),
    missing("else «» @", "expected `if` or `{`, but found $found", "a further condition follows `else if`").fix(" if"),
    VALUE.unless("in @"),
    missing("ANY «» @", "expected a value after `$ANY`, but found $found", "write a number, a name or another expression")
        .label("a value is missing here").guess(" 0"),
    missing("ANY «» @", "expected a name after `$ANY`, but found $found", "a name starts with a letter").label("a name is missing here").guess(" _"),
    missing("START def NAME ( … ) «» @", "expected `=` or a block, but found $found", "write `def name(a) = VALUE` or `def name(a) { … }`").guess(" ="),
    missing("if … «» @", "expected `then`, but found $found", CHOICE).fix(" then"),
    missing("then … «» @", "expected `else`, but found $found", CHOICE).guess(" else"),
    missing("ANY «» @ NAME :", "expected `,`, but found $found", "separate the two with a comma").fix(","),
    missing("ANY «» @", "expected `,`, but found $found", "separate the two with a comma, or join them with an operator").guess(","),
    missing("def NAME «» @", "expected `(`, but found $found", "a `def` has brackets even with no parameters, as in `def f() = 1`").guess("()"),
    missing("ANY «» @", "expected a block, but found $found", "put the statements between `{` and `}`").guess(" {}"),
    missing("NAME «» @", "expected `=` and a value, but found $found", "a name has a value from the start, as in `x = 0`").guess(" = 0"),
    missing("NAME|]|) «» @", "expected `in` and the values to take, but found $found", "give a range or a list, as in `n in 1..100`").guess(" in 0"),
    missing("then … «» @", "expected `else`, but found $found", "a choice needs both values: `if CONDITION then A else B`").guess(" else 0"),
    missing("ANY «» @", "expected a query, but found $found", "name each element of a list, as in `x in xs`").guess(" _ in 0"),
    missing("ANY «» @", "expected a key, but found $found", "a key is `highest` or `lowest` and a value").guess(" highest 0"),
    missing("for|pick … «» @", "expected `where`, but found $found", "a query's condition follows `where`; two values are joined by an operator")
        .guess(" where").unless("where … @"),
    missing("ANY «» @", "expected an operator, but found $found", "join the two values with an operator, or remove one").guess(" +").unless("START NAME @"),
    misplaced("@ VALUE", "expected a name, but found $found", "a name starts with a letter, and stands in no quotes").guess("_"),
];
