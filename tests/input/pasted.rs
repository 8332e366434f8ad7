//! Files as editors, shells and browsers leave them give the clean file's result.

use crate::support::run;

const RULES: &str = "\
# 블록
input {
    n in 1..3
    numbers grid(n, n) in -9..9
    picture grid() in \"-#\"
    rest[] in -9..9
}
print(numbers)
print(picture)
print(rest)
";
const INPUT: &str = "2\n1 -2\n-3 4\n-#\n#-\n\n-5 6\n";
const OUTPUT: &str = "1 -2\n-3 4\n-#\n#-\n-5 6\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
}

fn forms(text: &str) -> Vec<Vec<u8>> {
    let line_ends = ["\r\n", "\r", " \t\n", "\u{a0}\r\n", "\n\u{200b}"];
    let spaces = ["\t", "   ", "\u{a0}", "\u{200b}", "\u{3000}"];
    let mut texts = vec![
        format!("\u{feff}{text}"),
        format!("\n \n{text}\n\n"),
        format!("{text}\u{1a}"),
        format!("{}\u{1a}\r\n", text.trim_end()),
        text.trim_end().to_owned(),
    ];
    texts.extend(line_ends.map(|end| text.replace('\n', end)));
    texts.extend(spaces.map(|space| text.replace(' ', space)));
    let wide = [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)];
    texts.into_iter().map(String::into_bytes).chain(wide).collect()
}

#[test]
fn inputs() {
    for input in forms(INPUT).into_iter().chain([INPUT.replace('-', "\u{2212}").into_bytes()]) {
        let ran = run(RULES, &input);
        assert_eq!((&*ran.stdout, &*ran.stderr), (OUTPUT, ""), "{}", input.escape_ascii());
    }
}

#[test]
fn rule_files() {
    for rules in forms(RULES) {
        let ran = run(&rules, INPUT);
        assert_eq!((&*ran.stdout, &*ran.stderr), (OUTPUT, ""), "{}", rules.escape_ascii());
    }
}

#[test]
fn a_fault_has_the_same_place_whatever_the_line_ends() {
    let input = INPUT.replace('4', "x");
    let clean = run(RULES, &input).failure(4);
    assert!(clean.contains("test.in:3:4"), "{clean}");
    for input in [input.replace('\n', "\r").into_bytes(), utf16(&input, u16::to_le_bytes)] {
        assert_eq!(run(RULES, input).failure(4), clean);
    }
}
