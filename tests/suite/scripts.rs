//! Whole scripts: the published numbers, the examples, the audit, and the frozen outputs.

use std::path::Path;

use crate::support::{Folder, GRIDLANG, Ran, files_under, in_project, project_files};
use serde_json::Value;

#[test]
fn every_check_in_the_test_scripts_passes() {
    for script in project_files("tests/scripts", "grid") {
        let verdicts = Folder::new().gridlang(&["check", "--json", &script]).ok();
        let verdicts: Value = serde_json::from_str(&verdicts).unwrap();
        let checks = verdicts["checks"].as_array().unwrap();
        assert!(!checks.is_empty(), "{script}");

        // A check in a block may be passed over, but each of the others must have run.
        let text = std::fs::read_to_string(&script).unwrap();
        for (number, line) in (1..).zip(text.lines()) {
            let has_run = checks.iter().any(|check| check["line"] == number);
            assert!(has_run || !line.starts_with("check "), "{script}:{number}");
        }
    }
}

#[test]
fn examples_give_the_same_bytes_on_any_threads_locale_and_folder() {
    for script in project_files("examples", "grid") {
        let here = Folder::new();
        let printed = here.gridlang(&["run", &script, "--threads", "1"]).ok();

        let there = Folder::new();
        let path = Path::new(&script);
        let mut elsewhere = there.command(GRIDLANG);
        elsewhere.current_dir(path.parent().unwrap());
        elsewhere.env("LC_ALL", "tr_TR.UTF-8").env("TZ", "Asia/Tokyo");
        elsewhere.arg("run").arg(path.file_name().unwrap());
        elsewhere.args(["--threads", "2", "--out-dir"]).arg(there.path(""));
        assert_eq!(Ran::of(&mut elsewhere).ok(), printed, "{script}");
        assert!(here.contents() == there.contents(), "{script}");

        for (path, bytes) in here.contents() {
            if path.extension().unwrap() == "svg" {
                let svg = String::from_utf8(bytes).unwrap();
                assert!(roxmltree::Document::parse(&svg).is_ok(), "{path:?}");
            }
        }
    }
}

#[test]
fn the_tour_says_where_it_writes_and_all_27_inputs_are_drawn() {
    let folder = Folder::new();
    let tour = folder.gridlang(&["run", &in_project("examples/tour.grid")]);
    assert_eq!(tour.err.matches("wrote out/tour-").count(), 3);

    folder
        .gridlang(&["run", &in_project("examples/struycken/all-inputs.grid")])
        .ok();
    assert_eq!(files_under(&folder.path("out/inputs")).len(), 27);
}

#[test]
fn the_siamese_formula_gives_what_the_walk_gives() {
    for order in [1, 3, 5, 11] {
        let mut square = vec![vec![0; order]; order];
        let (mut row, mut column) = (0, order / 2);
        for number in 1..=order * order {
            square[row][column] = number;
            (row, column) = match number % order {
                0 => ((row + 1) % order, column),
                _ => ((row + order - 1) % order, (column + 1) % order),
            };
        }

        let test = format!("siamese({order}) == square({square:?})");
        let script = in_project("examples/siamese.grid");
        let answer = Folder::new().gridlang(&["eval", &test, "--with", &script]);
        assert_eq!(answer.ok(), "true\n");
    }
}

#[test]
fn the_tables_of_the_archive_agree_with_its_statements_and_codes() {
    let folder = Folder::new();
    for name in ["relations", "shares"] {
        let script = in_project(&format!("examples/struycken/{name}.grid"));
        folder.gridlang(&["run", &script]).ok();
    }

    let relations = folder.read("out/relations.csv");
    for stated in ["L4,L3,true,0", "L10,L9,false,90", "L18,L17,true,180"] {
        assert!(relations.lines().any(|row| row == stated), "{stated}");
    }
    // The tens of an element's code count its black squares: 40 and 21 have 6 of 8.
    assert!(folder.read("out/shares.csv").contains("\n9,,L20,75.0\n"));
}

#[test]
fn examples_are_formatted() {
    Ran::of(
        Folder::new()
            .command(GRIDLANG)
            .args(["fmt", "--check"])
            .args(project_files("examples", "grid")),
    )
    .ok();
}

#[test]
fn the_archive_declares_every_input_and_work() {
    let inputs = in_project("examples/struycken/inputs.txt");
    let declared: Vec<String> =
        (1..=27).map(|number| format!("l{number}.input()")).collect();
    let test = format!(
        "[{}] == [t.input() for t in tilings(read(\"{inputs}\"))] \
         and count(works) == 14",
        declared.join(", ")
    );

    let archive = in_project("examples/struycken/archive.grid");
    let ran = Folder::new().gridlang(&["eval", &test, "--with", &archive]);
    assert_eq!(ran.ok(), "true\n");
}

#[test]
fn the_audit_gives_the_known_verdicts() {
    let archive = in_project("examples/struycken/archive.grid");
    let report: Value = serde_json::from_str(
        &Folder::new().gridlang(&["check", "--json", &archive]).ok(),
    )
    .unwrap();
    let expected = [
        ("No. 3: L4", true, "equal"),
        ("No. 3: (19,14)", false, "6 squares differ"),
        ("No. 4: L6", true, "equal"),
        ("No. 4: elements 11 and 13", true, "equal"),
        (
            "No. 4: the upside-down",
            false,
            "equal after a shift of 2 squares down",
        ),
        ("No. 5: L8", true, "equal"),
        ("No. 5: L9", true, "equal"),
        ("No. 5: L10", true, "equal"),
        ("No. 5: that description", true, "882 squares differ"),
        ("No. 6: L12", true, "equal"),
        (
            "No. 6: L13",
            true,
            "98 squares differ, all from pattern row 1, column 4",
        ),
        ("No. 6: L14", true, "686 squares differ"),
        ("No. 7: L16", true, "equal"),
        (
            "No. 7: (29,18)",
            false,
            "[29, 18] and [30, 18] (black against white)",
        ),
        ("No. 8: L18", true, "equal"),
        ("No. 8: L19", true, "equal"),
        ("No. 8: (11,45)", true, "equal"),
        ("No. 8: (24,22)", false, "[24, 22] (black against white)"),
        (
            "No. 10",
            false,
            "after a shift of 2 squares right, or after a left-right mirror",
        ),
        ("No. 13: L26", true, "equal"),
        ("No. 13: (33,42)", true, "equal"),
    ];

    let claims = report["claims"].as_array().unwrap();
    assert_eq!(claims.len(), expected.len());
    for (claim, (label, confirmed, detail)) in claims.iter().zip(expected) {
        assert!(
            claim["label"].as_str().unwrap().starts_with(label),
            "{claim}"
        );
        assert_eq!(claim["confirmed"], confirmed, "{claim}");
        assert!(
            claim["detail"].as_str().unwrap().contains(detail),
            "{claim}"
        );
        let rests_on_our_reading = label.contains('(') || detail.contains("shift");
        assert_eq!(
            claim["assumes"].is_string(),
            rests_on_our_reading,
            "{claim}"
        );
    }
    assert_eq!(report["untested"].as_array().unwrap().len(), 5);

    Folder::new()
        .gridlang(&["check", "--strict", &archive])
        .fails(1, "claim refuted");
}

/// No word is reserved, so a later release can add words without breaking a script.
#[test]
fn a_script_may_bind_any_word_of_the_language() {
    let listing = Folder::new().gridlang(&["doc"]).ok();
    let entries = listing.lines().filter(|line| line.starts_with("  "));
    let mut words: Vec<&str> =
        entries.filter_map(|line| line.split_whitespace().next()).collect();
    words.extend(["then", "else", "this"]);
    words.sort();
    words.dedup();
    words.retain(|&word| word != "if");
    words.retain(|word| word.chars().all(|c| c.is_ascii_lowercase() || c == '_'));
    assert!(
        ["then", "min", "table", "blank"]
            .iter()
            .all(|word| words.contains(word))
    );

    let uses = r#"
        for once in [1] {
          let WORD = 3
          let next = WORD
          let less = WORD -1
          check [WORD, WORD - 1, -WORD, less, next] == [3, 2, -3, 2, 3]
          check [WORD for n in 1..2] == [3 3] and "{WORD}" == "3"
          check WORD == 3 and (WORD) * WORD == 9 and count(1..WORD) == 3
          emit WORD to "WORD.txt"
        }
        for WORD in [[4 5]] { check WORD.first() == 4 and [n for n in WORD] == WORD }
    "#;
    let script: String = words.iter().map(|word| uses.replace("WORD", word)).collect();
    let folder = Folder::new();
    folder.run(&script).ok();
    assert_eq!(folder.read("then.txt"), "3\n");
}

#[test]
fn frozen_scripts_give_their_frozen_outputs() {
    for script in project_files("tests/frozen", "grid") {
        let folder = Folder::new();
        folder.write("printed.txt", folder.gridlang(&["run", &script]).ok());
        let frozen = files_under(&Path::new(&script).with_extension(""));
        assert_eq!(frozen.len(), folder.contents().len());
        for path in frozen {
            assert_eq!(
                folder.read(path.file_name().unwrap().to_str().unwrap()),
                std::fs::read_to_string(&path).unwrap(),
                "{path:?}"
            );
        }
    }
}
