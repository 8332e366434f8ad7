//! What the editor asks about a rule file.

use serde::Serialize;
use serde_json::{Value as Data, json};

use super::document::Document;
use crate::check::compile;
use crate::editor::{self, Sort};
use crate::runtime::builtins::CONSTANTS;
use crate::syntax::{CONTEXTUAL, Token, TokenKind, tokens};

#[derive(Serialize)]
struct Highlight {
    from: usize,
    to: usize,
    class: &'static str,
}

/// It is asked for at every keystroke, and so is written straight as text.
pub fn highlight(rules: &Document) -> String {
    let tokens = tokens(rules.source.text());
    let highlight = |(index, token): (usize, &Token)| {
        let class = class(token, tokens[..index].last(), tokens.get(index + 1))?;
        let [from, to] = rules.range(token.span);
        Some(Highlight { from, to, class })
    };
    let all: Vec<_> = tokens.iter().enumerate().filter_map(highlight).collect();
    serde_json::to_string(&all).expect("they are plain data")
}

fn class(token: &Token, before: Option<&Token>, after: Option<&Token>) -> Option<&'static str> {
    // A name never stands beside another value, so a contextual word that does is a keyword.
    let is_beside_value = before.is_some_and(Token::ends_value)
        || after.is_some_and(|after| after.kind == TokenKind::Name);
    let is_constant = || CONSTANTS.iter().any(|constant| constant.name == token.text);
    match token.kind {
        TokenKind::Keyword => Some("keyword"),
        TokenKind::Number => Some("number"),
        TokenKind::Quoted => Some("text"),
        TokenKind::Comment => Some("comment"),
        TokenKind::Name if before.is_some_and(|before| before.text == ".") => None,
        TokenKind::Name if is_beside_value && CONTEXTUAL.contains(&token.text) => Some("keyword"),
        TokenKind::Name if after.is_some_and(|after| after.text == "(") => Some("function"),
        TokenKind::Name if token.text == "board" || is_constant() => Some("constant"),
        _ => None,
    }
}

pub fn hover(rules: &Document, unit: usize) -> Option<Data> {
    let symbols = compile(&rules.source).symbols;
    let (span, markdown) = editor::hover(&rules.source, &symbols, rules.offset(unit))?;
    let [from, to] = rules.range(span);
    Some(json!({"from": from, "to": to, "markdown": markdown}))
}

pub fn complete(rules: &Document, unit: usize) -> Data {
    let completion = |found: editor::Completion| {
        let kind = if found.sort == Sort::Field { "field" } else { "name" };
        json!({"label": found.text, "kind": kind, "detail": found.detail, "manual": found.manual})
    };
    editor::complete(&rules.source, rules.offset(unit)).into_iter().map(completion).collect()
}
