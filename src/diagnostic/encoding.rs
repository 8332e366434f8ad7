//! The message for a file that is not in an encoding that can be read.

use super::codes::input::BAD_ENCODING;
use super::{Code, Diagnostic, Origin, Stage};
use crate::source::{BadEncoding, Undecodable};

impl Diagnostic {
    /// The code is the same for both origins, but the stage, and so the exit code, is not.
    pub fn undecodable(bad: &Undecodable, origin: Origin) -> Self {
        let (what, stage) = match origin {
            Origin::Rules => ("the rule file", Stage::Rules),
            Origin::Input => ("the input", Stage::Input),
        };
        let (problem, label) = match bad.cause {
            BadEncoding::NotUtf8 => {
                ("is not in UTF-8", "this is in another encoding, such as CP949 or Windows-1252")
            }
            BadEncoding::UnmarkedUtf16 => ("looks like UTF-16 without a byte-order mark", ""),
            BadEncoding::BrokenUtf16 => ("is damaged UTF-16", "half of a character"),
            BadEncoding::Utf32 => ("is in UTF-32, which cannot be read", ""),
        };
        let code = Code { stage, ..BAD_ENCODING };
        let mut error = Self::error(code, bad.span, format!("{what} {problem}"));
        error.primary.origin = origin;
        error.label(label).help("save it again with the encoding set to UTF-8")
    }
}
