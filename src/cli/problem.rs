//! A shipped scenario in the place of a rule file.

use super::{Failure, list};
use crate::messages::message;
use crate::scenarios::{self, Scenario};

/// How compiled programs start: on Linux, on macOS (for one processor or several) and on Windows.
const EXECUTABLES: [&[u8]; 4] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90"];

/// People call their program after the problem, and it is not to be read as a rule file.
pub fn is_program(bytes: &[u8]) -> bool {
    let is_script = bytes.starts_with(b"#!")
        && String::from_utf8_lossy(bytes).lines().take(1).all(|line| !line.contains("gridrules"));
    is_script || EXECUTABLES.iter().any(|start| bytes.starts_with(start))
}

/// The one scenario with this name, ID, title or address.
pub fn named(name: &str) -> Result<&'static Scenario, Failure> {
    match scenarios::find(name)[..] {
        [only] => Ok(only),
        [] => {
            let mut help = message!("problem-unknown-help");
            let nearest = list::table_of(&scenarios::nearest(name.trim_end_matches(".rules")));
            if !nearest.is_empty() {
                help = format!("{}\n{nearest}{help}", message!("problem-nearest"));
            }
            Err(Failure::usage(message!("problem-unknown", name)).help(help))
        }
        ref several => {
            let (count, table) = (several.len(), list::table_of(several));
            let help = format!("{}\n{table}", message!("problem-ambiguous-help"));
            Err(Failure::usage(message!("problem-ambiguous", name, count)).help(help))
        }
    }
}
