//! C and C++.

use std::path::Path;

use super::{Build, Purpose, Tool, Words, split, words};
use crate::cli::Failure;
use crate::cli::program::JUDGE_SIGNS;
use crate::cli::program::source_file::is_c;
use crate::cli::program::system::STACK_BYTES;
use crate::solution::function::Callee;

const GXX: Tool = Tool {
    names: &["g++", "clang++"],
    sources: ["BrechtSanders.WinLibs.POSIX.UCRT", "xcode-select --install", "g++"],
};
const GCC: Tool = Tool { names: &["gcc", "clang"], ..GXX };

/// Judges differ, so each is tried in turn. C++17 took names that older programs use, such as
/// `size`. The last is for a source that leans on what its judge's headers happen to include.
const CPP_DIALECTS: &[&str] =
    &["-std=gnu++17", "-std=gnu++20", "-std=gnu++14", "-std=gnu++2b -include bits/stdc++.h"];
const SANITIZERS: &str =
    "-g -O0 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";

impl Build<'_> {
    pub(super) fn cpp(&mut self, purpose: Purpose) -> Result<Words, Failure> {
        let (tool, dialects, name) = match is_c(&self.source.path) {
            true => (&GCC, &["-std=gnu11"][..], "gridrules.c"),
            false => (&GXX, CPP_DIALECTS, "gridrules.cpp"),
        };
        let mut flags = split(match purpose {
            Purpose::Speed => "-O2",
            Purpose::Trial => "-O0",
            Purpose::Sanitizers => SANITIZERS,
        });
        flags.extend(JUDGE_SIGNS.map(|sign| format!("-D{sign}").into()));
        // On Linux the size of the stack is a limit of the process, and elsewhere a part of the program.
        if cfg!(windows) {
            flags.push(format!("-Wl,--stack,{STACK_BYTES}").into());
        } else if cfg!(target_os = "macos") {
            flags.push(format!("-Wl,-stack_size,{STACK_BYTES:#x}").into());
        }
        self.write("include/bits/stdc++.h", include_str!("../drivers/stdc++.h"))?;
        let beside = Path::new(".").join(&self.source.path).with_file_name(".");
        flags.extend(words([&"-idirafter", &self.folder.join("include"), &"-iquote", &beside]));
        let copy = self.write(name, &self.cpp_text())?;
        flags.extend(words([&"-w", &copy, &"-o", &self.binary(), &"-lm"]));

        let (known, mut failures) = (self.source.dialect, Vec::new());
        for &dialect in dialects.iter().filter(|&&it| known.is_none_or(|known| known == it)) {
            self.source.dialect = Some(dialect);
            match self.tool(tool, &[split(dialect), flags.clone(), self.flags()]) {
                Err(failure) if failure.refusal.is_some() => failures.push(failure),
                other => return other.map(|_| words([&self.binary()])),
            }
        }
        // The dialect that it was written in has least to say, and does not ask for another.
        let faults = |said: &String| (said.contains("-std="), said.matches("error").count());
        let least = failures.into_iter().min_by_key(|it| it.refusal.as_ref().map(faults));
        Err(least.expect("some dialect was tried"))
    }

    /// With `#line`, the compiler and the sanitizers name the user's own file and lines.
    fn cpp_text(&self) -> String {
        let path = self.source.path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
        let own = format!("#line 1 \"{}\"\n{}\n\n", path.replace('\n', " "), self.source.text);
        self.source.callee.as_ref().map(|callee| with_driver(&own, callee)).unwrap_or(own)
    }
}

fn with_driver(own: &str, callee: &Callee) -> String {
    let Callee { function, call, .. } = callee;
    let listed = |prefix: &str| {
        let types = (0..function.parameters.len()).map(|position| format!("{prefix}A{position}"));
        types.collect::<Vec<_>>().join(", ")
    };
    let (name, owner) = (&function.name, function.owners.join("::"));
    let (site, instance, target) = match function.owners[..] {
        [] => ("", String::new(), format!("::{name}")),
        // What LeetCode supplies. The instance may hold large arrays, so it is not on the stack.
        _ => (
            "#include <bits/stdc++.h>\nusing namespace std;",
            format!("auto *owner = new {owner}();"),
            format!("owner->{name}"),
        ),
    };
    format!(
        "#define GRIDRULES_CLASSES {classes}
#define GRIDRULES_TYPES {types}
#line 1 \"gridrules-driver\"
{driver}
{site}
#define main gridrules_unused_main
{own}
#line 1 \"gridrules-call\"
#undef main
#undef int
int main() {{
    return gridrules::drive(decltype(gridrules::parameters(&{owner}::{name}))(), std::make_index_sequence<{count}>(), {changes},
        [](auto &...gridrules_values) {{ {instance} return {target}(gridrules_values...); }});
}}
",
        classes = listed("class "),
        types = listed(""),
        driver = include_str!("../drivers/driver.hpp"),
        count = call.arguments.len(),
        changes = callee.changes(),
    )
}
