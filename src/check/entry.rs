//! The `call` declaration, and the top-level `return` that gives the function's result.
//!
//! In the IR that `return` prints its value and ends the run, so no engine or tool needs a case for it.

use std::sync::Arc;

use super::calls::Position;
use super::checker::Checker;
use super::constant::Known;
use super::statement::{Body, Flow};
use super::suggest::Expected;
use super::symbols::Role;
use super::types::{Class, Shape, Ty};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check::{BAD_RETURN, INVALID_CALL};
use crate::ir::{
    Domain, Entry, ExprId, ExprKind, Field, FieldKind, Measure, Range, Size, SlotId, StatementKind,
    TemplatePart, depth_first,
};
use crate::runtime::builtins::{Builtin, ResultForm, Segment};
use crate::runtime::input::allowed::count_from;
use crate::source::Span;
use crate::syntax::tree::{self, Name};

/// What is known of the function that the file stands for.
#[derive(Default)]
pub struct Function {
    /// Whether the file has a `call`, here or further down.
    pub is_declared: bool,
    pub entry: Option<Entry>,
    pub result: Ty,
    /// The first value that is returned.
    returned: Option<Span>,
    changed: Option<SlotId>,
    /// Whether that is a list of cells which the judge counts from 0.
    from_zero: bool,
}

/// The most codes that a changed argument may have. Each element is looked up among them.
const MOST_CODES: u64 = 256;

fn invalid(span: Span, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(INVALID_CALL, span, message).help(help)
}

impl Checker<'_> {
    /// `call` changes what `input`, which stands above it, allows.
    pub fn look_for_call(&mut self, statements: &[tree::Statement]) {
        self.function.is_declared = statements.iter().any(|statement| match statement.kind {
            tree::StatementKind::Call(_) => true,
            tree::StatementKind::Invalid { .. } => {
                self.source.slice(statement.span).starts_with("call ")
            }
            _ => false,
        });
    }

    pub fn declare_entry(&mut self, entry: &tree::Entry, span: Span) {
        if !self.declared.contains_key("input") {
            if !self.frame.has_invalid {
                let help = "describe the arguments first, as in `input { n in 1..30 }`";
                self.report(invalid(self.keyword(span), "`call` must stand below `input`", help));
            }
            return;
        }
        let mut arguments = Vec::new();
        for name in &entry.arguments {
            let Some(field) = self.argument_field(name) else { return };
            if arguments.contains(&field) {
                let message = format!("`{}` is given twice", name.text);
                return self.report(invalid(name.span, message, "name each field once"));
            }
            arguments.push(field);
        }
        let sizes = (0..self.fields.len()).filter(|field| !arguments.contains(field));
        let measures = sizes.filter_map(|field| self.measure(field, &arguments, span)).collect();
        let templates =
            self.fields.iter().filter_map(|field| self.result_template(field)).collect();
        let mut form = ResultForm { letters: entry.letters, codes: None, templates };
        self.function.result = self.types.open(Class::Any);
        let changes = entry
            .changes
            .as_ref()
            .and_then(|name| self.changed_argument(name, &arguments, &mut form));
        self.function.entry = Some(Entry {
            name: entry.name.text.clone(),
            arguments,
            measures,
            changes,
            is_repeated: self.declared.contains_key("cases"),
            form: Arc::new(form),
            span,
        })
        .filter(|_| changes.is_some() == entry.changes.is_some());
    }

    /// The position of a field in `input`.
    fn argument_field(&mut self, name: &Name) -> Option<usize> {
        let field =
            self.fields.iter().position(|field| self.names.of(field.slot).name == name.text);
        match (field, self.find_value(&name.text)) {
            (Some(field), _) => self.names.refer_to_slot(name.span, self.fields[field].slot),
            (None, Some(_)) => {
                let message = format!("`{}` is no field of `input`", name.text);
                let help = "the arguments of `call` are the input's fields";
                self.report(invalid(name.span, message, help));
            }
            (None, None) => self.unknown_value(name, Expected::Value),
        }
        field
    }

    /// Finds the argument whose size a field is, or else reports that it is left out.
    fn measure(&mut self, field: usize, arguments: &[usize], call: Span) -> Option<Measure> {
        let Field { slot, ref kind, span, .. } = self.fields[field];
        let mut measures = Vec::new();
        for (argument, &at) in arguments.iter().enumerate() {
            for (path, length) in lengths_in(&self.fields[at], Vec::new()) {
                measures.push(Measure { field, argument, path, length });
            }
        }
        // A length can be worked out for each value of this field only if it needs no later one.
        let later: Vec<_> = self.fields[field + 1..].iter().map(|field| field.slot).collect();
        measures.retain(|measure| {
            let used: Vec<_> =
                self.walk(measure.length).filter_map(|id| self.slot_of(id)).collect();
            used.contains(&slot) && !used.iter().any(|used| later.contains(used))
        });
        let is_integer = matches!(kind, FieldKind::Single(domain) if domain.is_number());
        let plainest = measures
            .into_iter()
            .min_by_key(|it| (self.slot_of(it.length).is_none(), it.path.len()));
        if plainest.is_none() || !is_integer {
            let name = &self.names.of(slot).name;
            let message = format!("`{name}` is no argument, and is not the size of one");
            let help = format!(
                "add `{name}` to the call; only a size may be left out, as `h` is in `board grid(h, w)`"
            );
            self.report(invalid(call, message, help).related(span, "declared here"));
        }
        plainest
    }

    fn result_template(&self, field: &Field) -> Option<(String, Vec<Segment>)> {
        let name = |field: &Field| self.names.of(field.slot).name.clone();
        let segments = field.template.as_ref()?.iter().map(|part| match *part {
            TemplatePart::Text(ref text) => (text.clone(), None),
            TemplatePart::Field { index, axis } => {
                (String::new(), Some((name(&field.inner()[index]), axis)))
            }
        });
        Some((name(field), segments.collect()))
    }

    fn changed_argument(
        &mut self,
        name: &Name,
        arguments: &[usize],
        form: &mut ResultForm,
    ) -> Option<usize> {
        let at = self.argument_field(name)?;
        let field = self.fields[at].clone();
        let position = arguments.iter().position(|&argument| argument == at);
        if position.is_none() || field.is_single() {
            let help =
                "name an argument that is a list or a grid; for any other result, use `return`";
            let message = format!("the function cannot change `{}`", name.text);
            self.report(invalid(name.span, message, help));
            return None;
        }
        let refusal = match field.domain() {
            Some(domain) if domain.meanings.is_some() => {
                form.codes = self.codes_of(domain).map(|codes| (domain.element.clone(), codes));
                let help = format!(
                    "write at most {MOST_CODES} codes and their meanings out, as in `\"OX\" as [0, 1]`"
                );
                form.codes.is_none().then_some(help)
            }
            _ => has_coded_part(&field)
                .then(|| "leave `as` and `from 0` out of the fields of its records".to_owned()),
        };
        if let Some(help) = refusal {
            let message = format!("the codes of `{}` cannot be written back", name.text);
            self.report(invalid(name.span, message, help));
            return None;
        }
        self.function.from_zero = field.domain().is_some_and(|domain| domain.from_zero);
        self.function.changed = Some(field.slot);
        self.function.result = self.names.slots[field.slot.0].ty;
        position
    }

    /// Each meaning with its code, if all are known.
    fn codes_of(&self, domain: &Domain) -> Option<Vec<(i64, i64)>> {
        let Range::Values(codes) = domain.range else { return None };
        let (codes, meanings) = (self.known_words(codes)?, self.known_words(domain.meanings?)?);
        Some(meanings.into_iter().zip(codes).collect())
    }

    fn known_words(&self, list: ExprId) -> Option<Vec<i64>> {
        let word = |item| if let Known::Word(word) = item { Some(word) } else { None };
        match self.known(list)? {
            Known::Range(first, last) if count_from(first, last) <= MOST_CODES => {
                Some((first..=last).collect())
            }
            Known::List(items) => items.into_iter().map(word).collect(),
            _ => None,
        }
    }

    /// Whether a `return` here ends the function.
    pub fn returns_to_judge(&self) -> bool {
        self.function.is_declared && self.frame.within.is_none() && !self.in_generator
    }

    pub fn give_result(&mut self, value: Option<&tree::Expr>, span: Span, body: &mut Body) -> Flow {
        let given = value.map(|value| self.expr_at(value, Position::Whole));
        let result = match (given, self.function.changed) {
            (Some(value), None) => self.returned_value(value, body),
            (None, Some(slot)) => {
                let held = self.push(ExprKind::Slot(slot), self.function.result, span);
                if self.function.from_zero { self.counted_from_zero(held) } else { held }
            }
            (None, None) if self.function.entry.is_none() => return Flow::Leaves,
            _ => {
                let (message, help) = match given {
                    None => ("under `call`, `return` needs the result", "write it after `return`"),
                    Some(_) => (
                        "with `changes`, `return` takes no value",
                        "assign the argument, or remove `changes`",
                    ),
                };
                self.report(Diagnostic::error(BAD_RETURN, span, message).help(help));
                return Flow::Leaves;
            }
        };
        body.add(self.verb(Builtin::Print, vec![None, Some(result)], span), span);
        body.add(StatementKind::Return(None), span);
        Flow::Leaves
    }

    fn returned_value(&mut self, value: ExprId, body: &mut Body) -> ExprId {
        let span = self.span(value);
        let first = *self.function.returned.get_or_insert(span);
        if !self.fits(value, self.function.result) {
            let fault = self.mismatch(value, self.function.result, "the result");
            self.report(fault.related(first, "the first result"));
        }
        self.check_at_end(move |checker| checker.expect_result(value));
        let ExprKind::Call(callee, _) = self.kind(value) else { return value };
        // A rule that waits may yet show that it is an action.
        if self.defs.instances[callee.0].effects.acts.is_none() && !self.pending.is_waiting() {
            return value;
        }
        // No action stands inside an expression, so it gets a statement of its own.
        let name = Name { text: "_result".to_owned(), span: Span::new(span.start, span.start) };
        let slot = self.new_slot(&name, Role::Let, self.ty(value), name.span);
        body.add(StatementKind::Let(slot, value), span);
        self.push(ExprKind::Slot(slot), self.ty(value), span)
    }

    fn expect_result(&mut self, value: ExprId) {
        let ty = self.ty(value);
        let contents = self.types.contents(ty);
        if contents.has_map || contents.has_piece || ty.unlisted().shape() == Shape::AllBut {
            let message = format!("a function cannot give {}", self.describe(value));
            let help = "give numbers, texts, cells, lists, grids or records, such as `values(m)` or `fish.size`";
            self.report(Diagnostic::error(BAD_RETURN, self.span(value), message).help(help));
        }
    }

    pub fn refuse_print_in_function(&mut self, name: Span) {
        if self.function.is_declared {
            let help = "give the result with `return` at the top level; to see the steps, use `gridrules trace`";
            self.report(invalid(name, "under `call`, a rule file does not print", help));
        }
    }

    /// At the end of the file.
    pub fn end_function(&mut self, body: &mut Body) {
        let Some(span) = self.function.entry.as_ref().map(|entry| entry.span) else { return };
        if body.flow != Flow::GoesOn {
            return;
        }
        if self.function.changed.is_some() {
            self.give_result(None, span, body);
        } else if self.function.returned.is_some() {
            // The statement may promise that a `return` is reached, as in "there is always a way".
            let never = self.push(ExprKind::Word(0), Ty::TRUTH, span);
            let message = ExprKind::Text("the rules end without reaching a `return`".to_owned());
            let message = self.push(message, Ty::TEXT, span);
            let require = self.verb(Builtin::Require, vec![Some(never), Some(message), None], span);
            body.add(require, span);
        } else if !self.has_errors() {
            let help = "end the file with `return VALUE`; if the function changes an argument instead, add `changes board`";
            let fault = Diagnostic::error(BAD_RETURN, span, "this function gives no result");
            self.report(fault.help(help));
        }
    }

    fn verb(&mut self, builtin: Builtin, given: Vec<Option<ExprId>>, span: Span) -> StatementKind {
        let call = ExprKind::Builtin { builtin, arguments: given, via: None };
        StatementKind::Do(self.push(call, Ty::NOTHING, span))
    }
}

/// Whether a field of its records, at any depth, holds something other than what is written.
fn has_coded_part(field: &Field) -> bool {
    let parts =
        depth_first(field.inner().iter().collect(), |part: &Field| part.inner().iter().collect());
    parts.filter_map(Field::domain).any(|domain| domain.meanings.is_some() || domain.from_zero)
}

/// Each declared length in a field, with the way to its list in the JSON. `path` leads to the field.
fn lengths_in(field: &Field, path: Vec<usize>) -> Vec<(Vec<usize>, ExprId)> {
    let first_element = [&path[..], &[0]].concat();
    let mut lengths = match field.size {
        Size { rows: Some(rows), cols: None, ending: None } => vec![(path, rows)],
        Size { rows: Some(rows), cols: Some(cols), ending: None } if field.is_grid() => {
            vec![(path, rows), (first_element.clone(), cols)]
        }
        _ => Vec::new(),
    };
    for (at, part) in field.inner().iter().enumerate().filter(|_| field.template.is_none()) {
        let step = (field.inner().len() > 1).then_some(at);
        lengths.extend(lengths_in(part, first_element.iter().copied().chain(step).collect()));
    }
    lengths
}
