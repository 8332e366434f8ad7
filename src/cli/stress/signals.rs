//! Ctrl-C and the like do not reach a command in a process group of its own. So while one runs,
//! they wait until it has been killed.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

pub struct Signals {
    /// While it is true, a signal ends this process at once.
    is_idle: Arc<AtomicBool>,
    /// The last signal, or 0.
    pending: Arc<AtomicUsize>,
}

impl Signals {
    pub fn install() -> io::Result<Self> {
        let signals = Self { is_idle: Arc::new(true.into()), pending: Arc::default() };
        #[cfg(unix)]
        let hang_up = Some(&signal_hook::consts::SIGHUP);
        #[cfg(not(unix))]
        let hang_up = None;
        for &signal in TERM_SIGNALS.iter().chain(hang_up) {
            flag::register_usize(signal, Arc::clone(&signals.pending), signal as usize)?;
            flag::register_conditional_default(signal, Arc::clone(&signals.is_idle))?;
        }
        Ok(signals)
    }

    pub fn is_pending(&self) -> bool {
        self.pending.load(SeqCst) != 0
    }

    /// A signal that comes during `work` takes effect after it.
    pub fn deferred<T>(&self, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        self.is_idle.store(false, SeqCst);
        let result = work();
        self.is_idle.store(true, SeqCst);
        match self.pending.load(SeqCst) {
            0 => result,
            signal => low_level::emulate_default_handler(signal as i32).and(result),
        }
    }
}
