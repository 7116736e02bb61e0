//! Remarks, sources, untested claims, and the report that shows them.

use crate::support::{Folder, in_project};
use serde_json::{Value, json};

const AUDIT: &str = r#"
remark heading("An <audit>")
let design = plate(tiling(read("line.txt")), title: "Design", note: "From a listing")
remark "First " + italic("remark")
claim "as painted": design.invert().paint(white: [[30, 20]], black: [[30, 21]]) == design.invert() {
  source: "A <letter>"
  assumes: "Our reading"
}
remark "Second remark"
claim "six squares": untested("We have no image.") { source: "The archive" }
claim "its own half turn": design.invert() == design.rotate(180)
"#;

const LINE: &str = "4 7 0 0 32 34 SERCYDUB";

fn audit(options: &[&str]) -> (Folder, String) {
    let folder = Folder::new();
    folder.write("audit.grid", AUDIT);
    folder.write("line.txt", LINE);
    let printed = folder.gridlang(&[&["check", "audit.grid"], options].concat()).ok();
    (folder, printed)
}

fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part}: {text}")).1;
    }
}

#[test]
fn provisos_stand_beside_the_verdict_and_remarks_stay_out_of_the_terminal() {
    let (_, printed) = audit(&[]);
    assert_in_order(
        &printed,
        &[
            "as painted",
            "source: A <letter>",
            "assumes: Our reading",
            "untested  six squares",
            "We have no image.",
        ],
    );
    assert!(!printed.contains("remark"));
}

#[test]
fn untested_claims_have_an_array_of_their_own() {
    let json: Value = serde_json::from_str(&audit(&["--json"]).1).unwrap();
    assert_eq!(json["claims"].as_array().unwrap().len(), 2);
    assert_eq!(json["claims"][0]["source"], "A <letter>");
    assert_eq!(json["claims"][0]["assumes"], "Our reading");
    assert_eq!(json["claims"][1].get("source"), None);
    assert_eq!(json["untested"][0]["label"], json!("six squares"));
    assert_eq!(json["untested"][0]["source"], "The archive");
}

#[test]
fn the_json_of_claims_keeps_its_frozen_fields() {
    let frozen = std::fs::read_to_string(in_project("tests/frozen/claims.json")).unwrap();
    // A `detail` is a message, and may improve.
    let without_details = |text: &str| {
        let mut json: Value = serde_json::from_str(text).unwrap();
        for array in json.as_object_mut().unwrap().values_mut() {
            for entry in array.as_array_mut().unwrap() {
                entry["detail"].take();
            }
        }
        json
    };
    assert_eq!(
        without_details(&audit(&["--json"]).1),
        without_details(&frozen)
    );
}

#[test]
fn an_untested_claim_never_fails_a_run() {
    let folder = Folder::new();
    folder.write("a.grid", r#"claim "x": untested("No image.")"#);
    folder.gridlang(&["check", "--strict", "a.grid"]).ok();
}

#[test]
fn a_report_has_its_parts_in_order() {
    let (folder, _) = audit(&["--report", "r.html"]);
    assert_in_order(
        &folder.read("r.html"),
        &[
            "An &lt;audit&gt;</h1>",
            "First <em>remark</em>",
            "1 refuted under an assumption",
            "#entry-1",
            "#entry-3",
            "id=\"entry-1\"",
            "Entry 1. as painted",
            "A &lt;letter&gt;",
            "Our reading",
            "Close-up",
            "orange dot",
            "Second remark",
            "id=\"entry-2\"",
            "id=\"entry-3\"",
            "Design, inverted",
            "From a listing",
            LINE,
            "4 7 40 40 11 13 SERCYDUB",
            env!("CARGO_PKG_VERSION"),
            "audit.grid",
            "line.txt",
            // From `sha256sum`.
            "33a26503e478babddff61a46faf07ce996240463df2beefa69c36e373e8018e6",
        ],
    );
}

#[test]
fn a_report_has_the_title_author_and_date_of_a_first_document_and_no_folders() {
    let folder = Folder::new();
    folder.write("private/line.txt", LINE).write("work/data/line.txt", LINE).write(
        "work/a.grid",
        r#"remark document(["Opening"], title: "Title", author: "The museum", date: "May 2027")
           remark heading("First work")
           check read("../private/line.txt") == read("data/line.txt")"#,
    );
    folder.gridlang(&["check", "work/a.grid", "--report", "r.html"]).ok();
    let html = folder.read("r.html");
    let parts = [
        "Title</h1>",
        "The museum",
        "May 2027",
        "Opening",
        "The verdicts",
        "First work",
        "Entry 1",
        ">a.grid",
    ];
    assert_in_order(&html, &parts);
    assert!(
        html.contains(">data/line.txt")
            && !html.contains("work/a.grid")
            && !html.contains(">../")
    );
}

#[test]
fn a_report_is_a_pdf_with_links_if_its_name_says_so() {
    let (folder, _) = audit(&["--report", "r.pdf"]);
    let bytes = std::fs::read(folder.path("r.pdf")).unwrap();
    assert!(bytes.starts_with(b"%PDF-"));
    assert!(String::from_utf8_lossy(&bytes).contains("/Link"));
}

#[test]
fn the_table_of_works_is_audited_against_its_photographs() {
    let script = in_project("examples/struycken/photographs.grid");
    let printed = Folder::new().gridlang(&["check", "--json", &script]).ok();
    let json: Value = serde_json::from_str(&printed).unwrap();
    let claims = json["claims"].as_array().unwrap();
    let refuted: Vec<_> = claims.iter().filter(|it| it["confirmed"] == false).collect();
    assert_eq!((claims.len(), refuted.len()), (13, 1));
    let under_glare = json["untested"][0]["label"].as_str().unwrap();
    assert!(under_glare.starts_with("No. 12"));
    let detail = refuted[0]["detail"].as_str().unwrap();
    assert!(
        detail.contains("2 squares differ: [20, 31] and [21, 31]"),
        "{detail}"
    );
}
