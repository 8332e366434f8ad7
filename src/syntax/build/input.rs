//! The fields of `input`.

use super::Builder;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::check::INVALID_FIELD;
use crate::diagnostic::codes::syntax::BAD_END_MARKER;
use crate::source::Span;
use crate::syntax::grammar::{Pair, Parts, Rule};
use crate::syntax::tree::{Domain, Expr, ExprKind, Field, FieldKind, Operator, Text};

impl Builder<'_> {
    pub(super) fn fields(&mut self, pair: Pair) -> Vec<Field> {
        let mut fields: Vec<_> = Parts::of(pair).map(|part| self.field(part)).collect();
        for next in 1..fields.len() {
            let (before, start) = (fields[next - 1].span, fields[next].span.start);
            let gap = Span::new(before.end.min(start), start);
            fields[next].starts_line = self.source.slice(gap).contains('\n');
        }
        fields
    }

    fn field(&mut self, pair: Pair) -> Field {
        let span = self.trimmed_span(&pair);
        let mut parts = Parts::of(pair);
        let name = self.name(&parts.part());
        let (length, shape) = (parts.eat(Rule::length), parts.eat(Rule::shape));
        let (is_list, is_grid) = (length.is_some(), shape.is_some());
        let sizes = length.or(shape).into_iter().flat_map(Parts::of);
        let sizes = sizes.skip(is_grid.into()).map(|size| self.expr(size)).collect();
        let kind = match parts.eat(Rule::fields) {
            Some(fields) => FieldKind::Records(self.fields(fields)),
            None if is_list => FieldKind::List(self.domain(parts.part())),
            None if is_grid => FieldKind::Grid(self.domain(parts.part())),
            None => FieldKind::Single(self.domain(parts.part())),
        };
        let template = parts.after(Rule::AS).map(|text| self.text(&text));
        let mut field = Field {
            name,
            kind,
            sizes,
            marker: None,
            template,
            separator: None,
            starts_line: true,
            span,
        };
        for ending in parts {
            match ending.as_rule() {
                Rule::origin => self.add_origin(&mut field, ending),
                _ => self.add_ending(&mut field, ending),
            }
        }
        field
    }

    fn domain(&mut self, pair: Pair) -> Domain {
        let mut parts = Parts::of(pair);
        let digits = parts.eat(Rule::DIGITS).map(|word| self.span(&word));
        parts.eat(Rule::IN);
        let range = self.expr(parts.part());
        let except = parts.after(Rule::EXCEPT).map(|part| self.expr(part));
        let unique = parts.eat(Rule::UNIQUE).map(|word| self.span(&word));
        let meanings = parts.after(Rule::AS).map(|part| self.expr(part));
        Domain { digits, range, except, unique, meanings, from_zero: None }
    }

    pub(super) fn text(&mut self, pair: &Pair) -> Text {
        // A faulty text gets a stand-in that is not blank, which would be a second fault.
        Text { value: self.unquote(pair).unwrap_or_else(|| "?".to_owned()), span: self.span(pair) }
    }

    /// Takes in `from 0`.
    fn add_origin(&mut self, field: &mut Field, origin: Pair) {
        let span = self.span(&origin);
        let is_zero = Parts::of(origin).after(Rule::FROM).is_some_and(|it| it.as_str() == "0");
        let (message, help) = match &mut field.kind {
            _ if !is_zero => (
                "only `from 0` is needed",
                "rows and columns count from 1 unless the field says `from 0`",
            ),
            FieldKind::Records(..) => {
                ("`from 0` is for cells, not records", "put it after the field that holds a cell")
            }
            FieldKind::Single(domain) | FieldKind::List(domain) | FieldKind::Grid(domain) => {
                return domain.from_zero = Some(span);
            }
        };
        self.faults.push(Diagnostic::error(INVALID_FIELD, span, message).help(help));
    }

    /// Takes in `until "0"` or `separated ","`.
    fn add_ending(&mut self, field: &mut Field, ending: Pair) {
        let span = self.span(&ending);
        let mut parts = Parts::of(ending);
        let word = parts.part();
        let text = self.text(&parts.part());
        let is_until = word.as_rule() == Rule::UNTIL;
        let (message, help) = match field.kind {
            FieldKind::Single(_) => (
                format!("`{}` is for a list, but this field is a single value", word.as_str()),
                "for a list, put brackets after the name, as in `xs[] in 1..9`",
            ),
            FieldKind::Grid(..) => (
                format!("`{}` is for a list, but this field is a grid", word.as_str()),
                "read rows as records, as in `lines[n] { row[m] in 0..9 separated \",\" }`; an empty line ends a `grid()`",
            ),
            _ if field.separator.is_some() || field.marker.is_some() => (
                "a list takes only one `separated` or `until`".to_owned(),
                "keep one of them: a separated list ends where no separator follows",
            ),
            _ if is_until && field.sizes.len() < 2 && field.sizes.iter().all(is_range) => {
                return field.marker = Some(text);
            }
            _ if is_until => (
                "this field has both a length and an end marker".to_owned(),
                "leave the brackets empty, as in `xs[] in 1..9 until \"0\"`, or remove `until`",
            ),
            _ if field.sizes.len() == 2 => (
                "a list with two lengths cannot be `separated`".to_owned(),
                "read each line as a record, as in `lines[4] { xs[4] in 0..9 separated \",\" }`",
            ),
            _ => return field.separator = Some(text),
        };
        self.faults.push(Diagnostic::error(BAD_END_MARKER, span, message).help(help));
    }
}

fn is_range(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Binary { operator: Operator::Range, .. })
}
