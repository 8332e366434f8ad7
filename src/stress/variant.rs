//! A rule file with some edits, or none, as it runs on one case.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::coverage::Limit;
use super::edits::{self, Edit, EditRank};
use crate::check::{Compiled, compile};
use crate::diagnostic::codes::check::REPEATED_KEY;
use crate::engine::{Engine, Prepared};
use crate::ir::Program;
use crate::messages::message;
use crate::source::{Source, Span};

pub struct Variant {
    pub source: Source,
    pub program: Program,
    prepared: OnceCell<Prepared>,
    /// The last edit, and what it was made to.
    history: Option<(Edit, Rc<Variant>)>,
    /// The same without a `require` that its edits have made fail on a valid input. A program has
    /// no such checks, so that is the file that it can behave as.
    lenient: OnceCell<Option<Rc<Variant>>>,
}

/// The text after each edit that can be made of a file, whether or not it passes the checks.
pub fn edited_texts(source: &Source, program: &Program) -> Vec<String> {
    super::edits::edits(source, program).iter().map(|edit| edit.apply(source.text())).collect()
}

fn repeats_a_key(compiled: &Compiled) -> bool {
    compiled.diagnostics.iter().any(|diagnostic| diagnostic.code == REPEATED_KEY)
}

impl Variant {
    pub fn new(source: Source, program: Program, history: Option<(Edit, Rc<Self>)>) -> Rc<Self> {
        let program = Program { cases: None, generator: None, ..program };
        let (prepared, lenient) = Default::default();
        Rc::new(Self { source, program, history, prepared, lenient })
    }

    /// There is no variant if the checker refuses the edit, nor if that
    /// turns a key into a copy of another: dropping the key is the plain way to say that.
    pub fn edited(self: &Rc<Self>, edit: Edit) -> Option<Rc<Self>> {
        let source = Source::new(self.source.name(), edit.apply(self.source.text()));
        let compiled = compile(&source);
        if repeats_a_key(&compiled) && !repeats_a_key(&compile(&self.source)) {
            return None;
        }
        Some(Self::new(source, compiled.program?, Some((edit, Rc::clone(self)))))
    }

    /// This one without a `require`: the one at `call`, unless another has already been taken out.
    pub fn without_require(self: &Rc<Self>, call: Span) -> Option<&Rc<Self>> {
        let edited = || self.edited(edits::without_require(&self.source, call));
        self.lenient.get_or_init(edited).as_ref()
    }

    /// For the portable engine, which counts the same work on every machine.
    pub fn prepared(&self) -> &Prepared {
        self.prepared.get_or_init(|| Prepared::new(&self.program, Engine::Portable))
    }

    /// This one, without the `require`s that have got in its way.
    pub fn latest(self: &Rc<Self>) -> Rc<Self> {
        self.lenient.get().and_then(Option::as_ref).map_or_else(|| Rc::clone(self), Self::latest)
    }

    /// Lower for a likelier mistake.
    pub fn rank(&self) -> usize {
        self.history.as_ref().map_or(0, |(edit, parent)| edit.rank as usize + parent.rank())
    }

    pub fn edit_count(&self) -> usize {
        self.history.as_ref().map_or(0, |(_, parent)| 1 + parent.edit_count())
    }

    /// Whether it is one of the known mistakes.
    pub fn is_known(&self) -> bool {
        self.rank() == EditRank::Known as usize
    }

    /// Its edits from the top of the file down, each as its line in the original and the words that
    /// follow "as if".
    pub fn wordings(&self) -> Vec<(usize, String)> {
        let Some((edit, parent)) = &self.history else { return Vec::new() };
        let (line, mut wordings) = (parent.original_line(edit.place), parent.wordings());
        wordings.push((line, (edit.phrase)(line)));
        wordings.sort_by_key(|(line, _)| *line);
        wordings
    }

    pub fn lines(&self) -> BTreeSet<usize> {
        self.wordings().into_iter().map(|(line, _)| line).collect()
    }

    fn original_line(&self, place: usize) -> usize {
        match &self.history {
            Some((edit, parent)) => parent.original_line(edit.place_before(place, &parent.source)),
            None => self.source.line_of(place),
        }
    }

    /// "line 7 said `…`, and line 9 had no `…`".
    pub fn summary(&self) -> String {
        let clauses = self.wordings().into_iter().map(|(_, clause)| clause);
        clauses.reduce(|first, second| message!("edit-and", first, second)).unwrap_or_default()
    }

    /// The one change of its last edit, if that has only one: its place, the old text and the new.
    fn change(&self) -> Option<(Span, &str, &str)> {
        let (Edit { changes, .. }, parent) = self.history.as_ref()?;
        let [(span, text)] = &changes[..] else { return None };
        Some((*span, parent.source.slice(*span), text))
    }

    /// Whether its last edit puts `>` for `>=`, or the like.
    pub fn moves_a_bound(&self) -> bool {
        let change = self.change().map(|(_, old, new)| (old, new));
        matches!(change, Some(("<", "<=") | ("<=", "<") | (">", ">=") | (">=", ">")))
    }

    /// Whether its last edit puts a limit off by one.
    pub fn moves(&self, limit: &Limit) -> bool {
        let change = self.change().filter(|(span, ..)| *span == limit.span);
        change
            .is_some_and(|(.., new)| new.parse().is_ok_and(|it: i64| it.abs_diff(limit.value) == 1))
    }
}
