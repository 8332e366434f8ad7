//! What `fmt` does to files, and what it leaves alone.

use std::fs;

use crate::support::Folder;

const MESSY: &str = "let a=1\nprint( a )\n";
const TIDY: &str = "let a = 1\nprint(a)\n";

#[test]
fn formats_in_place_and_says_nothing() {
    let folder = Folder::new().with("a.rules", MESSY);
    assert_eq!(folder.gridrules(&["fmt", "a.rules"]).success(), "");
    assert_eq!(folder.read("a.rules"), TIDY);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn check_prints_a_diff_and_changes_nothing() {
    let folder = Folder::new().with("a.rules", MESSY).with("b.rules", TIDY);
    let ran = folder.gridrules(&["fmt", "--check", "a.rules", "b.rules"]);
    let diff =
        "--- a.rules\n+++ a.rules\n@@ -1,2 +1,2 @@\n-let a=1\n-print( a )\n+let a = 1\n+print(a)\n";
    assert_eq!((ran.status, ran.stdout.as_str()), (1, diff));
    assert_eq!(folder.read("a.rules"), MESSY);
    assert_eq!(folder.gridrules(&["fmt", "--check", "b.rules", "blocks"]).success(), "");
}

#[test]
fn a_diff_holds_no_control_characters() {
    let ran = Folder::new().feed(&["fmt", "--check", "--color", "always", "-"], " # \u{1b}[2J\n");
    assert!(ran.stdout.contains("# <U+001B>[2J"), "{}", ran.stdout);
}

#[test]
fn a_syntax_error_leaves_its_file_alone_but_not_the_others() {
    let folder = Folder::new().with("bad.rules", "print( 1").with("a.rules", MESSY);
    assert!(
        folder.gridrules(&["fmt", "bad.rules", "a.rules"]).failure(3).contains("bad.rules:1:6")
    );
    assert_eq!(
        (folder.read("bad.rules"), folder.read("a.rules")),
        ("print( 1".into(), TIDY.into())
    );
    assert_eq!(folder.feed(&["fmt", "-"], "print( 1").stdout, "");
}

#[test]
fn a_missing_file_is_a_usage_error() {
    assert!(Folder::new().gridrules(&["fmt", "none.rules"]).failure(2).contains("none.rules"));
}

#[test]
fn line_ends_and_encodings_stay() {
    fn marked(text: &str) -> String {
        format!("\u{feff}# 한글\n{text}").replace('\n', "\r\n")
    }
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| marked(text).into(),
        |text| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| marked(text).encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let folder = Folder::new().with("a.rules", encode(MESSY));
        folder.gridrules(&["fmt", "a.rules"]).success();
        assert_eq!(fs::read(folder.path().join("a.rules")).unwrap(), encode(TIDY));
        folder.gridrules(&["fmt", "--check", "a.rules"]).success();
    }
}

#[cfg(unix)]
#[test]
fn follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new().with("real/a.rules", MESSY);
    let (real, link) = (folder.path().join("real/a.rules"), folder.path().join("link.rules"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o754)).unwrap();
    symlink("real/a.rules", &link).unwrap();
    folder.gridrules(&["fmt", "link.rules"]).success();
    assert!(link.is_symlink());
    assert_eq!(folder.read("real/a.rules"), TIDY);
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o754);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::new().with("a.rules", MESSY);
    let path = folder.path().join("a.rules");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
    assert!(folder.gridrules(&["fmt", "a.rules"]).failure(2).contains("read-only"));
    assert_eq!(folder.read("a.rules"), MESSY);
}
