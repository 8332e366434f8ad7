//! Each bad rule file in `cases/`, with all that `check` says of it.

use crate::cases::cases;
use crate::support::check;

fn transcript(topic: &str) -> String {
    let entry = |(title, rules): (String, String)| {
        let shown = rules.replace('\u{1b}', "<U+001B>");
        format!("=== {title}\n{shown}---\n{}\n", check(&rules).failure(3))
    };
    cases(topic).into_iter().map(entry).collect()
}

crate::topics!(brackets, characters, operators, queries, several, statements, words);
