//! Java.

use std::path::Path;

use super::{Build, Tool, Words, split, words};
use crate::cli::Failure;
use crate::cli::program::JUDGE_SIGNS;
use crate::cli::program::system::STACK_BYTES;
use crate::messages::message;
use crate::repair::{Language, Tree};
use crate::solution::function::Callee;
use crate::solution::outline::{Function, Outline};

const JAVAC: Tool = Tool {
    names: &["javac"],
    sources: ["Microsoft.OpenJDK.21", "brew install --cask temurin", "default-jdk"],
};
/// A quick start matters more here than top speed.
const QUICK_START: [&str; 3] = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];
/// What LeetCode supplies. A class that the source declares or imports by name comes before these.
const SITE_IMPORTS: &str = "import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import java.math.*; import gridrules.Driver.*; ";

impl Build<'_> {
    /// `javac` wants the file named after its public class, which it seldom is.
    pub(super) fn java(&mut self) -> Result<Words, Failure> {
        let outline = Outline::of(&Tree::parse(Language::Java, &self.source.text));
        let name = format!("{}.java", outline.public_class.as_deref().unwrap_or("Main"));
        let (mut text, classes) = (self.source.text.clone(), self.folder.join("classes"));
        self.write("classes/empty", "")?;
        // Joining texts in the newer way would add a third to every start.
        let mut flags = split("-XDstringConcat=inline -nowarn -encoding UTF-8");
        flags.extend(QUICK_START.map(|flag| format!("-J{flag}").into()));
        // With the usual class path, a `Queue.java` in the user's folder would hide the library's.
        flags.extend(words([&"-cp", &classes, &"-d", &classes]));
        if self.source.callee.is_some() {
            text.insert_str(outline.package.as_ref().map_or(0, |(_, end)| *end), SITE_IMPORTS);
            let driver = include_str!("../drivers/Driver.java");
            flags.push(self.write("gridrules/Driver.java", driver)?.into());
        }
        let copy = self.write(&name, &text)?;
        self.source.copy = Some(copy.display().to_string());
        self.tool(&JAVAC, &[flags, self.flags(), words([&copy])])?;

        let javac = Path::new(self.source.compiler.as_deref().unwrap_or("javac"));
        let mut command = words([&javac.with_file_name("java"), &format!("-Xss{STACK_BYTES}")]);
        command.extend(split("-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8"));
        command.extend(QUICK_START.map(Into::into));
        command.extend(JUDGE_SIGNS.map(|sign| format!("-D{sign}=true").into()));
        Ok([command, words([&"-cp", &classes]), self.entry(&outline)?].concat())
    }

    /// The class to start, and its arguments.
    fn entry(&self, outline: &Outline) -> Result<Words, Failure> {
        let package: String = outline.package.iter().map(|(name, _)| format!("{name}.")).collect();
        let class_of = |function: &Function| package.clone() + &function.owners.join("$");
        if let Some(callee @ Callee { call, function, .. }) = &self.source.callee {
            let numbers = split(&format!("{} {}", call.arguments.len(), callee.changes()));
            let method = words([&"gridrules.Driver", &class_of(function), &call.name]);
            return Ok([method, numbers].concat());
        }
        let usual = [outline.public_class.as_deref(), Some("Main"), Some("Solution")];
        let is_usual = |main: &&Function| usual.contains(&Some(&main.owners.join("$")));
        let Some(main) = outline.named("main").max_by_key(is_usual) else {
            let message = message!("source-no-main", path = self.source.path.display());
            return Err(Failure::usage(message).help(message!("source-no-main-help")));
        };
        Ok(words([&class_of(main)]))
    }
}
