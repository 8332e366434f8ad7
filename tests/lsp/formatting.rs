//! Formatting a document.

use serde_json::json;

use crate::client::{Client, apply};

#[test]
fn formatting_keeps_the_line_ends_and_the_byte_order_mark() {
    let mut client = Client::new();
    for (text, formatted) in [
        ("let  x=1\nprint( x )", "let x = 1\nprint(x)\n"),
        ("\u{feff}let  값=1\r\nprint( 값,\"😀\" )", "\u{feff}let 값 = 1\r\nprint(값, \"😀\")\r\n"),
    ] {
        client.open(text);
        assert_eq!(apply(text, &client.ask("formatting", json!({}))[0]), formatted);
    }
}

#[test]
fn a_tidy_file_and_a_broken_one_are_left_alone() {
    let mut client = Client::new();
    for text in ["print(1)\r\n", "print( 1 +"] {
        client.open(text);
        assert_eq!(client.ask("formatting", json!({})), json!([]));
    }
}
