//! Makes valid inputs from the `input` declaration.
