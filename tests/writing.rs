//! What is written into data files.

mod support;

use support::Folder;

#[test]
fn no_separator_lays_bare_a_formula_and_the_table_reads_back() {
    let folder = Folder::new();
    folder
        .run(
            r#"
            let texts = ["a;=1+1", "b\n@c", "d;\"+1", "'=1", "e;'-1", "f;g", ""]
            let rows = [{ n: "x", text: text } for text in texts]
            emit rows to "wide.csv"
            emit [{ text: text } for text in texts] to "narrow.csv"
            emit { n: -1, list: ["a;=1"] } to "list.csv"
            check table(read("wide.csv")) == rows
            check [row.text for row in table(read("narrow.csv"))] == texts
            "#,
        )
        .ok();

    let expected = r#"n,text
x,"a;'=1+1"
x,"b
'@c"
x,"d;'""+1"
x,''=1
x,"e;''-1"
x,f;g
x,
"#;
    assert_eq!(folder.read("wide.csv"), expected);
    assert_eq!(folder.read("list.csv"), "n,list\n-1,\"[\"\"a;'=1\"\"]\"\n");
}
