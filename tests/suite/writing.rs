//! What is written into data files.

use crate::support::Folder;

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
x,"f;g"
x,
"#;
    assert_eq!(folder.read("wide.csv"), expected);
    assert_eq!(folder.read("list.csv"), "n,list\n-1,\"[\"\"a;'=1\"\"]\"\n");
}

#[test]
fn several_sudokus_in_one_sdk_get_a_warning() {
    let folder = Folder::new();
    let solutions = r#"sudoku("1...............").solutions()"#;
    for several in ["[sudoku(box: 2), sudoku(box: 2)]", solutions] {
        folder.run(&format!("emit {several} to \"a.sdk\"")).fails(0, ".sdm");
        folder.gridlang(&["eval", several, "-o", "a.sdk"]).fails(0, ".sdm");
        assert!(folder.read("a.sdk").contains("\n\n"));
    }

    let first = format!("{solutions}.take(1)");
    for one in ["sudoku(box: 2)", "[sudoku(box: 2)]", &first] {
        let ran = folder.gridlang(&["eval", one, "-o", "a.sdk", "--quiet"]);
        assert_eq!((ran.status, &*ran.err), (0, ""));
    }
}
