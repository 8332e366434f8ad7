//! The trace as people read it.

use unicode_width::UnicodeWidthStr;

use crate::support::scenario;
use crate::trace;

#[test]
fn a_round_of_blocks() {
    let text = trace(&scenario("blocks"), "3 2\n1 1 0\n-1 -1 -1\n2 2 2\n", &["--steps", "..7"]);
    insta::assert_snapshot!(text.success());
}

#[test]
fn columns_line_up_with_negative_wide_and_korean_text() {
    let rules = "input { board grid() in \"가나.\" }
kinds { empty = '.', 돌 = '가' }
let 깊이 = grid(2, 2, -100)
깊이[(1, 2)] = 7
pick 자리 in cells() with 글자 = board[자리] by highest 글자, lowest -1000 * 자리.row
";
    let text = trace(rules, "가.\n나나\n", &[]).success();
    insta::assert_snapshot!(text);
    let table = text.lines().filter_map(|line| line.split_once("000  "));
    let widths: Vec<_> = table.map(|(before, _)| before.width()).collect();
    assert_eq!(widths, [widths[0]; 4]);
}

#[test]
fn colour_adds_nothing_but_colour() {
    let (rules, input) = (scenario("blocks"), "2 2\n1 0\n-1 2\n");
    let coloured = trace(&rules, input, &["--color", "always"]).success();
    let plain = trace(&rules, input, &[]).success();
    assert!(coloured.contains("\u{1b}[38;5;") && !plain.contains('\u{1b}'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
}

#[test]
fn control_characters_are_never_written_raw() {
    let rules = "input { board grid() in '\u{1}'..'\u{202e}' } # \u{1b}[2J
        kinds { odd = '\u{9b}' }
        pick c in board[cells()] by highest c == '\u{7}'
        print(board)\n";
    let input = "\u{1b}\u{7}\u{9b}\u{202e}\u{7f}\n";
    for (format, escape) in [("text", "<U+009B>"), ("boards", "<U+009B>"), ("json", "\\u009b")] {
        let shown = trace(rules, input, &["--format", format]).success();
        assert!(shown.contains(escape), "{shown}");
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'));
    }
}

#[test]
fn of_a_large_board_the_part_round_the_change_is_drawn() {
    let rules = "board = grid(300, 200, 0)\nboard[(290, 100)] = 7\n";
    let text = trace(rules, "", &["--steps", "2"]).success();
    let rows: Vec<_> = text.lines().filter(|line| line.contains(" |")).collect();
    assert_eq!(rows.len(), 50);
    assert!(rows[39].starts_with("  290 |") && rows[39].contains("[ 7]"), "{text}");
    assert!(text.ends_with("part of a 300 by 200 grid; `--format boards` prints it whole\n"));
}
