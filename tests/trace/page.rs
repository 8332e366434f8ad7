//! The file that `--html` writes.

use std::fs;
use std::process::Stdio;

use crate::support::{Folder, scenario};

const RULES: &str = "input { n in 0..9 }\nprint(10 / n)\n";

fn folder() -> Folder {
    Folder::new().with("test.rules", RULES).with("test.in", "2\n")
}

fn write_page(folder: &Folder, input: &str, page: &str) -> crate::Ran {
    folder.gridrules(&["trace", "test.rules", input, "--html", page])
}

#[test]
fn a_page_replaces_an_earlier_page_and_leaves_nothing_else_behind() {
    let folder = folder().with("other.in", "1\n");
    let ran = write_page(&folder, "test.in", "page.html");
    assert_eq!(ran.stderr, "note: the replay is in `page.html`\n");
    assert_eq!(ran.success(), "");
    assert!(folder.read("page.html").contains(r#""printed":"5""#));
    write_page(&folder, "other.in", "page.html").success();
    assert!(folder.read("page.html").contains(r#""printed":"10""#));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}

#[test]
fn with_a_format_the_trace_is_printed_too() {
    let arguments = ["trace", "test.rules", "test.in", "--format", "json"];
    let folder = folder();
    let both = folder.gridrules(&[&arguments[..], &["--html", "page.html"]].concat());
    assert_eq!(both.success(), folder.gridrules(&arguments).success());
    assert!(folder.path().join("page.html").is_file());
}

#[test]
fn no_other_file_is_ever_replaced() {
    let folder = folder().with("mine.html", "<!doctype html>\n<p>mine").with("folder/empty", "");
    for name in ["test.rules", "./test.in", "mine.html", "folder/empty"] {
        let before = folder.read(name);
        let message = write_page(&folder, "test.in", name).failure(2);
        assert!(message.contains("is there already, and is not a replay page"), "{message}");
        assert_eq!(folder.read(name), before);
    }
    write_page(&folder, "test.in", "folder").failure(2);
    write_page(&folder, "test.in", "-").failure(2);
    let message = write_page(&folder, "test.in", "missing/page.html").failure(2);
    assert!(message.contains("cannot write `missing/page.html`"), "{message}");
}

#[test]
fn a_page_that_is_the_input_is_not_replaced() {
    let folder = folder();
    write_page(&folder, "test.in", "page.html").success();
    let before = folder.read("page.html");
    assert!(write_page(&folder, "page.html", "page.html").failure(2).contains("may be the input"));
    assert_eq!(folder.read("page.html"), before);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_to_a_page_and_to_nothing_else() {
    let folder = folder().with("other.in", "1\n");
    write_page(&folder, "test.in", "page.html").success();
    for (link, target, status) in [("a", "test.rules", 2), ("b", "gone", 2), ("c", "page.html", 0)]
    {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
        assert_eq!(write_page(&folder, "other.in", link).status, status, "{target}");
        assert!(folder.path().join(link).is_symlink());
    }
    assert_eq!(folder.read("test.rules"), RULES);
    assert!(folder.read("page.html").contains(r#""printed":"10""#));
}

#[test]
fn a_step_lights_all_its_lines_but_a_skip_only_the_head_of_its_loop() {
    let rules = "let x = [0,\n1]\nrepeat 1000 {\nx[1] = 1 - x[1]\n}\nprint(x)\n";
    let folder = Folder::new().with("test.rules", rules).with("test.in", "");
    write_page(&folder, "test.in", "page.html").success();
    let page = folder.read("page.html");
    let frame = |part: &str| page.lines().find(|line| line.contains(part)).unwrap();
    assert!(frame(r#"{"step":1,"#).contains(r#""lastLine":2"#));
    assert!(!frame(r#""kind":"skip""#).contains("lastLine"));
}

#[test]
fn an_error_in_a_later_case_does_not_show_a_board_that_has_changed_unseen() {
    let rules = "cases 2\ninput { board grid(1, 1) in 0..9 }\nfill((1, 1), 5)\n";
    let folder = Folder::new().with("test.rules", rules).with("test.in", "1\nx\n");
    let flags = ["--only", "assign", "--html", "page.html"];
    folder.gridrules(&[&["trace", "test.rules", "test.in"], &flags[..]].concat()).failure(4);
    assert!(folder.read("page.html").contains(r#""board":{"rows":0,"cols":0,"values":[]}"#));
}

#[test]
fn blocks_at_its_largest_takes_under_two_mib() {
    // Dominoes in five colours, so that the game is long and every turn moves a full board.
    let cell = |row: usize, col: usize| ((row * 2 + col / 2) % 5 + 1).to_string();
    let row = |row| (0..20).map(|col| cell(row, col)).collect::<Vec<_>>().join(" ") + "\n";
    let input = "20 5\n".to_owned() + &(0..20).map(row).collect::<String>();
    let folder = Folder::new().with("test.rules", scenario("blocks")).with("test.in", input);
    write_page(&folder, "test.in", "page.html").success();
    let page = folder.read("page.html");
    assert!(page.matches(r#""kind":"pick""#).count() > 50);
    assert!(page.contains(r#""kind":"print""#) && page.len() < 2 << 20, "{}", page.len());
}

#[test]
fn past_four_mib_a_page_says_what_it_left_out_and_the_run_goes_on() {
    let rules = "let x = 0\nrepeat 999 {\nx += 1\nprint(x, 1..2000)\n}\nprint(1 / (x - x))\n";
    let folder = Folder::new().with("test.rules", rules).with("test.in", "");
    let message = write_page(&folder, "test.in", "page.html").failure(5);
    let page = folder.read("page.html");
    assert!((3 << 20..4 << 20).contains(&page.len()), "{}", page.len());
    let next = page.matches(r#"{"step":"#).count() + 1;
    let said = format!(
        "steps {next} to 1999 are left out. To see them, trace again with `--steps {next}..`"
    );
    assert!(message.contains(&said), "{message}");
    assert!(page.contains(&format!(r#""leftOut":{{"first":{next},"last":1999,"#)));
    assert!(page.contains(&format!(r#""flags":"--steps {next}..""#)));
    assert!(message.contains("divides by zero") && page.contains("divides by zero"));
}

#[test]
fn the_page_is_written_though_the_reader_of_the_trace_goes_away() {
    let rules = "for x in 1..9999 { print(x) }\nprint(1 / (1 - 1 ^ 2))\n";
    let folder = Folder::new().with("test.rules", rules);
    let mut child = std::process::Command::new(env!("CARGO_BIN_EXE_gridrules"))
        .args(["trace", "test.rules", "--format", "text", "--html", "page.html"])
        .current_dir(folder.path())
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(5));
    assert!(folder.read("page.html").contains(r#""printed":"9999""#));
}
