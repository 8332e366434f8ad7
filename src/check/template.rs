//! The template of a list of records: `as "p={at.col},{at.row} v={v}"`.

use super::checker::Checker;
use super::input::invalid;
use crate::diagnostic::{Fault, nearest};
use crate::ir::{ExprId, Field, FieldKind, SlotId, TemplatePart};
use crate::runtime::value::Type;
use crate::source::{Source, Span};
use crate::syntax::tree::Text;
use unicode_normalization::UnicodeNormalization;

const AXES: [&str; 2] = ["row", "col"];

/// A stretch of a template as it is written.
pub enum Written {
    Text(String),
    /// What stands in braces, and the span of that with them.
    Name(String, Span),
}

impl Checker<'_> {
    pub(super) fn template(&mut self, template: &Text, fields: &[Field]) -> Vec<TemplatePart> {
        let own: Vec<_> = fields.iter().map(|field| field.slot).collect();
        let parts = self.resolve_template(template, fields).unwrap_or_else(|fault| {
            self.report(*fault);
            Vec::new()
        });
        for field in fields {
            self.check_in_template(field, true, &own);
        }
        parts
    }

    fn resolve_template(
        &mut self,
        template: &Text,
        fields: &[Field],
    ) -> Result<Vec<TemplatePart>, Fault> {
        let mut parts = Vec::new();
        // For each field, where its row and its column are named. A whole field names both.
        let mut named = vec![[None; 2]; fields.len()];
        for written in split(self.source, &template.value, template.span)? {
            let (name, span) = match written {
                Written::Name(name, span) => (name, span),
                Written::Text(text) => {
                    parts.push(TemplatePart::Text(text));
                    continue;
                }
            };
            let (index, axis) = self.find_in_record(&name, span, fields)?;
            for part in axis.map_or(0..=1, |axis| axis..=axis) {
                if let Some(first) = named[index][part].replace(span) {
                    let name = self.field_name(&fields[index]);
                    let message = format!("the template names `{name}` twice");
                    let help =
                        "name each field once; to read a value again, declare a second field";
                    return Err(invalid(span, &message, help).related(first, "first").into());
                }
            }
            parts.push(TemplatePart::Field { index, axis });
        }
        for (field, places) in fields.iter().zip(named) {
            let name = self.field_name(field);
            let missing = match places {
                [None, None] => name.to_owned(),
                [None, _] => format!("{name}.row"),
                [_, None] => format!("{name}.col"),
                _ => continue,
            };
            let message = format!("the template leaves out `{missing}`");
            let help = format!("write `{{{missing}}}` where it stands in the input");
            let fault = invalid(template.span, &message, &help);
            return Err(fault.related(field.span, "declared here").into());
        }
        Ok(parts)
    }

    fn field_name(&self, field: &Field) -> &str {
        &self.names.of(field.slot).name
    }

    /// The position of the field that `{name}` or `{name.row}` means, and the axis if it has one.
    fn find_in_record(
        &mut self,
        written: &str,
        span: Span,
        fields: &[Field],
    ) -> Result<(usize, Option<usize>), Fault> {
        let (name, axis) = match written.split_once('.') {
            Some((name, axis)) => (name.trim(), Some(axis.trim())),
            None => (written.trim(), None),
        };
        let Some(index) = fields.iter().position(|field| self.field_name(field) == name) else {
            let names: Vec<_> = fields.iter().map(|field| self.field_name(field)).collect();
            let help = match nearest(name, names.iter().copied()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!(
                    "its fields are `{}`; a brace itself is written twice",
                    names.join("`, `")
                ),
            };
            let message = match name {
                "" => "these braces name no field".to_owned(),
                _ => format!("the record has no field `{name}`"),
            };
            return Err(invalid(span, &message, &help).into());
        };
        // An editor that renames the field must find it here too.
        if let Some(offset) = self.source.slice(span).find(name) {
            let start = span.start + offset;
            self.names.refer_to_slot(Span::new(start, start + name.len()), fields[index].slot);
        }
        let Some(axis) = axis else { return Ok((index, None)) };
        if !matches!(&fields[index].kind, FieldKind::Single(domain) if domain.element == Type::Cell)
        {
            let message = format!("`{name}` is not read as one cell, so it has no parts to name");
            return Err(invalid(span, &message, &format!("name it whole: `{{{name}}}`")).into());
        }
        let Some(axis) = AXES.iter().position(|&known| known == axis) else {
            let help = format!("its parts are `{{{name}.row}}` and `{{{name}.col}}`");
            return Err(invalid(span, &format!("a cell has no part `{axis}`"), &help).into());
        };
        Ok((index, Some(axis)))
    }

    /// The reader must find where a field's text ends while the `unknown` fields have no values.
    fn check_in_template(&mut self, field: &Field, is_named: bool, unknown: &[SlotId]) {
        if field.is_grid() {
            let help = "read its values as a list, or leave out the template";
            return self.report(invalid(field.span, "a grid cannot stand in a template", help));
        }
        if field.is_open() && is_named && field.separator.is_none() {
            let message = "a list in a template needs an integer length or a separator";
            let help = "write its length, as in `[3]`, or say what stands between its values, as in `separated \",\"`";
            return self.report(invalid(field.span, message, help));
        }
        for size in field.size_exprs() {
            let help =
                "read the list with `[]` and `separated`, and state its length in a `require`";
            self.refuse_mention(size, unknown, "the length of a list", help);
        }
        if let Some(domain) = field.domain().filter(|domain| domain.element.is_text()) {
            let help =
                "list every text that may stand here, and narrow them with `except` or a `require`";
            self.refuse_mention(domain.range.exprs()[0], unknown, "a range of texts", help);
        }
        // Of a record inside, only plain single values are known on the way through.
        let is_plain = |it: &Field| matches!(&it.kind, FieldKind::Single(it) if it.is_plain_word());
        let others = field.inner().iter().filter(|it| !is_plain(it)).map(|it| it.slot);
        let unknown: Vec<_> = unknown.iter().copied().chain(others).collect();
        field.inner().iter().for_each(|field| self.check_in_template(field, false, &unknown));
    }

    fn refuse_mention(&mut self, root: ExprId, unknown: &[SlotId], what: &str, help: &str) {
        let is_unknown = |&id: &ExprId| self.slot_of(id).is_some_and(|it| unknown.contains(&it));
        let Some(name) = self.walk(root).filter(is_unknown).last() else { return };
        let message = format!("in a template, {what} cannot use a field of the same record");
        let fault = invalid(self.span(name), &message, help);
        self.report(fault.note("it is needed before the record's text is read"));
    }
}

/// Cuts a template at its braces. `literal` is where the rule file writes it, quotes and all.
pub fn split(source: &Source, template: &str, literal: Span) -> Result<Vec<Written>, Fault> {
    // No escape gives a brace, so the braces of the value are those of the literal, in order.
    let mut places =
        source.slice(literal).match_indices(['{', '}']).map(|(at, _)| literal.start + at);
    let mut next_brace = || places.next().map_or(literal, |at| Span::new(at, at + 1));
    let mut parts = Vec::new();
    let mut text = String::new();
    let mut rest = template;
    while let Some(at) = rest.find(['{', '}']) {
        let (brace, after) = rest[at..].split_at(1);
        let span = next_brace();
        text += &rest[..at];
        if let Some(after) = after.strip_prefix(brace) {
            next_brace();
            text += brace;
            rest = after;
            continue;
        }
        let name = after.split_once('}').filter(|(name, _)| brace == "{" && !name.contains('{'));
        let Some((name, after)) = name else {
            let help = format!(
                "a field is named as in `{{size}}`; for the brace itself, write `{brace}{brace}`"
            );
            return Err(invalid(span, &format!("this `{brace}` has no partner"), &help).into());
        };
        parts.push(Written::Text(std::mem::take(&mut text)));
        parts.push(Written::Name(name.nfc().collect(), span.to(next_brace())));
        rest = after;
    }
    parts.push(Written::Text(text + rest));
    parts.retain(|part| !matches!(part, Written::Text(text) if text.is_empty()));
    Ok(parts)
}
