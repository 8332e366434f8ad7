//! Records every step of a run.
