//! Boils a sanitizer's report down to the fault and the user's line.

use super::SourceFile;
use crate::messages::message;
use crate::repair::faulty_line;

/// A judge does not mind a leak. An abort is followed to its line too.
pub const OPTIONS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// "main.cpp:12: heap-buffer-overflow", and then that line of the source.
pub fn summary(report: &str, source: &SourceFile) -> Option<String> {
    let after = |sign: &str| report.lines().find_map(|line| Some(line.split_once(sign)?.1));
    let of_addresses = || after("ERROR: AddressSanitizer: ")?.split(" on ").next();
    let fault = after("runtime error: ").or_else(|| after(": Assertion ")).or_else(of_addresses)?;
    let fault = match fault {
        "SEGV" => message!("sanitizer-memory"),
        "ABRT" => after("terminate called ").map_or(message!("sanitizer-abort"), str::to_owned),
        _ if fault.contains("< this->size()") => message!("sanitizer-index"),
        _ if fault.contains("!this->empty()") => message!("sanitizer-empty"),
        _ => fault.to_owned(),
    };
    let name = format!("{}:", source.path.file_name()?.to_string_lossy());
    let Some(line) = faulty_line(report, report.lines(), &name) else { return Some(fault) };
    let code = source.text.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim();
    Some(format!("{}:{line}: {fault}\n    {code}\n", source.path.display()))
}
