//! What is known of a document, in the protocol's shapes. `None` means malformed parameters.

use serde_json::{Value, json};

use super::document::Document;
use crate::diagnostic::{Diagnostic, Fix};
use crate::source::{Span, printable};
use crate::tools::editor::{self, Completion, Sort};
use crate::tools::format::format;

pub const QUICK_FIX: &str = "quickfix";

/// More than anyone reads; a pasted data file can have a fault in every word.
const DIAGNOSTICS_SENT: usize = 200;
/// The longest text that the title of a fix repeats.
const TITLE_BYTES: usize = 60;

fn faults(document: &Document) -> impl Iterator<Item = &Diagnostic> {
    document.compiled.diagnostics.iter().take(DIAGNOSTICS_SENT)
}

pub fn diagnostics(document: &Document) -> Vec<Value> {
    faults(document).map(|fault| diagnostic(document, fault)).collect()
}

fn diagnostic(document: &Document, fault: &Diagnostic) -> Value {
    let label = Some(fault.primary.text.clone()).filter(|label| !label.is_empty());
    let lines = (std::iter::once(fault.message.clone()).chain(label))
        .chain(fault.notes.iter().map(|note| format!("note: {note}")))
        .chain(fault.help.iter().map(|help| format!("help: {help}")));
    let message = lines.collect::<Vec<_>>().join("\n");
    let related = fault.related.iter().map(|label| {
        json!({ "location": document.location(label.span), "message": printable(&label.text) })
    });
    json!({
        "range": document.range(fault.primary.span),
        "severity": if fault.is_error() { 1 } else { 2 },
        "code": fault.code.name,
        "source": "gridrules",
        "message": message.lines().map(printable).collect::<Vec<_>>().join("\n"),
        "relatedInformation": related.collect::<Vec<_>>(),
    })
}

pub fn quick_fixes(document: &Document, params: &Value) -> Option<Value> {
    let asked = document.span(&params["range"])?;
    if params["context"]["only"].as_array().is_some_and(|only| !only.contains(&json!(QUICK_FIX))) {
        return Some(json!([]));
    }
    let touches = |span: Span| span.start <= asked.end && asked.start <= span.end;
    let actions =
        faults(document).filter(|fault| touches(fault.primary.span)).filter_map(|fault| {
            let Fix { span, replacement } = fault.fix.as_ref()?;
            let edit = document.edit(*span, replacement);
            Some(json!({
                "title": title(document.source.slice(document.source.clamp(*span)), replacement),
                "kind": QUICK_FIX,
                "diagnostics": [diagnostic(document, fault)],
                "isPreferred": true,
                "edit": { "changes": { document.source.name(): [edit] } },
            }))
        });
    Some(actions.collect())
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

pub fn hover(document: &Document, params: &Value) -> Option<Value> {
    let offset = document.offset(&params["position"])?;
    let found = editor::hover(&document.source, &document.compiled.symbols, offset);
    let hover = |(span, text): (_, String)| json!({ "range": document.range(span), "contents": markdown(&text) });
    Some(found.map(hover).into())
}

pub fn definition(document: &Document, params: &Value) -> Option<Value> {
    let offset = document.offset(&params["position"])?;
    let found = editor::definition(&document.source, &document.compiled.symbols, offset);
    Some(found.map(|span| document.location(span)).into())
}

pub fn completion(document: &Document, params: &Value) -> Option<Value> {
    let mut found = editor::complete(&document.source, document.offset(&params["position"])?);
    // The second dot of a range triggers a request too, and a menu there would be in the way.
    if params["context"]["triggerCharacter"] == "." {
        found.retain(|completion| completion.sort == Sort::Field);
    }
    Some(found.iter().enumerate().map(completion_item).collect())
}

fn completion_item((rank, completion): (usize, &Completion)) -> Value {
    let kind = match completion.sort {
        Sort::Function => 3,
        Sort::Field => 5,
        Sort::Variable => 6,
        Sort::Label => 10,
        Sort::Keyword => 14,
        Sort::Constant => 21,
    };
    json!({
        "label": completion.text,
        "kind": kind,
        "detail": completion.detail,
        "documentation": markdown(completion.manual),
        "sortText": format!("{rank:06}"),
    })
}

/// There is no edit for a file with syntax errors, or one that lost characters in decoding.
pub fn formatting(document: &Document, _: &Value) -> Option<Value> {
    let text = document.source.text();
    let formatted = format(&document.source).ok();
    let changed = formatted.filter(|new| new != text && !new.contains(char::REPLACEMENT_CHARACTER));
    Some(changed.iter().map(|new| document.edit(Span::new(0, text.len()), new)).collect())
}

fn markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}
