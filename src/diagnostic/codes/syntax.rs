//! Faults in the text of a rule file.

codes! { Rules:
    UNEXPECTED_TOKEN = "unexpected-token",
}
