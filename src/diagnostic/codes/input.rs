//! Faults in the input.

codes! { Input:
    BAD_ENCODING = "bad-encoding",
    REQUIRE_FAILED = "require-failed",
}
