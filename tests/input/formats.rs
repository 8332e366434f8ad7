//! Codes, texts, bounds, separators and templates, on inputs that are right.

use crate::fields::read;
use crate::support::{run, run_with};

#[test]
fn a_code_holds_the_element_in_its_position() {
    let fields = r#"way in 1..4 as [up, down, right, left], keys[3] in "LR" as [-1, 1]"#;
    assert_eq!(read(fields, "print(way, keys)", "3 RLR"), "0 1 1 -1 1\n");
    let fields = r#"name in (0, 0)..(1, 2) as "abcdef", word in [7, 3] as ["seven", "three"]"#;
    assert_eq!(read(fields, "print(name, word)", "1 1 3"), "e three\n");
}

#[test]
fn except_and_unique_look_at_codes_and_later_fields_at_meanings() {
    let fields = "rows[2] { n in 1..3 except 2 unique as [2, 9, 2], xs[n] in 0..n }";
    assert_eq!(
        read(fields, "for r in rows { print(r.n, r.xs) }", "1 0 1\n3 2 2"),
        "2 0 1\n2 2 2\n"
    );
}

#[test]
fn the_longest_text_is_taken() {
    let fields =
        r#"ways[] in ["e", "se", "s", "see saw"] until "\n", verb in ["on", "off"] as [1, 0]"#;
    let code = "for way in ways { print(way) }\nprint(verb)";
    assert_eq!(read(fields, code, "sees see  saw\noff"), "se\ne\ns\nsee saw\n0\n");
}

#[test]
fn a_marker_does_not_cut_a_longer_text_short() {
    let fields = r#"ways[] in ["north", "n"] until "no", k in 0..9"#;
    assert_eq!(read(fields, "print(count(ways), k)", "north n no 4"), "2 4\n");
}

#[test]
fn sizes_may_be_ranges() {
    let fields = "board grid(1..3, 2) in \".#\"\nmoves[0..4] in 1..9";
    assert_eq!(read(fields, "print(board.rows, moves)", ".#\n##\n\n1\n2 3"), "2 1 2 3\n");
    assert_eq!(read(fields, "print(board.rows, count(moves))", ".#"), "1 0\n");
    let fields = r#"xs[1..3] in 1..9 until "0", ys[0..3] in 1..9 until "\n""#;
    assert_eq!(read(fields, "print(xs, count(ys))", "1 2 0\n"), "1 2 0\n");
}

#[test]
fn only_a_literal_upper_end_of_a_size_is_a_judges_limit() {
    for (fields, input, status) in [
        ("xs[1..2] in 0..9", "1 2 3", 0),
        ("board grid(1..2, 1..2) in 0..9", "1 2 3", 0),
        ("board grid(1..2, 1) in 0..9", "1\n2\n3", 0),
        ("board grid(1..2, 2) in 0..9", "1 2 3", 4),
        ("xs[1..1 + 1] in 0..9", "1 2 3", 4),
        ("xs[4..5] in 0..9", "1 2 3", 4),
        ("n in 1..2 as [1, 2], xs[n] in 0..9", "3 1 2 3", 4),
    ] {
        let rules = format!("input {{ {fields} }}\n");
        let ran = run(&rules, input);
        assert_eq!(
            (ran.status, ran.stderr.contains("beyond-limit")),
            (status, status == 0),
            "{fields}"
        );
        assert_eq!(run_with(&rules, input, &["--strict"]).status, 4, "{fields}");
    }
}

#[test]
fn two_lengths_give_one_list() {
    let fields = "xs[2, 2] in 1..9, fish[1, 2] { id in 1..9, way in 1..8 }";
    assert_eq!(read(fields, "print(xs, fish[2].id)", "1 2 3\n4\n5 6 7 8"), "1 2 3 4 7\n");
}

#[test]
fn spaces_are_cells_where_the_range_has_one() {
    let code = "print(board.rows, board.cols, cells('#'), k)";
    let open = "n in 1..9\nboard grid() in \"# \"\nk in 1..9";
    assert_eq!(read(open, code, "1 \n\n  #\n \n#\n\n7"), "3 3 1 3 3 1 7\n");
    let sized = "n in 1..9\nboard grid(n, 4) in \"# \"\nk in 1..9";
    assert_eq!(read(sized, code, "3\n\n\u{a0}#\n   #  \n7"), "3 4 2 2 3 4 7\n");
    let exact = "board grid(1..9, 4) in \"# \"\nk in 1..9";
    assert_eq!(read(exact, code, " #\n\n7"), "1 4 1 2 7\n");
    let excepted = "board grid() in \"# \" except ' '\nk in 1..9";
    assert_eq!(read(excepted, code, " # #\n\n7"), "1 2 1 1 1 2 7\n");
}

#[test]
fn grids_with_spaces_follow_one_another() {
    let code = "for map in maps { print([c for c in [(1, 1), (1, 2), (2, 1), (2, 2)] where map.g[c] == '#']) }";
    let sized = "board grid() in \".\"\nmaps[] { g grid(2, 2) in \"# \" }";
    assert_eq!(read(sized, code, ".\n\n #\n\n\n#\n"), "1 2\n2 1\n");
    assert_eq!(read("maps[] { g grid() in \"# \" }", code, " #\n \n\n  \n#\n"), "1 2\n2 1\n");
}

#[test]
fn a_list_may_end_with_the_line_of_its_first_value() {
    let fields = r#"n in 1..9, rows[n] { xs[] in 0..9 until "\n" }, pairs[] { a in 0..9, b in 0..9 } until "\n", k in 0..9"#;
    let code = "for row in rows { print(row.xs) }\nprint(count(pairs), k)";
    assert_eq!(read(fields, code, "2\n\n1 2 \n3\n4 5 6 7\n8"), "1 2\n3\n2 8\n");
}

#[test]
fn separated_lists_stand_anywhere() {
    let fields =
        r#"rows[2] { xs[] in -9..9 separated "," }, ys[2] in 0..9 separated "-", k in "-""#;
    let code = "for row in rows { print(row.xs) }\nprint(ys, k)";
    assert_eq!(read(fields, code, "1,-2 , 3\n4\n5-6-"), "1 -2 3\n4\n5 6 -\n");
    let fields = r#"steps[] { side in "LR", far in 1..999 } separated ", ""#;
    assert_eq!(read(fields, "print([s.far for s in steps])", "R2, L300,R4"), "2 300 4\n");
}

#[test]
fn a_template_names_fields_in_any_order() {
    let fields = r#"rs[] { high in 0..99, at in (0, 0)..(high, high), v in -9..9 } as "p={at.col},{at.row} v={v} {{{high}}}""#;
    let code = "for r in rs { print(r.at, r.v, r.high) }";
    assert_eq!(read(fields, code, "p=1,2 v=-3 {4}\n p= 5 , 6v=7{ 88 }"), "2 1 -3 4\n6 5 7 88\n");
}

#[test]
fn a_template_holds_lists_texts_and_records() {
    let fields = r#"games[] {
        id in 1..9
        draws[] { n in 1..id, colour in ["red", "blue"] as [1, 2] } separated ","
        at in (0, 0)..(9, 9), runs[1] { k in 0..3, xs[k] in 0..9 }
    } as "{draws}; {runs} @{at}: game {id}" until "end""#;
    let code =
        "for g in games { print(g.id, [d.n * d.colour for d in g.draws], g.at, g.runs[1].xs) }";
    let input = "1 red, 2 blue; 2 7 8 @3 4: game 2\n3 red; 1 5 @0 0: game 3\nend";
    assert_eq!(read(fields, code, input), "2 1 4 3 4 7 8\n3 3 0 0 5\n");
}

#[test]
fn an_open_grid_may_be_written_in_brackets() {
    for (range, input, expected) in [
        ("digits in 0..1", "[[1,0],[1,0]]", "1 0\n1 0\n"),
        ("in -9..99", "[\n [-1, 10],\n [2, 3],\n]\n", "-1 10\n2 3\n"),
        ("in 0..1", r#"[["1","0"]]"#, "1 0\n"),
        ("in \"ab, \"", r#"[["a"," "],[',','b']]"#, "a \n,b\n"),
        ("in \".#\"", r##"[".#", "#."]"##, ".#\n#.\n"),
        ("in \"[]1,\"", "[[1],[1]]", "[[1],[1]]\n"),
    ] {
        assert_eq!(read(&format!("board grid() {range}"), "print(board)", input), expected);
    }
}

#[test]
fn spaces_are_elements_of_a_list_whose_range_has_one() {
    let code = "print(count(line), line, k)";
    for (list, input, printed) in [
        (r#"line[] in "ab " until "\n""#, "a b  a\n7", "6 a b  a 7\n"),
        (r#"line[] in "ab " until "\n""#, " a\u{a0}b \r\n7", "3 a b 7\n"),
        (r#"line[] in "ab " until ":""#, "a b\nb : 7", "4 a bb 7\n"),
        (r#"line[4] in "ab ""#, "a ba 7", "4 a ba 7\n"),
        (r#"line[2] in "ab ""#, "a  7", "2 a  7\n"),
        (r#"line[] in "ab " except ' ' until "\n""#, "a b\n7", "2 ab 7\n"),
        (r#"line[] in "ab " separated ",""#, "a, b 7", "2 ab 7\n"),
    ] {
        assert_eq!(read(&format!("{list}\nk in 1..9"), code, input), printed, "{list}");
    }
}
