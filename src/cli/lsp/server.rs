//! The conversation: its phases, the open documents, and which message gets which answer.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::answers::{self, Abilities};
use super::document::Document;
use crate::cli::Exit;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const NOT_INITIALIZED: i32 = -32002;

#[derive(Default)]
pub struct Server {
    /// Known once the editor has sent `initialize`.
    abilities: Option<Abilities>,
    is_shut_down: bool,
    documents: BTreeMap<String, Document>,
}

impl Server {
    /// What to send back, if anything.
    pub fn handle(&mut self, message: &Value) -> Option<Value> {
        let (id, params) = (&message["id"], &message["params"]);
        let error = |code, why| json!({ "id": id, "error": { "code": code, "message": why } });
        match (message["method"].as_str(), id) {
            (None, Value::Null) => {
                self.forget_documents();
                Some(error(PARSE_ERROR, "unreadable message".to_owned()))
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

    fn answer(&mut self, method: &str, params: &Value) -> Result<Value, (i32, &'static str)> {
        let Some(abilities) = &self.abilities else {
            return match method {
                "initialize" => Ok(introduction(self.abilities.insert(Abilities::of(params)))),
                _ => Err((NOT_INITIALIZED, "`initialize` is first")),
            };
        };
        let answer = match method {
            _ if self.is_shut_down => return Err((INVALID_REQUEST, "the server is shut down")),
            "initialize" => return Err((INVALID_REQUEST, "already done")),
            "shutdown" => {
                self.is_shut_down = true;
                return Ok(Value::Null);
            }
            "textDocument/hover" => answers::hover,
            "textDocument/definition" => answers::definition,
            "textDocument/formatting" => answers::formatting,
            "textDocument/completion" => answers::completion,
            "textDocument/codeAction" => answers::quick_fixes,
            _ => return Err((METHOD_NOT_FOUND, "there is no such method")),
        };
        let malformed = (INVALID_PARAMS, "a parameter is missing or malformed");
        let uri = params["textDocument"]["uri"].as_str().ok_or(malformed)?;
        let Some(document) = self.documents.get(uri) else { return Ok(Value::Null) };
        answer(document, abilities, params).ok_or(malformed)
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
                (part, range) => self.documents.get(uri)?.edited(range, part)?,
            };
            self.documents.insert(uri.to_owned(), document);
        }
        let found = self.documents.get(uri).map(|it| answers::diagnostics(it, abilities));
        let mut params = json!({ "uri": uri, "diagnostics": found.unwrap_or_default() });
        if named["version"].is_i64() {
            params["version"] = named["version"].clone();
        }
        Some(json!({ "method": "textDocument/publishDiagnostics", "params": params }))
    }
}

fn introduction(abilities: &Abilities) -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "serverInfo": { "name": "gridrules", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT },
            "hoverProvider": true,
            "completionProvider": { "triggerCharacters": ["."] },
            "definitionProvider": true,
            "codeActionProvider": abilities.takes_code_actions(),
            "documentFormattingProvider": true,
        },
    })
}
