//! Lists `scenarios/*.rules` for the binary to embed.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=scenarios");
    let mut names = Vec::new();
    for entry in fs::read_dir("scenarios")? {
        let file = entry?.file_name();
        names.extend(file.to_string_lossy().strip_suffix(".rules").map(str::to_owned));
    }
    names.sort();
    let rows: String = names.iter().map(|name| format!("scenario!({name:?}),\n")).collect();
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("scenarios.rs"), format!("[\n{rows}]\n"))
}
