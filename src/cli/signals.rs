//! Ctrl-C and the other signals that end a process, put off while there is something to finish:
//! a file to complete, output to flush, a child to kill.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;
use std::{io, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// How many [`Hold`]s there are.
static HOLDS: Mutex<usize> = Mutex::new(0);
/// The last signal, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// While it is true, a signal ends the process at once. Its first use installs the handlers.
static IS_UNHELD: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let is_unheld = Arc::new(AtomicBool::new(true));
    // A signal that cannot be caught keeps its default action, which is the best that is left.
    for signal in ending_signals() {
        let _ = flag::register_usize(signal, Arc::clone(&PENDING), signal as usize);
        let _ = flag::register_conditional_default(signal, Arc::clone(&is_unheld));
    }
    catch_file_size_limit();
    is_unheld
});
/// Set once there is a finding, so that a signal gives the time to report it.
pub static IS_PATIENT: AtomicBool = AtomicBool::new(false);

/// Caught, a limit on the size of files fails the write, as a full disk does.
pub fn catch_file_size_limit() {
    #[cfg(unix)]
    {
        static CAUGHT: std::sync::Once = std::sync::Once::new();
        CAUGHT.call_once(|| _ = flag::register(libc::SIGXFSZ, Arc::default()));
    }
}

/// Those that we were not started to ignore, as `nohup` ignores SIGHUP.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ending_signals() -> impl Iterator<Item = c_int> {
    [SIGINT, SIGTERM, libc::SIGQUIT, libc::SIGHUP].into_iter().filter(|&signal| {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
        let handler = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction
        };
        handler != libc::SIG_IGN
    })
}

#[cfg(not(unix))]
fn ending_signals() -> impl Iterator<Item = c_int> {
    [SIGINT, SIGTERM].into_iter()
}

/// While one exists, a signal waits. It ends the process when the last is dropped.
#[must_use = "signals wait only until this is dropped"]
pub struct Hold(());

pub fn hold() -> Hold {
    let mut holds = HOLDS.lock().unwrap();
    *holds += 1;
    IS_UNHELD.store(false, SeqCst);
    Hold(())
}

impl Drop for Hold {
    fn drop(&mut self) {
        let mut holds = HOLDS.lock().unwrap();
        *holds -= 1;
        if *holds == 0 {
            IS_UNHELD.store(true, SeqCst);
            raise_pending();
        }
    }
}

/// Whether a signal is waiting, so that whoever holds it up should finish.
pub fn is_pending() -> bool {
    PENDING.load(SeqCst) != 0
}

/// Lets a waiting signal end the process now, unless there is a hold besides the caller's own.
pub fn deliver() {
    let holds = HOLDS.lock().unwrap();
    if *holds <= 1 {
        raise_pending();
    }
}

/// Keeps a signal from waiting long for the caller's hold, whose holder may be stuck in a write to a
/// pager, or at work on a long input. After a second it cleans up, and delivers the signal.
pub fn limit_waiting(clean_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let watch = || {
        while !is_pending() {
            thread::sleep(Duration::from_millis(50));
        }
        thread::sleep(Duration::from_secs(if IS_PATIENT.load(SeqCst) { 20 } else { 1 }));
        clean_up();
        deliver();
    };
    thread::Builder::new().spawn(watch).map(drop)
}

fn raise_pending() {
    if let signal @ 1.. = PENDING.load(SeqCst) {
        let _ = low_level::emulate_default_handler(signal as c_int);
    }
}
