//! `gridrules lsp`.

mod answers;
mod document;
mod server;
mod wire;

use std::io;
use std::ops::ControlFlow;

use super::{Failure, Outcome, console};
use server::Server;

/// Serve an editor on standard input and output
#[derive(clap::Args)]
#[command(after_help = "\
An editor starts this itself, and speaks the Language Server Protocol with it.

Examples:
  gridrules lsp")]
pub struct Args {
    /// Changes nothing; some editors always pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn execute(_: Args) -> Outcome {
    let (mut input, mut output) = (io::stdin().lock(), console::output());
    let mut server = Server::default();
    let unreadable = |error| Failure::file("read", "<stdin>".as_ref(), &error);
    while let Some(body) = wire::read_body(&mut input).map_err(unreadable)? {
        let written = match wire::decode(&body).map(|message| server.handle(message)) {
            Ok(ControlFlow::Break(())) => break,
            Ok(ControlFlow::Continue(reply)) => reply.map_or(Ok(()), |it| it.write(&mut output)),
            Err(refusal) => wire::write_value(&refusal, &mut output),
        };
        written.map_err(Failure::output)?;
    }
    Ok(server.exit())
}
