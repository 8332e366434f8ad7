//! Mistakes in queries, and in the heads of `search` and `pieces`.

use super::{Habit, also, foreign, habit, misplaced, missing, query};
use crate::diagnostic::codes::syntax::KEY_DIRECTION;

pub const SEARCH: &str = "name the state and where it starts, as in `search at = start, facing in orthogonal { … go(at: next) }`";
pub const PIECES: &str = "give it a list of records that have a cell `at`, as in `pieces balls = [(at: (1, 1), speed: 2)]`, or `[]` to `add` them later";

const fn direction(pattern: &'static str, message: &'static str, help: &'static str) -> Habit {
    habit(KEY_DIRECTION, pattern, message, help)
}

const LAST: &str = "a key starts with its direction, `highest` or `lowest`";
const OTHER_WORD: &str = "a key's direction is `highest` or `lowest`, not `$it`";

#[rustfmt::skip]
pub const HABITS: &[Habit] = &[
    foreign("START call NAME ( … «NAME» @ NAME", "the arguments of `call` have no types", "name only the fields of `input`, as in `call solution(board, moves)`").fix(""),

    // Layers and searches
    misplaced("START let «pieces» @ NAME", "`pieces` takes the place of `let`", "write `pieces $NAME = …`"),
    misplaced("START pieces NAME @ in|:|==", "a layer is given its pieces with `=`", "write `=` in place of `$it`").fix(" ="),
    missing("START pieces NAME «» @", "expected `=` and the first pieces, but found $found", PIECES),
    missing("START pieces «» BLOCK|[", "a layer has a name", PIECES),
    missing("START search «» @ BLOCK", "a `search` needs a state", SEARCH),
    foreign("START search «( … )» BLOCK", "the head of a `search` stands in no brackets", SEARCH),
    missing("search|, NAME «» @", "expected `=` or `in` after `$NAME`, but found $found", SEARCH).within("search").unless("(|[|where … @"),
    missing("START … ANY «» @ NAME =|in", "there is no comma between these state names", "end each but the last with `,`").fix(",").within("search"),
    query("START … @ with", "a `search` has no `with`", "a further state name follows a comma; name any other value with `let` in the body").within("search"),
    query("START … @ by|highest|lowest", "a `search` has no keys", "states come cheapest first; give a step its price with `go(at: next, cost: 5)`").within("search"),
    query("START … where X @ ,|where", "the `where` of a `search` comes last, and only once",
        "put every state name before it, and join conditions with `and`; it keeps start states only").within("search").unless("@ , BLOCK"),
    query("START … @ until|while|to", "a `search` has no goal in its head", "test for it in the body, as in `if at == goal { break }`").within("search"),
    query("} @ else", "a `search` has no `else`", "leave with `return` once the goal is found; then what follows the `search` runs only if it was not").within("search"),
    misplaced("ASSIGN|return «search» @ NAME", "`search` is a loop, and gives no value", "put it in a `def`, and write `return cost` in its body"),

    // Where a query may stand
    query("NAME|]|) [ «NAME in X @ where|with|by …» ]", "a query as an index needs brackets of its own", "put the query in `[ ]`: `[[$it]]`").fix("[$it]"),
    also("NAME|]|) [ «X @ for NAME in …» ]").fix("[$it]"),
    misplaced("ASSIGN|return @ pick NAME in", "`pick` is a statement, and declares its own name",
        "start the line with `pick`; as a value, write `first(x in xs by highest x)`"),
    misplaced("while|not|and|or|(|if @ pick NAME in", "`pick` is no condition",
        "it starts a statement or follows its `if` directly, as in `if pick x in xs where x > 0 { … }`; as a condition, write `any(x > 0 for x in xs)`"),
    missing("if pick … «» @ else|then", "expected a block, but found $found",
        "write `if pick QUERY { … } else { … }`, or `pick QUERY else return` with no `if`"),
    foreign("for|pick @ ( NAME", "a query stands in no brackets", "write it bare, as in `for x in xs { … }`"),
    query("for|pick NAME @ (", "a query starts with a name for each element",
        "put a name and `in` before the list, as in `cell in cells()`"),
    also("for|pick NAME @ where|by|BLOCK"),
    query("START … BREAK @ where|with|by", "the line above this clause is no part of a query",
        "between `pick` and its last key, start each line with `where`, `with` or `by`").unless("for|pick|in … @"),
    query("by … @ where|with", "`by` is the last clause of a query", "move this clause above the `by`"),
    query("START|ASSIGN|return X @ for NAME in", "a query makes a list only inside `[ ]` or as an argument",
        "put it in square brackets, as in `[x in xs where x > 0]` or `[x * 2 for x in xs]`").unless("START for|pick … @"),
    also("START|ASSIGN|return NAME in X @ where|with|by").unless("START for|pick … @"),
    also("( NAME|.. … : X @ for|where|by").unless("NAME ( … @"),
    also("ASSIGN|return|in|OPERATOR|(|, ( X @ for|where|by"),

    // Keys
    query("by … @ by|then|and highest|lowest", "keys are joined by commas, not by `$it`",
        "write `by highest a, lowest b`: the first key decides, and the next breaks ties").fix(","),
    also("by … «and» @ highest|lowest").fix(","),
    missing("by … ANY «» @ highest|lowest", "there is no comma between these keys", "end each key but the last with `,`").label("expected `,` here").fix(","),
    query("«order|sort|sorted|ordered» by", "a query is ordered with `by` alone", "remove `$it`").fix(""),
    missing("«,» @ highest|lowest", "the keys of a query start with `by`", "write `by` in place of `,`").fix(" by"),
    also("«@ highest|lowest»").help("write `by $it`").fix("by $it"),
    direction("by|, «@ X highest|desc|descending|DESC» ,|END|else|BLOCK|)|]", LAST, "write `highest $X`").fix("highest $X"),
    direction("by|, «@ X lowest|asc|ascending|ASC» ,|END|else|BLOCK|)|]", LAST, "write `lowest $X`").fix("lowest $X"),
    direction("by|, @ max ( X )", OTHER_WORD, "write `highest $X`; if `max($X)` is itself the key, put a direction before it").guess("highest"),
    direction("by|, @ min ( X )", OTHER_WORD, "write `lowest $X`; if `min($X)` is itself the key, put a direction before it").guess("lowest"),
    direction("by|, @ desc|descending|max|maximum|largest|biggest|greatest|most|high VALUE", OTHER_WORD, "write `highest` in its place").fix("highest"),
    direction("by|, @ asc|ascending|min|minimum|smallest|least|fewest|low VALUE", OTHER_WORD, "write `lowest` in its place").fix("lowest"),
    direction("by «@ X» ,|END|else|BLOCK|)|]", "this key has no direction", "write `highest $X` or `lowest $X`")
        .label("does the highest win, or the lowest?").guess("highest $X"),
    also("by … , «@ X» ,|END|else|BLOCK|)|]").guess("highest $X"),

    // Clauses
    misplaced("ANY «,» @ END|BLOCK|else|where|with|by", "nothing follows this comma", "remove the `,`").fix(""),
    query("where X «,» X", "a comma does not join conditions", "join them with `and`, and put one that has an `or` in brackets").guess(" and"),
    misplaced("in … @ if", "a query is filtered with `where`", "write `where` in place of `if`").fix("where"),
    misplaced("in … @ let", "a query names a value with `with`", "write `with` in place of `let`").fix("with"),
    misplaced("for … @ for", "a further source follows a comma", "write `,` in place of `for`").fix(","),
    misplaced("for|pick NAME @ =|:", "a name takes its values with `in`", "write `in` in place of `$it`").fix(" in"),
    misplaced("START for|pick … , NAME @ =|:", "a name takes its values with `in`", "write `in` before a list, or name one value with `with $NAME = …`").guess(" in"),
];
