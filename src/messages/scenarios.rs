//! The Korean of the sentences in shipped scenarios, from their `.ko.json` files.
//!
//! The key is the English itself, so a user's copy of a scenario keeps its Korean until a sentence is edited.

use std::sync::LazyLock;

use serde_json::{Map, Value};

use super::Language;
use crate::scenarios;

static KOREAN: LazyLock<Map<String, Value>> = LazyLock::new(|| {
    let files = scenarios::ALL.iter().map(|it| it.korean).filter(|file| !file.is_empty());
    let pairs = |file| serde_json::from_str::<Map<_, _>>(file).expect("it is shipped JSON");
    files.flat_map(pairs).collect()
});

fn korean_of(english: &str) -> Option<&'static str> {
    (Language::present() == Language::Korean).then(|| KOREAN.get(english)?.as_str())?
}

/// A summary, a comment or a known mistake in the present language, or else as it is.
pub fn translated(english: &str) -> &str {
    korean_of(english).unwrap_or(english)
}

/// The same for the message of a `require`, whose sentence may be followed by values.
pub fn translated_with_values(english: &str) -> String {
    let ends = english.match_indices(' ').map(|(end, _)| end).chain([english.len()]);
    let in_korean = |end| Some(format!("{}{}", korean_of(&english[..end])?, &english[end..]));
    ends.rev().find_map(in_korean).unwrap_or_else(|| english.to_owned())
}
