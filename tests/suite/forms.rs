//! Particular forms in which people keep their data, and all that a release has stored.

use std::path::Path;

use crate::support::{Folder, files_under, in_project};
use gridlang::Script;

/// Runs a script beside a file `data.txt`, and gives what it prints or its error.
fn run_with(data: impl AsRef<[u8]>, script: &str) -> Result<String, String> {
    let folder = Folder::new();
    folder.write("data.txt", data).write("a.grid", script);
    match Script::file(folder.path("a.grid")).run() {
        Ok(report) => Ok(report.printed().into()),
        Err(error) => Err(error.to_string()),
    }
}

fn read(reader: &str, data: impl AsRef<[u8]>) -> Result<String, String> {
    run_with(data, &format!("print {reader}(read(\"data.txt\"))"))
}

#[test]
fn each_form_reads_as_its_clean_one_or_is_refused_for_its_reason() {
    let mut clean = String::new();
    for entry in include_str!("../forms.txt").split("\n=== ").skip(1) {
        let (heading, text) = entry.split_once('\n').unwrap();
        let (reader, outcome) = heading.split_once(' ').unwrap();
        let found = read(reader, text);
        if outcome == "clean" {
            clean = found.unwrap();
        } else if let Some(reason) = outcome.strip_prefix("refused: ") {
            assert!(
                found.as_ref().is_err_and(|error| error.contains(reason)),
                "{entry}\n{found:?}"
            );
        } else {
            assert_eq!(found.as_ref(), Ok(&clean), "{entry}");
        }
    }
}

#[test]
fn the_letters_of_a_large_sudoku_include_x() {
    let puzzle = "print puzzle(sudoku(box: 5), seed: 1, solvable_by: singles)";
    let numbers = run_with("", puzzle).unwrap();
    let spelt = |blank: char| -> String {
        let letter =
            |word: &str| word.parse().map_or(blank, |value: u8| (b'@' + value).into());
        let row = |line: &str| line.split_whitespace().map(letter).collect::<String>();
        numbers.lines().map(|line| row(line) + "\n").collect()
    };

    assert!(spelt('.').contains('X'));
    for text in [
        spelt('.'),
        spelt('0'),
        spelt('x'),
        spelt('.').to_lowercase(),
        spelt('.').replace('\n', ""),
    ] {
        assert_eq!(read("sudoku", &text).as_ref(), Ok(&numbers), "{text}");
    }
    assert!(
        read("sudoku", spelt('X'))
            .unwrap_err()
            .contains("a blank, or a value")
    );
}

#[test]
fn a_first_row_of_letters_in_order_is_no_heading() {
    let numbers = run_with("", "print sudoku(box: 4)").unwrap();
    let letter = |word: &str| char::from(b'@' + word.parse::<u8>().unwrap());
    let row = |line: &str| line.split_whitespace().map(letter).collect::<String>() + "\n";
    let letters: String = numbers.lines().map(row).collect();
    assert_eq!(read("sudoku", letters), Ok(numbers));
}

#[test]
fn latin_squares_one_to_a_line_are_not_taken_for_rows() {
    let reduced = "squares(order: 6, require: distinct(rows, columns) \
                   and first_ascending(rows, columns))";
    for line in [
        r#"join([join(row, "") for row in lines(s, rows)], " ")"#,
        r#"join(values(s), "")"#,
        r#"join(values(s), " ")"#,
    ] {
        let listing = run_with("", &format!("for s in {reduced} {{ print {line} }}"));
        let script = format!(
            "let found = squares(read(\"data.txt\"))\n\
             print [count(found), found == {reduced}]"
        );
        // OEIS A000315.
        assert_eq!(
            run_with(listing.unwrap(), &script).unwrap(),
            "[9408, true]\n"
        );
    }
}

#[test]
fn stored_json_and_csv_open_as_the_text_beside_them() {
    let readers = [
        ("cube", "cube"),
        ("cubes", "cubes"),
        ("squares", "squares"),
        ("picture", "picture"),
        ("puzzle", "sudoku"),
        ("puzzles", "sudokus"),
        ("tiling", "tiling"),
        ("tiling", "picture"),
        ("oblong", "grid"),
        ("box", "grid"),
        ("blanks", "square"),
        ("blank-lines", "square"),
        ("four-sides", "grid"),
        ("row", "grid"),
    ];
    let stored = files_under(Path::new(&in_project("tests/frozen")));
    let content = |name: String| {
        let path = stored.iter().find(|path| path.ends_with(&name)).unwrap();
        std::fs::read_to_string(path).unwrap()
    };

    for (name, reader) in readers {
        let text = content(format!("{name}.txt"));
        assert_eq!(
            read(reader, content(format!("{name}.json"))).as_ref(),
            Ok(&text),
            "{name}"
        );
        // Only JSON keeps a fourth side.
        if name != "four-sides" {
            assert_eq!(
                read(reader, content(format!("{name}.csv"))),
                Ok(text),
                "{name}"
            );
        }
    }
    for name in ["table", "record"] {
        let first_row = r#"print table(read("data.txt")).first().title"#;
        let [json, csv] = ["json", "csv"]
            .map(|end| run_with(content(format!("{name}.{end}")), first_row).unwrap());
        assert_eq!(json, csv);
    }
    assert_eq!(
        read("table", content("table.txt".into())),
        read("table", content("table.csv".into()))
    );
    assert!(read("table", content("values.json".into())).unwrap().contains("=a,b"));
    assert_eq!(
        read("square", content("plate.json".into())).unwrap(),
        "2 7 6\n9 5 1\n4 3 8\n"
    );
}

#[test]
fn json_keeps_tall_boxes_and_empty_collections() {
    let folder = Folder::new();
    let script = r#"
        let tall = sudoku(box: [3, 2])
        let none = squares(order: 2, require: distinct(rows, columns, diagonals))
        let words = [{ refs: "L9;L10" }, { refs: " L1|L2" }]
        emit tall to "tall.json"
        emit none to "none.json"
        emit words to "words.csv"
        check sudoku(read("tall.json")) == tall and valid(sudoku(read("tall.json")))
        check count(squares(read("none.json"))) == 0
        check table(read("words.csv")) == words
    "#;
    folder.run(script).ok();
}

#[test]
fn empty_rows_below_a_sheet_change_nothing() {
    let padding = ",,,\n".repeat(100_000);
    for (reader, sheet) in [
        ("sudoku", "1,,,\n,,2,\n,3,,\n,,,4\n"),
        ("square", "1,2,3,\n4,5,6,\n7,8,9,\n"),
        ("picture", "1,0,0,1\n0,1,1,0\n"),
    ] {
        let clean = read(reader, sheet).unwrap();
        assert_eq!(
            read(reader, format!("{sheet}{padding}")).as_ref(),
            Ok(&clean)
        );
        assert_eq!(read(reader, format!("{padding}{sheet}")), Ok(clean));
    }
}
