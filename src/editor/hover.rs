//! What the word under the pointer means, and where it is declared.

use super::cursor::Cursor;
use super::{fields, keywords};
use crate::check::{Declaration, Role, Symbols, Target};
use crate::runtime::builtins::{Builtin, CONSTANTS};
use crate::source::{Source, Span};
use crate::syntax::{CONTEXTUAL, Token};

/// The word at an offset, and Markdown about it.
pub fn hover(source: &Source, symbols: &Symbols, offset: usize) -> Option<(Span, String)> {
    let cursor = Cursor::at(source, offset);
    let word = cursor.word?;
    let of_builtin = |it: Builtin| entry(&it.signature().usage(), it.signature().manual);
    let text = match meaning(symbols, &cursor) {
        Some(Target::Declaration(index)) => of_declaration(&symbols.declarations[index]),
        Some(Target::Builtin(builtin)) => of_builtin(builtin),
        Some(Target::Constant(constant)) => entry(constant.name, constant.manual),
        None if cursor.follows(&["."]) => entry(word.text, fields::manual(word.text)?),
        None if cursor.precedes(":") => of_builtin(Builtin::named(cursor.call()?.function)?),
        Some(Target::Search) | None => {
            keywords::find(word.text).map(|(usage, manual)| entry(usage, manual))?
        }
    };
    Some((word.span, text))
}

fn entry(code: &str, prose: &str) -> String {
    format!("```gridrules\n{code}\n```\n\n{prose}")
}

fn of_declaration(Declaration { name, role, description, .. }: &Declaration) -> String {
    let what = match role {
        Role::Def => return entry(&format!("def {description}"), "Declared in this file."),
        Role::Board => "The board",
        Role::Field => "An input field",
        Role::RecordField => "A field of a record",
        Role::Layer => "A layer of pieces",
        Role::State => "A state name",
        Role::Cost => "The cost of the present state",
        Role::Kind => "A kind",
        Role::Let => "A variable",
        Role::Parameter => "A parameter",
        Role::Query => "A name of a query",
    };
    let colon = if description.is_empty() { "" } else { ": " };
    entry(name, &format!("{what}{colon}{description}."))
}

/// Where the name at an offset is declared, if that is in the file.
pub fn definition(source: &Source, symbols: &Symbols, offset: usize) -> Option<Span> {
    let Target::Declaration(index) = meaning(symbols, &Cursor::at(source, offset))? else {
        return None;
    };
    Some(symbols.declarations[index].span).filter(|&span| span != Span::default())
}

fn meaning(symbols: &Symbols, cursor: &Cursor) -> Option<Target> {
    let word = cursor.word?;
    // `cost` is declared by the word `search`, which has a meaning of its own.
    let declared =
        symbols.declarations.iter().position(|it| it.span == word.span && it.role != Role::Cost);
    let used = symbols.uses.iter().find(|it| it.span == word.span).map(|it| it.target);
    let may_be_name =
        !cursor.follows(&["."]) && !cursor.precedes(":") && !CONTEXTUAL.contains(&word.text);
    let guess = || may_be_name.then(|| by_spelling(symbols, word, cursor.precedes("(")))?;
    declared.map(Target::Declaration).or(used).or_else(guess)
}

/// For a name in a statement too broken for the checker to have seen it.
fn by_spelling(symbols: &Symbols, word: Token, is_called: bool) -> Option<Target> {
    let declared = symbols.declarations.iter().rposition(|it| {
        it.name == word.text
            && (it.role == Role::Def) == is_called
            && it.scope.range().contains(&word.span.start)
    });
    declared.map(Target::Declaration).or_else(|| match is_called {
        true => Builtin::named(word.text).map(Target::Builtin),
        false => CONSTANTS.iter().find(|it| it.name == word.text).map(Target::Constant),
    })
}
