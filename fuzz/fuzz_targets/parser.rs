//! Any text is either a rule file or gets an error that can be drawn.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(report) = gridrules::Rules::compile("fuzz.rules", text) {
        assert!(report.diagnostics().iter().any(|diagnostic| diagnostic.is_error));
    }
});
