//! Names that mean nothing where they stand, and what may have been meant.

use rustc_hash::{FxHashMap, FxHashSet};

use super::checker::Checker;
use super::habits;
use super::symbols::{Declaration, Role};
use crate::builtins::{Builtin, CONSTANTS};
use crate::diagnostic::codes::check as codes;
use crate::diagnostic::codes::syntax::MISSPELT_KEYWORD;
use crate::diagnostic::{Diagnostic, Label, Origin, nearest};
use crate::source::Span;
use crate::syntax::tree::{Expr, ExprKind, Name};

/// Searches for a near miss in one file, and names looked at in each: they keep checking linear.
const SEARCHES: usize = 100;
pub const CANDIDATES: usize = 500;
/// No longer name is taken for a misspelling.
const NAME_BYTES: usize = 64;
/// The uses of one unknown name that are shown after its first.
const FURTHER_USES: usize = 3;

/// They are reported at the end, when it is known what the rest of the file declares.
#[derive(Default)]
pub struct Unknowns {
    found: Vec<Unknown>,
    /// Names whose fault is reported, so that further uses raise none.
    excused: FxHashSet<String>,
    searches: usize,
}

struct Unknown {
    name: String,
    is_function: bool,
    /// What to say if the name is declared nowhere.
    diagnostic: Diagnostic,
}

impl Unknowns {
    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub fn excuse(&mut self, name: &str) {
        self.excused.insert(name.to_owned());
    }

    pub fn is_excused(&self, name: &str) -> bool {
        self.excused.contains(name)
    }

    /// Whether there is time left to look for what a name misspells.
    pub fn may_search(&mut self, name: &str) -> bool {
        self.searches += 1;
        self.searches <= SEARCHES && name.len() <= NAME_BYTES
    }
}

pub fn suggest(diagnostic: Diagnostic, span: Span, meant: &str) -> Diagnostic {
    diagnostic.help(format!("did you mean `{meant}`?")).fix(span, meant)
}

impl Checker<'_> {
    pub fn unknown_value(&mut self, name: &Name) {
        let Name { text, span } = name;
        if self.unknowns.is_excused(text) {
            return;
        }
        let unknown =
            Diagnostic::error(codes::UNKNOWN_NAME, *span, format!("unknown name `{text}`"));
        let diagnostic = if let Some(usage) = self.usage_of(text) {
            missing_call(name, &usage)
        } else if let Some(meant) = self.nearest_value(text) {
            self.excuse_if_declaration_is_misspelt(text, &meant);
            suggest(unknown, *span, &meant)
        } else if let Some(habit) = habits::value(text) {
            habit.advise(unknown, *span)
        } else if let Some(meant) = self.nearest_bare_call(text) {
            suggest(unknown, *span, &meant)
        } else {
            unknown.help(format!("declare it above: `let {text} = …`"))
        };
        self.unknowns.found.push(Unknown { name: text.clone(), is_function: false, diagnostic });
    }

    /// The fault of a statement such as `brek`, which parses as a name.
    pub fn misspelt_jump(&mut self, statement: &Expr) -> Option<Diagnostic> {
        let ExprKind::Name(Name { text, span }) = &statement.kind else { return None };
        let meant = nearest(text, ["break", "continue", "return"])?;
        let fault =
            Diagnostic::error(MISSPELT_KEYWORD, *span, format!("`{text}` is not a statement"));
        let is_declared = self.find_value(text).is_some() || self.usage_of(text).is_some();
        (!is_declared).then(|| suggest(fault, *span, meant))
    }

    pub fn unknown_function(&mut self, Name { text, span }: &Name) {
        if self.unknowns.is_excused(text) {
            return;
        }
        let unknown =
            Diagnostic::error(codes::UNKNOWN_FUNCTION, *span, format!("unknown function `{text}`"));
        let diagnostic = if self.find_value(text).is_some() {
            let message = format!("`{text}` is a value, not a function");
            Diagnostic { message, ..unknown }
                .help(format!("an index stands in square brackets: `{text}[…]`"))
        } else if let Some(habit) = habits::function(text) {
            habit.advise(unknown, *span)
        } else if let Some(meant) = self.nearest_function(text) {
            suggest(unknown, *span, &meant)
        } else {
            unknown.help(format!("declare it above: `def {text}(…) = …`"))
        };
        self.unknowns.found.push(Unknown { name: text.clone(), is_function: true, diagnostic });
    }

    /// An assignment to a name that is not declared. With `sets_whole` it may only lack a `let`.
    pub fn unknown_target(&mut self, Name { text, span }: &Name, sets_whole: bool) {
        if self.unknowns.is_excused(text) {
            return;
        }
        let missing =
            Diagnostic::error(codes::MISSING_LET, *span, format!("`{text}` is not declared"));
        let meant = self.nearest_value(text).filter(|meant| self.find_value(meant).is_some());
        let diagnostic = match meant {
            Some(meant) if sets_whole => missing
                .help(format!(
                    "did you mean `{meant}`? To declare a new name, write `let {text} = …`"
                ))
                .fix(*span, meant),
            Some(meant) => suggest(
                Diagnostic::error(codes::UNKNOWN_NAME, *span, format!("unknown name `{text}`")),
                *span,
                &meant,
            ),
            None if sets_whole => missing
                .help(format!("to declare it, write `let {text} = …`"))
                .fix(*span, format!("let {text}")),
            None => missing.help(format!("give it a first value above: `let {text} = …`")),
        };
        self.unknowns.excuse(text);
        self.unknowns.found.push(Unknown { name: text.clone(), is_function: false, diagnostic });
    }

    /// Where the name that was meant has had no use yet, the slip may be in its declaration.
    fn excuse_if_declaration_is_misspelt(&mut self, name: &str, meant: &str) {
        let declaration = self.find_value(meant).map(|slot| self.names.slots[slot.0].declaration);
        if declaration.is_some_and(|declaration| !self.names.is_used(declaration)) {
            self.unknowns.excuse(name);
        }
    }

    fn nearest_value(&mut self, name: &str) -> Option<String> {
        if !self.unknowns.may_search(name) {
            return None;
        }
        let declared = || self.visible_values(CANDIDATES);
        let constants = CONSTANTS.iter().map(|constant| constant.name).chain(["true", "false"]);
        let meant = nearest(name, declared().chain(constants))?;
        // A known habit says more than a likeness to some built-in name.
        (habits::value(name).is_none() || declared().any(|own| own == meant))
            .then(|| meant.to_owned())
    }

    /// A call with no arguments, such as `cells()`, that a name may be meant for.
    fn nearest_bare_call(&mut self, name: &str) -> Option<String> {
        let meant = self.nearest_function(name)?;
        self.usage_of(&meant).filter(|usage| usage.ends_with("()"))
    }

    fn nearest_function(&mut self, name: &str) -> Option<String> {
        if !self.unknowns.may_search(name) {
            return None;
        }
        let built_in = Builtin::ALL.iter().map(|builtin| builtin.signature().name);
        nearest(name, self.visible_defs(CANDIDATES).chain(built_in)).map(str::to_owned)
    }

    pub fn report_unknowns(&mut self) {
        let mut declared: FxHashMap<(&str, bool), Vec<&Declaration>> = FxHashMap::default();
        for declaration in self.names.declarations() {
            declared
                .entry((&declaration.name, declaration.role == Role::Def))
                .or_default()
                .push(declaration);
        }
        declared.values_mut().for_each(|all| all.sort_by_key(|declaration| declaration.span));

        let mut blamed = FxHashSet::default();
        let mut first_use = FxHashMap::default();
        let mut diagnostics = Vec::new();
        self.unknowns.found.sort_by_key(|unknown| unknown.diagnostic.primary.span);
        for Unknown { name, is_function, diagnostic } in self.unknowns.found.drain(..) {
            let span = diagnostic.primary.span;
            match declared.get(&(&name, is_function)).and_then(|all| likeliest(all, &diagnostic)) {
                Some(declaration) if blamed.insert(declaration.span) => {
                    diagnostics.push(out_of_scope(declaration, span));
                }
                Some(_) => {}
                // A misspelling is mended at each use, a missing declaration once for all of them.
                None if diagnostic.fix.is_some() => diagnostics.push(diagnostic),
                None => {
                    let at = *first_use.entry((name, is_function)).or_insert(diagnostics.len());
                    match diagnostics.get_mut(at) {
                        Some(first) => note_further_use(first, span),
                        None => diagnostics.push(diagnostic),
                    }
                }
            }
        }
        diagnostics.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }
}

fn note_further_use(first: &mut Diagnostic, span: Span) {
    let last = first.related.last().unwrap_or(&first.primary).span;
    if last != span && first.related.len() < FURTHER_USES {
        first.primary.text = "first used here".to_owned();
        first.related.push(Label { origin: Origin::Rules, span, text: "and here".to_owned() });
    }
}

/// Of the declarations of a name, in source order, the one that a use out of their scope means.
fn likeliest<'d>(all: &[&'d Declaration], unknown: &Diagnostic) -> Option<&'d Declaration> {
    let span = unknown.primary.span;
    let (above, below) = all.split_at(all.partition_point(|declaration| declaration.span < span));
    // A name that belongs to some later query or `def` is only a namesake.
    let next = below.first().filter(|next| {
        next.span != span && matches!(next.role, Role::Def | Role::Kind | Role::Field | Role::Let)
    });
    above.last().filter(|_| unknown.code != codes::MISSING_CALL).or(next).copied()
}

fn out_of_scope(declaration: &Declaration, span: Span) -> Diagnostic {
    let Declaration { name, role, .. } = declaration;
    let (message, label, help) = if span < declaration.span {
        let help = match role {
            Role::Def => format!("move `def {name}` above its first call"),
            Role::Kind => "move the kind, or the whole of `kinds`, above its first use".to_owned(),
            _ => "move the declaration above its first use".to_owned(),
        };
        (format!("`{name}` is used before it is declared"), "declared here", help)
    } else {
        let (label, help) = match role {
            _ if span.start < declaration.scope.end && *role == Role::Query => {
                ("picked here", "`else` runs when there is nothing to pick".to_owned())
            }
            _ if span.start < declaration.scope.end => (
                "declared here",
                "a name can be used only below its declaration, not in it".to_owned(),
            ),
            Role::Field => {
                ("a field of a record", format!("read it from one of the records: `record.{name}`"))
            }
            Role::Parameter => (
                "a parameter of this `def`",
                "pass it on as an argument, or `return` it".to_owned(),
            ),
            Role::Query => (
                "lasts to the end of its query or block",
                "to keep its value, assign it to a name that is declared further out".to_owned(),
            ),
            _ => (
                "lasts to the end of its block",
                format!("write `let {name} = …` above that block, and `{name} = …` in it"),
            ),
        };
        (format!("`{name}` does not exist here"), label, help)
    };
    Diagnostic::error(codes::OUT_OF_SCOPE, span, message)
        .label("used here")
        .related(Origin::Rules, declaration.span, label)
        .help(help)
}

/// A function's name where a value or a statement should be.
pub fn missing_call(Name { text, span }: &Name, usage: &str) -> Diagnostic {
    let message = format!("`{text}` is a function, and a call needs brackets");
    let diagnostic =
        Diagnostic::error(codes::MISSING_CALL, *span, message).help(format!("write `{usage}`"));
    if usage.ends_with("()") { diagnostic.fix(*span, usage) } else { diagnostic }
}
