//! Reads the bad rule files in `cases/`. The crate's own tests take this file in too.

/// The title and the text of each case of a topic. `<U+200D>` stands for that character.
pub fn cases(topic: &str) -> Vec<(String, String)> {
    let path = format!("{}/tests/syntax/cases/{topic}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let cases = text.split("=== ").skip(1).map(|case| case.split_once('\n').unwrap());
    cases.map(|(title, rules)| (title.to_owned(), unescaped(rules))).collect()
}

fn unescaped(text: &str) -> String {
    let Some((before, rest)) = text.split_once("<U+") else { return text.to_owned() };
    let (digits, after) = rest.split_once('>').unwrap();
    let character = char::from_u32(u32::from_str_radix(digits, 16).unwrap()).unwrap();
    format!("{before}{character}{}", unescaped(after))
}
