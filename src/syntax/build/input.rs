//! The fields of `input`.

use super::Builder;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::codes::syntax::BAD_END_MARKER;
use crate::source::Span;
use crate::syntax::grammar::{Pair, Parts, Rule};
use crate::syntax::tree::{Domain, Field, FieldKind, Length};

impl Builder<'_> {
    pub(super) fn fields(&mut self, pair: Pair) -> Vec<Field> {
        let mut fields: Vec<Field> = Vec::new();
        for part in Parts::of(pair) {
            let mut field = self.field(part);
            if let Some(before) = fields.last() {
                let gap = Span::new(before.span.end.min(field.span.start), field.span.start);
                field.starts_line = self.source.slice(gap).contains('\n');
            }
            fields.push(field);
        }
        fields
    }

    fn field(&mut self, pair: Pair) -> Field {
        let mut parts = Parts::of(pair);
        let name = self.name(&parts.part());
        let (mut kind, mut last) = self.field_kind(&mut parts);
        if let Some(until) = parts.next() {
            let marker = parts.part();
            last = self.span(&marker);
            self.end_at_marker(&mut kind, self.span(&until), &marker);
        }
        Field { span: name.span.to(last), name, kind, starts_line: true }
    }

    /// A field up to its `until`, and the span of the last part of that.
    fn field_kind(&mut self, parts: &mut Parts) -> (FieldKind, Span) {
        if let Some(length) = parts.eat(Rule::length) {
            let count = Parts::of(length).next().map(|count| self.expr(count));
            let length = count.map_or(Length::ToEnd, Length::Counted);
            if let Some(fields) = parts.eat(Rule::fields) {
                let last = self.span(&fields);
                return (FieldKind::Records(length, self.fields(fields)), last);
            }
            let (domain, last) = self.domain(parts.part());
            return (FieldKind::List(length, domain), last);
        }
        let shape = parts.eat(Rule::shape).map(|shape| {
            let mut sides = Parts::of(shape).skip(1).map(|side| self.expr(side));
            sides.next().zip(sides.next())
        });
        let (domain, last) = self.domain(parts.part());
        match shape {
            Some(sides) => (FieldKind::Grid(sides, domain), last),
            None => (FieldKind::Single(domain), last),
        }
    }

    fn domain(&mut self, pair: Pair) -> (Domain, Span) {
        let mut parts = Parts::of(pair);
        let digits = parts.eat(Rule::DIGITS).map(|word| self.span(&word));
        parts.eat(Rule::IN);
        let range = self.expr(parts.part());
        let except = parts.after(Rule::EXCEPT).map(|part| self.expr(part));
        let unique = parts.next().map(|word| self.span(&word));
        let last = unique.unwrap_or(except.as_ref().unwrap_or(&range).span);
        (Domain { digits, range, except, unique }, last)
    }

    fn end_at_marker(&mut self, kind: &mut FieldKind, until: Span, marker: &Pair) {
        let span = self.span(marker);
        match kind {
            FieldKind::List(length @ Length::ToEnd, _)
            | FieldKind::Records(length @ Length::ToEnd, _) => {
                *length = Length::Until { marker: self.unquote(marker).unwrap_or_default(), span };
            }
            _ => self.faults.push(
                Diagnostic::error(
                    BAD_END_MARKER,
                    until.to(span),
                    "this field has both a length and an end marker",
                )
                .help(
                    "leave the brackets empty, as in `xs[] in 1..9 until \"0\"`, or remove `until`",
                ),
            ),
        }
    }
}
