//! The likely reason for text that is no value.

use super::scanner::{MINUS, is_blank};
use crate::source::is_invisible;

pub const DIGITS: &str =
    "to read digits that have no spaces between them, write `digits` before `in`";

/// How much of a word a message quotes.
const QUOTED_CHARACTERS: usize = 30;

/// In backticks, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARACTERS) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it is written as an integer, of whatever size.
pub fn is_integer(word: &str) -> bool {
    is_digits(word.strip_prefix(['-', MINUS]).unwrap_or(word))
}

/// Whether a line looks like a heading that was copied with the input: `Sample Input 1`.
pub fn is_title(line: &str) -> bool {
    let mut words = line.split(is_blank);
    line.starts_with("```")
        || words.any(|word| {
            let letters = || word.chars().filter(|c| c.is_alphabetic());
            letters().count() > 1 && letters().any(|c| !c.is_ascii_uppercase())
        })
}

/// Advice that holds whatever the field is.
pub fn on_stray_characters(text: &str) -> Option<String> {
    if let Some(c) = text.chars().find(|&c| is_invisible(c) || c.is_whitespace()) {
        let code = u32::from(c);
        return Some(format!("U+{code:04X} does not show; delete it, or put a plain space there"));
    }
    let marks = "[](){},;|\"'".chars().filter(|&mark| text.contains(mark));
    let marks: Vec<_> = marks.map(|mark| format!("`{mark}`")).collect();
    let advice = "only spaces and line breaks stand between values; take out each";
    (!marks.is_empty()).then(|| format!("{advice} {}", marks.join(" and ")))
}

/// Advice on a word that is nearly an integer.
pub fn on_integer(word: &str) -> Option<String> {
    let plain: String = word.chars().map(plain_character).collect();
    let plain = plain.strip_prefix('+').unwrap_or(&plain).replace('_', "");
    if is_integer(&plain) {
        return Some(format!("write {}", quoted(&plain)));
    }
    match plain.split_once('.') {
        Some((whole, zeros)) if is_integer(whole) && matches!(zeros, "" | "0" | "00") => {
            Some(format!("write {}, without the decimal point", quoted(whole)))
        }
        _ if plain == "-" => Some("write the `-` and its digits with no space between".into()),
        _ if plain.contains(|c: char| c.is_ascii_digit()) && plain.parse::<f64>().is_ok() => {
            Some("the input holds whole numbers only, in plain digits".into())
        }
        _ => None,
    }
}

/// The keyboard's character for a dash or a full-width digit.
fn plain_character(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{ff0d}' => '-',
        '０'..='９' => char::from_digit(c as u32 - '０' as u32, 10).unwrap_or(c),
        _ => c,
    }
}
