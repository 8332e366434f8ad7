//! Counts a run's work and memory, and holds them to its limits.
//!
//! The counts belong to the thread, so that values can charge for themselves wherever they are
//! copied, compared or hashed. A unit of work is about one pass of a loop, or one element of a list.
//! Work is taken from a small store of *fuel*. Only when that runs out does the meter *look*: it
//! reads the clock and the [`allocator`]'s count, and fails the charge if a limit has been passed.

use std::cell::Cell;
use std::time::Duration;

use crate::diagnostic::codes::run;
use crate::diagnostic::{Diagnostic, Fault};
use crate::runtime::{allocator, clock};

/// Work between two looks at the time.
const QUANTUM: i64 = 1 << 12;
/// The most that one operation counts for; a range may be astronomically long and cost nothing.
const LARGEST_CHARGE: usize = 1 << 24;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Option<Duration>,
    pub work: Option<u64>,
    pub memory_mib: usize,
}

/// What changes only when the fuel runs out.
#[derive(Clone, Copy)]
struct Account {
    limits: Limits,
    started: Duration,
    /// The time taken at the last look.
    elapsed: Duration,
    /// Once the time or the work is used up, every later charge fails.
    expired: bool,
}

struct Meter {
    fuel: Cell<i64>,
    /// The work that the run will have done when the fuel is 0.
    due: Cell<i64>,
    /// The work of all runs that have ended.
    earlier_work: Cell<u64>,
    account: Cell<Account>,
}

thread_local! {
    static METER: Meter = const {
        let limits = Limits { time: None, work: None, memory_mib: usize::MAX };
        let zero = Duration::ZERO;
        Meter {
            fuel: Cell::new(QUANTUM),
            due: Cell::new(QUANTUM),
            earlier_work: Cell::new(0),
            account: Cell::new(Account { limits, started: zero, elapsed: zero, expired: false }),
        }
    };
}

/// Holds this thread to some limits until it is dropped. Those of an outer run wait meanwhile.
pub struct Metered {
    outer_fuel: i64,
    outer_due: i64,
    outer_memory: Option<isize>,
    outer: Account,
}

impl Metered {
    pub fn new(limits: Limits) -> Self {
        let started = clock::now();
        let account = Account { limits, started, elapsed: Duration::ZERO, expired: false };
        let outer_memory = allocator::limit();
        let bytes =
            isize::try_from(limits.memory_mib.saturating_mul(1 << 20)).unwrap_or(isize::MAX);
        allocator::set_limit(Some(allocator::held().saturating_add(bytes)));
        METER.with(|meter| Self {
            outer_fuel: meter.fuel.replace(QUANTUM),
            outer_due: meter.due.replace(QUANTUM),
            outer_memory,
            outer: meter.account.replace(account),
        })
    }
}

impl Drop for Metered {
    fn drop(&mut self) {
        let done = work();
        METER.with(|meter| {
            meter.earlier_work.update(|earlier| earlier + done);
            meter.fuel.set(self.outer_fuel);
            meter.due.set(self.outer_due);
            meter.account.set(self.outer);
        });
        allocator::set_limit(self.outer_memory);
    }
}

/// Does what is not the run's own, such as drawing a trace. It may take `allowance` units of work
/// and as much memory again as the run, and its time is left out of the run's.
pub fn aside<T>(allowance: Option<u64>, job: impl FnOnce() -> T) -> T {
    let memory_mib = METER.with(|meter| meter.account.get().limits.memory_mib);
    let metered = Metered::new(Limits { time: None, work: allowance, memory_mib });
    let result = job();
    let started = METER.with(|meter| meter.account.get().started);
    drop(metered);
    leave_out(clock::now().saturating_sub(started));
    result
}

/// Takes some time, such as a wait for a pager, off the run's.
pub fn leave_out(time: Duration) {
    METER.with(|meter| {
        meter.account.update(|account| Account { started: account.started + time, ..account });
    });
}

#[inline(always)]
pub fn spend(work: usize) -> Result<(), Fault> {
    let left = METER.with(|meter| {
        meter.fuel.update(|fuel| fuel - work.min(LARGEST_CHARGE) as i64);
        meter.fuel.get()
    });
    if left < 0 { look() } else { Ok(()) }
}

/// Counts work with no look at the limits.
pub fn record(work: usize) {
    METER.with(|meter| meter.fuel.update(|fuel| fuel - work as i64));
}

/// Empties the fuel, so that the next charge looks at the limits. The allocator calls this.
pub fn look_soon() {
    METER.with(|meter| meter.due.update(|due| due - 1 - meter.fuel.replace(-1)));
}

/// Fails if the time or the work was found to be used up.
pub fn check_time() -> Result<(), Fault> {
    let account = METER.with(|meter| meter.account.get());
    if !account.expired {
        return Ok(());
    }
    let message = match account.limits.time {
        Some(limit) if account.elapsed > limit => {
            format!("the run went over the time limit of {} s", limit.as_secs_f64())
        }
        _ => "the run went over its allowance of work".to_owned(),
    };
    Err(Diagnostic::unplaced(run::TIME_LIMIT, message)
        .label("this was running")
        .help("check that the loop can end; if it only needs longer, raise `--time-limit` (0 for none)")
        .into())
}

#[cold]
#[inline(never)]
fn look() -> Result<(), Fault> {
    let mut account = METER.with(|meter| meter.account.get());
    account.elapsed = clock::now().saturating_sub(account.started);
    let done = work();
    account.expired |= account.limits.time.is_some_and(|limit| account.elapsed > limit)
        || account.limits.work.is_some_and(|limit| done > limit);
    // With no fuel, the next charge comes here again.
    let fuel = if account.expired { 0 } else { QUANTUM };
    METER.with(|meter| {
        meter.account.set(account);
        meter.fuel.set(fuel);
        meter.due.set(done as i64 + fuel);
    });
    check_time()?;
    make_room(1)
}

/// The work of the run so far.
pub fn work() -> u64 {
    METER.with(|meter| (meter.due.get() - meter.fuel.get()) as u64)
}

/// The time that the run had taken when the clock was last read.
pub fn elapsed() -> Duration {
    METER.with(|meter| meter.account.get().elapsed)
}

/// A stand-in for a clock, so that a run ends even where none was handed in.
#[cfg(not(feature = "cli"))]
pub fn estimated_time() -> Duration {
    const NANOSECONDS_A_UNIT: u64 = 10;
    let all_work = METER.with(|meter| meter.earlier_work.get()) + work();
    Duration::from_nanos(all_work.saturating_mul(NANOSECONDS_A_UNIT))
}

/// The bytes that may still be allocated.
pub fn room() -> usize {
    let left = |limit: isize| limit.saturating_sub(allocator::held()).max(0) as usize;
    allocator::limit().map_or(usize::MAX, left)
}

/// Fails unless so many more bytes are within the memory limit.
#[inline]
pub fn make_room(bytes: usize) -> Result<(), Fault> {
    if bytes > room() {
        allocator::release_free_blocks();
        if bytes > room() {
            return Err(out_of_memory());
        }
    }
    Ok(())
}

/// As [`make_room`], before an item goes into a library's container, which doubles when it is full.
#[inline]
pub fn make_room_to_add(len: usize, capacity: usize, item_bytes: usize) -> Result<(), Fault> {
    if len < capacity { Ok(()) } else { make_room(len.saturating_mul(item_bytes)) }
}

/// Does a job whose memory is not the run's, such as keeping its output.
pub fn without_counting_memory<T>(job: impl FnOnce() -> T) -> T {
    let (before, limit) = (allocator::held(), allocator::limit());
    allocator::set_limit(limit.map(|_| isize::MAX));
    let result = job();
    allocator::set_limit(limit.map(|limit| limit.saturating_add(allocator::held() - before)));
    result
}

#[cold]
pub fn out_of_memory() -> Fault {
    out_of_memory_at(METER.with(|meter| meter.account.get().limits.memory_mib)).into()
}

pub fn out_of_memory_at(limit_mib: usize) -> Diagnostic {
    let message = format!("this needs more than the memory limit of {limit_mib} MiB");
    let help = "if it is meant to be this large, raise `--memory-limit`";
    Diagnostic::unplaced(run::MEMORY_LIMIT, message).help(help)
}
