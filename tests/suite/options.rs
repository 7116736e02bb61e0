//! The general options, wherever they stand and whatever else is wrong.

use crate::support::{Folder, Ran};

/// Runs a command line whose arguments hold no spaces.
fn typed(folder: &Folder, line: &str) -> Ran {
    folder.gridlang(&line.split(' ').collect::<Vec<_>>())
}

#[test]
fn settings_on_both_sides_of_the_command_all_count() {
    let folder = Folder::new();
    folder.write("ab.grid", "param a = 0\nparam b = 0\nprint [a, b]");
    for line in [
        "--set a=2 run ab.grid --set b=3",
        "--set a=2 --set b=3 run ab.grid",
        "run ab.grid --set a=2 --set b=3",
        "--set a=1 --set b=3 run --set a=2 ab.grid",
        "--set a=2 eval [a,b] --with ab.grid --set b=3",
    ] {
        assert_eq!(typed(&folder, line).ok(), "[2, 3]\n", "{line}");
    }
    typed(&folder, "--set c=2 run ab.grid --set b=3").fails(2, "`c`");
}

#[test]
fn options_before_the_command_outlast_others_after_it() {
    let folder = Folder::new();
    folder.write("a.grid", "emit 1 to \"a.txt\"\nprint 1 / 0");

    let ran = typed(
        &folder,
        "--out-dir x -q --color always run a.grid --threads 1",
    );
    assert!(ran.err.contains('\x1b') && !ran.err.contains("wrote"));
    assert_eq!(folder.read("x/a.txt"), "1\n");

    let before = "--out-dir x --message-format json";
    let after = "--out-dir y --message-format short";
    typed(&folder, &format!("{before} run a.grid {after}")).fails(2, "(hint: ");
    assert_eq!(folder.read("y/a.txt"), "1\n");
}

#[test]
fn a_usage_error_comes_in_the_format_and_colour_asked_for() {
    let folder = Folder::new();
    for (line, saying) in [
        ("--message-format json run", "<FILE>"),
        ("run a.grid --bogus --message-format=json", "--bogus"),
        ("run a.grid --threads 0 --message-format json", "--threads"),
        ("a.grid --message-format json", "gridlang run a.grid"),
        ("--message-format json", "subcommand"),
    ] {
        let ran = typed(&folder, line).fails(2, saying);
        let object: serde_json::Value = serde_json::from_str(&ran.err).unwrap();
        assert_eq!(object["code"], "usage");
    }

    let ran = typed(&folder, "run --strict --message-format short").fails(2, "[usage]");
    assert_eq!(ran.err.lines().count(), 1);
    assert!(ran.err.contains("belongs to `gridlang check`"));

    typed(&folder, "run --bogus --color always").fails(2, "\x1b");
    assert!(!typed(&folder, "run --bogus").err.contains('\x1b'));
    assert!(
        typed(&folder, "--message-format json run --help")
            .ok()
            .contains("--set")
    );
}

#[test]
fn quiet_drops_notes_and_keeps_warnings() {
    let folder = Folder::new();
    folder.write(
        "a.grid",
        "squares none { order: 4, values: 0..2, require distinct(rows) }\n\
         print none.count()",
    );
    for line in ["run a.grid", "count a.grid none", "eval none --with a.grid"] {
        typed(&folder, line).fails(0, "no-members");
        assert_eq!(typed(&folder, &format!("{line} --quiet")).err, "");
    }
    folder
        .gridlang(&["eval", "tile(\"M 0 0 H 1\")", "--quiet"])
        .fails(0, "doubt");
}

#[test]
fn explain_names_the_method_and_why_the_others_were_not_used() {
    let folder = Folder::new();
    folder.write(
        "a.grid",
        "squares s { order: 8, values: 0..1, require sum(4, rows, columns) }",
    );

    let ran = typed(&folder, "count a.grid s --explain");
    assert_eq!(ran.out, "116963796250\n");
    assert!(
        ran.err.contains("64 open cells under 16 constraints, by sweep"),
        "{ran:?}"
    );
    assert!(
        ran.err.contains("does not apply, as not all cells must differ"),
        "{ran:?}"
    );
    assert_eq!(typed(&folder, "count a.grid s").err, "");

    let ran = typed(&folder, "count a.grid s --explain --message-format json");
    assert!(!ran.err.is_empty());
    for line in ran.err.lines() {
        let note: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(note["code"], "plan");
    }
}

#[test]
fn a_named_method_is_used_or_says_why_it_does_not_apply() {
    let folder = Folder::new();
    folder.write(
        "a.grid",
        "squares latin { order: 5, require distinct(rows, columns) }
         squares magic {
           order: 4, values: 1..16
           require distinct(cells) and sum(34, rows, columns, diagonals)
         }
         let classes = magic.up_to_symmetry()",
    );

    // The counts are those of OEIS A002860, and eight times A006052.
    for (name, count, method) in [
        ("latin", "161280\n", "search"),
        ("latin", "161280\n", "sweep"),
        ("latin", "161280\n", "placements"),
        ("magic", "7040\n", "search"),
        ("magic", "7040\n", "series"),
    ] {
        let ran = typed(
            &folder,
            &format!("count a.grid {name} --method {method} --explain"),
        );
        assert_eq!(ran.out, count, "{ran:?}");
        assert!(ran.err.contains(&format!("by {method}.")), "{ran:?}");
    }

    let refused = |line: &str, words| {
        typed(&folder, &format!("{line} --message-format short")).fails(2, words);
    };
    refused(
        "count a.grid latin --method series",
        "not all cells must differ",
    );
    refused(
        "count a.grid classes --method sweep",
        "not declared by constraints",
    );
    folder.write(
        "b.grid",
        "print squares(order: 5, require: distinct(rows, columns)).count()",
    );
    refused("run b.grid --method series", "b.grid:1:");
}

#[test]
fn shards_of_different_methods_are_never_added_up() {
    let folder = Folder::new();
    folder.write(
        "a.grid",
        "squares s { order: 5, require distinct(rows, columns) }",
    );
    let count =
        |rest: &str| typed(&folder, &format!("count a.grid s --shard-dir d {rest}"));

    count("--shard 1/2 --method search");
    count("--shard 2/2 --method sweep");
    count("--method sweep")
        .fails(2, "different plans")
        .fails(2, "lack 2/2");
    count("--shard 1/2 --method sweep");
    assert_eq!(count("--method sweep").out, "161280\n");
}

#[test]
fn a_setting_keeps_to_the_bounds_of_its_param() {
    let folder = Folder::new();
    folder.write(
        "a.grid",
        "param n = 3 in 1..12\nparam share = 0.5 in 0..1.0\nparam side = 2cm in 5mm..n * 1cm\n\
         print [n, share, side]",
    );
    let set = |setting: &str| folder.gridlang(&["run", "a.grid", "--set", setting]);
    assert_eq!(set("n=12").ok(), "[12, 0.5, 2cm]\n");
    assert_eq!(set("share=1").ok(), "[3, 1, 2cm]\n");
    for outside in ["13", "0", "2.5", "3cm", "\"3\""] {
        set(&format!("n={outside}")).fails(2, "`n` is a whole number from 1 to 12");
    }
    set("share=-0.1").fails(2, "a number from 0 to 1.0");
    set("n=1").fails(2, "`side` is a length from 5mm to 1cm");
}
