//! Counts work, and looks at the time only now and then.

use std::time::{Duration, Instant};

use crate::diagnostic::{Diagnostic, Fault, codes::run};
use crate::source::Span;

/// Work between two looks at the time.
const QUANTUM: i64 = 1 << 12;
/// The most that one operation counts for; a range may be astronomically long and cost nothing.
const LARGEST_CHARGE: usize = 1 << 16;
/// A step of a trace that takes less is work, not waiting.
const SHORTEST_WAIT: Duration = Duration::from_millis(250);
const FIRST_REPORT: Duration = Duration::from_secs(1);
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// How far the outermost running loop has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The loop; empty before the first one.
    pub span: Span,
    pub pass: u64,
    pub passes: Option<u64>,
    pub elapsed: Duration,
}

pub struct Clock<'a> {
    fuel: i64,
    /// Work before the fuel was last filled.
    burnt: u64,
    started: Instant,
    time_limit: Option<Duration>,
    work_limit: u64,
    pub progress: Progress,
    report: Option<&'a mut dyn FnMut(Progress)>,
    next_report: Duration,
}

impl<'a> Clock<'a> {
    pub fn new(
        time_limit: Option<Duration>,
        work_limit: Option<u64>,
        report: Option<&'a mut dyn FnMut(Progress)>,
    ) -> Self {
        Self {
            fuel: QUANTUM,
            burnt: 0,
            started: Instant::now(),
            time_limit,
            work_limit: work_limit.unwrap_or(u64::MAX),
            progress: Progress::default(),
            report,
            next_report: FIRST_REPORT,
        }
    }

    /// Leaves out of the run's time the wait for a slow reader of the output, such as a pager.
    pub fn excuse(&mut self, since: Instant) {
        let waited = since.elapsed();
        if waited > SHORTEST_WAIT {
            self.leave_out(waited);
        }
    }

    pub fn leave_out(&mut self, time: Duration) {
        self.started += time;
    }

    pub fn work(&self) -> u64 {
        self.burnt + (QUANTUM - self.fuel) as u64
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<(), Fault> {
        self.fuel -= work.min(LARGEST_CHARGE) as i64;
        if self.fuel < 0 { self.look() } else { Ok(()) }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Fault> {
        (self.burnt, self.fuel) = (self.work(), QUANTUM);
        let elapsed = self.started.elapsed();
        if let Some(report) = self.report.as_mut().filter(|_| elapsed >= self.next_report) {
            report(Progress { elapsed, ..self.progress });
            self.next_report = elapsed + BETWEEN_REPORTS;
        }
        let message = match self.time_limit {
            Some(limit) if elapsed > limit => {
                format!("the run went over the time limit of {} s", limit.as_secs_f64())
            }
            _ if self.burnt > self.work_limit => {
                "the run went over its allowance of work".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::unplaced(run::TIME_LIMIT, message)
            .label("this was running")
            .help("check that the loop can end; if it only needs longer, raise `--time-limit` (0 for none)")
            .into())
    }
}
