//! Files as people save them give the clean file's result, and what is written reads back
//! equal.

use crate::support::Folder;
use gridlang::Script;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read_with(reader: &str, bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let folder = Folder::new();
    folder
        .write("data.txt", bytes)
        .write("a.grid", format!("print {reader}(read(\"data.txt\"))"));
    Script::file(folder.path("a.grid"))
        .run()
        .map(|report| report.printed().into())
        .map_err(|error| error.to_string())
}

/// Asserts that the reader refuses a text, with an error that contains `saying`.
#[track_caller]
fn assert_refused(reader: &str, text: &str, saying: &str) {
    let error = read_with(reader, text).unwrap_err();
    assert!(error.contains(saying), "{error}");
}

/// The text as various programs would save it.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let hard_spaced = text.replace(' ', "\u{a0}");
    vec![
        marked.clone().into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace(' ', "\t").into_bytes(),
        hard_spaced.into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn an_archive_line_may_be_quoted_or_end_a_sentence() {
    for line in [
        "2 2 21 40 VERTIDUB",
        "1 1 40 VERTIDUB",
        "2 1 0 22 ALEADUB 1 2 2 1",
    ] {
        // After another line, one that passed for a title would be lost in silence.
        let after_another = |text: &str| format!("2 1 0 40 SERCYDUB\n{text}");
        let expected = read_with("tilings", after_another(line)).unwrap();
        for form in ["“@”", "„@”.", "‘@.’", "«@»", "@.", "\"@\".", "L3: “@”"]
        {
            let text = after_another(&form.replace('@', line));
            assert_eq!(
                read_with("tilings", &text).as_ref(),
                Ok(&expected),
                "{text}"
            );
        }
    }
}

#[test]
fn a_row_without_words_among_archive_lines_gets_a_message() {
    for text in ["R3| ,\n2,,c", ". (lost)\n2 1 21"] {
        assert_refused("tilings", text, "[bad-text]");
    }
}

#[test]
fn every_reader_takes_every_saved_form() {
    for (reader, clean) in [
        ("tilings", "2 2 21 40 VERTIDUB\n2 1 0 22 ALEADUB 1 2 2 1\n"),
        ("picture", "# . .\n. # #\n"),
        ("sudoku", "1 . . .\n. . 2 .\n. 3 . .\n. . . 4\n"),
        ("square", "2 7 6\n9 5 1\n4 3 8\n"),
        ("cube", "1 2\n3 4\n5 6\n7 8\n"),
    ] {
        let expected = read_with(reader, clean).unwrap();
        let titled = format!("Café collection, 2nd edition\n\n{clean}\n\n");
        let layouts = [
            clean.replace(' ', ","),
            clean.replace(' ', ";"),
            clean.replace('\n', " |\n"),
            clean.replace('\n', "\n\n"),
            clean.to_lowercase(),
            clean.trim_end().into(),
        ];
        for form in layouts.map(String::into_bytes).into_iter().chain(encodings(&titled))
        {
            assert_eq!(
                read_with(reader, &form).as_ref(),
                Ok(&expected),
                "{reader}: {:?}",
                String::from_utf8_lossy(&form)
            );
        }
    }
    for form in encodings("let café = [1 2]\nprint café.count()\n") {
        assert_eq!(
            Folder::new().write("a.GRID", form).gridlang(&["run", "a.GRID"]).ok(),
            "2\n"
        );
    }
}

fn printed(expression: &str) -> String {
    Script::new(format!("print {expression}"))
        .run()
        .unwrap()
        .printed()
        .into()
}

/// A puzzle on one line, with each kind of blank and each kind of trailing remark.
fn one_line_forms(line: &str) -> Vec<String> {
    let mut forms = Vec::new();
    for blank in ["0", "_", "*", "x"] {
        forms.push(line.replace('.', blank));
    }
    for remark in [" 7.2", "7.2", "\tED=9.0/1.2", ":1", " # hard"] {
        forms.push(format!("{line}{remark}"));
    }

    let solution = "1".repeat(81);
    forms.push(format!("{line}{solution}"));
    forms.push(format!("{line},{solution}"));
    forms.push(spaced(line, " "));
    forms
}

fn spaced(characters: &str, between: &str) -> String {
    characters.chars().map(String::from).collect::<Vec<_>>().join(between)
}

/// A puzzle of 81 characters laid out row by row, as various programs write it.
fn grid_forms(line: &str) -> Vec<String> {
    // `rule` follows each band.
    let rows = |spell: &dyn Fn(&str) -> String, rule: &str| {
        let mut text = String::new();
        for row in 0..9 {
            text += &spell(&line[9 * row..][..9]);
            text += "\n";
            if row % 3 == 2 {
                text += rule;
            }
        }
        text
    };
    let boxed = |row: &str, within: &str, between: &str| {
        [0, 3, 6].map(|at| spaced(&row[at..at + 3], within)).join(between)
    };

    let plain = rows(&|row| row.into(), "");
    let barred = rows(
        &|row| format!("|{}|", boxed(row, "", "|")),
        "|---+---+---|\n",
    );
    let progress = "123456789\n".repeat(9);
    vec![
        format!("#A Someone\n#D A puzzle\n{plain}"),
        format!("[Puzzle]\n{plain}[State]\n{progress}"),
        format!("Grid 01\n{}", plain.replace('.', "0")),
        format!("*-----------*\n{barred}"),
        rows(&|row| boxed(row, "", "!"), "---!---!---\n"),
        rows(&|row| boxed(row, " ", " | "), "------+-------+------\n"),
        rows(&|row| spaced(row, ",").replace('.', ""), ""),
        rows(&|row| spaced(row, ";").replace('.', ""), ";;;;;;;;\n"),
        rows(&|row| spaced(row, "\t").replace('.', ""), ""),
        plain.replace('\n', " "),
        rows(
            &|row| format!("| {} |", spaced(row, " | ").replace('.', " ")),
            "+---+---+\n",
        ),
    ]
}

#[test]
fn a_sudoku_reads_in_all_the_forms_that_people_bring() {
    let puzzle = "puzzle(sudoku(box: 3, method: random, seed: 1), seed: 1)";
    let expected = printed(puzzle);
    let line = printed(&format!("{puzzle}.input()"));

    let forms = [one_line_forms(line.trim()), grid_forms(line.trim())].concat();
    for form in forms {
        assert_eq!(read_with("sudoku", &form).as_ref(), Ok(&expected), "{form}");
    }
}

#[test]
fn sixteen_symbols_are_told_apart_or_the_doubt_is_named() {
    let expected = printed("puzzle(sudoku(box: 4), seed: 1, solvable_by: singles)");
    let spelt = |symbols: &str| -> String {
        let symbol = |word: &str| {
            word.parse::<usize>()
                .map_or('.', |value| symbols.as_bytes()[value - 1].into())
        };
        expected
            .lines()
            .map(|row| row.split_whitespace().map(symbol).collect::<String>() + "\n")
            .collect()
    };

    let from_zero = spelt("0123456789ABCDEF");
    let from_one = spelt("123456789ABCDEFG");
    for form in [
        &from_zero,
        &from_one,
        &from_zero.to_lowercase(),
        &from_one.replace('.', "0"),
        &from_one.replace('\n', ""),
    ] {
        assert_eq!(read_with("sudoku", form).as_ref(), Ok(&expected), "{form}");
    }
    assert_refused("sudoku", &from_zero.replace('0', "."), "0-9A-F or 1-9A-G");
}

#[test]
fn what_is_ambiguous_is_not_guessed() {
    assert_refused("square", "1,5;2,5\n3,5;4,5\n", "ambiguous-text");
    assert_refused("sudoku", "1,,,\n,,,\n,,,\n,3,,\n,,,4\n", "which empty rows");
}

#[test]
fn a_damaged_row_is_pointed_at_and_never_dropped() {
    for cell in ["NaN", "#DIV/0!", "#N/A", "about 1"] {
        let rows = format!("{cell},0,0,1\n0,1,1,0\n");
        let table = format!("r1c1,r1c2,r2c1,r2c2\n{rows}");
        assert_refused("squares", &table, "data.txt:2:1");
        assert_refused("picture", &rows, "data.txt:1:");
    }

    let letters_for_blanks = "1ooo\noo2o\no3oo\nooo4\n\n1.....2..3.....4\n";
    let two_misprints = "1 1 40 VERTIDUB\n2 1O 21 40 VERTIDUP\n";
    assert_refused("squares", "r1c2,r1c1,r2c1,r2c2\n1,0,0,1\n", "reading order");
    assert_refused("sudokus", letters_for_blanks, "data.txt:1:2");
    assert_refused("squares", "1 2\n3 4\n\n5 6 top\n7 8 low\n", "data.txt:4:5");
    assert_refused("tilings", two_misprints, "data.txt:2:");
    assert!(read_with("square", "1,,2\n,3,4\n").is_err());
    assert!(read_with("picture", "1,,0\n0,1,\n").is_err());

    let with_a_solution = "[Puzzle]\n1...\n..2.\n.3..\n...4\n\
        [Solution]\n1243\n3421\n4312\n2134\n\n\
        12..\n34..\n....\n....\n";
    assert_eq!(
        read_with("sudokus", with_a_solution),
        read_with("sudokus", "1.....2..3.....4\n12..34..........\n")
    );
    assert!(read_with("tilings", "").is_err());
    assert!(read_with("sudokus", "").is_err());
}

#[test]
fn tables_from_other_programs_read_as_their_clean_forms() {
    for (reader, clean, other) in [
        ("picture", "#.\n.#\n", "1.0,0.0\n0.0,1.0\n"),
        ("square", "1 2\n3 4\n", "```csv\n1.0,2.00\n3,4\n```\n"),
        (
            "sudoku",
            "1...\n..2.\n.3..\n...4\n",
            "1.0,,,,\n,,2.0,,\n,3.0,,,\n,,,4.0,\n",
        ),
    ] {
        assert_eq!(
            read_with(reader, other),
            Ok(read_with(reader, clean).unwrap())
        );
    }
}

/// A script that writes a value in several formats, and checks that each reads back.
fn round_trip(reader: &str, value: &str, endings: &[&str]) -> String {
    format!(
        r#"let v = {value}
        for end in {endings:?} {{
            emit v to "v.{{end}}"
            check {reader}(read("v.{{end}}")) == v
        }}"#
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_written_form_reads_back_equal(
        seed in any::<u64>(),
        height in 2..5_usize,
        width in 2..5_usize,
        order in 1..4_usize,
    ) {
        let tiling = format!(
            "tiling(copies: {order}, \
             elements: shuffle([0 11 22 25 33 40], seed: {seed}).take({height}), \
             choice: aleadub, seed: {seed})"
        );
        let puzzle = format!(
            "puzzle(sudoku(box: [{height}, {width}], method: random, seed: {seed}), \
             seed: 1, solvable_by: singles)"
        );
        let values = format!(
            "order: {order}, values: shuffle(-120..120, seed: {seed}).take(3), \
             require: distinct(rows)"
        );

        let grids = ["txt", "csv", "json"].as_slice();
        let sudokus = ["txt", "csv", "json", "sdm", "sdk"].as_slice();
        let folder = Folder::new();
        for (reader, value, endings) in [
            ("tiling", tiling.clone(), grids),
            ("tilings", format!("[{tiling}, {tiling}.flip()]"), grids),
            ("picture", format!("{tiling}.shift(down: 1)"), grids),
            ("sudoku", puzzle.clone(), sudokus),
            ("sudokus", format!("[{puzzle}, {puzzle}.invert()]"), sudokus),
            ("square", format!("squares({values}).nth(3)"), grids),
            ("squares", format!("squares({values}).take(9)"), grids),
            ("cube", format!("cubes({values}).nth(3)"), grids),
            ("cubes", format!("cubes({values}).take(9)"), grids),
        ] {
            folder.write("a.grid", round_trip(reader, &value, endings));
            let script = Script::file(folder.path("a.grid")).out_dir(folder.path(""));
            let report = script.run().unwrap();
            prop_assert!(report.passed(), "{reader}: {report:?}");

            let json = serde_json::from_str::<serde_json::Value>(&folder.read("v.json"));
            prop_assert!(json.unwrap()["kind"].is_string());
        }
    }
}

#[test]
fn every_reader_takes_a_spreadsheet() {
    let run = |script: &str| {
        let sheets = crate::support::in_project("tests/sheets");
        Script::new(script.replace("SHEETS", &sheets))
            .run()
            .map_err(|error| error.to_string())
    };
    for end in ["xlsx", "xls", "ods"] {
        let script = format!("print table(read(\"SHEETS/works.{end}\")).nth(2).title");
        assert_eq!(run(&script).unwrap().printed(), "Café, \"late\"\n");
    }
    let solved =
        run("print solve(sudoku(read(\"SHEETS/puzzle.xlsx\", sheet: 1))).input()");
    assert_eq!(solved.unwrap().printed(), "1243342143122134\n");

    let error = run("print read(\"SHEETS/works.ods\", sheet: \"Loans\")").unwrap_err();
    assert!(
        error.contains("Loans") && error.contains("Works"),
        "{error}"
    );
}

#[test]
fn json_under_a_comment_and_columns_parted_by_one_space_are_not_misread() {
    for (text, saying) in [
        (
            "// note, 1\n[{\"a\": 1}, {\"a\": 2}]\n",
            "other lines stand above it",
        ),
        ("Works\n[\n{\"a\": 1}\n]\n", "other lines stand above it"),
        ("  a b\n1 1 x\n2 2 y\n", "a space between them"),
        ("no title\n1 Nine\n2 Ten\n", "a space between them"),
    ] {
        let folder = Folder::new();
        folder
            .write("t.txt", text)
            .run(r#"print table(read("t.txt"))"#)
            .fails(2, saying);
    }
    let one = r#"print [count(table("no title\n1 Nine\n2 Ten", header: 1)), count(table("full name\nA B"))]"#;
    assert_eq!(Folder::new().run(one).ok(), "[2, 1]\n");
}
