//! The command: its streams, its options and its exit statuses.

use crate::support::{Folder, GRIDLANG, Ran, in_project, run};
use serde_json::{Value, json};

#[test]
fn all_checks_run_and_any_failure_gives_status_1() {
    let ran = run("check 1 == 2\nprint \"on\"\ncheck \"second\": 3 > 4")
        .fails(1, "the left side is 1, and the right side is 2");
    assert!(ran.err.contains("second") && ran.out == "on\n");
}

#[test]
fn check_neither_prints_nor_emits_and_can_give_json() {
    let folder = Folder::new();
    folder.write(
        "a.grid",
        "print 1\nemit 1 to \"x.txt\"\ncheck \"one\": true\nclaim \"two\": 1 == 2",
    );
    let report: Value =
        serde_json::from_str(&folder.gridlang(&["check", "a.grid", "--json"]).ok())
            .unwrap();
    let expected = json!({
        "checks": [{
            "label": "one",
            "file": "a.grid",
            "line": 3,
            "passed": true,
            "detail": "it is true",
        }],
        "claims": [{
            "label": "two",
            "file": "a.grid",
            "line": 4,
            "confirmed": false,
            "detail": "the left side is 1, and the right side is 2",
        }],
    });
    assert_eq!(report, expected);
    assert_eq!(folder.contents().len(), 1);
}

#[test]
fn set_overrides_a_param_and_use_brings_only_names() {
    let folder = Folder::new();
    folder
        .write(
            "lib/base.grid",
            "param n = 1\ncheck false\nprint 0\nlet data = read(\"data.txt\")",
        )
        .write("lib/data.txt", "beside");
    folder.write("lib/more.grid", "use \"base.grid\"\nlet twice = 2 * n");
    folder.write(
        "a.grid",
        "use \"lib/base.grid\"\nuse \"lib/more.grid\"\nprint \"{twice} {data}\"",
    );
    assert_eq!(
        folder.gridlang(&["run", "a.grid", "--set", "n=3 + 4"]).ok(),
        "14 beside\n"
    );
    assert_eq!(
        folder.gridlang(&["eval", "-twice", "--with", "a.grid"]).ok(),
        "-2\n"
    );
    folder
        .gridlang(&["run", "a.grid", "--set", "twice=1"])
        .fails(2, "change its `let`");
    folder
        .write("lib/base.grid", "use \"more.grid\"")
        .gridlang(&["run", "a.grid"])
        .fails(2, "cycle");
}

#[test]
fn use_brings_functions_with_the_names_that_they_see() {
    let folder = Folder::new();
    folder.write(
        "lib.grid",
        "param step = 1\nlet next(n) = n + step\nlet bad(n) = n / 0",
    );
    let script = "use \"lib.grid\"\nfor step in [100] { print next(step) }";
    folder.write("a.grid", script);
    assert_eq!(
        folder.gridlang(&["run", "a.grid", "--set", "step=5"]).ok(),
        "105\n"
    );

    let ran = folder
        .gridlang(&["eval", "bad(7)", "--with", "a.grid"])
        .fails(2, "lib.grid:3:14");
    assert!(
        ran.err.contains("<expression>:1:1: called here, with n: 7"),
        "{}",
        ran.err
    );
}

#[test]
fn unknown_names_and_syntax_errors_come_together_before_anything_runs() {
    let folder = Folder::new();
    for script in [
        "print 1\nprint a\nprint sudoku(bx: 3)\nprint cout([])",
        "print 1\nlet = 2\nlet b = (1\nprint 2 2",
        "print (1))\nsudoku s {\n  box: 2\nprint 2 2",
    ] {
        let ran = folder.write("a.grid", script).gridlang(&[
            "run",
            "a.grid",
            "--message-format",
            "short",
        ]);
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.lines().count() == 3,
            "{ran:?}"
        );
    }
}

#[test]
fn a_syntax_error_hides_no_name_error_and_causes_none() {
    let script = "let a = 1 +* 2\nsudoku s { box 3 }\nprint [a, s]\nprint oops\n\
                  for n in 1..2 {\n  print n n\n  print m\n}";
    let short = ["run", "a.grid", "--message-format", "short"];
    let ran = Folder::new().write("a.grid", script).gridlang(&short);
    let places: Vec<&str> = ran.err.lines().map(|line| &line[..8]).collect();

    assert_eq!(
        places,
        [1, 2, 4, 6, 7].map(|line| format!("a.grid:{line}")),
        "{ran:?}"
    );
}

#[test]
fn messages_come_in_three_formats_with_colour_on_request() {
    let folder = Folder::new();
    let message = |options: &[&str]| {
        Ran::of(folder.command(GRIDLANG).args(["eval", "\"é\" + x"]).args(options)).err
    };
    assert!(
        message(&["--message-format", "short"])
            .starts_with("<expression>:1:7: `x` is not a known name (hint: ")
    );
    let object: Value =
        serde_json::from_str(&message(&["--message-format", "json"])).unwrap();
    assert_eq!(
        [&object["code"], &object["line"], &object["column"]],
        [&json!("unknown-name"), &json!(1), &json!(7)]
    );
    assert!(
        !message(&[]).contains('\x1b')
            && message(&["--color", "always"]).contains('\x1b')
    );
}

#[test]
fn a_very_long_line_is_clipped_in_a_message() {
    let ran = run(&format!("print [\"{}\", oops]", "é€".repeat(100_000)))
        .fails(2, "script.grid:1:200012");
    assert!(ran.err.len() < 2000 && ran.err.contains("oops]"));
}

const LATIN: &str = "\
squares six { order: 6, require distinct(rows, columns) }
let fixed = six.where(first_ascending(rows))
squares huge { order: 12, require distinct(rows, columns) }
squares magic { order: 5, values: 1..25, require distinct(cells) and sum(65, rows, columns, diagonals) }
let pairs = compose(squares(order: 4, require: distinct(rows, columns)))
squares vast {
  order: 6, values: 1..16, require distinct(rows) and first_ascending(rows)
}";

#[test]
fn shards_are_even_and_add_up_whatever_the_threads() {
    let folder = Folder::new();
    folder.write("a.grid", LATIN);
    for (name, total) in [
        ("six", 812_851_200),
        ("fixed", 1_128_960),
        ("pairs", 6912),
        ("vast", 5_765_760_u128.pow(5) * 8008),
    ] {
        let part = |index: usize| {
            let shard = format!("{index}/5");
            let threads = if index.is_multiple_of(2) { "1" } else { "2" };
            let count = [
                "count",
                "a.grid",
                name,
                "--shard",
                &shard,
                "--threads",
                threads,
            ];
            folder.gridlang(&count).ok()
        };
        let parts: Vec<u128> =
            (1..=5).map(|index| part(index).trim().parse().unwrap()).collect();
        assert_eq!(parts.iter().sum::<u128>(), total);
        assert!(
            parts.iter().all(|part| (total / 8..total / 3).contains(part)),
            "{parts:?}"
        );
    }
    folder
        .gridlang(&["count", "a.grid", "six", "--shard", "0/5"])
        .fails(2, "from 1 to N");
}

#[test]
fn a_stopped_count_says_how_far_it_came_and_prints_no_count() {
    let folder = Folder::new();
    folder.write("a.grid", LATIN);
    // A busy machine may still be planning when a short limit is reached.
    let tells_its_share = |seconds: &str| {
        let count = [
            "count",
            "a.grid",
            "magic",
            "--threads",
            "1",
            "--time-limit",
            seconds,
        ];
        let ran = folder.gridlang(&count).fails(3, "the current search");
        assert_eq!(ran.out, "");
        ran.err.contains("% done")
    };
    assert!(["0.5", "2", "6"].into_iter().any(tells_its_share));
    if cfg!(target_os = "linux") {
        let interrupt = "timeout --preserve-status -s INT 1 $G count a.grid huge";
        let ran = folder.shell(interrupt).fails(130, "interrupted");
        assert_eq!(ran.out, "");
    }
}

#[test]
fn members_keep_their_order_on_any_number_of_threads() {
    let list = |threads| {
        let folder = Folder::new();
        let latin = "squares(order: 5, require: distinct(rows, columns))";
        folder
            .gridlang(&["eval", latin, "-o", "all.csv", "--threads", threads])
            .ok();
        folder.read("all.csv")
    };
    let one = list("1");
    let rows: Vec<&str> = one.lines().skip(1).collect();
    assert!(rows.len() == 161_280 && rows.windows(2).all(|pair| pair[0] < pair[1]));
    assert!(one == list("3"));
}

#[test]
fn an_empty_model_says_why() {
    for (model, why) in [
        (
            "order: 3, values: 1..9, require: distinct(cells) and sum(14, rows)",
            "add up to 45",
        ),
        (
            "order: 3, require: sum(3, rows) and sum(4, columns)",
            "contradict each other",
        ),
        (
            "order: 5, values: [0 2 4], require: sum(21, cells)",
            "in steps of 2",
        ),
        ("order: 4, values: 0..2, require: distinct(rows)", "too few"),
    ] {
        assert_eq!(
            run(&format!("print squares({model}).count()")).fails(0, why).out,
            "0\n"
        );
    }
}

#[test]
fn solve_answers_in_order_and_goes_on_after_a_bad_line() {
    let folder = Folder::new();
    let text = folder
        .run("let g = sudoku(box: 3)\nprint g.input()\nprint puzzle(g, seed: 1).input()")
        .ok();
    let (grid, puzzle) = text.trim().split_once('\n').unwrap();
    let lines = [
        puzzle,
        &puzzle[..80],
        &".".repeat(81),
        "A title",
        &format!("11{}", ".".repeat(79)),
        "12345",
        "a\0b",
        &format!("{puzzle} 7.2"),
    ];
    let ran = folder
        .write("p.sdm", lines.join("\r\n"))
        .gridlang(&["solve", "p.sdm", "--message-format", "short"])
        .fails(2, "p.sdm:2:1");
    assert_eq!(ran.out, format!("{grid}\nmultiple\nnone\n{grid}\n"));
    for line in [6, 7] {
        assert!(ran.err.contains(&format!("p.sdm:{line}:1")), "{}", ran.err);
    }
}

#[test]
fn solve_gives_a_level_only_to_a_puzzle_with_one_solution() {
    let folder = Folder::new();
    folder.write("p.sdm", "1.....2..3.....4\n1...............\n");
    let printed = folder.gridlang(&["solve", "p.sdm", "--level"]).ok();
    assert_eq!(printed, "1243342143122134 easy\nmultiple\n");
}

#[test]
fn solve_reads_a_spreadsheet_and_text_that_is_named_like_one() {
    let folder = Folder::new();
    folder.write("text.xls", "1.....2..3.....4");
    for file in [&in_project("tests/sheets/puzzle.xlsx"), "text.xls"] {
        assert_eq!(folder.gridlang(&["solve", file]).ok(), "1243342143122134\n");
    }

    let locked = in_project("tests/sheets/locked.xlsx");
    folder.gridlang(&["solve", &locked]).fails(2, "encrypted");
}

#[test]
fn identify_names_the_input_the_work_and_the_slips() {
    let image = in_project("examples/struycken/simulated-scan.jpg");
    let archive = in_project("examples/struycken/archive.grid");
    let said = Folder::new().gridlang(&["identify", &image, "--with", &archive]).ok();
    for part in ["4 7 ", "1 square: [20, 30]", "No. 8", "a turn of 90°"] {
        assert!(said.contains(part), "{said}");
    }
}

const UNTIDY: &str = "

# top
tiling  t{copies:2 ,   # two
      elements:[ 0 21 ],choice :aleadub
 pattern: [1 2
2  1]


}
print t
.rotate( - 90 )
check(1 .. 2)==[ 1,2 ]and
not(1-1>0)";

const TIDY: &str = "\
# top
tiling t { copies: 2,  # two
  elements: [0 21], choice: aleadub
  pattern: [1 2
            2  1]
}
print t
  .rotate(-90)
check (1..2) == [1, 2] and
  not (1 - 1 > 0)
";

#[test]
fn fmt_tidies_keeps_comments_and_rows_and_spares_a_broken_file() {
    let folder = Folder::new();
    let piped = Ran::of(folder.command(GRIDLANG).args(["fmt", "-"]).write_stdin(UNTIDY));
    assert_eq!(piped.ok(), TIDY);

    folder.write("a.grid", UNTIDY);
    assert_eq!(folder.gridlang(&["fmt", "--check", "a.grid"]).status, 1);

    folder.write("b.grid", "let  a = (");
    folder.gridlang(&["fmt", "b.grid", "a.grid"]).fails(2, "never closed");
    assert_eq!(folder.read("a.grid"), TIDY);
    assert_eq!(folder.read("b.grid"), "let  a = (");
    folder.gridlang(&["fmt", "--check", "a.grid"]).ok();
}

/// Already tidy, with every form that spans lines.
const EVERY_FORM: &str = "\
let grade(n, top) =
  if (-n) > top
  then [a for a in 1..n if not a == 2]
  else 0
let half(n) {
  let twice = 2 * n
  -twice
}
if half(1) > 0 {
  print 1
} else if (true) {
  print 2
}
else {}
print [{ a: 0.5 ^ 2, b: f({}) }.a]
";

#[test]
fn fmt_lays_out_every_form() {
    let untidy = EVERY_FORM
        .replace("\n  ", "\n")
        .replace(", ", " ,")
        .replace("(n", " ( n")
        .replace(" (true", "(true");
    let formatted =
        Ran::of(Folder::new().command(GRIDLANG).args(["fmt", "-"]).write_stdin(untidy));
    assert_eq!(formatted.ok(), EVERY_FORM);
}

#[test]
fn there_is_help_in_every_form() {
    let folder = Folder::new();
    assert!(folder.gridlang(&["doc", "elements"]).ok().contains(" 0  11  12  13"));
    assert!(
        folder
            .gridlang(&["doc", "rotate"])
            .ok()
            .contains("gives\n  3 1\n  4 2")
    );
    assert!(folder.gridlang(&["count", "--help"]).ok().contains("--shard 2/8"));
    assert!(
        folder
            .gridlang(&["completions", "bash"])
            .ok()
            .contains("--time-limit")
    );
    assert!(folder.gridlang(&["man"]).ok().contains(".SH \"GRIDLANG IDENTIFY\""));
    folder.gridlang(&["doc", "rotat"]).fails(2, "gridlang doc rotate");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_blocks_and_box_rules() {
    let folder = Folder::new();
    folder.write(
        "a.grid",
        "print picture(\"##.\\n.#.\")\nprint sudoku(box: 2)",
    );
    let shown = folder
        .shell("script -qec \"$G run a.grid --color never\" /dev/null")
        .ok()
        .replace('\r', "");
    assert!(
        shown.starts_with("▀█ \n┌─────┬─────┐\n│ 1 2 │ 3 4 │\n"),
        "{shown}"
    );
}
