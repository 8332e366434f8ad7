//! `gridrules lsp`: the messages of the Language Server Protocol, on the standard streams.
//!
//! Only the fields that we use are read, so that no other can spoil a message.

mod answers;
mod document;
mod server;

use std::io::{self, BufRead, ErrorKind, Read, Write};

use gen_lsp_types::{MessageType, ShowMessageParams};
use serde_json::{Value, json};

use super::{Failure, Outcome};
use crate::runtime::limits::RULE_FILE_BYTES;
use server::Server;

/// The largest rule file fits in this, with JSON's escapes.
const MESSAGE_BYTES: u64 = 4 * RULE_FILE_BYTES as u64;
const HEADER_BYTES: u64 = 1024;

#[derive(clap::Args)]
#[command(after_help = "\
An editor starts this itself, and speaks the Language Server Protocol with it.

Examples:
  gridrules lsp")]
pub struct Args {
    /// Changes nothing; some editors always pass it
    #[arg(long, hide = true)]
    stdio: bool,

    /// Changes nothing; the server ends when the editor's end of standard input closes
    #[arg(long = "clientProcessId", value_name = "PID", hide = true)]
    client_process_id: Option<String>,
}

pub fn execute(_: Args) -> Outcome {
    let mut server = Server::default();
    let Err(error) = serve(&mut server, &mut io::stdin().lock()) else { return Ok(server.exit()) };
    match error.kind() {
        ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe => Ok(server.exit()),
        ErrorKind::InvalidData => Err(Failure::file("read", "<stdin>".as_ref(), &error)),
        _ => Err(Failure::output(error)),
    }
}

fn serve(server: &mut Server, input: &mut impl BufRead) -> io::Result<()> {
    loop {
        let length = read_header(input)?;
        if length > MESSAGE_BYTES {
            server.forget_documents();
            send(refusal(length))?;
            io::copy(&mut input.take(length), &mut io::sink())?;
            continue;
        }
        let mut body = vec![0; length as usize];
        input.read_exact(&mut body)?;
        let message: Value = serde_json::from_slice(&body).unwrap_or_default();
        if message["method"] == "exit" && message["id"].is_null() {
            return Ok(());
        }
        server.handle(&message).map_or(Ok(()), send)?;
    }
}

/// The length of the next message. After a bad header that cannot be found.
fn read_header(input: &mut impl BufRead) -> io::Result<u64> {
    let malformed = || io::Error::new(ErrorKind::InvalidData, "a message has a malformed header");
    let mut length = None;
    loop {
        let mut line = String::new();
        if input.take(HEADER_BYTES).read_line(&mut line)? == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        if line == "\r\n" {
            return length.ok_or_else(malformed);
        }
        let field = line.strip_suffix("\r\n").and_then(|line| line.split_once(": "));
        let (name, value) = field.ok_or_else(malformed)?;
        if name.eq_ignore_ascii_case("Content-Length") {
            length = value.parse().ok();
        }
    }
}

fn send(mut message: Value) -> io::Result<()> {
    message["jsonrpc"] = "2.0".into();
    let body = message.to_string();
    write!(io::stdout(), "Content-Length: {}\r\n\r\n{body}", body.len())?;
    io::stdout().flush()
}

fn refusal(length: u64) -> Value {
    let (limit, of_rules) = (MESSAGE_BYTES >> 20, RULE_FILE_BYTES >> 20);
    let message = format!(
        "gridrules ignores a message of {length} bytes: the limit is {limit} MiB, and that of a rule file {of_rules} MiB"
    );
    let params = ShowMessageParams { kind: MessageType::Error, message };
    json!({ "method": "window/showMessage", "params": params })
}
