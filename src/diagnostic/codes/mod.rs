//! Every diagnostic code, by the part that reports it. A released code never changes.

/// Declares a constant a code, and `ALL` for the test of the manual.
macro_rules! codes {
    ($stage:ident: $($constant:ident = $name:literal,)*) => {
        use crate::diagnostic::{Code, Stage};

        $(pub const $constant: Code = Code { name: $name, stage: Stage::$stage };)*

        #[cfg(test)]
        pub const ALL: &[Code] = &[$($constant),*];
    };
}

pub mod check;
pub mod input;
pub mod run;
pub mod syntax;
