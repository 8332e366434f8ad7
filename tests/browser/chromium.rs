//! Drives Chromium by its DevTools protocol, over a pipe.

use std::env;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::skip;

const FLAGS: [&str; 9] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--user-data-dir=profile",
];

/// Only so that a browser that hangs fails the test.
const PATIENCE: Duration = Duration::from_secs(120);

/// `CHROMIUM`, or else one on `PATH`.
fn find() -> Option<PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let mut paths = names.iter().flat_map(|name| folders.iter().map(move |it| it.join(name)));
    env::var_os("CHROMIUM").map(PathBuf::from).or_else(|| paths.find(|path| path.is_file()))
}

/// It shuts down when the tests end, and its pipe closes.
pub struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    calls: u64,
    /// Holds its profile and its log.
    folder: PathBuf,
}

impl Chromium {
    /// The tests take turns with one browser, since it is slow to start.
    pub fn take_turn() -> Option<MutexGuard<'static, Self>> {
        static SHARED: LazyLock<Option<Mutex<Chromium>>> =
            LazyLock::new(|| find().map(Chromium::start).map(Mutex::new));
        if SHARED.is_none() {
            assert!(env::var_os("CI").is_none(), "CI needs Chromium; `.ci/browser` installs it");
            skip("there is no Chromium on PATH or in CHROMIUM");
        }
        Some(SHARED.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn start(program: PathBuf) -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("chromium");
        // There is none the first time.
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        let is_root = folder.metadata().unwrap().uid() == 0;
        // It speaks on descriptors 3 and 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >log 2>&1"#, "sh"])
            .arg(program)
            .args(FLAGS.into_iter().chain(is_root.then_some("--no-sandbox")))
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let messages = messages_of(process.stdout.take().unwrap());
        Self { process, messages, calls: 0, folder }
    }

    /// Gives the `id` that the answer will have.
    pub fn send(&mut self, session: Option<&Value>, method: &str, params: Value) -> u64 {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = session {
            call["sessionId"] = session.clone();
        }
        // If the browser has gone, `receive` says why.
        let _ = self.process.stdin.as_mut().unwrap().write_all(format!("{call}\0").as_bytes());
        self.calls
    }

    pub fn receive(&mut self) -> Value {
        self.messages.recv_timeout(PATIENCE).unwrap_or_else(|error| {
            let log = fs::read_to_string(self.folder.join("log")).unwrap_or_default();
            panic!("the browser is silent ({error}):\n{log}")
        })
    }
}

fn messages_of(pipe: ChildStdout) -> Receiver<Value> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let texts = BufReader::new(pipe).split(0).map_while(Result::ok);
        texts.map(|text| serde_json::from_slice(&text).unwrap()).try_for_each(|it| sender.send(it))
    });
    receiver
}
