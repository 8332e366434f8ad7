//! Matching a call's arguments to its parameters.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::Invocation;
use crate::check::checker::Checker;
use crate::check::expr::built_in_constant;
use crate::check::suggest::habits;
use crate::check::types::{Shape, Ty};
use crate::diagnostic::codes::check as codes;
use crate::diagnostic::{Diagnostic, Fault, counted, nearest};
use crate::runtime::builtins::{Accepts, Builtin, Parameter, Passing, Signature};
use crate::runtime::limits::with_stack;
use crate::source::Span;
use crate::syntax::tree::{
    Argument, Clause, ClauseKind, Comprehension, Expr, ExprKind, Name, Operator, Query,
};

/// Whether a further source could follow the query of an argument.
fn is_open(list: &Comprehension) -> bool {
    !list.bracketed && list.query.keys.is_empty()
}

/// An argument as the rest of a query, if it could be that: `y in ys`, with or without clauses.
fn as_further_source(Argument { label, value }: &Argument) -> Option<Query> {
    match &value.kind {
        _ if label.is_some() => None,
        ExprKind::Binary { operator: Operator::In, left, right, .. } => {
            let ExprKind::Name(name) = &left.kind else { return None };
            let (kind, span) = (ClauseKind::Source(name.clone(), Expr::clone(right)), value.span);
            Some(Query { clauses: vec![Clause { kind, span }], keys: Vec::new(), span })
        }
        ExprKind::Comprehension(list) if !list.bracketed && list.element.is_none() => {
            Some(list.query.clone())
        }
        _ => None,
    }
}

/// Joins each argument that can be a further source, and that `must` be one, to the query before it.
fn join(given: &[Argument], must: &mut dyn FnMut(&Comprehension, &Query) -> bool) -> Vec<Argument> {
    let mut joined: Vec<Argument> = Vec::new();
    for argument in given {
        if let Some(Argument { value: last, .. }) = joined.last_mut()
            && let ExprKind::Comprehension(list) = &mut last.kind
            && let Some(rest) = as_further_source(argument)
            && is_open(list)
            && must(list, &rest)
        {
            (last.span.end, list.query.span.end) = (rest.span.end, rest.span.end);
            list.query.clauses.extend(rest.clauses);
            list.query.keys = rest.keys;
        } else {
            joined.push(argument.clone());
        }
    }
    joined
}

/// The names that an expression uses, and does not itself declare.
fn free_names(expr: &Expr) -> FxHashSet<&str> {
    let mut names = FxHashSet::default();
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        match &expr.kind {
            ExprKind::Name(name) => _ = names.insert(name.text.as_str()),
            ExprKind::Comprehension(list) => {
                names.extend(with_stack(|| free_in_query(&list.query, &list.element)))
            }
            other => pending.extend(other.operands()),
        }
    }
    names
}

/// Each clause declares its name for what follows it, so they are gone through backwards.
fn free_in_query<'t>(query: &'t Query, element: &'t Option<Expr>) -> FxHashSet<&'t str> {
    let last = element.iter().chain(query.keys.iter().map(|key| &key.value));
    let mut names: FxHashSet<_> = last.flat_map(free_names).collect();
    for (declared, value) in query.clauses.iter().rev().map(|clause| clause.kind.parts()) {
        declared.inspect(|name| _ = names.remove(name.text.as_str()));
        names.extend(free_names(value));
    }
    names
}

/// How many arguments without a label a built-in takes, at least and at most.
pub fn arity(signature: &Signature) -> (usize, usize) {
    let count = |passing| {
        signature.parameters.iter().filter(|parameter| parameter.passing == passing).count()
    };
    let required = count(Passing::Required);
    let optional = count(Passing::Optional);
    (required, if count(Passing::Rest) > 0 { usize::MAX } else { required + optional })
}

/// Whether arguments of these types could be meant for a built-in. It errs towards yes.
pub fn may_take(builtin: Builtin, given: &[Ty]) -> bool {
    let signature = builtin.signature();
    let (least, most) = arity(signature);
    let plain = signature.parameters.iter().filter(|it| it.passing != Passing::Labelled);
    let fits = |(parameter, &ty): (&Parameter, &Ty)| match parameter.accepts {
        _ if ty.is_error() || ty.shape() == Shape::Open => true,
        Accepts::Integer | Accepts::QuarterTurns => ty == Ty::INTEGER,
        Accepts::Truth => ty == Ty::TRUTH,
        Accepts::Cell | Accepts::Direction | Accepts::Side => ty == Ty::CELL,
        Accepts::Cells => ty == Ty::CELLS,
        Accepts::CellOrCells | Accepts::CellsOrGroups => ty.unlisted().unlisted() == Ty::CELL,
        Accepts::List | Accepts::Countable | Accepts::Integers | Accepts::Truths => ty.lists > 0,
        Accepts::Map | Accepts::GridOrMap => matches!(ty.shape(), Shape::Map(_) | Shape::Grid(_)),
        Accepts::Layer | Accepts::Pieces => ty.layer().is_some(),
        _ => true,
    };
    (least..=most).contains(&given.len()) && plain.zip(given).all(fits)
        || takes_ordered(signature) && given.len() > 1
}

/// `max` and `min` take one list, or any number of values.
pub fn takes_ordered(signature: &Signature) -> bool {
    signature.parameters.first().is_some_and(|parameter| parameter.accepts == Accepts::Ordered)
}

/// Where the arguments without a label stand.
pub fn plain_spans(arguments: &[Argument]) -> Vec<Span> {
    arguments.iter().filter(|it| it.label.is_none()).map(|it| it.value.span).collect()
}

pub fn wrong_count(call: &Invocation, (least, most): (usize, usize), given: &[Span]) -> Diagnostic {
    let takes = match most {
        0 => "no arguments".to_owned(),
        _ if least == most => counted(most, "argument"),
        _ if given.len() < least => format!("at least {}", counted(least, "argument")),
        _ => format!("at most {}", counted(most, "argument")),
    };
    let message = format!("`{}` takes {takes}, but is given {}", call.name.text, given.len());
    let excess = given.iter().skip(most).copied().reduce(Span::to);
    let fault = Diagnostic::error(codes::ARGUMENT_COUNT, excess.unwrap_or(call.span), message);
    if excess.is_some() { fault.label("too many") } else { fault }
}

impl Checker<'_> {
    /// `f(x for xs in xss where …, x in xs)` parses as two arguments. They are one where the call
    /// would otherwise have more than `most`, or use a name that only the whole query declares.
    pub fn join_queries<'t>(&self, arguments: &'t [Argument], most: usize) -> Cow<'t, [Argument]> {
        let may_join = |pair: &[Argument]| {
            matches!(&pair[0].value.kind, ExprKind::Comprehension(list) if is_open(list))
                && as_further_source(&pair[1]).is_some()
        };
        if !arguments.windows(2).any(may_join) {
            return Cow::Borrowed(arguments);
        }
        let joined = join(arguments, &mut |list, rest| self.cannot_stand_apart(list, rest));
        let mut excess = most..plain_spans(&joined).len();
        Cow::Owned(join(&joined, &mut |_, _| excess.next().is_some()))
    }

    fn cannot_stand_apart(&self, list: &Comprehension, rest: &Query) -> bool {
        let (Some(name), _) = rest.clauses[0].kind.parts() else { return false };
        let is_cost = |name: &str| name == "cost" && !self.frame.searches.is_empty();
        let is_unknown = |name: &str| {
            self.find_value(name).is_none() && built_in_constant(name).is_none() && !is_cost(name)
        };
        if rest.clauses.len() + rest.keys.len() == 1 && is_unknown(&name.text) {
            return true;
        }
        let mut in_next = free_in_query(rest, &None);
        in_next.remove(name.text.as_str());
        let declared = list.query.clauses.iter().rev().take(NAMES_COMPARED);
        let mut declared = declared.filter_map(|clause| clause.kind.parts().0);
        let uses_name = |element: &Expr| free_names(element).contains(name.text.as_str());
        declared.any(|own| in_next.contains(own.text.as_str()) && is_unknown(&own.text))
            || is_unknown(&name.text) && list.element.as_ref().is_some_and(uses_name)
    }
}

/// The position in a built-in's row of the parameter that a label names.
pub fn labelled_parameter(signature: &Signature, label: &Name) -> Result<usize, Fault> {
    let (function, Name { text, span }) = (signature.name, label);
    let error = |message| Diagnostic::error(codes::BAD_LABEL, *span, message);
    match signature.parameters.iter().position(|parameter| parameter.name == text) {
        Some(at) if signature.parameters[at].passing == Passing::Labelled => Ok(at),
        Some(_) => {
            let fault = error(format!("`{function}` takes its {text} without a label"));
            Err(fault.help(format!("leave out `{text}:`")).into())
        }
        None => {
            let fault = error(format!("`{function}` has no label `{text}:`"));
            Err(unknown_label(signature, label, fault).into())
        }
    }
}

pub fn given_twice(Name { text, span }: &Name) -> Diagnostic {
    Diagnostic::error(codes::BAD_LABEL, *span, format!("`{text}:` is given twice"))
}

/// The clauses of a query that are searched for a name that the next argument uses.
const NAMES_COMPARED: usize = 64;

fn unknown_label(signature: &Signature, label: &Name, fault: Diagnostic) -> Diagnostic {
    let labelled =
        signature.parameters.iter().filter(|parameter| parameter.passing == Passing::Labelled);
    let labels: Vec<_> = labelled.map(|parameter| parameter.name).collect();
    let habit = habits::label(&label.text).filter(|meant| labels.contains(meant));
    if let Some(meant) = habit.or_else(|| nearest(&label.text, labels.iter().copied())) {
        return fault.help(format!("did you mean `{meant}:`?")).fix(label.span, meant);
    }
    let help = match (signature.name, label.text.as_str()) {
        ("product", "repeat") => {
            "every list of `count` of the elements is `sequences(list, count)`"
        }
        ("print", "end") => {
            "each `print` ends its line; gather the parts in a list and print that, with `separator: \"\"` for no spaces"
        }
        (_, "key") if takes_ordered(signature) => {
            "to choose by a key, write `first(x in xs by highest …)`"
        }
        _ => &format!("a call looks like `{}`", signature.usage()),
    };
    fault.help(help)
}
