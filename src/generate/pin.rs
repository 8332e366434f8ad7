//! Fields that are given one value: `n=200`.

use unicode_normalization::UnicodeNormalization;

use super::choices::Choices;
use super::{Atom, Block};
use crate::diagnostic::codes::input::OUT_OF_RANGE;
use crate::diagnostic::{Diagnostic, Fault, nearest};
use crate::ir::{Field, FieldKind, Program, SlotId};
use crate::messages::message;
use crate::runtime::value::{Cell, Type};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Pin {
    pub slot: SlotId,
    /// What stands in the input: of a coded field, its code. A text has none until its range is known.
    atom: Option<Atom>,
    /// The field.
    pub span: Span,
    /// As it was written.
    pub text: String,
}

/// What is wrong with a `NAME=VALUE`.
#[derive(Debug)]
pub struct BadPin {
    pub message: String,
    pub help: String,
}

impl Pin {
    pub fn parse(program: &Program, text: &str) -> Result<Self, BadPin> {
        let name_of = |field: &Field| program[field.slot].name.as_str();
        let singles = program.nested_fields().filter(|field| field.is_single());
        let names: Vec<_> = singles.map(name_of).collect();
        let listed = match names.is_empty() {
            true => message!("set-no-fields"),
            false => message!("set-fields", names = names.join("`, `")),
        };
        let bad = |reason, help| BadPin { message: message!("set-refused", text, reason), help };
        let Some((name, value)) = text.split_once('=') else {
            return Err(bad(message!("set-no-sign"), message!("set-no-sign-help")));
        };
        let name: String = name.trim().nfc().collect();
        let Some(field) = program.nested_fields().find(|field| name_of(field) == name) else {
            let guess = nearest(&name, names).map(|name| message!("set-similar", name = name));
            return Err(bad(message!("set-unknown", name = name), guess.unwrap_or(listed)));
        };
        let FieldKind::Single(domain) = &field.kind else {
            return Err(bad(message!("set-not-single", name = name), listed));
        };
        let (atom, sort, example) = atom(value.trim(), &domain.element);
        let atom = atom.filter(|_| !domain.element.is_text());
        if atom.is_none() && !domain.element.is_text() {
            let help = message!("set-wrong-type-help", name, example);
            return Err(bad(message!("set-wrong-type", name, sort), help));
        }
        Ok(Self { slot: field.slot, atom, span: field.span, text: text.to_owned() })
    }

    /// Its value, if the field allows that. One above the range of a size is left for the reader to judge.
    pub(super) fn atom(&self, choices: &Choices, block: &Block) -> Result<Atom, Fault> {
        let Choices { allowed, field, domain } = choices;
        let refuse = |message: String| Fault::from(Diagnostic::unplaced(OUT_OF_RANGE, message));
        let range = allowed.show_range(&domain.element);
        let text = self.text.split_once('=').map_or("", |it| it.1.trim().trim_matches('"'));
        let position = block.texts.iter().flat_map(|it| it.iter()).position(|it| it == text);
        let atom = self.atom.or(position.map(|at| Atom::Integer(at as i64)));
        let atom = atom.ok_or_else(|| refuse(message!("set-no-such-text", text, range)))?;
        let is_above = allowed.interval().is_some_and(|(first, _)| atom > Atom::Integer(first));
        let value = allowed.show(&atom.value(), &domain.element);
        if allowed.excepts(&atom.value()) {
            Err(refuse(message!("set-excepted", value)))
        } else if choices.allows(atom) || field.used_later && !domain.is_coded() && is_above {
            Ok(atom)
        } else {
            Err(refuse(message!("set-out-of-range", value, range)))
        }
    }
}

/// The value if the text is one, the sort of value that is wanted, and an example.
fn atom(text: &str, element: &Type) -> (Option<Atom>, &'static str, &'static str) {
    let integer = |text: &str| text.trim().replace('_', "").parse().ok();
    match element {
        Type::Character => {
            let bare = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
            (bare.unwrap_or(text).parse().ok().map(Atom::Character), "character", "A")
        }
        Type::Cell => {
            let pair = text.trim_matches(['(', ')']).split_once(',');
            let cell = pair.and_then(|(row, col)| Some(Cell::new(integer(row)?, integer(col)?)));
            (cell.map(Atom::Cell), "cell", "2,3")
        }
        _ => (integer(text).map(Atom::Integer), "integer", "5"),
    }
}
