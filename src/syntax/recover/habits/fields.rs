//! Mistakes in `input`.

use super::omissions::DANGLING;
use super::{Habit, also, foreign, misplaced, missing, synonym};

const TEMPLATE: &str = "text round the values goes in the template of a record, as in \
    `robots[n] { x in 0..9, y in 0..9 } as \"p={x},{y}\"`; for one text between the values of a list, write `separated \",\"`";

const EARLIER: &str = "`$it` comes earlier in a field, and only once";
const ORDER: &str =
    "the order is `NAME[LENGTH] digits in RANGE except VALUES unique as MEANINGS separated TEXT`";

#[rustfmt::skip]
pub const HABITS: &[Habit] = &[
    DANGLING,
    foreign("{|,|BREAK «TYPE» @ NAME", "a field has a range of values, not a type", "write it as in `n in 1..100`"),
    also("NAME @ : TYPE"),
    misplaced("{|,|BREAK «grid» @ (", "this grid has no name",
        "put a name before it, as in `board grid(h, w) in …`; the grid called `board` is the one that the rules work on"),
    misplaced("NAME [ … ] @ grid (", "a list holds grids only within records",
        "write `$NAME[…] { cells grid(h, w) in … }`, and use `$NAME[i].cells`"),
    misplaced("grid ( X , X @ ,", "a grid has only rows and columns",
        "read a list of grids, as in `levels[d] { cells grid(h, w) in 0..9 }`, and use `levels[i].cells`"),
    also("{|,|BREAK NAME [ X , X @ ,"),
    also("{|,|BREAK NAME [ X ] @ [ X ] ["),
    foreign("{|,|BREAK NAME [ … ] @ [", "a grid field has its size in round brackets", "write it as in `board grid(h, w) in 0..9`"),
    also("grid @ ["),
    missing("grid ( X , «» @ )", "expected the number of columns, but found $found", "write `grid(rows, columns)`"),
    missing("grid ( X «» @ )", "expected `,` and the number of columns, but found $found",
        "write `grid(rows, columns)`, or `grid()` to go by the lines").guess(", 0"),
    missing(".. «» @ ]|)", "this range has no upper end", "give both ends, as in `moves[1..1000]`; for any length, leave the brackets empty"),
    misplaced("{|,|BREAK NAME @ BLOCK", "records have a length", "write `$NAME[COUNT] { … }`, or `$NAME[1] { … }` for one record"),
    misplaced("separated «by|with» @ TEXT", "the separator comes right after `separated`", "remove `$it`").fix(""),
    also("separated @ by|with TEXT").fix(""),
    synonym("@ sep|separator|split|delimited|delimiter TEXT", "write `separated` before the text between the values").fix("separated"),
    synonym("} @ format|template|like|pattern TEXT", "write `as` before a template").fix("as"),
    missing("separated «» @", "expected a text after `separated`, but found $found", "the separator stands in double quotes, as in `separated \",\"`"),
    missing("until «» @", "expected a text, but found $found", "the end marker stands in double quotes, as in `until \"0 0\"`"),
    missing("} as «» @", "expected a template after `as`, but found $found", "a template is a text that names each field, as in `as \"p={x},{y}\"`"),
    missing("as «» @ END|,|}|{", "expected a list after `as`, but found $found", "say what each code stands for, as in `way in 1..2 as [up, down]`")
        .unless("{|,|BREAK as @"),
    misplaced("as|unique|except|separated|until X @ except|unique|digits|as", EARLIER, ORDER),
    misplaced("{|,|BREAK X @ as|separated|until", "`$it` comes at the end of a field", ORDER).unless("in X @"),
    misplaced("as «NAME , NAME» @ ,|}|END", "the meanings of the codes are a list", "put them in square brackets, as in `as [up, down]`"),
    misplaced("unique @ except|unique|digits", EARLIER, ORDER),
    also("in X @ digits"),
    missing("NUMBER|TEXT «» [ X @ ,", "expected `as`, but found $found", "put `as` between the codes and what they stand for").fix(" as"),
    misplaced("in X @ ->|=>|:|=|means [", "codes are given their meanings with `as`", "write `as` in place of `$it`").fix(" as"),
    missing("{|,|BREAK NAME [ … ] «» BREAK NAME|}", "expected `in` or `{`, but found $found",
        "give the range of the values, as in `xs[n] in 1..9`, or the fields of a record, as in `xs[n] { x in 1..9 }`").guess(" in 0"),
    missing("grid ( … ) «» BREAK NAME|}", "expected `in`, but found $found", "give the range of the values, as in `in 0..9`").guess(" in 0"),
    missing("{|,|BREAK NAME «» @ X END|,|}|except|unique|as", "expected `in`, but found $found",
        "put `in` between the name and its values").fix(" in").unless("@ NAME in|[|grid"),
    also("]|)|digits «» @ X").fix(" in").unless("in X @"),
    misplaced("@ TEXT|CHARACTER", "a text cannot stand among the fields", TEMPLATE),
    misplaced("{|,|BREAK @ in|[|(|NUMBER", "this field has no name", "a field starts with its name, as in `n in 1..20` or `xs[n] in 0..9`")
        .unless("NAME|]|) BREAK @ in"),
    misplaced("NAME|]|) @ =|:", "a name takes its values with `in`", "write `in` in place of `$it`").fix(" in"),
];
