//! Shows the IR, and which parts of it run natively.
