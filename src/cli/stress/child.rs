//! Runs a command with no shell, within bounds, and leaves none of its processes behind.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::signals::Signals;
use crate::tools::stress::{Ending, Reply};

/// How much of the end of standard error is kept.
const ERROR_BYTES: usize = 4096;
/// Between two looks at a command, at first and at most.
const FIRST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);
/// A process that has left the group may keep a pipe open, and is not waited for beyond this.
const LAST_WORDS: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub struct Bounds {
    pub time: Duration,
    pub output_bytes: usize,
}

enum Stream {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

#[derive(Default)]
struct Heard {
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl Heard {
    fn add(&mut self, piece: Stream) {
        match piece {
            Stream::Output(bytes) => self.output.extend(bytes),
            Stream::Errors(bytes) => {
                self.errors.extend(bytes);
                self.errors.drain(..self.errors.len().saturating_sub(ERROR_BYTES));
            }
        }
    }
}

/// The input is a file, as at a judge, so a command that never reads it blocks nothing.
pub fn run(
    words: &[OsString],
    input: &str,
    bounds: Bounds,
    signals: &Signals,
) -> io::Result<Reply> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    let mut command = CommandWrap::with_new(&words[0], |command| {
        command.args(&words[1..]).stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());
    });
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);

    let mut heard = Heard::default();
    let (ending, pieces) = signals.deferred(|| {
        let mut child = command.spawn()?;
        let pieces = listen(&mut *child);
        let ending = watch(&mut *child, &pieces, &mut heard, bounds, signals);
        if matches!(ending, Ok(Ending::TimedOut | Ending::Flooded)) {
            super::strays::kill(child.id());
        }
        // It fails when the whole group has already gone.
        let _ = child.start_kill();
        child.wait()?;
        io::Result::Ok((ending?, pieces))
    })?;
    let deadline = Instant::now() + LAST_WORDS;
    while heard.output.len() <= bounds.output_bytes
        && let Some(left) = deadline.checked_duration_since(Instant::now())
        && let Ok(piece) = pieces.recv_timeout(left)
    {
        heard.add(piece);
    }
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ok(Reply {
        ending: if heard.output.len() > bounds.output_bytes { Ending::Flooded } else { ending },
        output: text(&heard.output[..heard.output.len().min(bounds.output_bytes)]),
        errors: text(&heard.errors),
    })
}

/// What a command writes, in pieces. The channel closes when both of its streams have.
fn listen(child: &mut dyn ChildWrapper) -> Receiver<Stream> {
    let (sender, pieces) = mpsc::sync_channel(16);
    let pump = |mut stream: Box<dyn Read + Send>, label: fn(Vec<u8>) -> Stream| {
        let sender = sender.clone();
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(count @ 1..) = stream.read(&mut buffer)
                && sender.send(label(buffer[..count].to_vec())).is_ok()
            {}
        });
    };
    pump(Box::new(child.stdout().take().expect("it is piped")), Stream::Output);
    pump(Box::new(child.stderr().take().expect("it is piped")), Stream::Errors);
    pieces
}

/// Waits until the command ends or must be ended.
fn watch(
    child: &mut dyn ChildWrapper,
    pieces: &Receiver<Stream>,
    heard: &mut Heard,
    bounds: Bounds,
    signals: &Signals,
) -> io::Result<Ending> {
    let (started, mut pause) = (Instant::now(), FIRST_PAUSE);
    loop {
        match pieces.recv_timeout(LONGEST_PAUSE) {
            Ok(piece) => heard.add(piece),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                std::thread::sleep(pause);
                pause = LONGEST_PAUSE.min(2 * pause);
            }
        }
        if let Some(status) = child.inner_mut().try_wait()? {
            return Ok(if status.success() {
                Ending::Normal
            } else {
                Ending::Crashed(how(status))
            });
        } else if heard.output.len() > bounds.output_bytes {
            return Ok(Ending::Flooded);
        } else if started.elapsed() > bounds.time || signals.is_pending() {
            return Ok(Ending::TimedOut);
        }
    }
}

fn how(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        use signal_hook::consts::{SIGABRT, SIGBUS, SIGFPE, SIGSEGV};
        let name = signal_hook::low_level::signal_name(signal);
        let meaning = match signal {
            SIGSEGV | SIGBUS => " (a bad memory access, or too deep a recursion)",
            SIGABRT => " (a failed assertion, or an exception that nothing caught)",
            SIGFPE => " (a division by zero)",
            _ => "",
        };
        let name = name.map_or_else(|| format!("signal {signal}"), str::to_owned);
        return format!("was killed by {name}{meaning}");
    }
    format!("exited with code {}", status.code().unwrap_or(-1))
}
