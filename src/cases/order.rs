//! The order in which people number files.

/// A number, by its count of digits and then by those, or else a word, which follows all numbers.
type Piece = (usize, Vec<u8>);

/// What names are sorted by, so that `case2` is before `case10`. A number needs no integer to fit in.
pub fn natural_key(name: &str) -> Vec<Piece> {
    let pieces = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |piece: &[u8]| {
        let text: Vec<u8> = piece.iter().copied().skip_while(|&byte| byte == b'0').collect();
        (if piece[0].is_ascii_digit() { text.len() } else { usize::MAX }, text)
    };
    pieces.map(key).collect()
}
