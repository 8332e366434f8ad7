//! Names that mean nothing where they stand, and what may have been meant.

use rustc_hash::{FxHashMap, FxHashSet};

use super::habits;
use crate::check::calls::may_take;
use crate::check::checker::{Checker, FAULTS_KEPT};
use crate::check::symbols::{Declaration, Role};
use crate::check::types::Ty;
use crate::diagnostic::codes::check as codes;
use crate::diagnostic::codes::syntax::MISSPELT_KEYWORD;
use crate::diagnostic::{Diagnostic, Label, Origin, nearest};
use crate::runtime::builtins::{Builtin, CONSTANTS};
use crate::source::Span;
use crate::syntax::tree::{Expr, ExprKind, Name};

/// Searches for a near miss in one file, and names looked at in each: they keep checking linear.
const SEARCHES: usize = 100;
pub const CANDIDATES: usize = 500;
/// No longer name is taken for a misspelling.
const NAME_BYTES: usize = 64;
/// The uses of one unknown name that are shown after its first.
const FURTHER_USES: usize = 3;

/// What a place takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    Value,
    Side,
    Direction,
    Turn,
    Offsets,
    Kind,
}

impl Expected {
    /// The built-in constants that it may be.
    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Value | Self::Kind => &[],
            Self::Side | Self::Direction => &["up", "down", "left", "right"],
            Self::Turn => &["clockwise", "counterclockwise"],
            Self::Offsets => &["orthogonal", "diagonal", "surrounding", "compass"],
        }
    }

    /// What may stand there. `$name` is the unknown name that does.
    pub fn help(self) -> &'static str {
        match self {
            Self::Value => "declare it above: `let $name = …`",
            Self::Side => "write `up`, `down`, `left` or `right`",
            Self::Direction => {
                "write `up`, `down`, `left` or `right`, or an offset such as `up + left`"
            }
            Self::Turn => {
                "write `clockwise`, `counterclockwise`, or a multiple such as `2 * clockwise`"
            }
            Self::Offsets => {
                "write `orthogonal`, `diagonal`, `surrounding`, or a list such as `[left, right]`"
            }
            Self::Kind => {
                "a kind is what cells hold, such as `0` or `'#'`, or a name for it in `kinds { … }` above"
            }
        }
    }
}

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

    pub fn is_full(&self) -> bool {
        self.found.len() == FAULTS_KEPT
    }

    fn add(&mut self, name: &str, is_function: bool, diagnostic: Diagnostic) {
        if !self.is_full() {
            self.found.push(Unknown { name: name.to_owned(), is_function, diagnostic });
        }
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

fn unknown_name(Name { text, span }: &Name) -> Diagnostic {
    Diagnostic::error(codes::UNKNOWN_NAME, *span, format!("unknown name `{text}`"))
}

pub fn did_you_mean(diagnostic: Diagnostic, span: Span, meant: &str) -> Diagnostic {
    diagnostic.help(format!("did you mean `{meant}`?")).fix(span, meant)
}

fn renamed(diagnostic: Diagnostic, span: Span, word: &str) -> Diagnostic {
    diagnostic.help(format!("in this language, write `{word}`")).fix(span, word)
}

impl Checker<'_> {
    pub fn unknown_value(&mut self, name: &Name, expected: Expected) {
        let Name { text, span } = name;
        if self.unknowns.is_excused(text) {
            return;
        }
        let unknown = unknown_name(name);
        let is_free = expected == Expected::Value;
        let word = habits::value_here(text).filter(|it| is_free || expected.words().contains(it));
        let advice = habits::value_advice(text).filter(|_| expected.words().is_empty());
        let allowed = expected.help().replace("$name", text);
        let diagnostic = if let Some(usage) = self.usage_of(text) {
            let fault = missing_call(name, &usage);
            if is_free && (fault.fix.is_some() || self.find_def(text).is_some()) {
                fault
            } else if is_free {
                fault.help(format!("write `{usage}`, or declare a value above: `let {text} = …`"))
            } else {
                Diagnostic { fix: None, ..fault }.help(allowed)
            }
        } else if let Some(meant) = self.nearest_value(text, expected) {
            // Where the name that was meant has had no use yet, the slip may be in its declaration.
            if self.find_value(&meant).is_some_and(|slot| !self.names.of(slot).is_used) {
                self.unknowns.excuse(text);
            }
            did_you_mean(unknown, *span, &meant)
        } else if let Some(word) = word {
            renamed(unknown, *span, word)
        } else if let Some(advice) = advice {
            unknown.help(advice)
        } else if let Some(meant) = is_free.then(|| self.nearest_bare_call(text)).flatten() {
            did_you_mean(unknown, *span, &meant)
        } else {
            unknown.help(allowed)
        };
        self.unknowns.add(text, false, diagnostic);
    }

    /// The fault of a statement such as `brek`, which parses as a name.
    pub fn misspelt_jump(&mut self, statement: &Expr) -> Option<Diagnostic> {
        let ExprKind::Name(Name { text, span }) = &statement.kind else { return None };
        let meant = nearest(text, ["break", "continue", "return"])?;
        let fault =
            Diagnostic::error(MISSPELT_KEYWORD, *span, format!("`{text}` is not a statement"));
        let is_declared = self.find_value(text).is_some() || self.usage_of(text).is_some();
        (!is_declared).then(|| did_you_mean(fault, *span, meant))
    }

    /// `given` are the types of the arguments, where it is called.
    pub fn unknown_function(&mut self, Name { text, span }: &Name, given: Option<&[Ty]>) {
        if self.unknowns.is_excused(text) {
            return;
        }
        let unknown =
            Diagnostic::error(codes::UNKNOWN_FUNCTION, *span, format!("unknown function `{text}`"));
        // A name that would only give the next fault is not what was meant.
        let (nearest, word) = (self.nearest_function(text), habits::function_here(text));
        let would_fit = |word: &str| {
            let builtin = Builtin::named(word).filter(|_| self.find_def(word).is_none());
            builtin.zip(given).is_none_or(|(builtin, given)| may_take(builtin, given))
        };
        let diagnostic = if self.find_value(text).is_some() {
            let message = format!("`{text}` is a value, not a function");
            Diagnostic { message, ..unknown }
                .help(format!("an index stands in square brackets: `{text}[…]`"))
        } else if let Some(word) = word.filter(|word| would_fit(word)) {
            renamed(unknown, *span, word)
        } else if let Some(advice) = habits::function_advice(text) {
            unknown.help(advice)
        } else if let Some(usage) = word.and_then(|word| self.usage_of(word)) {
            unknown.help(format!("the like of it here is `{usage}`, which takes other arguments"))
        } else if let Some(meant) = nearest.filter(|meant| would_fit(meant)) {
            did_you_mean(unknown, *span, &meant)
        } else if text.starts_with(char::is_uppercase) {
            unknown.help("a record needs no type or constructor: `(at: cell, size: 2)`; a function is declared above, with `def`")
        } else {
            unknown.help(format!("declare it above: `def {text}(…) = …`"))
        };
        self.unknowns.add(text, true, diagnostic);
    }

    /// An assignment to a name that is not declared. With `sets_whole` it may only lack a `let`.
    pub fn unknown_target(&mut self, name: &Name, sets_whole: bool) {
        let Name { text, span } = name;
        if self.unknowns.is_excused(text) {
            return;
        }
        let missing =
            Diagnostic::error(codes::MISSING_LET, *span, format!("`{text}` is not declared"));
        let meant = self.nearest_value(text, Expected::Value);
        let declare = format!("`let {text} = …`");
        let diagnostic = match meant.filter(|meant| self.find_value(meant).is_some()) {
            Some(meant) if sets_whole => missing
                .help(format!("did you mean `{meant}`? To declare a new name, write {declare}"))
                .fix(*span, meant),
            Some(meant) => did_you_mean(unknown_name(name), *span, &meant),
            None if sets_whole => missing
                .help(format!("to declare it, write {declare}"))
                .fix(*span, format!("let {text}")),
            None => missing.help(format!("give it a first value above: {declare}")),
        };
        self.unknowns.excuse(text);
        self.unknowns.add(text, false, diagnostic);
    }

    fn nearest_value(&mut self, name: &str, expected: Expected) -> Option<String> {
        if !self.unknowns.may_search(name) {
            return None;
        }
        let declared = || self.visible_values(CANDIDATES);
        let constants = CONSTANTS.iter().map(|constant| constant.name).chain(["true", "false"]);
        let constants =
            constants.filter(|word| expected == Expected::Value || expected.words().contains(word));
        let cost = (!self.frame.searches.is_empty()).then_some("cost");
        let meant = nearest(name, declared().chain(constants).chain(cost))?;
        // A known habit says more than a likeness to some built-in name.
        let is_habit = habits::value_here(name).or(habits::value_advice(name)).is_some();
        (!is_habit || declared().any(|own| own == meant)).then(|| meant.to_owned())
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
        for declaration in &self.names.declarations {
            let key = (declaration.name.as_str(), declaration.role == Role::Def);
            declared.entry(key).or_default().push(declaration);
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
        next.span != span
            && matches!(next.role, Role::Def | Role::Kind | Role::Field | Role::Layer | Role::Let)
    });
    // So is a field of some record, where the name is near to one that is in scope.
    let is_namesake = |above: &Declaration| {
        above.role == Role::RecordField && (next.is_some() || unknown.fix.is_some())
    };
    // A function's bare name is a call without brackets, unless that call would need arguments too.
    let is_call = unknown.code == codes::MISSING_CALL && unknown.fix.is_some();
    let above = above.last().filter(|above| !is_call && !is_namesake(above));
    above.or(next).copied()
}

fn out_of_scope(declaration: &Declaration, span: Span) -> Diagnostic {
    let Declaration { name, role, .. } = declaration;
    let is_early = span < declaration.span;
    let is_within = span.start < declaration.scope.end;
    let label = match role {
        _ if is_early => "declared here",
        Role::Cost => "declares `cost` for its body",
        Role::Query if is_within => "picked here",
        _ if is_within => "declared here",
        Role::Field | Role::RecordField => "a field of a record",
        Role::Parameter => "a parameter of this `def`",
        Role::Query | Role::State => "lasts to the end of its query or block",
        _ => "lasts to the end of its block",
    };
    let help = match role {
        Role::Def if is_early => {
            "move `def $name` above its first call; two `def`s that call each other must be made one"
        }
        Role::Kind if is_early => "move the kind, or the whole of `kinds`, above its first use",
        _ if is_early => "move the declaration above its first use",
        Role::Cost => {
            "pass it to a `def` as an argument, or assign it to a name that is declared above the `search`"
        }
        Role::Query if is_within => "`else` runs when there is nothing to pick",
        _ if is_within => "a name can be used only below its declaration, not in it",
        Role::Field | Role::RecordField => "read it from one of the records: `record.$name`",
        Role::Parameter => "pass it on as an argument, or `return` it",
        Role::Query | Role::State => {
            "to keep its value, assign it to a name that is declared further out"
        }
        _ => "write `let $name = …` above that block, and `$name = …` in it",
    };
    let fault = if is_early { "is used before it is declared" } else { "does not exist here" };
    let fault = Diagnostic::error(codes::OUT_OF_SCOPE, span, format!("`{name}` {fault}"));
    fault.label("used here").related(declaration.span, label).help(help.replace("$name", name))
}

/// A function's name where a value or a statement should be.
pub fn missing_call(Name { text, span }: &Name, usage: &str) -> Diagnostic {
    let message = format!("`{text}` is a function, and a call needs brackets");
    let diagnostic =
        Diagnostic::error(codes::MISSING_CALL, *span, message).help(format!("write `{usage}`"));
    if usage.ends_with("()") { diagnostic.fix(*span, usage) } else { diagnostic }
}
