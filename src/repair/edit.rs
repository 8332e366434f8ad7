//! An edit of a program's source, and how it is written into the text.

use std::ops::Range;

use super::tree::{Language, Node, Tree};

/// Code that is copied out of the program has these marks where a loop counts its passes. A schema
/// puts its counter there, and an edited source leaves them out. Unicode keeps them out of any text.
pub const OPEN_LOOP: char = '\u{FDD0}';
pub const OPEN_ITERATION: char = '\u{FDD1}';
pub const CLOSE_LOOP: char = '\u{FDD2}';

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Before,
    Instead,
    After,
}

/// Only a statement can have text put before or after it. The text of statements is not indented.
#[derive(Clone)]
pub struct Change<'a> {
    pub node: Node<'a>,
    pub side: Side,
    pub text: String,
}

#[derive(Default)]
pub struct Edit<'a> {
    pub changes: Vec<Change<'a>>,
    /// How often this is the fix, against 1 for `<` in the place of `<=`.
    pub weight: f32,
    /// Equal for edits that do the same thing in different places.
    pub likeness: u64,
    /// Whether it changes a declaration, and so cannot be switched on and off.
    pub needs_build: bool,
}

impl<'a> Node<'a> {
    pub fn instead(self, text: impl ToString) -> Change<'a> {
        Change { node: self, side: Side::Instead, text: text.to_string() }
    }

    pub fn before(self, text: impl ToString) -> Change<'a> {
        Change { side: Side::Before, ..self.instead(text) }
    }

    pub fn after(self, text: impl ToString) -> Change<'a> {
        Change { side: Side::After, ..self.instead(text) }
    }

    /// Its text, ready to be put somewhere else.
    pub fn code(self) -> String {
        self.code_with(&[])
    }

    /// The same, with some of its parts replaced.
    pub fn code_with(self, changes: &[Change]) -> String {
        let mut splices: Vec<_> = changes.iter().map(Change::splice).collect();
        let loops = self.descendants().filter(|node| node.is_loop());
        for (open, part) in loops.filter_map(counted_part) {
            if !changes.iter().any(|it| it.node != part && it.node.contains(part)) {
                let Range { start, end } = part.range();
                splices.extend([(start..start, open.into()), (end..end, CLOSE_LOOP.into())]);
            }
        }
        let text = spliced(&self.tree.text, self.range(), splices);
        let indentation = if self.is_statement() { self.indentation() } else { "" };
        text.replace(&format!("\n{indentation}"), "\n")
    }
}

/// Each of a pair in the place of the other.
pub fn exchanged<'a>(pairs: impl IntoIterator<Item = (Node<'a>, Node<'a>)>) -> Vec<Change<'a>> {
    pairs.into_iter().flat_map(|(a, b)| [a.instead(b), b.instead(a)]).collect()
}

/// The part of a loop that is wrapped in the counter. Python has no braces to put round a body.
pub fn counted_part(a_loop: Node) -> Option<(char, Node)> {
    match (a_loop.language(), a_loop.kind()) {
        (Language::Python, "for_statement") => Some((OPEN_ITERATION, a_loop.field("right")?)),
        (Language::Python, _) => Some((OPEN_LOOP, a_loop.condition()?)),
        _ => Some((OPEN_LOOP, a_loop.body()?)),
    }
}

pub fn indented(text: &str, indentation: &str) -> String {
    text.replace('\n', &format!("\n{indentation}"))
}

fn spliced(text: &str, within: Range<usize>, mut splices: Vec<(Range<usize>, String)>) -> String {
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    let mut result = String::new();
    let mut done = within.start;
    for (range, new) in splices {
        result += &text[done..range.start.clamp(done, within.end)];
        result += &new;
        done = range.end.clamp(done, within.end);
    }
    result + &text[done..within.end]
}

impl Change<'_> {
    /// Whether the text can be put there without setting the lines round it anew.
    pub fn is_writable(&self) -> bool {
        let is_compound = self.text.contains('\n') || self.text.starts_with("if ");
        let is_indented = self.node.language() == Language::Python && self.node.is_statement();
        !(is_compound && is_indented) || self.has_own_lines()
    }

    fn has_own_lines(&self) -> bool {
        let after = self.node.line_after().trim_start();
        self.node.line_before().trim().is_empty()
            && (after.is_empty() || after.starts_with(self.node.language().spell("#", "//")))
    }

    fn splice(&self) -> (Range<usize>, String) {
        let Self { node, side, text } = self;
        let Range { start, end } = node.range();
        if !node.is_statement() {
            return (start..end, text.clone());
        }
        let language = node.language();
        let indentation = node.indentation();
        let text = indented(text, indentation);
        let is_in_block = node.is_in_block();
        let has_own_lines = is_in_block && self.has_own_lines();
        let new_line = format!("\n{indentation}");
        let separator = if has_own_lines { &new_line } else { language.spell("; ", " ") };
        let line_end = end + node.line_after().len();
        let is_needed = || language.spell(!has_own_lines || node.row().0.len() == 1, !is_in_block);
        // Without braces, a following `else` would go to the new `if`.
        let would_dangle = !is_in_block && text.starts_with("if") && node.kind() != "if_statement";
        match side {
            Side::Instead if text.is_empty() && is_needed() => {
                (start..end, language.spell("pass", "{}").to_owned())
            }
            Side::Instead if text.is_empty() && has_own_lines => {
                (start - indentation.len()..node.tree.text.len().min(line_end + 1), text)
            }
            Side::Instead if would_dangle => (start..end, format!("{{ {text} }}")),
            Side::Instead => (start..end, text),
            Side::Before if is_in_block => (start..start, format!("{text}{separator}")),
            Side::After if has_own_lines => (line_end..line_end, format!("{separator}{text}")),
            Side::After if is_in_block => (end..end, format!("{separator}{text}")),
            Side::Before => (start..end, format!("{{ {text} {node} }}")),
            Side::After => (start..end, format!("{{ {node} {text} }}")),
        }
    }
}

impl<'a> Edit<'a> {
    /// Where its first change is.
    pub fn place(&self) -> Node<'a> {
        self.changes[0].node
    }

    /// The whole edited program.
    pub fn apply(&self, tree: &Tree) -> String {
        let splices = self.changes.iter().map(Change::splice).collect();
        let text = spliced(&tree.text, 0..tree.text.len(), splices);
        text.replace([OPEN_LOOP, OPEN_ITERATION, CLOSE_LOOP], "")
    }
}
