//! Faults in the input.

codes! { Input:
    REQUIRE_FAILED = "require-failed",
}
