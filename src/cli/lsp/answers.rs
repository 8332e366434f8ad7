//! What is known of a document, in the shapes that the editor understands.

use gen_lsp_types::{
    CodeAction, CodeActionKind, CompletionItem, CompletionItemKind, Diagnostic,
    DiagnosticRelatedInformation, DiagnosticSeverity, Hover, Location, MarkupContent, MarkupKind,
    Message, Position, Range, TextEdit, WorkspaceEdit,
};
use serde_json::Value;

use super::document::Document;
use crate::diagnostic::{self, Fix};
use crate::editor::{self, Completion, Sort};
use crate::format::format;
use crate::source::{Span, printable};

/// More than anyone reads; a pasted data file can have a fault in every word.
const DIAGNOSTICS_SENT: usize = 200;
/// The longest text that the title of a fix repeats.
const TITLE_BYTES: usize = 60;

/// What the editor said in `initialize` that it understands: its capabilities for a `textDocument`.
type Abilities = Value;

pub fn takes_code_actions(abilities: &Abilities) -> bool {
    abilities["codeAction"]["codeActionLiteralSupport"].is_object()
}

impl Document {
    pub fn diagnostics(&self, abilities: &Abilities) -> Vec<Diagnostic> {
        let mut sent: Vec<_> = self.faults().map(|it| self.diagnostic(it, abilities)).collect();
        if let left_out @ 1.. = self.compiled.diagnostics.len() - sent.len()
            && let Message::String(last) = &mut sent[DIAGNOSTICS_SENT - 1].message
        {
            *last += &format!("\nnote: {left_out} more after this one are not shown");
        }
        sent
    }

    fn faults(&self) -> impl Iterator<Item = &diagnostic::Diagnostic> {
        self.compiled.diagnostics.iter().take(DIAGNOSTICS_SENT)
    }

    fn diagnostic(&self, fault: &diagnostic::Diagnostic, abilities: &Abilities) -> Diagnostic {
        let mut lines = vec![fault.message.clone()];
        lines.extend(Some(fault.primary.text.clone()).filter(|label| !label.is_empty()));
        lines.extend(fault.notes.iter().map(|note| format!("note: {note}")));
        lines.extend(fault.help.iter().map(|help| format!("help: {help}")));
        let related = fault.related.iter().map(|label| DiagnosticRelatedInformation {
            location: self.location(label.span),
            message: printable(&label.text).into_owned(),
        });
        let takes_related = abilities["publishDiagnostics"]["relatedInformation"] == true;
        let severity =
            if fault.is_error() { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning };
        Diagnostic {
            range: self.range(fault.primary.span),
            severity: Some(severity),
            code: Some(fault.code.name.to_owned().into()),
            source: Some("gridrules".to_owned()),
            message: Vec::from_iter(lines.join("\n").lines().map(printable)).join("\n").into(),
            related_information: takes_related.then(|| related.collect()),
            ..Diagnostic::default()
        }
    }

    pub fn fixes(&self, range: Range, context: &Value, abilities: &Abilities) -> Vec<CodeAction> {
        let is_wanted = context["only"].as_array().is_none_or(|it| it.contains(&"quickfix".into()));
        if !is_wanted || !takes_code_actions(abilities) {
            return Vec::new();
        }
        let asked = self.span(range);
        let touches = |span: Span| span.start <= asked.end && asked.start <= span.end;
        let actions = self.faults().filter(|it| touches(it.primary.span)).filter_map(|fault| {
            let Fix { span, replacement } = fault.fix.as_ref()?;
            let changes = Some([(self.uri(), vec![self.edit(*span, replacement)])].into());
            Some(CodeAction {
                title: title(self.source.slice(self.source.clamp(*span)), replacement),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![self.diagnostic(fault, abilities)]),
                is_preferred: Some(true),
                edit: Some(WorkspaceEdit { changes, ..WorkspaceEdit::default() }),
                ..CodeAction::default()
            })
        });
        actions.collect()
    }

    pub fn hover(&self, at: Position, abilities: &Abilities) -> Option<Hover> {
        let (span, text) = editor::hover(&self.source, &self.compiled.symbols, self.offset(at))?;
        let contents = markup(&text, &abilities["hover"]["contentFormat"]);
        Some(Hover { range: Some(self.range(span)), contents: contents.into() })
    }

    pub fn definition(&self, at: Position) -> Option<Location> {
        let span = editor::definition(&self.source, &self.compiled.symbols, self.offset(at))?;
        Some(self.location(span))
    }

    pub fn completion(
        &self,
        at: Position,
        context: &Value,
        abilities: &Abilities,
    ) -> Vec<CompletionItem> {
        let mut found = editor::complete(&self.source, self.offset(at));
        // The second dot of a range triggers a request too, and a menu there would be in the way.
        if context["triggerCharacter"] == "." {
            found.retain(|completion| completion.sort == Sort::Field);
        }
        let formats = &abilities["completion"]["completionItem"]["documentationFormat"];
        let has_few_kinds = abilities["completion"]["completionItemKind"]["valueSet"].is_null();
        let item = |(rank, completion): (usize, Completion)| CompletionItem {
            label: completion.text,
            kind: Some(match completion.sort {
                Sort::Function => CompletionItemKind::Function,
                Sort::Field => CompletionItemKind::Field,
                Sort::Variable => CompletionItemKind::Variable,
                Sort::Label => CompletionItemKind::Property,
                Sort::Keyword => CompletionItemKind::Keyword,
                Sort::Constant if has_few_kinds => CompletionItemKind::Value,
                Sort::Constant => CompletionItemKind::Constant,
            }),
            detail: Some(completion.detail),
            documentation: Some(markup(completion.manual, formats).into()),
            sort_text: Some(format!("{rank:06}")),
            ..CompletionItem::default()
        };
        found.into_iter().enumerate().map(item).collect()
    }

    /// There is no edit for a file with syntax errors, or one that lost characters in decoding.
    pub fn formatting(&self) -> Vec<TextEdit> {
        let (text, formatted) = (self.source.text(), format(&self.source).ok());
        let new = formatted.filter(|new| new != text && !new.contains(char::REPLACEMENT_CHARACTER));
        new.iter().map(|new| self.edit(Span::new(0, text.len()), new)).collect()
    }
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
fn markup(markdown: &str, formats: &Value) -> MarkupContent {
    if formats[0] == "markdown" {
        return MarkupContent { kind: MarkupKind::Markdown, value: markdown.to_owned() };
    }
    let lines: Vec<_> = markdown.lines().filter(|line| !line.starts_with("```")).collect();
    MarkupContent { kind: MarkupKind::PlainText, value: lines.join("\n").replace('`', "") }
}
