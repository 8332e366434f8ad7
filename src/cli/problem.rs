//! A shipped scenario in the place of a rule file.

use std::path::Path;

use super::{Failure, files, list};
use crate::messages::message;
use crate::scenarios::{self, Scenario};

/// How compiled programs start: on Linux, on macOS (for one processor or several) and on Windows.
const EXECUTABLES: [&[u8]; 4] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90"];

/// The scenario that `RULES` stands for, if it names one and no rule file.
pub fn shipped(path: &Path) -> Option<&'static Scenario> {
    if path.is_file() && !is_program(&files::start_of(path)) {
        return None;
    }
    if let [only] = scenarios::find(path.to_str()?)[..] { Some(only) } else { None }
}

/// People call their program after the problem, and it is not to be read as a rule file.
fn is_program(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let is_script = |line: &str| line.starts_with("#!") && !line.contains("gridrules");
    EXECUTABLES.iter().any(|it| start.starts_with(it)) || text.lines().take(1).any(is_script)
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
