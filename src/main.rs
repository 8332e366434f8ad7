//! The `gridrules` binary.

#[global_allocator]
static ALLOCATOR: gridrules::cli::Allocator = gridrules::cli::Allocator;

fn main() -> std::process::ExitCode {
    gridrules::cli::main()
}
