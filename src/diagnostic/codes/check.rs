//! Faults in names, types and effects.

codes! { Rules:
    UNKNOWN_NAME = "unknown-name",
}
