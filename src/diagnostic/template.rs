//! Sentences with gaps, for the tables of advice. `$x` is a gap, and its name is `x`.

/// Cuts a template into names and the text after each: `a $x b` is `("", "a ")`, `("x", " b")`.
pub fn parts(template: &str) -> impl Iterator<Item = (&str, &str)> {
    template.split('$').enumerate().map(|(index, part)| {
        let is_in_name = |byte: &u8| index > 0 && (byte.is_ascii_alphabetic() || *byte == b'_');
        part.split_at(part.bytes().take_while(is_in_name).count())
    })
}

/// What fills a gap is not searched for gaps, so it may be the user's own text.
pub fn fill(template: &str, value: &dyn Fn(&str) -> String) -> String {
    let filled = |(name, plain): (&str, &str)| match name {
        "" => plain.to_owned(),
        _ => value(name) + plain,
    };
    parts(template).map(filled).collect()
}
