//! What may be written at the cursor. The editor narrows it down by what is typed so far.

use rustc_hash::FxHashSet;

use super::cursor::{Call, Cursor};
use super::gap::{Gap, STAND_IN};
use super::{fields, keywords};
use crate::check::{Declaration, Role};
use crate::runtime::builtins::{Builtin, CONSTANTS, Passing};
use crate::source::{Source, Span};
use crate::syntax::{CONTEXTUAL, RESERVED};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Label,
    Field,
    Variable,
    Constant,
    Function,
    Keyword,
}

pub struct Completion {
    pub text: String,
    pub sort: Sort,
    /// A type or a signature. It may be empty.
    pub detail: String,
    /// Markdown. It may be empty.
    pub manual: &'static str,
}

impl Completion {
    fn new(text: &str, sort: Sort, detail: &str, manual: &'static str) -> Self {
        Self { text: text.to_owned(), sort, detail: detail.to_owned(), manual }
    }
}

/// The likeliest first.
pub fn complete(source: &Source, offset: usize) -> Vec<Completion> {
    let cursor = Cursor::at(source, offset);
    if cursor.in_prose || cursor.follows(&["let", "def", "for", "pick", "with"]) {
        return Vec::new();
    }
    let gap = Gap::at(source, &cursor);
    if cursor.follows(&["."]) {
        let field = |name: String| {
            Completion::new(&name, Sort::Field, "", fields::manual(&name).unwrap_or_default())
        };
        return fields::fitting(&gap).into_iter().map(field).collect();
    }
    let names = names_in_scope(source, &gap, cursor.span);
    let mut all = cursor.call().map(|call| labels(&call, &names)).unwrap_or_default();
    all.extend(names.iter().map(of_name));
    if names.iter().any(|name| name.role == Role::Cost) {
        all.extend(of_keywords(&["go", "path"], Sort::Function));
    }
    for it in Builtin::ALL.iter().map(|builtin| builtin.signature()) {
        all.push(Completion::new(it.name, Sort::Function, &it.usage(), it.manual));
    }
    all.extend(CONSTANTS.iter().map(|it| Completion::new(it.name, Sort::Constant, "", it.manual)));
    all.extend(of_keywords(&[RESERVED, CONTEXTUAL].concat(), Sort::Keyword));
    // The first of a name hides the rest, but functions and values have separate names.
    let mut seen = FxHashSet::default();
    all.retain(|item| seen.insert((item.text.clone(), item.sort == Sort::Function)));
    all
}

/// Those that the call has not been given yet.
fn labels(call: &Call, names: &[Declaration]) -> Vec<Completion> {
    let label = |name: &str, detail: &str, manual| {
        let text = format!("{name}:");
        (!call.labels.contains(&name)).then(|| Completion::new(&text, Sort::Label, detail, manual))
    };
    if let Some(signature) = Builtin::named(call.function).map(Builtin::signature) {
        let labelled = signature.parameters.iter().filter(|it| it.passing == Passing::Labelled);
        return labelled
            .filter_map(|it| label(it.name, &signature.usage(), signature.manual))
            .collect();
    }
    // `go` takes the names of the innermost search, whose scopes all end where its body does.
    let cost = names.iter().find(|name| name.role == Role::Cost && call.function == "go");
    let offered = names.iter().filter(|name| {
        matches!(name.role, Role::State | Role::Cost)
            && cost.is_some_and(|cost| cost.scope.end == name.scope.end)
    });
    offered.rev().filter_map(|name| label(&name.name, &name.description, "")).collect()
}

/// The innermost first.
fn names_in_scope(source: &Source, gap: &Gap, word: Span) -> Vec<Declaration> {
    let mut declarations = gap.compile(STAND_IN).symbols.declarations;
    let line = source.line_around(word.start);
    declarations.retain(|Declaration { name, role, span, scope, .. }| {
        let is_being_declared = matches!(role, Role::Let | Role::Layer) && span.start >= line.start;
        (scope.start..=scope.end).contains(&word.start)
            && name != STAND_IN
            && *role != Role::RecordField
            && !is_being_declared
    });
    declarations.sort_by_key(|declaration| std::cmp::Reverse(declaration.scope.start));
    declarations
}

fn of_name(Declaration { name, role, description, .. }: &Declaration) -> Completion {
    let sort = match role {
        Role::Def => Sort::Function,
        Role::Kind => Sort::Constant,
        _ => Sort::Variable,
    };
    Completion::new(name, sort, description, "")
}

fn of_keywords(words: &[&str], sort: Sort) -> impl Iterator<Item = Completion> {
    words.iter().filter_map(move |word| {
        keywords::find(word).map(|(usage, manual)| Completion::new(word, sort, usage, manual))
    })
}
