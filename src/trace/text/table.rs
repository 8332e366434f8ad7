//! Why a pick's winner won: the verdict, the keys, and a table of the best candidates.

use std::ops::Range;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::picture::MARKS_BY_RANK;
use super::{DECISIVE, FAINT, Painted, STRONG, padding};
use crate::diagnostic::counted;
use crate::trace::ranking::{Candidate, Ranking};

pub fn lines(ranking: &Ranking) -> Vec<String> {
    let mut lines = vec![format!("{STRONG}{}{STRONG:#}", verdict(ranking))];
    if ranking.best.is_empty() {
        return lines;
    }
    let mut head = vec![(String::new(), FAINT)];
    head.extend(ranking.names.iter().map(|name| (name.to_string(), FAINT)));
    let key_columns = head.len()..head.len() + ranking.keys.len();
    let mut keys = Vec::new();
    for (key, (source, role)) in ranking.keys.iter().enumerate() {
        let title = (format!("key {}", key + 1), key_style(ranking, key, FAINT));
        let style = key_style(ranking, key, Style::new());
        keys.push(vec![title.clone(), (role.to_string(), style), (source.clone(), style)]);
        head.push(title);
    }
    let mut table = vec![head];
    table.extend((0..ranking.best.len()).map(|rank| row(ranking, rank)));
    lines.extend(aligned(&keys, 0..0).chain(aligned(&table, key_columns)));
    lines
}

/// Why the winner won, as a sentence without its full stop.
fn verdict(ranking: &Ranking) -> String {
    let candidates = counted(ranking.candidates, "candidate");
    match (ranking.decided_by, &ranking.best[..]) {
        (_, []) => "no candidate".to_owned(),
        (_, [_]) => format!("{candidates}, so no key was needed"),
        (Some(key), [winner, runner_up, ..]) => {
            let (won, lost) = (&winner.keys[key], &runner_up.keys[key]);
            format!("{candidates}; key {} decided, {won} against {lost}", key + 1)
        }
        (None, _) if ranking.keys.is_empty() => format!("{candidates}; the first is taken"),
        (None, _) => format!("{candidates}; the best tie on every key, so the first is taken"),
    }
}

fn key_style(ranking: &Ranking, key: usize, otherwise: Style) -> Style {
    if ranking.decided_by == Some(key) { DECISIVE } else { otherwise }
}

fn row(ranking: &Ranking, rank: usize) -> Vec<Painted> {
    let Candidate { names, keys, lost_on, cells } = &ranking.best[rank];
    let style = if rank == 0 { STRONG } else { Style::new() };
    let (open, close) =
        MARKS_BY_RANK.get(rank).filter(|_| !cells.is_empty()).unwrap_or(&(' ', ' '));
    let mut row = vec![(format!("{open}{}{close}", rank + 1), style)];
    row.extend(names.iter().map(|text| (text.clone(), style)));
    let style_of = |key: usize| match lost_on.or(ranking.decided_by) {
        Some(last) if key > last => FAINT,
        _ if rank < 2 => key_style(ranking, key, style),
        _ => style,
    };
    row.extend(keys.iter().enumerate().map(|(key, text)| (text.clone(), style_of(key))));
    row.push(match lost_on {
        Some(key) => (format!("lost on key {}", key + 1), FAINT),
        None if rank == 0 => ("chosen".to_owned(), STRONG),
        None => ("comes later".to_owned(), FAINT),
    });
    row
}

/// Rows in columns, with nothing after the last entry of each. The columns in `right` keep to the right.
fn aligned(rows: &[Vec<Painted>], right: Range<usize>) -> impl Iterator<Item = String> {
    let width =
        |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.0.width())).max();
    rows.iter().map(move |row| {
        let mut line = String::new();
        for (column, (text, style)) in row.iter().enumerate() {
            let spaces = &*padding(text, width(column).unwrap_or(0));
            let (before, after) = if right.contains(&column) { (spaces, "") } else { ("", spaces) };
            line += &format!("  {before}{style}{text}{style:#}{after}");
        }
        line.trim_end().to_owned()
    })
}
