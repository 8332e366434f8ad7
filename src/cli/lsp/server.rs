//! The conversation: its phases, the open documents, and which message gets which answer.

use std::ops::ControlFlow;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::answers;
use super::document::Document;
use crate::cli::Exit;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Starting,
    Serving,
    ShutDown,
}

#[derive(Default)]
pub struct Server {
    phase: Phase,
    documents: FxHashMap<String, Document>,
}

type Answer = Result<Value, (ErrorCode, &'static str)>;

impl Server {
    /// What to send back, unless it is time to leave.
    pub fn handle(&mut self, message: Message) -> ControlFlow<(), Option<Message>> {
        ControlFlow::Continue(match message {
            Message::Request(Request { id, method, params }) => Some(Message::Response(match self
                .answer(&method, &params)
            {
                Ok(result) => Response::new_ok(id, result),
                Err((code, why)) => Response::new_err(id, code as i32, format!("{method}: {why}")),
            })),
            Message::Notification(note) if note.method == "exit" => return ControlFlow::Break(()),
            Message::Notification(note) if self.phase == Phase::Serving => self.follow(&note),
            _ => None,
        })
    }

    /// The protocol asks for 1 where the editor leaves without `shutdown`.
    pub fn exit(&self) -> Exit {
        if self.phase == Phase::ShutDown { Exit::Done } else { Exit::Difference }
    }

    fn answer(&mut self, method: &str, params: &Value) -> Answer {
        match (self.phase, method) {
            (Phase::Starting, "initialize") => {
                self.phase = Phase::Serving;
                Ok(introduction())
            }
            (Phase::Starting, _) => Err((ErrorCode::ServerNotInitialized, "`initialize` is first")),
            (Phase::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server is shut down")),
            (Phase::Serving, "initialize") => Err((ErrorCode::InvalidRequest, "already done")),
            (Phase::Serving, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Serving, _) => self.answer_about_document(method, params),
        }
    }

    fn answer_about_document(&self, method: &str, params: &Value) -> Answer {
        let answer = match method {
            "textDocument/hover" => answers::hover,
            "textDocument/completion" => answers::completion,
            "textDocument/definition" => answers::definition,
            "textDocument/codeAction" => answers::quick_fixes,
            "textDocument/formatting" => answers::formatting,
            _ => return Err((ErrorCode::MethodNotFound, "there is no such method")),
        };
        let malformed = (ErrorCode::InvalidParams, "a parameter is missing or malformed");
        let uri = params["textDocument"]["uri"].as_str().ok_or(malformed)?;
        let Some(document) = self.documents.get(uri) else { return Ok(Value::Null) };
        answer(document, params).ok_or(malformed)
    }

    /// Keeps up with a document, and gives its new diagnostics.
    fn follow(&mut self, Notification { method, params }: &Notification) -> Option<Message> {
        let about = &params["textDocument"];
        let uri = about["uri"].as_str()?;
        match method.as_str() {
            "textDocument/didOpen" => self.change(uri, about)?,
            "textDocument/didChange" => {
                for change in params["contentChanges"].as_array()? {
                    self.change(uri, change)?;
                }
            }
            "textDocument/didClose" => drop(self.documents.remove(uri)),
            _ => return None,
        }
        let diagnostics = self.documents.get(uri).map(answers::diagnostics).unwrap_or_default();
        let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
        if about["version"].is_i64() {
            params["version"] = about["version"].clone();
        }
        Some(Notification::new("textDocument/publishDiagnostics".to_owned(), params).into())
    }

    fn change(&mut self, uri: &str, change: &Value) -> Option<()> {
        let text = change["text"].as_str()?;
        let document = match &change["range"] {
            Value::Null => Document::new(uri, text),
            range => Document::new(uri, &self.documents.get(uri)?.edited(range, text)?),
        };
        self.documents.insert(uri.to_owned(), document);
        Some(())
    }
}

fn introduction() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "serverInfo": { "name": "gridrules", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT },
            "hoverProvider": true,
            "completionProvider": { "triggerCharacters": ["."] },
            "definitionProvider": true,
            "codeActionProvider": { "codeActionKinds": [answers::QUICK_FIX] },
            "documentFormattingProvider": true,
        },
    })
}
