//! What C++, Java, Python and their like have, and this language does not.

use super::values::BRACES;
use super::{Habit, also, foreign, misplaced, synonym};

const fn operator(pattern: &'static str, help: &'static str) -> Habit {
    foreign(pattern, "there is no `$it` operator", help)
}

const QUEUE: &str = "to visit states in order of cost, write `search at = start { … go(at: next) }`; \
    a list serves as a queue with `q += [x]`, `first(q)` and `q = q[2..count(q)]`";
const REMOVE: &str = "`remove(piece)` takes a piece out of its layer, and `m[key] = default` a key out of a map; \
    from a list, `xs -= [x]` drops every `x`, and `xs = xs[(1..count(xs)) - [i]]` only the element at `i`";
const MAP: &str = "a map gives a default for every key: `let m = map(0)`, `m[key] += 1`, `keys(m)`; \
    a set is `let seen = map(false)`, with `seen[x] = true`";

const UNTIL: &str = "the only `until` of a loop is `repeat until stable { … }`";
const LOOPS: &str =
    "write `while CONDITION { … }`, or leave a `repeat` with `if CONDITION { break }`";

#[rustfmt::skip]
pub const HABITS: &[Habit] = &[
    // Functions without a name
    foreign("«lambda» @ NAME|:", "there are no functions without a name",
        "declare a `def`, as in `def near(a, b) = …`, and pass its name, as in `via: near`; \
        to filter or sort, write a query, as in `[x in xs where x > 0 by lowest x]`"),
    also("@ = lambda"),
    also(":|=|(|, «( … )» =>|->").unless("( X OPERATOR X ) @"),
    also(":|= NAME @ =>|->"),
    also(":|=|(|, @ | NAME"),
    also(":|=|(|, «[ ]» @ ("),
    also("[ @ &|= ] ("),
    also(":|=|(|, «function|fn|func|def ( … )» BRACE|BLOCK|=|NAME"),

    // Types and containers
    foreign("START «class|struct|record|type|typedef|interface» @ NAME", "types are never declared",
        "write a record where it is needed, as in `let ball = (at: (1, 1), speed: 2)`; \
        for things that move on the board, write `pieces balls = [(at: (1, 1), speed: 2)]`"),
    also("START NAME «@ class|struct» NAME"),
    also("«new» @ NAME"),
    foreign("«map|set|dict» @ BLOCK|BRACE", BRACES, MAP).unless("START if|while|for|repeat|search … @"),
    foreign("ASSIGN|return|(|,|[ «NAME @ BLOCK|BRACE»", "a record stands in round brackets, and its type has no name",
        "write it as in `(at: (1, 1), speed: 2)`").unless("START if|while|for|repeat|search … @"),
    foreign("START «enum» @ NAME", "there is no `enum`", "name what cells hold with `kinds { empty = 0, wall = 1 }`, and other constants with `let`"),
    foreign("START|:: «queue|deque|priority_queue|Queue|Deque|ArrayDeque|PriorityQueue|VecDeque|BinaryHeap» < NAME", "there is no `$it` type", QUEUE),
    foreign("START|:: «map|set|unordered_map|unordered_set|multiset|Map|Set|HashMap|HashSet|TreeMap|TreeSet» < NAME", "there is no `$it` type", MAP),
    foreign("START|:: «pair|tuple|Pair» < NAME", "there is no `$it` type", "a cell is written `(row, col)`, and a record `(at: c, way: up)`"),
    foreign("START|:: «NAME» < NAME", "types are never written",
        "start from a value: `let xs = []` for a list or a stack, `let g = grid(h, w, 0)` for a grid"),
    foreign(". «pop|popleft|pop_front|front|top|poll|offer|heappush|heappop» @ (", "values have no methods", QUEUE),
    also(". «add|insert|contains|get|put|items|keys|values» @ (").help(MAP),
    also(". «remove|erase|discard» @ (").help(REMOVE),
    foreign(". NAME @ (", "values have no methods",
        "call a function on the value, as in `count(xs)`; add to a list with `xs += [x]`, and to a layer with `add(layer, record)`"),

    // Operators
    operator("@ &&", "write `and` to ask for both conditions").fix("and"),
    operator("@ ||", "write `or` to ask for either condition").fix("or"),
    operator("@ &", "write `and` to ask for both conditions; there are no operators on bits"),
    operator("@ |", "write `or` to ask for either condition; there are no operators on bits"),
    operator("@ ===", "write `==` to compare").fix("=="),
    operator("@ !==|<>", "write `!=` to compare").fix("!="),
    operator("@ =<", "write `<=` to compare").fix("<="),
    operator("START def NAME ( … ) @ =>", "write `=` to give a `def` its value").fix("="),
    operator("if|while|where|and|or X @ =>", "write `>=` to compare").fix(">="),
    operator("@ =>", "to compare, write `>=`; to pass a function, declare a `def` and give its name"),
    operator("@ =+", "write `+=` to add to a name, or `=` to assign"),
    operator("@ :=", "write `=` to assign, and `let NAME = …` to declare").guess("="),
    operator("==|!= @ !", "write `(not …)`, in brackets, to negate a condition"),
    operator("@ !", "write `not` to negate a condition").fix("not"),
    operator("VALUE|)|] @ **", "write `^` for a power").fix("^"),
    operator("VALUE|)|] @ ..=|...", "write `..` for a range; it includes both ends").fix(".."),
    operator("@ ++ END|}", "write `+= 1` after the name, as a statement of its own").fix(" += 1"),
    operator("@ -- END|}", "write `-= 1` after the name, as a statement of its own").fix(" -= 1"),
    operator("@ ++", "write `+= 1` after the name, as a statement of its own"),
    operator("@ --", "write `-= 1` after the name, as a statement of its own"),
    operator("@ //=", "write `/=`, which already rounds down").fix("/="),
    operator("@ ^=|**=", "for a power, write `x = x ^ k`; there are no operators on bits"),
    operator("cout @ <<", "write a line of output with `print(a, b)`"),
    operator("cin @ >>", "say what to read in the input block, as in `input { n in 1..100 }`"),
    operator("@ <<", "multiply by a power of two, as in `x * 2 ^ k`"),
    operator("@ >>", "divide by a power of two, as in `x / 2 ^ k`"),
    operator("NAME @ :: NAME", "a built-in goes by its name alone, as in `max(a, b)`"),
    operator("@ ->", "a field follows a dot, as in `shark.size`; to pass a function, declare a `def` and give its name")
        .unless("START def NAME ( … ) @"),
    foreign("@ ?", "there is no `? :` operator", "write `if CONDITION then A else B`"),
    foreign("VALUE|)|] @ if X else", "a choice of values starts with its condition", "write `if CONDITION then A else B`"),

    // Declarations
    foreign("START TYPE «main» (", "there is no `main`", "write the statements at the top level; they run from first to last"),
    foreign("START «TYPE|let TYPE» NAME =", "a name is not declared with `$it`", "write `let $NAME = …`")
        .note("types are worked out from the values, and never written").fix("let"),
    also("START «TYPE TYPE TYPE» NAME =").fix("let"),
    also("START «TYPE» NAME =").fix("let"),
    also("START «var|val» NAME =").note("any name from `let` can be assigned again").fix("let"),
    also("START «TYPE» NAME (").help("write `def $NAME(…)`").fix("def"),
    foreign("START TYPE @ NAME|[", "a name is declared with `let` and a value, not with a type",
        "write it as in `let n = 0` or `let xs = [0 for i in 1..10]`"),
    foreign("let NAME @ : … =", "types are never written", "remove the type; it is worked out from the values"),
    also("START def NAME ( … ) @ :|->"),
    also("for|pick «TYPE» @ NAME"),
    also("def NAME ( … @ :"),
    also("def NAME ( … TYPE @"),
    foreign("def NAME ( … @ =", "a parameter has no default value", "pass the value in each call"),
    foreign("let NAME @ ,", "only one name is declared at a time",
        "give each name its own `let`; for a cell or a record, use one name and its fields, such as `.row` and `.col`"),
    also("for|pick NAME @ , NAME in enumerate|zip").help("go through the indices: `for i in 1..count(xs) with x = xs[i]`"),
    also("for|pick NAME @ ,")
        .help("for a cell or a record, use one name and its fields; for a map, write `for k in keys(m) with v = m[k]`; to number a list, `for i in 1..count(xs) with x = xs[i]`"),
    also("def NAME ( … @ ("),
    also("let|for|pick @ (|[ NAME ,"),
    also("START let NAME = X @ , NAME ="),

    // Statements
    foreign("START import|using|from|package @", "there is nothing to import", "remove this line; every built-in is always there"),
    foreign("START «switch|match» X BLOCK", "there is no `switch` or `match`", "write `if … { … } else if … { … }`"),
    foreign("START «del|delete» @ NAME", "there is no `$it`", REMOVE),
    foreign("«input» (", "the input is declared, and not read by a call",
        "say what to read at the top, as in `input { n in 1..100 }`"),
    foreign("START «for ( … NAME = X ; SAME < Y ; SAME|++ ++|SAME )»", "`for` goes through a list, and has no three-part form",
        "write `for $NAME in $X..$Y - 1`; a range includes both ends").fix("for $NAME in $X..$Y - 1"),
    also("START «for ( … NAME = X ; SAME <= Y ; SAME|++ ++|SAME )»")
        .help("write `for $NAME in $X..$Y`; a range includes both ends").fix("for $NAME in $X..$Y"),
    also("START «for ( … ; … )»").help("count with `for i in 1..n`, or loop with `while CONDITION` or `repeat`"),
    foreign("START @ until", UNTIL, LOOPS).unless("@ until ="),
    also("} @ until|while").within("repeat"),
    misplaced("repeat until @ X BLOCK", UNTIL, LOOPS),
    foreign("START … = NAME @ =", "a statement assigns only once", "give each assignment its own line; to compare, write `==`")
        .unless("where|with|search|if … @"),
    foreign("START X @ , … ASSIGN", "only one place is assigned at a time",
        "give each assignment its own line; to exchange two values, keep one in a `let`, or write `swap(a, b)` for two cells"),
];

/// Words of other languages. These go before misspellings, or `xor` would pass for `or`.
#[rustfmt::skip]
pub const SYNONYMS: &[Habit] = &[
    synonym("START «fn|fun|func|function» @ NAME (", "write `def` to declare a function").fix("def"),
    foreign("START «do» @ BLOCK } while", "there is no `do … while`", "write `repeat { … }`, and leave it with `if CONDITION { break }`"),
    synonym("START «loop|forever» @", "write `repeat` to loop until `break`").fix("repeat"),
    also("START «do» @").guess("repeat"),
    synonym("START «foreach|each» @", "write `for` to go through a list").fix("for"),
    foreign("START «for each» @ NAME", "`each` is not a keyword", "write `for` alone to go through a list").fix("for"),
    synonym("START «select|choose|find» @", "write `pick` to take the best of a list").fix("pick"),
    synonym("START «bfs|dijkstra|explore» @", "write `search` to visit states, cheapest first").fix("search"),
    synonym("«when|having|filter»", "write `where` to keep some of the elements").fix("where"),
    synonym("for|pick|, NAME @ of|from|on", "write `in` before a list").fix("in"),
    synonym("«wrap|wraps|torus»", "write `wrapping` to make the board a torus").fix("wrapping").within("adjacency"),
    synonym("@ to", "write `..` for a range").fix(".."),
    synonym("@ mod", "write `%` for a remainder").fix("%"),
    synonym("@ div", "write `/` to divide; it rounds down").fix("/"),
    synonym("@ xor", "write `(A) != (B)` to ask for exactly one of two conditions").guess("!="),
    synonym("@ nor|nand", "write `not (A or B)` or `not (A and B)`").guess("or"),
];
