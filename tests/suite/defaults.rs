//! What once gave a wrong result, or lost data, without a word.

use crate::support::{Folder, Ran, in_project, run};

#[test]
fn an_unknown_is_spelt_in_what_is_shown_and_in_no_other_text() {
    let rule =
        "let rule = cell(1, 1) + 1 == 2 * (cell(2, 2) - 1) or not distinct(rows)\n";
    let spelt = "(cell(1, 1) + 1 == 2 * (cell(2, 2) - 1) or not (distinct(rows)))";
    assert_eq!(
        run(&format!("{rule}print \"{{rule}}:\"")).ok(),
        format!("{spelt}:\n")
    );
    run(&format!("{rule}check \"{{rule}}\": false")).fails(1, "cell(1, 1) + 1");
    run(&format!("{rule}let text = \"{{rule}}\"")).fails(2, "depends on `cell`");
}

#[test]
fn a_sign_that_may_start_an_item_is_refused() {
    for list in [
        "[1 -2]",
        "[-1 -2 -3]",
        "[0, 1 +2]",
        "[1cm -2cm]",
        "[1 -n]",
        "[1.5\n-2]",
    ] {
        run(&format!("let n = 3\nprint {list}")).fails(2, "may start a new item");
    }
    let script = "let n = 3\nprint [[1 - 2], [1-2], [1, -2], [n -1], [(1 -2)]]";
    assert_eq!(run(script).ok(), "[[-1], [-1], [1, -2], [2], [-1]]\n");
}

#[test]
fn any_test_may_follow_if() {
    let script = "let to = 1
        if -to < 0 { print if to == 1 then [n for n in 1..3 if -n < -1] else [] }
        print if { a: 1 }.a == 1 then 5 else 6";
    assert_eq!(run(script).ok(), "[2, 3]\n5\n");
}

#[test]
fn a_loop_gives_each_warning_once() {
    let ran = run(r#"for n in 1..50 {
             let bare = tile("M 0 0 H 1")
             emit plate(square([[1]]), title: "No. {n}") to "{n}.svg" { text_size: 2pt }
             print squares(order: 1, require: false)
           }"#);
    for words in ["encloses nothing", "too small", "there are no such"] {
        assert_eq!(ran.err.matches(words).count(), 1, "{words}");
    }
}

#[test]
fn an_input_is_safe_from_a_path_through_a_folder_that_is_missing() {
    let folder = Folder::new();
    folder
        .write("w.csv", "a\n1\n")
        .write("a.grid", r#"emit read("w.csv") + "2" to "w.csv""#);
    let before = folder.contents();
    for line in [
        r#"$G eval 'read("w.csv") + "2"' -o new/../w.csv"#,
        r#"$G eval 'read("w.csv") + "2"' -o new/deeper/../../w.csv"#,
        "$G run a.grid --out-dir new/..",
    ] {
        folder.shell(line).fails(2, "is read by this run");
    }
    assert!(folder.contents() == before && !folder.path("new").exists());
}

#[test]
fn the_server_takes_stdio_and_answers_under_a_folder_with_brackets() {
    let uri = "file:///works%20[old]/a.grid";
    let open = serde_json::json!({
        "jsonrpc": "2.0",
        "method": "textDocument/didOpen",
        "params": {
            "textDocument": { "uri": uri, "languageId": "grid", "version": 1, "text": "print x" }
        }
    })
    .to_string();
    let folder = Folder::new();
    folder.write(
        "in",
        format!("Content-Length: {}\r\n\r\n{open}", open.len()),
    );
    let out = folder.shell("$G lsp --stdio < in").out;
    assert!(out.contains(uri) && out.contains("unknown-name"), "{out}");
}

#[test]
fn a_report_names_no_folder_above_its_script() {
    let folder = Folder::new();
    let outside = folder.write("private/b.txt", "1").path("private/b.txt");
    let script = format!("check \"alike\": read(\"data/a.txt\") == read({outside:?})");
    folder.write("audit/data/a.txt", "1").write("audit/a.grid", script);
    folder.shell("$G check \"$PWD/audit/a.grid\" --report r.html").ok();

    let report = folder.read("r.html");
    assert!(report.contains(">data/a.txt<") && report.contains(">b.txt<"));
    assert!(!report.contains("audit/") && !report.contains("private"));
}

#[test]
fn a_negative_number_in_a_table_stays_a_number() {
    let folder = Folder::new();
    folder.run(r#"emit table("a;b;c\n-5;-1,5;-A1") to "t.csv""#).ok();
    assert_eq!(folder.read("t.csv"), "a,b,c\n-5,\"-1,5\",'-A1\n");
}

#[test]
fn a_character_that_no_font_has_is_never_drawn_as_a_box() {
    let folder = Folder::new();
    for target in ["\"a.pdf\"", "\"a.png\"", "\"a.svg\" { outline_text: true }"] {
        folder
            .run(&format!("emit \"数\" to {target}"))
            .fails(2, "no font has 数");
    }
    assert_eq!(folder.contents().len(), 1);
    folder.run("emit \"数\" to \"a.svg\"").fails(0, "no font has 数");
}

/// Writes the letter I in one of the fonts of tests/fonts.
fn in_font(folder: &Folder, font: &str, file: &str, style: &str) -> Ran {
    let font = in_project(&format!("tests/fonts/{font}.ttf"));
    folder.run(&format!(
        "emit \"I\" to \"{file}\" {{ font: {font:?}, {style} }}"
    ))
}

#[test]
fn a_variable_font_is_set_at_its_regular_weight() {
    let drawn = |font| {
        let folder = Folder::new();
        in_font(&folder, font, "a.pdf", "").ok();
        in_font(&folder, font, "a.svg", "outline_text: true").ok();
        folder.read("a.svg")
    };
    assert_eq!(drawn("variable"), drawn("regular"));
    assert_ne!(drawn("bold"), drawn("regular"));
}

#[test]
fn an_svg_names_the_weight_of_a_font_file() {
    let folder = Folder::new();
    for (font, is_bold) in [("bold", true), ("regular", false), ("variable", false)] {
        in_font(&folder, font, "a.svg", "").ok();
        assert_eq!(
            folder.read("a.svg").contains("font-weight=\"700\""),
            is_bold
        );
    }
}

#[test]
fn a_font_that_forbids_embedding_is_not_embedded() {
    let folder = Folder::new();
    in_font(&folder, "restricted", "a.pdf", "").fails(2, "does not allow");
    assert!(!folder.path("a.pdf").exists());
    in_font(&folder, "restricted", "a.pdf", "outline_text: true").ok();
}

#[test]
fn a_pdf_page_is_no_larger_than_acrobat_opens() {
    let wide = |width| {
        run(&format!(
            "emit square([[1]]) to \"a.pdf\" {{ width: {width} }}"
        ))
    };
    wide("508cm").ok();
    wide("509cm").fails(3, "14,400 pt");
}

#[test]
fn paragraphs_are_not_counted_as_plates() {
    let paragraphs =
        |count| run(&format!("let d = document([\"x\" for n in 1..{count}])"));
    paragraphs(10_001).ok();
    paragraphs(200_001).fails(3, "the parts of a document");
}

#[test]
fn no_encoding_is_guessed() {
    let folder = Folder::new();
    let script = b"print  \"\xa3\xf3d\x9f\"\n";
    folder
        .write("w.csv", b"No;Title\n1;\xa3\xf3d\x9f\n")
        .write("a.grid", script);
    folder
        .gridlang(&["eval", "table(read(\"w.csv\"))"])
        .fails(2, "w.csv:2:3")
        .fails(2, "CSV UTF-8");
    let named = "table(read(\"w.csv\", encoding: \"windows-1250\")).first().title";
    assert_eq!(folder.gridlang(&["eval", named]).ok(), "Łódź\n");

    folder.gridlang(&["fmt", "a.grid"]).fails(2, "a.grid:1:9");
    assert_eq!(std::fs::read(folder.path("a.grid")).unwrap(), script);
}

#[test]
fn solve_passes_over_a_title_in_any_encoding_and_no_cell() {
    let folder = Folder::new();
    let solve = |title: &[u8], blank: u8| {
        let rows = b"1 . 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n";
        let rows = rows.map(|byte| if byte == b'.' { blank } else { byte });
        folder
            .write("p.txt", [title, &rows].concat())
            .gridlang(&["solve", "p.txt"])
    };
    for title in [
        &b"\xa3\xf3d\x9f\n"[..],
        b"\xd1\xf3\xe4\xee\xea\xf3 1\n",
        b"Caf\xe9\n\n",
    ] {
        assert_eq!(solve(title, b'.').ok(), "1234341221434321\n");
    }
    solve(b"", 0xb7).fails(2, "not saved as UTF-8");
}

#[test]
fn an_accent_counts_the_same_however_it_is_saved() {
    let script = "let works = table(\"Anne\u{301}e;Title\\n1970;Cafe\u{301}\")
        let title = works.first().title
        check works.first().année == \"1970\" and works.first().anne\u{301}e == \"1970\"
        check title == \"Café\" and contains(title, \"é\") and not contains(title, \"e\")
        check count(dedup([title, \"Café\"])) == 1 and count(split(title, \"\")) == 4";
    run(script).ok();
}

#[test]
fn a_typo_in_a_table_is_shown_on_its_line() {
    let table = "let works = table(\"\"\"\nNo;Input\n1;2 1 21 40 VERTIDUB\n2O;2 1 21 4O VERTIDUB\n\"\"\")";
    for (read, place) in [
        ("tiling(w.input)", "grid:4:11"),
        ("number(w.no)", "grid:4:1]"),
    ] {
        run(&format!("{table}\nprint [{read} for w in works]")).fails(2, place);
    }
}

#[test]
fn bars_that_mark_out_tall_boxes_are_believed() {
    let rows = "12|34|56\n34|56|12\n56|12|34\n--+--+--\n21|43|65\n43|65|21\n65|21|4.\n";
    let folder = Folder::new();
    for text in [rows, &rows.replace('|', " | ")] {
        let solved = folder.write("p.txt", text).gridlang(&["solve", "p.txt"]).ok();
        assert!(solved.ends_with("652143\n"), "{solved}");
    }
}
