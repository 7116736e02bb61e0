//! What once gave a wrong result, or lost data, without a word.

mod support;

use support::{Folder, Ran, in_project, run};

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
