//! Draws a report for a terminal.

use anstyle::{AnsiColor, Style};

use crate::diagnostic::render::ERROR;
use crate::messages::message;
use crate::source::printable;
use crate::stress::{Block, Tone};

const AGREED: Style = AnsiColor::Green.on_default().bold();
const HEADING: Style = Style::new().bold();
const REMOVED: Style = AnsiColor::Red.on_default();
const ADDED: Style = AnsiColor::Green.on_default();
/// How much of a listing is shown.
const LINES: usize = 30;
const COLUMNS: usize = 160;

pub fn draw(blocks: &[Block]) -> String {
    let heading = |text: &str| format!("{HEADING}{}{HEADING:#}\n", printable(text));
    let draw_one = |block: &Block| match block {
        Block::Title(tone, word, rest) => {
            let style = if matches!(tone, Tone::Good) { AGREED } else { ERROR };
            format!("{style}{word}{style:#}{}\n", printable(rest))
        }
        Block::Heading(text) => heading(text),
        Block::Text(text) => format!("{}\n", printable(text)),
        Block::Listing(text) => listing(text),
        Block::Compared(_, title, text) => heading(title) + &listing(text),
        Block::Rule(excerpt) => {
            let comment = excerpt.comment.iter().map(|text| (String::new(), format!("# {text}")));
            let lines = excerpt.lines.iter().map(|it| (it.line.to_string(), it.text.clone()));
            let lines = comment.chain(lines.take(LINES));
            lines.map(|(number, text)| format!("{number:>6}   {}\n", printable(&text))).collect()
        }
        Block::Changes(lines) | Block::RuleChanges(lines) => {
            let lines = lines.iter().map(|change| match (change.line, printable(&change.text)) {
                (Some(number), text) => format!("{number:>6} {REMOVED}- {text}{REMOVED:#}\n"),
                (None, text) => format!("{:6} {ADDED}+ {text}{ADDED:#}\n", ""),
            });
            lines.collect()
        }
        Block::Gap => "\n".to_owned(),
    };
    blocks.iter().map(draw_one).collect()
}

fn listing(body: &str) -> String {
    let body = body.trim_end();
    let mut text = String::new();
    for line in body.lines().take(LINES) {
        let start: String = line.chars().take(COLUMNS).collect();
        let more = if start.len() < line.len() { "…" } else { "" };
        text += format!("    {}{more}", printable(&start.replace('\t', "    "))).trim_end();
        text.push('\n');
    }
    match body.lines().count() {
        0 => text += &format!("    {}\n", message!("listing-empty")),
        1..=LINES => {}
        lines => text += &format!("    {}\n", message!("listing-more", count = lines - LINES)),
    }
    text
}
