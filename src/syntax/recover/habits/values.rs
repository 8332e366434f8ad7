//! Mistakes in values, and in the parts of a statement.

use super::{Habit, also, foreign, misplaced, missing};

pub const BRACES: &str = "braces make a block, not a value";
const RECORD: &str =
    "a record is written `(at: c, size: 2)`, and a copy with changes `(..r, size: 3)`";

#[rustfmt::skip]
pub const HABITS: &[Habit] = &[
    // Records, and what other languages write for them
    foreign("«@ BRACE NAME : … }»", BRACES,
        "a record stands in round brackets, as in `(at: c, size: 2)`; to look values up by a key, start from `let m = map(0)` and assign `m[key]`"),
    foreign("@ BRACE X :", BRACES, "start from `let m = map(0)`, which gives 0 for every key, and assign `m[key] = value`; a record is written `(at: c, size: 2)`"),
    foreign("@ BRACE }", BRACES, "an empty list is `[]`, an empty map `map(0)`, and an empty set `map(false)`"),
    foreign("@ BRACE ...|..|**", BRACES, RECORD),
    foreign("@ BRACE", BRACES, "a list is written `[1, 2, 3]`, and a cell `(row, col)`; a set is `map(false)`, with `seen[x] = true`"),
    foreign("( @ ...|**|* NAME", "a record is copied with two dots", RECORD),
    misplaced("NAME ( @ .. X", "a record has brackets of its own", "write the call as in `f((..r, size: 3))`").unless("NAME ( @ .. NUMBER"),
    misplaced("( ..|NAME … , @ ..", "`..` comes first in a record, and only once", RECORD),
    misplaced("( NAME @ = … , NAME = …", "a field is given its value with `:`", RECORD).unless("NAME ( NAME @"),
    misplaced("( ..|NAME … , NAME @ =", "a field is given its value with `:`", "write `:` in place of `=`").fix(":").unless("NAME ( … @"),
    misplaced("ASSIGN|[ ( NAME @ = X )", "`=` assigns, and makes no value", "write `$NAME: $X` for a field of a record, or `$NAME == $X` to compare"),
    misplaced("( «TEXT» @ :", "the name of a field stands in no quotes", RECORD),
    misplaced("( NAME : … , «NAME» @ ,|)", "every field of a record has a name",
        "write each as `NAME: VALUE`, as in `(at: c, size: size)`"),
    also("( NAME : … , «@ X» ,|)"),
    also("( .. X , «X» ,|)").unless("@ NAME :"),
    also("( «X» , NAME @ :"),
    misplaced("ASSIGN|return|in|,|(|[ [ NAME @ :", "a record stands in round brackets", "a list of records is written `[(at: c, size: 2)]`"),
    misplaced("ASSIGN|return NAME @ :", "a record stands in round brackets", RECORD),
    foreign("ASSIGN|return X @ with NAME =|:", "`with` belongs to a query", RECORD),
    misplaced("( «X» @ :", "a field or a label has a plain name", RECORD),
    misplaced("( NAME «..» @ ,|)", "the dots go before the record that is copied", RECORD),
    foreign("START return|let … @ , X END", "several values make one only in brackets", "write a cell `(row, col)`, a record `(at: c, size: 2)` or a list `[a, b]`"),
    foreign("lowest|highest ( X , X @ , X", "a cell has two parts, a row and a column", "give each key its own word, as in `by lowest a, lowest b, highest c`"),
    foreign("( X , X @ , X", "a cell has two parts, a row and a column",
        "for more values write a record, as in `(at: c, way: up, keys: 0)`, or a list of one type, as in `[a, b, c]`"),
    misplaced("( X , X @ , )", "a cell does not end in a comma", "remove the `,`").fix(""),
    foreign("( X , @ )", "a cell has two parts, a row and a column", "a list of one is written `[$X]`"),
    misplaced("ASSIGN|return|,|(|[ «( @ )»", "there is nothing between these brackets", "an empty list is `[]`; a record has at least one field, as in `(size: 2)`"),
    foreign(". @ NUMBER", "the parts of a value have names, not numbers", "a cell has `.row` and `.col`, and a record its fields; for a list, write `xs[1]`"),

    // Indices and texts
    missing("NAME [ X .. «» @ ]", "this range has no end", "write `$NAME[$X..count($NAME)]`; both ends are included")
        .fix("count($NAME)").unless(". NAME [ … @"),
    also("NAME|]|) [ X .. «» @ ]").help("for the rest of a list `xs`, write `xs[$X..count(xs)]`"),
    missing("NAME|]|) [ «» @ .. X ]", "this range has no start", "write `1..$X`; indices start at 1, and both ends are included").fix("1"),
    foreign("VALUE|]|) [ … @ :|::", "a part of a list is taken with a range, not with `:`", "write `xs[2..4]`; indices start at 1, and both ends are included"),
    foreign("VALUE|]|) [ X @ ,", "an index is one value", "a cell has brackets of its own, as in `board[(r, c)]`"),
    foreign("f @ TEXT", "a text has no places to fill in", "give `print` the parts one by one, as in `print(\"score\", score)`"),

    // One sign for another
    misplaced("NAME ( … @ =", "a labelled argument is written with `:`", "write `:` in place of `=`").fix(":")
        .unless("require|print|any|all|if ( X @"),
    misplaced("@ =", "`=` assigns, and does not compare", "write `==` in place of `=`").fix("=="),
    misplaced("@ ==", "`==` compares, and does not give a name its value", "write `=` in place of `==`").fix("="),
    misplaced("let|with NAME @ :|in", "a name is given its value with `=`", "write `=` in place of `$it`").fix(" =").unless("@ in"),
    also("NAME @ :|in").fix(" =").within("kinds"),
    also("let NAME @ in").help("write `=` for one value; to go through a list, write `for` or `pick`"),
    misplaced("START adjacency|gravity|input|kinds @ =|:", "`$it` does not belong here", "remove it").fix(""),
    misplaced("START def NAME ( … ) «=» @ BLOCK", "a `def` has either `=` and a value, or a block", "remove the `=`").fix(""),

    // Words out of place
    misplaced("START … @ else", "this `else` belongs to no `if` or `pick`", "put it right after the `}` of an `if`, or after the query of a `pick`")
        .unless("if|pick … @"),
    misplaced("«not @ is»", "`not` goes after `is`", "write `is not`").fix("is not"),
    misplaced("limit … @ anchors", "`anchors` goes before `limit`", "write `gravity DIRECTION anchors KIND limit COUNT`").within("gravity"),
    misplaced("{|,|BREAK NAME @ ,|}|BREAK", "this kind has no value", "say what its cells hold, as in `kinds { empty = 0, wall = 1 }`").within("kinds"),
    misplaced("START if X @ then", "an `if` statement takes a block, not `then`", "write `if CONDITION { … }`; `if … then … else …` only chooses between two values"),

    // Brackets and lines
    missing("START if|while|for|repeat|def|search … «@ COMMAND …» END|else", "a block needs braces, even round one statement",
        "write `{ $it }`").fix(" { $it }").unless("@ COMMAND … BLOCK"),
    also("START if|while|for|repeat|search … «@ X ASSIGN X» END|else").fix(" { $it }"),
    also("START if|while|for|repeat|search … «@ NAME ( … )» END|else").fix(" { $it }"),
    missing("START print «@ VALUE …» END", "the arguments of a call stand in brackets", "write `print($it)`").fix("($it)").unless("@ print"),
    missing("START «require|go|add|remove|clear|fill|fall|slide|rotate» @ VALUE", "the arguments of a call stand in brackets", "write `$it(…)`"),
    misplaced("ANY BREAK «OPERATOR|,»", "a line cannot start with `$it`", "move `$it` to the end of the line before")
        .note("the line before is complete, so its statement has ended").fix(" $it"),
    also("ANY BREAK «anchors|limit|wrapping|except|unique»").help("join this line to the one before").fix(" $it"),
];
