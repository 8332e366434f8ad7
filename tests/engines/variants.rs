//! Edits of the keys, adjacency, gravity and rotation of blocks, against a model in Python.

use std::process::Command;

use crate::support::{ENGINES, Folder, Ran, files_in, has, project};

#[test]
fn one_line_variants_match_a_plain_model() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    let arguments = [
        project("tests/engines/variants.py"),
        project("scenarios/blocks.rules"),
        folder.path().into(),
    ];
    Ran::of(Command::new("python3").args(arguments)).success();
    let variants = files_in(folder.path(), "rules");
    assert_eq!(variants.len(), 16);
    for (rules, engine) in variants.iter().flat_map(|rules| ENGINES.map(|engine| (rules, engine))) {
        let report =
            folder.gridrules(&["test", rules.to_str().unwrap(), "--engine", engine]).success();
        assert!(report.ends_with("20 passed, 0 failed\n"), "{report}");
    }
}
