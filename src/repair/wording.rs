//! Puts a repair into words.

use similar::{ChangeTag, TextDiff};

use crate::messages::message;
use crate::stress::{ChangedLine, Mended, Repair};

impl Repair {
    pub fn new(file: &str, original: &str, source: &str, tally: Mended, complete: bool) -> Self {
        // A last line does not change by gaining a line break.
        let [old, new] = [original, source].map(|text| format!("{}\n", text.trim_end()));
        let diff = TextDiff::from_lines(&old, &new);
        let mut changes = Vec::new();
        // The lines that are changed, and those that new ones follow.
        let (mut changed, mut followed) = (Vec::new(), Vec::new());
        for step in diff.ops() {
            let differing = diff.iter_changes(step).filter(|it| it.tag() != ChangeTag::Equal);
            for change in differing.filter(|it| !it.value().trim().is_empty()) {
                let line = change.old_index().map(|index| index + 1);
                changed.extend(line);
                followed.extend(step.old_range().is_empty().then_some(step.old_range().start));
                changes.push(ChangedLine { line, text: change.value().trim_end().to_owned() });
            }
        }
        followed.dedup();
        let mut numbers = [&changed[..], &followed].concat();
        numbers.sort_unstable();
        let line = numbers.first().map_or(1, |&first| first.max(1));
        let lines = numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
        let is_move = matches!(&changes[..], [a, b] if a.text.trim() == b.text.trim());
        let summary = match (&changed[..], &followed[..], complete) {
            ([], [0], true) => message!("repair-add-top", file),
            ([], [_], true) => message!("repair-add", line, file),
            ([], [_], false) => message!("repair-add-partly", line, file),
            ([_], [], true) => message!("repair-change", line, file),
            ([_], [], false) => message!("repair-change-partly", line, file),
            ([_], [after], true) if is_move => {
                message!("repair-move", moved = changed[0], file, after)
            }
            (_, _, true) => message!("repair-lines", file, lines),
            (_, _, false) => message!("repair-lines-partly", file, lines),
        };
        Self { line, summary, source: source.to_owned(), complete, changes, tally }
    }
}
