//! `count --shard-dir`: a kept count serves its own job, and no other.

use crate::support::{Folder, Ran, files_under};

const SCRIPT: &str = "\
use \"lib.grid\"
param more = 0
let data = read(\"data.txt\")
squares latin { order: side + more, require distinct(rows, columns) }
let other = latin.where(first_ascending(rows))";

fn project() -> Folder {
    let folder = Folder::new();
    folder.write("a.grid", SCRIPT).write("lib.grid", "let side = 4");
    folder.write("data.txt", "1");
    folder
}

fn count(folder: &Folder, rest: &str) -> Ran {
    let line = format!("count a.grid --shard-dir kept {rest}");
    folder.gridlang(&line.split(' ').collect::<Vec<_>>())
}

fn total(folder: &Folder, job: &str) -> String {
    for shard in ["1/2", "2/2"] {
        count(folder, &format!("{job} --shard {shard}")).ok();
    }
    count(folder, job).ok()
}

#[test]
fn jobs_share_a_folder_without_sharing_counts() {
    let folder = project();
    assert_eq!(total(&folder, "latin"), "576\n");
    assert_eq!(total(&folder, "other"), "24\n");
    assert_eq!(total(&folder, "latin --set more=1"), "161280\n");
    assert_eq!(count(&folder, "latin --threads 1").ok(), "576\n");

    // The words of a script, and files that make no difference, lose no shard.
    let reworded = SCRIPT.replace(
        "distinct(rows, columns)",
        "distinct(columns) and distinct(rows)",
    );
    folder
        .write("a.grid", format!("# A comment\n{reworded}"))
        .write("data.txt", "2");
    assert_eq!(count(&folder, "latin").ok(), "576\n");

    folder.write("lib.grid", "let side = 3");
    count(&folder, "latin").fails(2, "no shard of this count");
    assert_eq!(total(&folder, "latin"), "12\n");
}

#[test]
fn shards_of_different_plans_are_not_added_up() {
    let folder = project();
    count(&folder, "latin --set more=2 --shard 1/2 --method search").ok();
    count(&folder, "latin --set more=2 --shard 2/2 --method sweep").ok();
    count(&folder, "latin --set more=2").fails(2, "lack");
    count(&folder, "latin --set more=2 --shard 2/2 --method search").ok();
    assert_eq!(count(&folder, "latin --set more=2").ok(), "812851200\n");
}

#[test]
fn a_long_sweep_is_not_sharded() {
    let folder = Folder::new();
    let apart = "all([sum(pair) <= 1 for pair in lines(this, neighbors)])";
    folder.write(
        "a.grid",
        format!("squares hard {{ order: 24, values: 0..1, require {apart} }}"),
    );
    count(&folder, "hard --shard 1/16").fails(2, "shards cannot share");
}

#[test]
fn only_a_complete_set_of_shards_has_a_total() {
    let folder = project();
    for shard in ["1/3", "2/4", "3/3"] {
        count(&folder, &format!("latin --shard {shard}")).ok();
    }
    assert_eq!(count(&folder, "latin").fails(2, "lack 2/3").out, "");

    count(&folder, "latin --shard 2/3").ok();
    assert_eq!(count(&folder, "latin").ok(), "576\n");
}

#[test]
fn a_kept_count_is_reused_and_a_damaged_one_refused() {
    let folder = project();
    count(&folder, "latin --shard 1/1").ok();
    let kept = files_under(&folder.path("kept")).remove(0);

    std::fs::write(&kept, "7\n").unwrap();
    assert_eq!(count(&folder, "latin --shard 1/1").ok(), "7\n");
    for damaged in ["", "57", "-1\n", "x\n"] {
        std::fs::write(&kept, damaged).unwrap();
        count(&folder, "latin").fails(2, "delete it");
    }
}
