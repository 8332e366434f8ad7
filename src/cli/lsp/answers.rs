//! What is known of a document, in the shapes that the editor understands.
//!
//! A request has no answer if one of its parameters is missing or malformed.

use serde_json::{Value, json};

use super::document::Document;
use crate::diagnostic::{Diagnostic, Fix, Label};
use crate::editor::{self, Completion, Sort};
use crate::format::format;
use crate::source::{Span, printable};

/// More than anyone reads; a pasted data file can have a fault in every word.
const DIAGNOSTICS_SENT: usize = 200;
/// The longest text that the title of a fix repeats.
const TITLE_BYTES: usize = 60;

/// What the editor said in `initialize` that it understands.
pub struct Abilities(Value);

impl Abilities {
    pub fn of(initialize: &Value) -> Self {
        Self(initialize["capabilities"]["textDocument"].clone())
    }

    pub fn takes_code_actions(&self) -> bool {
        self.0["codeAction"]["codeActionLiteralSupport"].is_object()
    }
}

pub fn diagnostics(document: &Document, abilities: &Abilities) -> Vec<Value> {
    let faults = &document.compiled.diagnostics;
    let sent = faults.iter().take(DIAGNOSTICS_SENT);
    let mut sent: Vec<_> = sent.map(|fault| diagnostic(document, abilities, fault)).collect();
    if let left_out @ 1.. = faults.len() - sent.len()
        && let Value::String(last) = &mut sent[DIAGNOSTICS_SENT - 1]["message"]
    {
        *last += &format!("\nnote: {left_out} more after this one are not shown");
    }
    sent
}

fn diagnostic(document: &Document, abilities: &Abilities, fault: &Diagnostic) -> Value {
    let mut lines = vec![fault.message.clone()];
    lines.extend(Some(fault.primary.text.clone()).filter(|label| !label.is_empty()));
    lines.extend(fault.notes.iter().map(|note| format!("note: {note}")));
    lines.extend(fault.help.iter().map(|help| format!("help: {help}")));
    let mut diagnostic = json!({
        "range": document.range(fault.primary.span),
        "severity": if fault.is_error() { 1 } else { 2 },
        "code": fault.code.name,
        "source": "gridrules",
        "message": lines.join("\n").lines().map(printable).collect::<Vec<_>>().join("\n"),
    });
    if abilities.0["publishDiagnostics"]["relatedInformation"] == true {
        let related = |Label { span, text, .. }: &Label| json!({ "location": document.location(*span), "message": printable(text) });
        diagnostic["relatedInformation"] = fault.related.iter().map(related).collect();
    }
    diagnostic
}

pub fn quick_fixes(document: &Document, abilities: &Abilities, params: &Value) -> Option<Value> {
    let (source, asked) = (&document.source, document.span(&params["range"])?);
    let kinds = params["context"]["only"].as_array();
    if kinds.is_some_and(|it| !it.contains(&json!("quickfix"))) || !abilities.takes_code_actions() {
        return Some(json!([]));
    }
    let touches = |span: Span| span.start <= asked.end && asked.start <= span.end;
    let action = |fault: &Diagnostic| {
        let Fix { span, replacement } = fault.fix.as_ref()?;
        Some(json!({
            "title": title(source.slice(source.clamp(*span)), replacement),
            "kind": "quickfix",
            "diagnostics": [diagnostic(document, abilities, fault)],
            "isPreferred": true,
            "edit": { "changes": { source.name(): [document.edit(*span, replacement)] } },
        }))
    };
    let faults = document.compiled.diagnostics.iter().take(DIAGNOSTICS_SENT);
    Some(faults.filter(|fault| touches(fault.primary.span)).filter_map(action).collect())
}

pub fn hover(document: &Document, abilities: &Abilities, params: &Value) -> Option<Value> {
    let offset = document.offset(&params["position"])?;
    let found = editor::hover(&document.source, &document.compiled.symbols, offset);
    let Some((span, text)) = found else { return Some(Value::Null) };
    let contents = markup(&text, &abilities.0["hover"]["contentFormat"]);
    Some(json!({ "contents": contents, "range": document.range(span) }))
}

pub fn definition(document: &Document, _: &Abilities, params: &Value) -> Option<Value> {
    let offset = document.offset(&params["position"])?;
    let found = editor::definition(&document.source, &document.compiled.symbols, offset);
    Some(found.map_or(Value::Null, |span| document.location(span)))
}

pub fn completion(document: &Document, abilities: &Abilities, params: &Value) -> Option<Value> {
    let mut found = editor::complete(&document.source, document.offset(&params["position"])?);
    // The second dot of a range triggers a request too, and a menu there would be in the way.
    if params["context"]["triggerCharacter"] == "." {
        found.retain(|completion| completion.sort == Sort::Field);
    }
    let understood = &abilities.0["completion"];
    let formats = &understood["completionItem"]["documentationFormat"];
    let item = |(rank, completion): (usize, Completion)| {
        // The protocol's `CompletionItemKind`. An editor that lists no kinds lacks those above 18.
        let kind = match completion.sort {
            Sort::Function => 3,
            Sort::Field => 5,
            Sort::Variable => 6,
            Sort::Label => 10,
            Sort::Keyword => 14,
            Sort::Constant if understood["completionItemKind"]["valueSet"].is_null() => 12,
            Sort::Constant => 21,
        };
        json!({
            "label": completion.text,
            "kind": kind,
            "detail": completion.detail,
            "documentation": markup(completion.manual, formats),
            "sortText": format!("{rank:06}"),
        })
    };
    Some(found.into_iter().enumerate().map(item).collect())
}

/// There is no edit for a file with syntax errors, or one that lost characters in decoding.
pub fn formatting(document: &Document, _: &Abilities, _: &Value) -> Option<Value> {
    let (text, formatted) = (document.source.text(), format(&document.source).ok());
    let new = formatted.filter(|new| new != text && !new.contains(char::REPLACEMENT_CHARACTER));
    Some(new.iter().map(|new| document.edit(Span::new(0, text.len()), new)).collect())
}

fn title(old: &str, new: &str) -> String {
    let quoted = |text: &str| match text.trim() {
        "" if text.contains('\n') => "a line break".to_owned(),
        "" => "a space".to_owned(),
        text if text.len() > TITLE_BYTES || text.contains('\n') => "`…`".to_owned(),
        text => format!("`{}`", printable(text)),
    };
    match (old, new) {
        ("", _) => format!("Insert {}", quoted(new)),
        (_, "") => format!("Remove {}", quoted(old)),
        _ => format!("Replace {} with {}", quoted(old), quoted(new)),
    }
}

/// In the first of the editor's formats, which is its favourite. Our Markdown has only code in it,
/// so without its fences and backticks it is plain text.
fn markup(markdown: &str, formats: &Value) -> Value {
    if formats[0] == "markdown" {
        return json!({ "kind": "markdown", "value": markdown });
    }
    let lines: Vec<_> = markdown.lines().filter(|line| !line.starts_with("```")).collect();
    json!({ "kind": "plaintext", "value": lines.join("\n").replace('`', "") })
}
