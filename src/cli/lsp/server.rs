//! The conversation: its phases, the open documents, and which message gets which answer.

use gen_lsp_types::{ErrorCodes, Position, PublishDiagnosticsParams, Range, Uri};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::answers::takes_code_actions;
use super::document::Document;
use crate::cli::Exit;

type Answer = Result<Value, (ErrorCodes, &'static str)>;

#[derive(Default)]
pub struct Server {
    /// Known once the editor has sent `initialize`.
    abilities: Option<Value>,
    is_shut_down: bool,
    documents: FxHashMap<String, Document>,
}

impl Server {
    /// What to send back, if anything.
    pub fn handle(&mut self, message: &Value) -> Option<Value> {
        let (id, params) = (&message["id"], &message["params"]);
        let error = |code, why| json!({ "id": id, "error": { "code": code, "message": why } });
        match (message["method"].as_str(), id) {
            (None, Value::Null) => {
                self.forget_documents();
                Some(error(ErrorCodes::ParseError, "unreadable message".to_owned()))
            }
            (Some(method), Value::Null) if !self.is_shut_down => self.follow(method, params),
            (None, _) | (_, Value::Null) => None,
            (Some(method), _) => Some(match self.answer(method, params) {
                Ok(result) => json!({ "id": id, "result": result }),
                Err((code, why)) => error(code, format!("{method}: {why}")),
            }),
        }
    }

    /// After a lost message any document may be stale, and an edit of it would undo the user's
    /// typing. Each comes back whole with its next change.
    pub fn forget_documents(&mut self) {
        self.documents.clear();
    }

    /// The protocol asks for 1 where the editor leaves without `shutdown`.
    pub fn exit(&self) -> Exit {
        if self.is_shut_down { Exit::Done } else { Exit::Difference }
    }

    fn answer(&mut self, method: &str, params: &Value) -> Answer {
        match (&self.abilities, method) {
            (None, "initialize") => {
                let abilities = params["capabilities"]["textDocument"].clone();
                Ok(introduction(self.abilities.insert(abilities)))
            }
            (None, _) => Err((ErrorCodes::ServerNotInitialized, "`initialize` is first")),
            _ if self.is_shut_down => Err((ErrorCodes::InvalidRequest, "the server is shut down")),
            (_, "initialize") => Err((ErrorCodes::InvalidRequest, "already done")),
            (_, "shutdown") => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            (Some(abilities), _) => self.answer_about_document(method, params, abilities),
        }
    }

    fn answer_about_document(&self, method: &str, params: &Value, abilities: &Value) -> Answer {
        let at = || Position::deserialize(&params["position"]).ok();
        let range = || Range::deserialize(&params["range"]).ok();
        let context = &params["context"];
        // `None` means that a parameter is missing.
        let answer: &dyn Fn(&Document) -> Option<Value> = match method {
            "textDocument/hover" => &|it| Some(json!(it.hover(at()?, abilities))),
            "textDocument/definition" => &|it| Some(json!(it.definition(at()?))),
            "textDocument/formatting" => &|it| Some(json!(it.formatting())),
            "textDocument/completion" => {
                &|it| Some(json!(it.completion(at()?, context, abilities)))
            }
            "textDocument/codeAction" => &|it| Some(json!(it.fixes(range()?, context, abilities))),
            _ => return Err((ErrorCodes::MethodNotFound, "there is no such method")),
        };
        let malformed = || (ErrorCodes::InvalidParams, "a parameter is missing or malformed");
        let uri = params["textDocument"]["uri"].as_str().ok_or_else(malformed)?;
        self.documents.get(uri).map_or(Some(Value::Null), answer).ok_or_else(malformed)
    }

    /// Keeps up with a document, and gives its new diagnostics.
    fn follow(&mut self, method: &str, params: &Value) -> Option<Value> {
        let (abilities, named) = (self.abilities.as_ref()?, &params["textDocument"]);
        let uri = named["uri"].as_str()?;
        let changes = match method {
            "textDocument/didOpen" => std::slice::from_ref(named),
            "textDocument/didChange" => params["contentChanges"].as_array()?,
            "textDocument/didClose" => {
                self.documents.remove(uri);
                &[]
            }
            _ => return None,
        };
        for change in changes {
            let document = match (change["text"].as_str()?, &change["range"]) {
                (whole, Value::Null) => Document::new(uri, whole),
                (part, range) => {
                    self.documents.get(uri)?.edited(Range::deserialize(range).ok()?, part)
                }
            };
            self.documents.insert(uri.to_owned(), document);
        }
        let diagnostics =
            self.documents.get(uri).map_or(Vec::new(), |it| it.diagnostics(abilities));
        let version = Option::deserialize(&named["version"]).ok()?;
        let params = PublishDiagnosticsParams { uri: Uri(uri.to_owned()), version, diagnostics };
        Some(json!({ "method": "textDocument/publishDiagnostics", "params": params }))
    }
}

fn introduction(abilities: &Value) -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "serverInfo": { "name": "gridrules", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT },
            "hoverProvider": true,
            "completionProvider": { "triggerCharacters": ["."] },
            "definitionProvider": true,
            "codeActionProvider": takes_code_actions(abilities),
            "documentFormattingProvider": true,
        },
    })
}
