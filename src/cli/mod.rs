//! The `gridrules` command: arguments, files, child processes, colours and exit codes.

/// Runs the command with this process's arguments.
pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
