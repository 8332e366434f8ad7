//! Linux and macOS.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::LazyLock;
use std::time::Duration;
use std::{io, mem};

use process_wrap::std::ChildWrapper;

use super::STACK_BYTES;

/// The unit of `ru_maxrss`.
const RSS_BYTES: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

fn checked(result: libc::c_int) -> io::Result<()> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// It is not reaped, so its figures can still be read, and its ID is not yet another's.
pub fn has_ended(child: &mut dyn ChildWrapper) -> io::Result<bool> {
    // SAFETY: all zeros is a valid `siginfo_t`, and the call only fills it in.
    unsafe {
        let mut info: libc::siginfo_t = mem::zeroed();
        let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        checked(libc::waitid(libc::P_PID, child.id(), &mut info, flags))?;
        Ok(info.si_pid() != 0)
    }
}

/// Waits for it, and gives its peak memory if that is known.
pub fn reap(child: &mut dyn ChildWrapper) -> io::Result<(ExitStatus, Option<u64>)> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and the call only fills in what it is given.
    let its = unsafe {
        let mut its: libc::rusage = mem::zeroed();
        checked(libc::wait4(child.id().cast_signed(), &mut status, 0, &mut its))?;
        its.ru_maxrss
    };
    // On Linux a child starts from its parent's figure, so only a larger one is its own.
    let is_its_own = its > usage_of(libc::RUSAGE_SELF).ru_maxrss || cfg!(target_os = "macos");
    Ok((ExitStatus::from_raw(status), is_its_own.then_some(its as u64 * RSS_BYTES)))
}

fn usage_of(whom: libc::c_int) -> libc::rusage {
    // SAFETY: all zeros is a valid `rusage`, and the call only fills it in.
    unsafe {
        let mut usage = mem::zeroed();
        libc::getrusage(whom, &mut usage);
        usage
    }
}

/// That of this process and of the children that have ended.
pub fn processor_time() -> Duration {
    let usages = [libc::RUSAGE_SELF, libc::RUSAGE_CHILDREN].map(usage_of);
    let times = usages.iter().flat_map(|usage| [usage.ru_utime, usage.ru_stime]);
    times.map(|it| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000)).sum()
}

#[cfg(not(target_os = "macos"))]
pub fn peak_memory(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kib.parse::<u64>().ok()? * 1024)
}

/// The footprint counts memory that has been compressed, too.
#[cfg(target_os = "macos")]
pub fn peak_memory(process: u32) -> Option<u64> {
    // SAFETY: all zeros is a valid `rusage_info_v0`, which is what the call fills in for this flavour.
    unsafe {
        let mut info: libc::rusage_info_v0 = mem::zeroed();
        let place = (&raw mut info).cast();
        checked(libc::proc_pid_rusage(process.cast_signed(), libc::RUSAGE_INFO_V0, place)).ok()?;
        Some(info.ri_phys_footprint)
    }
}

pub fn kill(process: u32) {
    // SAFETY: the call touches no memory. It fails if the process has ended, which is as good.
    unsafe { libc::kill(process.cast_signed(), libc::SIGKILL) };
}

/// Enlarges the stack that children get, as far as is allowed, and gives its size.
pub fn stack_bytes() -> Option<u64> {
    static SIZE: LazyLock<Option<u64>> = LazyLock::new(|| {
        // Our own stack has no room to grow so far, so `stacker` must learn the old size first.
        stacker::remaining_stack();
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the calls only fill in and read `limit`.
        unsafe {
            checked(libc::getrlimit(libc::RLIMIT_STACK, &mut limit)).ok()?;
            limit.rlim_cur = limit.rlim_max.min(STACK_BYTES);
            checked(libc::setrlimit(libc::RLIMIT_STACK, &limit)).ok()?;
        }
        Some(limit.rlim_cur)
    });
    *SIZE
}
