//! Messages from bytes. `lsp_server`'s own reader never finds its place again after a bad header,
//! and drops a change to a document that is not clean Unicode.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// The body of the next message, or `None` at the end. What precedes a header is passed over.
pub fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            let read = input.take(length).read_to_end(&mut body)?;
            return Ok((read as u64 == length).then_some(body));
        }
    }
}

/// The message in a body, or the error to send back.
pub fn decode(body: &[u8]) -> Result<Message, Value> {
    let refusal = |id: &Value, code: ErrorCode, message: &str| {
        let error = json!({ "code": code as i32, "message": message });
        json!({ "jsonrpc": "2.0", "id": id, "error": error })
    };
    let text = without_lone_surrogates(&String::from_utf8_lossy(body));
    let value: Value = serde_json::from_str(&text)
        .map_err(|error| refusal(&Value::Null, ErrorCode::ParseError, &error.to_string()))?;
    let (id, has_method) = (value["id"].clone(), value.get("method").is_some());
    match serde_json::from_value(value) {
        Ok(request @ Message::Request(_)) => Ok(request),
        Ok(notification @ Message::Notification(_)) if id.is_null() => Ok(notification),
        Ok(response @ Message::Response(_)) if !has_method => Ok(response),
        _ => Err(refusal(&id, ErrorCode::InvalidRequest, "this is no request or notification")),
    }
}

/// Writes what a [`Message`] cannot hold: an error with no id.
pub fn write_value(value: &Value, output: &mut impl Write) -> io::Result<()> {
    let body = value.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// Turns each escaped half of a character into U+FFFD, which is as wide in UTF-16.
fn without_lone_surrogates(json: &str) -> String {
    let unit_at = |at: usize| {
        let digits = json.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    let (mut mended, mut from) = (json.to_owned(), 0);
    while let Some(at) = json.get(from..).and_then(|rest| rest.find('\\')).map(|at| from + at) {
        from = at + 2;
        match (unit_at(at), unit_at(at + 6)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => from = at + 12,
            (Some(0xd800..0xe000), _) => mended.replace_range(at..at + 6, "\\ufffd"),
            _ => {}
        }
    }
    mended
}
