//! The small edits of a rule file: the ways in which its statement could be misread.
//!
//! They are changes of text, proposed freely from the syntax tree and the table of built-ins. The
//! checker throws out those that make no sense.

/// A message with all its values but `line`, which a second edit of the file may yet shift.
macro_rules! phrase {
    ($id:expr $(, $name:ident = $value:expr)*) => {{
        $(let $name = $value.to_string();)*
        std::rc::Rc::new(move |line| crate::messages::message!($id, line $(, $name)*))
    }};
}

mod calls;
mod expressions;
mod queries;
mod statements;
mod timing;

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::coverage::blocks_of_rules;
use crate::ir::{ExprKind, FieldKind, Program, SlotId};
use crate::messages::message;
use crate::runtime::value::Type;
use crate::source::{Source, Span};

/// How far-fetched an edit is. Of two that behave alike, the plainer is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EditRank {
    /// One that people are known to make.
    Known = 1,
    /// A misreading of one clause of a statement.
    Classic = 2,
    Plain = 3,
    Odd = 4,
}

/// A text, and the part of the file whose place it takes.
pub type Change = (Span, String);

/// Says what an edit does, given its line. In English that follows "as if".
pub type Phrase = Rc<dyn Fn(usize) -> String>;

#[derive(Clone)]
pub struct Edit {
    /// In order, and apart.
    pub changes: Vec<Change>,
    pub phrase: Phrase,
    /// A place on that line.
    pub place: usize,
    pub rank: EditRank,
}

impl Edit {
    /// There is none if the changes overlap.
    pub fn new(
        rank: EditRank,
        place: usize,
        phrase: Phrase,
        mut changes: Vec<Change>,
    ) -> Option<Self> {
        changes.sort_by_key(|(span, _)| *span);
        let are_apart = changes.is_sorted_by(|a, b| a.0.end <= b.0.start);
        are_apart.then_some(Self { changes, phrase, place, rank })
    }

    pub fn apply(&self, text: &str) -> String {
        splice(text, Span::new(0, text.len()), &self.changes)
    }

    /// Where a place in the edited text was in `old`, the text before the edit.
    pub fn place_before(&self, mut place: usize, old: &Source) -> usize {
        for (span, text) in &self.changes {
            if place < span.start {
                return place;
            }
            if place < span.start + text.len() {
                // Text that was only moved keeps the place that it came from.
                let origin = self.changes.iter().find(|it| old.slice(it.0) == text);
                return origin.map_or(span.start, |it| it.0.start + place - span.start);
            }
            place = place - text.len() + span.range().len();
        }
        place
    }
}

/// A part of a text, with changes that lie inside it.
fn splice(text: &str, part: Span, changes: &[Change]) -> String {
    let (mut spliced, mut done) = (String::new(), part.start);
    for (span, new) in changes {
        spliced.extend([&text[done..span.start], new]);
        done = span.end;
    }
    spliced + &text[done..part.end]
}

/// Every edit of a file, the plainest first.
pub fn edits(source: &Source, program: &Program) -> Vec<Edit> {
    let name = |slot: SlotId| (program[slot].name.as_str(), &program[slot].ty);
    let singles =
        program.fields().iter().filter(|field| matches!(field.kind, FieldKind::Single(_)));
    let rules = blocks_of_rules(program);
    let mut finder = Finder {
        source,
        types: program.exprs.iter().map(|expr| (expr.span, &expr.ty)).collect(),
        kinds: program.kinds().iter().map(|&(slot, _)| name(slot)).collect(),
        fields: singles.map(|field| name(field.slot)).collect(),
        laws: vec![("adjacency", "orthogonal"), ("direction", "down"), ("shared", "true")],
        lets: Vec::new(),
        rules: rules.iter().filter_map(|block| Some(block.first()?.span)).collect(),
        context: Span::default(),
        edits: Vec::new(),
    };
    finder.file(&crate::syntax::parse(source).0.statements);
    finder.codes(program);
    finder.everywhere();
    finder.edits.sort_by_key(|edit| edit.rank);
    finder.edits
}

/// The edit that takes out a call of `require`.
pub fn without_require(source: &Source, call: Span) -> Edit {
    let changes = vec![(with_its_line(source, call), String::new())];
    let phrase = phrase!("edit-without", code = "`require`");
    Edit { changes, phrase, place: call.start, rank: EditRank::Classic }
}

/// A line break and the indentation of the line that holds a place.
pub fn new_line(source: &Source, place: usize) -> String {
    let line = source.slice(source.line_around(place));
    format!("\n{}", &line[..line.len() - line.trim_start().len()])
}

/// The span, and its whole lines if nothing else but a comment is on them.
fn with_its_line(source: &Source, span: Span) -> Span {
    let (first, last) = (source.line_around(span.start), source.line_around(span.end));
    let before = source.slice(Span::new(first.start, span.start)).trim();
    let after = source.slice(Span::new(span.end, last.end)).trim();
    match before.is_empty() && (after.is_empty() || after.starts_with('#')) {
        true => Span::new(first.start, (last.end + 1).min(source.text().len())),
        false => span,
    }
}

struct Finder<'a> {
    source: &'a Source,
    types: FxHashMap<Span, &'a Type>,
    kinds: Vec<(&'a str, &'a Type)>,
    /// The single fields of `input`.
    fields: Vec<(&'a str, &'a Type)>,
    /// The `let` names in scope: each with the span and the type of its first value.
    lets: Vec<(&'a str, Span, &'a Type)>,
    /// A place in each `def` that the rules call, rather than a `require` or `generate` alone.
    rules: Vec<Span>,
    /// What parameters are when they are left out. To write that in would change nothing.
    laws: Vec<(&'a str, &'a str)>,
    /// The clause, key or statement that is quoted to show an edit inside it.
    context: Span,
    edits: Vec<Edit>,
}

impl<'a> Finder<'a> {
    fn text(&self, span: Span) -> &'a str {
        self.source.slice(span)
    }

    fn ty(&self, span: Span) -> Option<&'a Type> {
        self.types.get(&span).copied()
    }

    /// The last few `let` names whose type is wanted.
    fn recent_lets(&self, wanted: impl Fn(&Type) -> bool) -> Vec<(&'a str, Span, &'a Type)> {
        self.lets.iter().rev().filter(|it| wanted(it.2)).take(3).copied().collect()
    }

    /// The first line of a span, in backticks.
    fn quote(&self, span: Span) -> String {
        format!("`{}`", crate::diagnostic::clip(self.text(span), usize::MAX))
    }

    fn within(&mut self, context: Span, find: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.context, context);
        find(self);
        self.context = outer;
    }

    fn add(&mut self, rank: EditRank, place: Span, phrase: Phrase, changes: Vec<Change>) {
        self.edits.extend(Edit::new(rank, place.start, phrase, changes));
    }

    /// Adds one that is told by a message which quotes its place.
    fn quoting(&mut self, rank: EditRank, id: &'static str, place: Span, changes: Vec<Change>) {
        self.add(rank, place, phrase!(id, code = self.quote(place)), changes);
    }

    fn replace(&mut self, rank: EditRank, span: Span, text: impl Into<String>) {
        let changes = vec![(span, text.into())];
        let mut shown = self.context.to(span);
        if self.text(shown).contains('\n') {
            let lines = self.source.line_around(span.start).to(self.source.line_around(span.end));
            shown = Span::new(shown.start.max(lines.start), shown.end.min(lines.end));
        }
        let said = splice(self.source.text(), shown, &changes);
        let said: Vec<_> = said.lines().map(str::trim).collect();
        self.add(rank, span, phrase!("edit-said", code = said.join(" ")), changes);
    }

    fn append(&mut self, rank: EditRank, to: Span, text: impl Into<String>) {
        self.replace(rank, Span::new(to.end, to.end), text);
    }

    /// Takes out `span`, which is `what` with the punctuation round it.
    fn remove(&mut self, rank: EditRank, what: Span, span: Span) {
        self.quoting(rank, "edit-without", what, vec![(span, String::new())]);
    }

    /// Takes one out of some items that have commas between them.
    fn remove_item(&mut self, rank: EditRank, items: &[Span], index: usize) {
        let item = items[index];
        let span = match (index.checked_sub(1), items.get(index + 1)) {
            (Some(before), _) => Span::new(items[before].end, item.end),
            (None, Some(next)) => Span::new(item.start, next.start),
            (None, None) => item,
        };
        self.remove(rank, item, span);
    }

    /// Moves each item up and down by as many as `reach` places.
    fn reorder(&mut self, rank: EditRank, items: &[Span], reach: usize) {
        for first in 0..items.len() {
            for last in first + 1..items.len().min(first + reach + 1) {
                let run = &items[first..=last];
                let (a, b) = (self.quote(items[first]), self.quote(items[last]));
                let rotated = |by: usize| -> Vec<_> {
                    let texts = run.iter().cycle().skip(by).map(|&item| self.text(item).to_owned());
                    run.iter().copied().zip(texts).collect()
                };
                let (later, earlier) = (rotated(1), rotated(run.len() - 1));
                if run.len() == 2 {
                    self.add(rank, items[first], phrase!("edit-after", a = a, b = b), later);
                } else {
                    let by = last - first;
                    let phrase = phrase!("edit-later", a = a, by = by, b = b);
                    self.add(EditRank::Odd, items[first], phrase, later);
                    let phrase = phrase!("edit-earlier", b = b, by = by, a = a);
                    self.add(EditRank::Odd, items[last], phrase, earlier);
                }
            }
        }
    }

    /// The codes of `way in 1..4 as [up, down, right, left]`, read in another order.
    fn codes(&mut self, program: &Program) {
        let Some(input) = program.input() else { return };
        for expr in program.exprs.iter().filter(|it| input.span.range().contains(&it.span.start)) {
            let before = self.text(Span::new(input.span.start, expr.span.start));
            if let ExprKind::List(items) = &expr.kind
                && before.split_whitespace().next_back() == Some("as")
            {
                let spans: Vec<_> = items.iter().map(|&item| program[item].span).collect();
                self.within(expr.span, |finder| finder.swap_items(EditRank::Classic, &spans));
            }
        }
    }

    /// One who misreads a word often misreads it wherever it stands.
    fn everywhere(&mut self) {
        let mut alike: BTreeMap<_, Vec<Edit>> = BTreeMap::new();
        for edit in self.edits.iter().filter(|it| it.rank < EditRank::Odd) {
            if let [(span, text)] = &edit.changes[..] {
                alike.entry((self.text(*span), text.clone())).or_default().push(edit.clone());
            }
        }
        for group in alike.into_values().filter(|group| group.len() > 1) {
            let (Edit { place, phrase: first, .. }, count) = (group[0].clone(), group.len() - 1);
            let phrase = move |line| message!("edit-everywhere", edit = first(line), count);
            let changes = group.into_iter().flat_map(|edit| edit.changes).collect();
            self.edits.extend(Edit::new(EditRank::Odd, place, Rc::new(phrase), changes));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Edit, EditRank, Source, Span};

    #[test]
    fn moved_text_keeps_its_old_place() {
        let old = Source::new("old", "ab\ncdef\n");
        let changes = vec![(Span::new(0, 2), "cdef".into()), (Span::new(3, 7), "ab".into())];
        let swap = Edit { changes, phrase: phrase!("edit-if"), place: 0, rank: EditRank::Plain };
        assert_eq!(swap.apply(old.text()), "cdef\nab\n");
        // Of `d`, of the first line break and of `b`.
        assert_eq!([1, 4, 6].map(|place| swap.place_before(place, &old)), [4, 2, 1]);
    }
}
