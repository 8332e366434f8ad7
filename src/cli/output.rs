//! Standard output for what is printed bit by bit, as a run goes on.
//!
//! A system call for each line would be slow, so lines gather in a buffer. A second thread flushes
//! it many times a second, and once more before a signal ends the process. So a line shows although
//! the run prints nothing after it, and Ctrl-C loses nothing.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

use super::progress;
use super::signals::{self, Hold};

const BUFFER_BYTES: usize = 1 << 16;
/// Most runs print a line or two. So many system calls cost less than starting the threads.
const WRITES_UNBUFFERED: u64 = 32;
const FLUSH_EVERY: Duration = Duration::from_millis(20);

type Buffer = Mutex<BufWriter<AboveProgress>>;

/// Flush it, and give its errors to `Failure::output`.
pub struct Output {
    buffer: Arc<Buffer>,
    writes: u64,
    /// Declared after the buffer, so that it is dropped after that has been flushed.
    hold: Option<Hold>,
}

impl Output {
    pub fn new() -> Self {
        let buffer = BufWriter::with_capacity(BUFFER_BYTES, AboveProgress(io::stdout()));
        Self { buffer: Arc::new(Mutex::new(buffer)), writes: 0, hold: None }
    }

    #[cold]
    fn start(&mut self) {
        let (buffer, hold) = (Arc::downgrade(&self.buffer), signals::hold());
        // With no threads to be had, the output is still whole at the end, and signals act at once.
        let flusher = thread::Builder::new().spawn(move || keep_flushing(&buffer));
        self.hold = flusher.and_then(|_| signals::limit_waiting(|| {})).ok().map(|()| hold);
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writes += 1;
        if self.writes == WRITES_UNBUFFERED + 1 {
            self.start();
        }
        let mut buffer = self.buffer.lock().unwrap();
        buffer.write_all(bytes)?;
        if self.writes <= WRITES_UNBUFFERED {
            signals::catch_file_size_limit();
            // As in `keep_flushing`, an error comes again later.
            let _ = buffer.flush();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.lock().unwrap().flush()
    }
}

fn keep_flushing(buffer: &Weak<Buffer>) {
    loop {
        thread::sleep(FLUSH_EVERY);
        let Some(buffer) = buffer.upgrade() else { return };
        let mut buffer = buffer.lock().unwrap();
        // What cannot be written stays in the buffer, so the run meets the same error later.
        let _ = buffer.flush();
        signals::deliver();
    }
}

/// Keeps the output from landing in the middle of the progress line.
struct AboveProgress(Stdout);

impl Write for AboveProgress {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::hidden(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
