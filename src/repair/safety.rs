//! An edit may make a program do anything with the calls that it has, so one with these is left alone.

use super::tree::Language::{Cpp, Java, JavaScript, Python};
use super::tree::{Node, Tree};

/// Names that start processes, open sockets, or delete or rename files. Each is rare as a variable.
#[rustfmt::skip]
const HAZARDS: &[&str] = &[
    "system", "popen", "Popen", "_popen", "fork", "vfork", "execl", "execlp", "execv", "execve", "execvp",
    "posix_spawn", "CreateProcess", "CreateProcessA", "ShellExecute", "WinExec", "syscall",
    "subprocess", "multiprocessing", "ctypes", "ProcessBuilder", "socket", "urllib", "Socket",
    "ServerSocket", "DatagramSocket", "SocketChannel", "HttpClient", "WebSocket", "shutil", "unlink",
    "rmdir", "rmtree", "remove_all", "DeleteFile", "deleteIfExists", "deleteOnExit", "renameTo",
];
/// Modules that do so, or that reach the network.
#[rustfmt::skip]
const MODULES: &[&str] = &[
    "child_process", "cluster", "net", "http", "https", "http2", "tls", "dgram", "requests",
    "asyncio", "ftplib", "smtplib", "pty", "webbrowser", "importlib", "socketserver",
];
/// What a contest program takes from Python's `os`, and from Node's `fs`.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "read", "write", "fstat", "path", "environ", "getenv", "_exit", "linesep", "readFileSync",
    "readSync", "writeSync", "existsSync",
];

/// The first name in the program that makes it unfit to edit.
pub fn first_hazard(tree: &Tree) -> Option<Node<'_>> {
    tree.root().descendants().find(|&node| node.parts().next().is_none() && is_hazard(node))
}

fn is_hazard(node: Node) -> bool {
    let (name, root) = (node.text(), node.tree.root());
    let import = node.ancestors().find(|it| it.kind().contains("import"));
    let is_required = |it: Node| it.calls(&["require", "import", "__import__"]);
    let is_imported = import.is_some() || node.ancestors().any(is_required);
    let module = name.trim_start_matches("node:");
    if is_imported && (MODULES.contains(&module) || HAZARDS.contains(&module)) {
        return true;
    } else if !node.is_identifier() {
        let mut words = name.split(|c: char| !c.is_alphanumeric() && c != '_');
        return node.kind() == "preproc_arg" && words.any(|word| HAZARDS.contains(&word));
    }
    let member = node.parent().and_then(Node::member).filter(|&(_, member)| member == node);
    let owner = member.map(|(owner, _)| owner.text());
    let mut calls = node.ancestors().take(3).filter_map(Node::call);
    let arguments = calls.find(|(callee, _)| callee.contains(node)).map(|(_, all)| all.len());
    let is_own = || {
        let heads =
            root.descendants().filter(|it| it.is_function() || it.is(&["function_declarator"]));
        heads
            .filter_map(|it| it.field("name").or(it.field("declarator")))
            .any(|it| it.text() == name)
    };
    let is_disguised =
        || ["import os as", "from os import *"].iter().any(|it| root.text().contains(it));
    let source =
        import.filter(|it| it.kind() != "import_statement").and_then(|it| it.names().next());
    let is_from_os = source.is_some_and(|it| it.text() == "os" && it != node);
    match (node.language(), owner, name, arguments) {
        _ if HAZARDS.contains(&name) => true,
        (Python, Some("os"), ..) | (JavaScript, Some("fs"), ..) => !HARMLESS.contains(&name),
        (Python, ..) if is_from_os => !HARMLESS.contains(&name),
        (Python, _, "os", _) => is_disguised(),
        // With more arguments, `remove` is the algorithm.
        (Cpp, None, "remove", Some(1)) | (Cpp, None, "rename", Some(2)) => !is_own(),
        (Java, Some(_), "exec", _) | (Java, Some(_), "delete", Some(0)) => true,
        (Java, Some("Files"), "delete" | "move", _) => true,
        (JavaScript, _, "rm" | "rmSync" | "unlinkSync" | "rmdirSync" | "renameSync", Some(_)) => {
            !is_own()
        }
        (JavaScript, _, "fetch", _) => !is_own(),
        _ => false,
    }
}
