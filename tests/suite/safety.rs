//! Nothing is lost, nothing escapes, and limits are refused before the memory is taken.

use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::Folder;

#[test]
fn emit_cannot_leave_the_output_folder() {
    let folder = Folder::new();
    folder
        .write("outside/kept.txt", "kept")
        .write("out/inner/note.txt", "");
    symlink(folder.path("outside"), folder.path("out/link")).unwrap();
    symlink(folder.path("outside/kept.txt"), folder.path("out/file.txt")).unwrap();
    symlink(
        folder.path("outside/new.txt"),
        folder.path("out/dangling.txt"),
    )
    .unwrap();
    let absolute = folder.path("outside/kept.txt").display().to_string();
    let emit = |path: &str| {
        folder.write("a.grid", format!("emit 1 to \"{path}\"")).gridlang(&[
            "run",
            "a.grid",
            "--out-dir",
            "out",
        ])
    };
    for path in [
        "../x.txt",
        "~/x.txt",
        "inner/../../x.txt",
        &absolute,
        "link/kept.txt",
        "link/deeper/x.txt",
        "file.txt",
        "dangling.txt",
    ] {
        emit(path).fails(2, "would leave the output folder");
    }
    assert_eq!(
        crate::support::files_under(&folder.path("outside")).len(),
        1
    );
    assert_eq!(folder.read("outside/kept.txt"), "kept");
    emit("inner/../new/x.TXT").ok();
    assert_eq!(folder.read("out/new/x.TXT"), "1\n");
}

#[test]
fn emit_spares_the_script_its_inputs_and_its_own_output() {
    let folder = Folder::new();
    folder
        .write("data.txt", "kept")
        .run("emit \"{read(\"data.txt\")}!\" to \"./data.txt\"")
        .fails(2, "will not be overwritten");
    folder
        .write("own.txt", "emit 1 to \"own.txt\"")
        .gridlang(&["run", "own.txt"])
        .fails(2, "will not be overwritten");
    folder
        .run("for n in 1..2 { emit n to \"twice.txt\" }")
        .fails(2, "written twice");
    assert_eq!(
        ["data.txt", "own.txt", "twice.txt"].map(|name| folder.read(name)),
        ["kept", "emit 1 to \"own.txt\"", "1\n"]
    );
}

const ENDLESS: &str =
    "emit squares(order: 7, require: distinct(rows, columns)) to \"old.csv\"";

#[test]
fn a_write_that_fails_or_is_killed_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.write("old.csv", "kept").write("a.grid", ENDLESS);
    // A cap on file size fails a write just as a full disk does.
    folder
        .shell("trap '' XFSZ; ulimit -f 100; $G run a.grid")
        .fails(2, "no room");
    folder
        .gridlang(&["run", "a.grid", "--time-limit", "0.3"])
        .fails(3, "time limit");
    assert_eq!(folder.contents().len(), 2, "no draft is left");

    let kill_while_writing = "$G run a.grid &
        until [ -s .gridlang-*.part ]; do sleep 0.01; done
        kill -9 $!; wait $!";
    assert_eq!(folder.shell(kill_while_writing).status, 137);
    assert_eq!(folder.read("old.csv"), "kept");
}

#[test]
fn a_read_only_place_is_reported_and_left_alone() {
    let folder = Folder::new();
    folder
        .write("locked/old.txt", "kept")
        .write("a.grid", "emit 1 to \"locked/old.txt\"");
    std::fs::set_permissions(folder.path("locked"), PermissionsExt::from_mode(0o555))
        .unwrap();
    // The superuser may write anywhere, unless it gives that power up.
    let as_user = "if [ $(id -u) = 0 ]
        then setpriv --bounding-set=-dac_override $G run a.grid
        else $G run a.grid
        fi";
    folder.shell(as_user).fails(2, "permission is denied");
    std::fs::set_permissions(folder.path("locked"), PermissionsExt::from_mode(0o755))
        .unwrap();
    assert_eq!(folder.read("locked/old.txt"), "kept");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let latin = "squares(order: 7, require: distinct(rows, columns))";
    let pipeline = format!("set -o pipefail; $G eval '{latin}' | head -n 1");
    let ran = Folder::new().shell(&pipeline);
    assert_eq!(ran.err, "");
    assert_eq!(ran.ok(), "0 1 2 3 4 5 6\n");
}

#[test]
fn a_title_stays_text_everywhere() {
    let folder = Folder::new();
    let title = "</text><script>alert('&')</script>";
    let script = format!(
        "let p = plate(picture(\"#.\"), title: \"{title}\", note: \"a\u{1}b\")\n\
         emit p to \"p.svg\"\n\
         emit p to \"p.json\"\n\
         emit [\"=1+1\", \"a,\\\"b\", -1] to \"p.csv\"\n\
         claim \"{title}\": p == p.invert()"
    );
    folder.run(&script).ok();
    folder.gridlang(&["check", "script.grid", "--report", "r.html"]).ok();

    let svg = folder.read("p.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let mut texts = document.descendants().filter_map(|node| node.text());
    assert!(texts.any(|text| text.trim() == title));
    assert!(!svg.contains("<script"));

    let report = folder.read("r.html");
    assert!(!report.contains("<script"));
    assert!(report.contains("&lt;script&gt;"));

    let json: serde_json::Value = serde_json::from_str(&folder.read("p.json")).unwrap();
    assert_eq!(json["title"], title);
    assert_eq!(folder.read("p.csv"), "'=1+1\n\"a,\"\"b\"\n-1\n");
}

/// A script that applies `step` 300 times. In it, `X` stands for the value so far.
fn doubled(first: &str, step: &str) -> String {
    let mut script = format!("let v0 = {first}\n");
    for n in 1..=300 {
        let value = step.replace('X', &format!("v{}", n - 1));
        script += &format!("let v{n} = {value}\n");
    }
    script
}

/// A chain of functions, in each of whose bodies `F` is the one before.
fn functions(count: usize, body: &str) -> String {
    let mut script = String::from("let f0(x) = x\n");
    for n in 0..count {
        script += &format!(
            "let f{}(x) = {}\n",
            n + 1,
            body.replace('F', &format!("f{n}"))
        );
    }
    script + &format!("print f{count}(1)")
}

#[test]
#[cfg(target_os = "linux")]
fn each_limit_is_refused_by_name_under_a_cap_on_memory_and_time() {
    let latin = |order: usize| {
        format!("squares(order: {order}, require: distinct(rows, columns))")
    };
    let folder = Folder::new();
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
    drop(writer);
    folder.write("huge.png", png);
    for (limit, script) in [
        ("script size", "# padding\n".repeat(500_000)),
        ("nesting", format!("print {}1", "(".repeat(100_000))),
        ("nesting", format!("print {}1", "-".repeat(100_000))),
        ("nesting", format!("print {}", "\"{".repeat(100_000))),
        ("nesting", "for a in [1] {\n".repeat(10_000)),
        ("nesting", doubled("1", "[X]")),
        ("nesting", doubled(&latin(2), "X.take(1)")),
        (
            "nesting",
            format!("print {}1", "if true then ".repeat(100_000)),
        ),
        (
            "nesting",
            format!("print {}1", "if true then 1 else 1 + ".repeat(10_000)),
        ),
        (
            "chain length",
            format!("print [1{}]", " for a in [1]".repeat(10_000)),
        ),
        ("nesting", format!("print {}1", "{ a: ".repeat(100_000))),
        ("nesting", doubled("1", "{ a: X }")),
        ("list size", doubled("1", "{ a: X, b: X }")),
        ("chain length", format!("print 1{}", " + 1".repeat(100_000))),
        (
            "chain length",
            format!("print sudoku(box: 1){}", ".flip()".repeat(100_000)),
        ),
        ("text length", doubled("\"text\"", "X + X")),
        ("text length", "print pad(1, 1000000000000)".into()),
        ("list length", "print count(1..1000000000000)".into()),
        ("list size", doubled("1", "[X, X]")),
        ("joined constraints", doubled("distinct(rows)", "X and X")),
        (
            "loop steps",
            "for a in 1..10000000 { for b in 1..10000000 { let c = 1 } }".into(),
        ),
        ("loop steps", functions(80, "F(x) + F(x)")),
        ("call depth", functions(20_000, "F(x) + 1")),
        (
            "picture side",
            "print tiling(\"2 1000000000 21 40 VERTIDUB\")".into(),
        ),
        (
            "tiling size",
            "print tiling(copies: 1, elements: [0 for n in 1..9999], choice: vertidub)"
                .into(),
        ),
        ("box size", "print sudoku(box: 100000)".into()),
        (
            "puzzle side",
            "print puzzle(sudoku(box: 20), seed: 1)".into(),
        ),
        ("order", "print cubes(order: 1000).count()".into()),
        (
            "values",
            "print squares(order: 2, values: 1..1000000).count()".into(),
        ),
        (
            "constraints",
            "print squares(order: 128, require: distinct(blocks(100))).count()".into(),
        ),
        (
            "stored members",
            format!("print {}.closure(center).count()", latin(7)),
        ),
        (
            "plates on a sheet",
            format!("emit {} to \"a.svg\"", latin(6)),
        ),
        (
            "image pixels",
            "emit sudoku(box: 2) to \"a.png\" { width: 1000cm, dpi: 600 }".into(),
        ),
        ("image pixels", "print scan(\"huge.png\")".into()),
        ("cells", "print grid([2]) ^ 63".into()),
        ("cells", "print grid([2 ^ 63])".into()),
        (
            "list length",
            "print values(tiling(\"2 1000 21 40 VERTIDUB\"))".into(),
        ),
        (
            "stored members",
            "print tiling(\"2 8000 21 40 VERTIDUB\") + 1".into(),
        ),
        ("whole numbers", "print 9 ^ 9 ^ 9".into()),
        ("decimals", "print 9.0 ^ 9 ^ 9".into()),
        ("decimals", format!("print {}.0", "9".repeat(400))),
        ("nesting", format!("print 1{}", " ^ 1".repeat(100_000))),
        ("whole numbers", doubled("3", "X * X")),
    ] {
        let ran = folder
            .write("a.grid", script)
            .shell("ulimit -v 1500000 -t 30; $G run a.grid --threads 2");
        assert!(ran.fails(3, &format!("limit on {limit}")).err.len() < 5000);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_largest_promised_sizes_work_and_stream() {
    let folder = Folder::new();
    folder.write(
        "a.grid",
        format!(
            "print tiling(\"2 4096 21 40 VERTIDUB\")\nprint {}1{}{}",
            "(".repeat(199),
            ")".repeat(199),
            " + 1".repeat(1990)
        ),
    );
    let counted = folder
        .shell("set -o pipefail; ulimit -d 200000; $G run a.grid | wc -c")
        .ok();
    assert_eq!(
        counted.lines().last(),
        Some(&*(16_384 * 16_385 + 5).to_string())
    );
}

#[test]
fn the_reasons_that_lists_keep_do_not_nest() {
    let mut script = String::from("let v0 = [1 > 2]\n");
    for n in 0..50_000 {
        script += &format!("let v{} = [v{n} != v{n} or all(v{n})]\n", n + 1);
    }
    crate::support::run(&(script + "check all(v50000)")).fails(1, "item 1");
}

#[test]
fn the_deepest_calls_that_are_allowed_fit_the_stack() {
    assert_eq!(
        crate::support::run(&functions(4_990, "F(x) + 1")).ok(),
        "4991\n"
    );
    assert_eq!(
        crate::support::run(&functions(2_499, "[F(x) for n in [1]].first()")).ok(),
        "1\n"
    );
}

/// A parser that went back and tried again at each level would need 2 to the power 90
/// steps.
#[test]
fn nested_conditions_and_records_parse_at_once() {
    let nested = |open: &str, inner: &str, close: &str| {
        format!("{}{inner}{}", open.repeat(90), close.repeat(90))
    };
    for (open, close) in [
        ("if true then ", " else 0"),
        ("if (", ") == 1 then 1 else 0"),
        ("{ a: ", " }.a"),
        ("\"{if true then ", " else 0}\""),
    ] {
        let print =
            |inner| format!("let f() {{\n{}\n}}\nprint f()", nested(open, inner, close));
        assert_eq!(crate::support::run(&print("1")).ok(), "1\n");
        crate::support::run(&print("1 +")).fails(2, "syntax");
    }
    for (open, close) in [("if true {\n", "\n} else {}"), ("let f() {\n", "\n1 }")] {
        crate::support::run(&nested(open, "let a = 1", close)).ok();
        crate::support::run(&nested(open, "let a = ", &format!("{close} ?")))
            .fails(2, "syntax");
    }
}
