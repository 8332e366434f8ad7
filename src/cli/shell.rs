//! Words as the user's shell writes them: `sh`, or cmd and PowerShell on Windows.

use std::path::Path;

use crate::source::printable;

/// A path for a command that is printed to be pasted.
pub fn quoted_path(path: &Path) -> String {
    // Bare, it would be taken for a flag.
    let folder = if path.to_string_lossy().starts_with('-') { "." } else { "" };
    quoted(&Path::new(folder).join(path).to_string_lossy())
}

pub fn quoted(word: &str) -> String {
    match cfg!(windows) {
        true => quoted_for_windows(&printable(word)),
        false => shlex::try_quote(&printable(word)).unwrap_or_default().into_owned(),
    }
}

/// Double quotes are all that cmd and PowerShell have in common.
fn quoted_for_windows(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-.:/\\~".contains(c));
    if is_plain { word.to_owned() } else { format!("\"{word}\"") }
}

/// The words of a command line; none if a quote is not closed.
pub fn split(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_for_windows(line) } else { shlex::split(line) }
}

/// A backslash is a part of a path, and escapes nothing.
fn split_for_windows(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    for character in line.chars() {
        match (quote, character) {
            (Some(open), _) if character == open => quote = None,
            // An apostrophe inside a word is a part of a name, as in `O'Neil`.
            (None, '"' | '\'') if character == '"' || word.is_none() => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (None, _) if character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::{quoted_for_windows, split_for_windows};

    #[test]
    fn windows_keeps_backslashes() {
        let words = split_for_windows(r#".\gen.exe "C:\My Cases\" 'a b' O'Neil """#).unwrap();
        assert_eq!(words, [r".\gen.exe", r"C:\My Cases\", "a b", "O'Neil", ""]);
        assert_eq!(split_for_windows("gen \"open"), None);
        assert_eq!(quoted_for_windows(r"cases\stress-1.in"), r"cases\stress-1.in");
        assert_eq!(quoted_for_windows(r"C:\My Cases\1.in"), r#""C:\My Cases\1.in""#);
    }
}
