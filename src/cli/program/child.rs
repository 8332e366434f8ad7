//! Runs a command with no shell, within bounds, and leaves none of its processes behind.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsStr;
use std::io::ErrorKind::{Interrupted, NotFound, PermissionDenied};
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::is_source_file;
use super::system::{self, Meter};
use crate::cli::exit::reason;
use crate::cli::signals;
use crate::messages::message;
use crate::stress::{Crash, Ending, Obstacle, Reply};

/// How much of the start of standard error is kept, for the boards in it, and of its end.
const FIRST_ERROR_BYTES: usize = 32 << 10;
const LAST_ERROR_BYTES: usize = 8 << 10;
/// Between two looks at a command, at first and at most.
const FIRST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);
/// Between two readings of its time and memory, at first and at most.
const FIRST_READING: Duration = Duration::from_micros(500);
const LONGEST_READING: Duration = Duration::from_millis(20);
/// A process that has left the group may keep a pipe open, and is not waited for beyond this.
const LAST_WORDS: Duration = Duration::from_millis(250);

/// A command is stopped if it goes beyond these.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub time: Duration,
    pub output_bytes: usize,
    pub memory_mib: usize,
    /// Its answer comes another way, so it may print any amount, which goes with its errors.
    pub may_print: bool,
}

impl Bounds {
    pub const fn new(time: Duration, output_bytes: usize) -> Self {
        Self { time, output_bytes, memory_mib: usize::MAX, may_print: false }
    }
}

struct Running {
    child: Box<dyn ChildWrapper>,
    bounds: Bounds,
    meter: Meter,
    /// What it writes, and whether that is output. The channel closes when both of its streams have.
    pieces: Receiver<(Vec<u8>, bool)>,
    output: Vec<u8>,
    errors: Vec<u8>,
}

pub fn command(words: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// The input is a file, as at a judge, so a command that never reads it blocks nothing. A signal that
/// is held up ends the command, and is an error.
pub fn run(mut command: Command, input: &str, bounds: Bounds) -> io::Result<Reply> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    command.stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    if signals::is_pending() {
        return Err(Interrupted.into());
    }
    system::stack_bytes();
    let mut child = command.spawn()?;
    let (meter, pieces) = (Meter::new(child.id()), listen(&mut *child));
    Running { child, bounds, meter, pieces, output: Vec::new(), errors: Vec::new() }.finish()
}

fn listen(child: &mut dyn ChildWrapper) -> Receiver<(Vec<u8>, bool)> {
    let (sender, pieces) = mpsc::sync_channel(16);
    let pump = |mut stream: Box<dyn Read + Send>, is_output| {
        let sender = sender.clone();
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(count @ 1..) = stream.read(&mut buffer)
                && sender.send((buffer[..count].to_vec(), is_output)).is_ok()
            {}
        });
    };
    pump(Box::new(child.stdout().take().expect("it is piped")), true);
    pump(Box::new(child.stderr().take().expect("it is piped")), false);
    pieces
}

impl Running {
    fn finish(mut self) -> io::Result<Reply> {
        let stop = self.watch();
        if !matches!(stop, Ok(None)) {
            self.meter.kill_descendants();
        }
        // It fails when the whole group has already gone.
        let _ = self.child.start_kill();
        let (status, peak) = system::reap(&mut *self.child)?;
        self.meter.usage.memory = self.meter.usage.memory.max(peak);
        let (stop, deadline) = (stop?, Instant::now() + LAST_WORDS);
        while self.output.len() <= self.bounds.output_bytes
            && let Some(left) = deadline.checked_duration_since(Instant::now())
            && self.hear(left).is_ok()
        {}
        let crash = || (!status.success()).then(|| Ending::Crashed(how(status)));
        let ending = self.excess().or(stop).or_else(crash).unwrap_or(Ending::Normal);
        self.output.truncate(self.bounds.output_bytes);
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let (output, errors) = (text(&self.output), text(&self.errors));
        Ok(Reply { ending, output, errors, usage: self.meter.usage })
    }

    /// Waits until the command ends, or else gives the reason to end it.
    fn watch(&mut self) -> io::Result<Option<Ending>> {
        let (mut pause, mut between_readings) = (FIRST_PAUSE, FIRST_READING);
        let mut last_reading = Instant::now();
        loop {
            let heard = self.hear(LONGEST_PAUSE.min(between_readings));
            if heard == Err(RecvTimeoutError::Disconnected) {
                std::thread::sleep(pause);
                pause = LONGEST_PAUSE.min(2 * pause);
            }
            let has_ended = system::has_ended(&mut *self.child)?;
            if has_ended || last_reading.elapsed() >= between_readings {
                self.meter.update();
                last_reading = Instant::now();
                between_readings = LONGEST_READING.min(2 * between_readings);
            }
            let is_late = self.meter.usage.time > self.bounds.time;
            match self.excess().or(is_late.then_some(Ending::TimedOut)) {
                _ if has_ended => return Ok(None),
                _ if signals::is_pending() => return Err(Interrupted.into()),
                None => {}
                stop => return Ok(stop),
            }
        }
    }

    /// Takes the next piece that it writes, if one comes in time.
    fn hear(&mut self, patience: Duration) -> Result<(), RecvTimeoutError> {
        let (bytes, is_output) = self.pieces.recv_timeout(patience)?;
        let is_answer = is_output && !self.bounds.may_print;
        if is_answer { &mut self.output } else { &mut self.errors }.extend(bytes);
        let last = self.errors.len().saturating_sub(LAST_ERROR_BYTES);
        if !is_answer && last > FIRST_ERROR_BYTES {
            // The letters keep the two cut lines from being read as one row of a board.
            self.errors.splice(FIRST_ERROR_BYTES..last, *b"(cut)");
        }
        Ok(())
    }

    fn excess(&self) -> Option<Ending> {
        let is_flooded = self.output.len() > self.bounds.output_bytes;
        let most = (self.bounds.memory_mib as u64).saturating_mul(1 << 20);
        let is_too_large = self.meter.usage.memory > Some(most);
        is_flooded.then_some(Ending::Flooded).or(is_too_large.then_some(Ending::OutOfMemory))
    }
}

/// Takes what a command wrote to a file for its output, if it wrote one.
pub fn take_output_from(path: &Path, reply: &mut Reply, bounds: Bounds) {
    let mut bytes = Vec::new();
    let limit = bounds.output_bytes as u64;
    let _ = std::fs::File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    if bytes.len() > bounds.output_bytes {
        reply.ending = Ending::Flooded;
    }
    // What it printed is then only for its author's eyes.
    let shown = reply.output.floor_char_boundary(FIRST_ERROR_BYTES);
    reply.errors.insert_str(0, &reply.output[..shown]);
    reply.output = String::from_utf8_lossy(&bytes).into_owned();
}

pub fn unstartable(program: &OsStr, error: &io::Error) -> Obstacle {
    let (path, name) = (Path::new(program), program.to_string_lossy());
    let (python, here) = if cfg!(windows) { ("python", ".\\") } else { ("python3", "./") };
    let message = message!("program-cannot-start", name, reason = reason(error));
    let is_here = path.is_file() || path.with_extension(EXE_EXTENSION).is_file();
    let help = match error.kind() {
        _ if path.is_file() && path.extension() == Some("py".as_ref()) => "program-run-with",
        _ if path.is_file() && is_source_file(path) => "program-without-dashes",
        NotFound if is_here && path.components().count() == 1 => "program-here",
        NotFound if cfg!(windows) && path.ends_with("a.out") => "program-on-windows",
        NotFound if ["python", "python3"].contains(&&*name) && name != python => "program-try",
        NotFound if name.contains(' ') => "program-no-shell",
        PermissionDenied if cfg!(unix) && path.is_file() => "program-not-executable",
        _ => return Obstacle { message, help: None },
    };
    Obstacle { message, help: Some(message!(help, name, python, here)) }
}

fn how(status: ExitStatus) -> Crash {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        use signal_hook::consts::{SIGABRT, SIGBUS, SIGFPE, SIGSEGV};
        let name = signal_hook::low_level::signal_name(signal);
        let cause = match signal {
            SIGSEGV | SIGBUS => "memory",
            SIGABRT => "abort",
            SIGFPE => "division",
            _ => "other",
        };
        let name = name.map_or_else(|| format!("signal {signal}"), str::to_owned);
        return Crash::Other(message!("ended-by-signal", signal = name, cause));
    }
    let code = status.code().unwrap_or(-1);
    // Windows gives the fault as the exit code. No code is as large elsewhere.
    let fault = match code.cast_unsigned() {
        0xC000_0005 => "access",
        0xC000_00FD => return Crash::StackOverflow,
        0xC000_0094 => "division",
        0xC000_0095 => "overflow",
        0xC000_001D => "instruction",
        0xC000_0374 => "heap",
        0xC000_0409 => "abort",
        0xC000_0135 | 0xC000_0139 => "library",
        0x8000_0000.. if cfg!(windows) && code < -0xFFFF => {
            return Crash::Other(message!("ended-by-fault-code", code = format!("{:#010X}", code)));
        }
        _ => return Crash::Exited(code.into()),
    };
    Crash::Other(message!("ended-by-fault", fault))
}
