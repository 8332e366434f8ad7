//! Arguments that several commands share.

use std::time::Duration;

use clap::ValueEnum;

use crate::engine::{Engine, Settings};
use crate::runtime::limits;

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunFlags {
    /// Refuse an input that goes beyond the judge's limits
    #[arg(long)]
    pub strict: bool,

    /// Which engine runs the rules; all give the same output
    #[arg(long, value_parser = ["auto", "portable", "reference"], default_value = "auto")]
    engine: String,

    /// Stop a run after this long; 0 for no limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    #[arg(default_value = &*limits::TIME.as_secs().to_string().leak())]
    time_limit: Duration,

    /// Stop a run that needs more memory than this
    #[arg(long, value_name = "MIB", value_parser = mebibytes, allow_negative_numbers = true)]
    #[arg(default_value_t = limits::MEMORY_MIB)]
    memory_limit: usize,
}

/// Whom a report is for.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Json,
}

impl RunFlags {
    pub fn settings(&self) -> Settings {
        let engine = match &*self.engine {
            "portable" => Engine::Portable,
            "reference" => Engine::Reference,
            _ => Engine::Auto,
        };
        let time_limit = Some(self.time_limit).filter(|limit| !limit.is_zero());
        Settings { engine, time_limit, memory_limit_mib: self.memory_limit }
    }
}

/// Parses a length of time, which may have a fraction.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    /// Adding more than this to the clock could overflow it.
    const LONGEST: f64 = u32::MAX as f64;
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    let duration = number.and_then(|number| Duration::try_from_secs_f64(number.min(LONGEST)).ok());
    duration.ok_or("write a number of seconds, such as `2` or `0.5`")
}

pub fn mebibytes(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&mib| mib > 0).ok_or("write a whole number of MiB, such as `256`")
}
