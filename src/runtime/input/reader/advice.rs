//! The likely reason for text that is no value.
//!
//! Whoever follows a piece of advice must get the input that they meant. So none says only to take
//! a mark out, which would join `1,0` into `10`, or the rows of a grid into one.

use super::scanner::{MINUS, is_blank};
use crate::diagnostic::quote;
use crate::messages::message;
use crate::source::is_invisible;

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it is written as an integer, of whatever size.
pub fn is_integer(word: &str) -> bool {
    is_digits(word.strip_prefix(['-', MINUS]).unwrap_or(word))
}

/// Advice on a first line that has words in it: `Sample Input 1`, or `Input: n = 3`.
pub fn on_title(line: &str) -> Option<String> {
    let has_words = line.split(is_blank).any(|word| {
        let letters = || word.chars().filter(|c| c.is_alphabetic());
        letters().count() > 1 && letters().any(|c| !c.is_ascii_uppercase())
    });
    let has_values = line.trim_end_matches(is_blank).trim_end_matches(':').contains([':', '=']);
    let advice = match (has_words || line.starts_with("```"), has_values) {
        (false, _) => return None,
        (true, true) => message!("advice-names"),
        (true, false) => message!("advice-title"),
    };
    Some(advice)
}

pub fn on_invisible(text: &str) -> Option<String> {
    let c = text.chars().find(|&c| is_invisible(c) || c.is_whitespace() && c != ' ')?;
    let remedy = match c {
        '\t' => return Some(message!("advice-tab")),
        '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => "advice-line-break",
        _ if c.is_whitespace() => "advice-space",
        _ => "advice-retype",
    };
    Some(message!(remedy, code = format!("{:04X}", u32::from(c))))
}

/// Advice that holds whatever the values are. `has_rows` says that line breaks count.
pub fn on_stray_characters(text: &str, has_rows: bool) -> Option<String> {
    if let Some(advice) = on_invisible(text) {
        return Some(advice);
    }
    let marks = "[](){},;|\"'".chars().filter(|&mark| text.contains(mark));
    let marks = marks.map(|mark| format!("`{mark}`"));
    let marks = marks.reduce(|first, second| message!("advice-and", first, second))?;
    let groups = || text.trim_start_matches('-').split(',');
    let may_be_thousands = groups().all(is_digits) && groups().skip(1).all(|it| it.len() == 3);
    Some(match marks {
        _ if may_be_thousands => message!("advice-thousands"),
        _ if has_rows => message!("advice-rows"),
        marks => message!("advice-marks", marks),
    })
}

/// Advice on a word that is nearly an integer.
pub fn on_integer(word: &str) -> Option<String> {
    let plain: String = word.chars().map(plain_character).collect();
    let plain = plain.strip_prefix('+').unwrap_or(&plain).replace('_', "");
    if is_integer(&plain) {
        return Some(message!("advice-write", number = quote(&plain)));
    }
    match plain.split_once('.') {
        Some((whole, zeros)) if is_integer(whole) && matches!(zeros, "" | "0" | "00") => {
            Some(message!("advice-point", number = quote(whole)))
        }
        _ if plain == "-" => Some(message!("advice-minus")),
        _ if plain.contains(|c: char| c.is_ascii_digit()) && plain.parse::<f64>().is_ok() => {
            Some(message!("advice-whole"))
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
