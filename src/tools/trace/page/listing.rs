//! The rule file, cut into the pieces that the page colours.

use serde_json::{Value as Data, json};

use crate::source::printable;
use crate::syntax::{TokenKind, tokens};

/// A larger file is shown without colours, which take several times its size.
const MOST_COLOURED_BYTES: usize = 64 << 10;

pub fn lines(text: &str) -> Data {
    let coloured = text.len() <= MOST_COLOURED_BYTES;
    text.lines().map(|line| pieces(line, coloured)).collect()
}

/// Plain texts, and pairs of a class and a text.
fn pieces(line: &str, coloured: bool) -> Data {
    let shown = |text: &str| printable(&text.replace('\t', "    ")).into_owned();
    let (mut pieces, mut end) = (Vec::new(), 0);
    for token in if coloured { tokens(line) } else { Vec::new() } {
        let class = match token.kind {
            TokenKind::Keyword => "keyword",
            TokenKind::Number | TokenKind::Quoted => "literal",
            TokenKind::Comment => "comment",
            _ => continue,
        };
        pieces.push(shown(&line[end..token.span.start]).into());
        pieces.push(json!([class, shown(&line[token.span.range()])]));
        end = token.span.end;
    }
    pieces.push(shown(&line[end..]).into());
    Data::Array(pieces)
}
