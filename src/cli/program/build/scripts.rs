//! Python and JavaScript, whose build is a check of their syntax.

use super::{Build, Tool, Words, split, words};
use crate::cli::Failure;
use crate::cli::program::system;
use crate::repair::{Language, Tree};
use crate::solution::outline::Outline;

const PYTHON: Tool = Tool {
    names: if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] },
    sources: ["Python.Python.3.13", "brew install python", "python3"],
};
const NODE: Tool =
    Tool { names: &["node"], sources: ["OpenJS.NodeJS.LTS", "brew install node", "nodejs"] };

impl Build<'_> {
    pub(super) fn python(&mut self) -> Result<Words, Failure> {
        // As a module, the driver is compiled once, by the check, and not at each start.
        self.write("gridrules_driver.py", include_str!("../drivers/driver.py"))?;
        let start = "import sys\nsys.dont_write_bytecode = False\nimport gridrules_driver\ngridrules_driver.main()\n";
        let start = self.write("gridrules_start.py", start)?;
        let copy = self.write("source.txt", &self.source.text)?;
        let job = |job| [self.flags(), words([&start, &job, &copy, &self.source.path])].concat();
        let said = self.tool(&PYTHON, &[job("check")])?;
        let mut run = job(if self.source.callee.is_some() { "function" } else { "program" });
        run.extend(self.source.callee.iter().flat_map(|it| it.python_arguments()).map(Into::into));
        // The interpreter itself, without its launcher.
        let python = self.source.compiler.insert(said.lines().take(1).collect());
        // Where many packages are installed, finding them takes most of each start.
        let site = if said.ends_with("\nplain") { "-S" } else { "" };
        Ok([words([python]), split(self.source.dialect.get_or_insert(site)), run].concat())
    }

    pub(super) fn javascript(&mut self) -> Result<Words, Failure> {
        let is_module = self.source.path.extension() == Some("mjs".as_ref())
            || Outline::of(&Tree::parse(Language::JavaScript, &self.source.text)).is_module;
        let name = if is_module { "main.mjs" } else { "main.cjs" };
        let copy = self.write(name, &self.source.text)?;
        self.source.copy = Some(copy.display().to_string());
        self.tool(&NODE, &[words([&"--check", &copy])])?;
        if let Some(callee) = &self.source.callee {
            let call = format!("gridrulesDrive({}, {})", callee.in_javascript(), callee.changes());
            self.write(name, &format!("{}\n;{call};\n", self.source.text))?;
        }
        let driver = self.write("driver.cjs", include_str!("../drivers/driver.cjs"))?;
        let node = self.source.compiler.as_deref().unwrap_or("node");
        // Node must stop short of the end of the real stack, to report a recursion that is too deep.
        let stack = system::stack_bytes().map(|it| format!("--stack-size={}", it / 1024 * 3 / 4));
        let stack = split(&stack.unwrap_or_default());
        Ok([words([&node, &"--require", &driver]), stack, self.flags(), words([&copy])].concat())
    }
}
