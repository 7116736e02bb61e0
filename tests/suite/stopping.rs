//! Signals and time limits: what stops a run, and what is left afterwards.

use crate::support::Folder;

#[test]
fn a_signal_stops_a_run_unless_it_was_ignored_at_the_start() {
    // The pipe opens once the run is under way, and the script comes after the signal.
    let signalled = |disposition: &str, signal: &str| {
        Folder::new().shell(&format!(
            "mkfifo a.grid
            env --{disposition}-signal={signal} $G run a.grid &
            exec 3> a.grid
            kill -{signal} $!
            echo 'print count([n for n in 1..100000])' >&3
            [ {disposition} = default ] || exec 3>&-
            wait $!"
        ))
    };
    for signal in ["HUP", "INT", "TERM"] {
        assert_eq!(signalled("ignore", signal).ok(), "100000\n");
        signalled("default", signal).fails(130, "interrupted");
    }
}

/// Sends a signal once the script has begun to write, and finds the old file whole.
#[track_caller]
fn assert_stops_cleanly(script: &str, file: &str) {
    let folder = Folder::new();
    folder.write("a.grid", script).write(file, "kept");
    let stop_while_writing = "$G run a.grid &
        until [ -e .gridlang-*.part ] || ! kill -0 $!; do sleep 0.01; done
        kill $!; wait $!";
    folder.shell(stop_while_writing).fails(130, "interrupted");

    assert_eq!(folder.read(file), "kept");
    assert_eq!(folder.contents().len(), 2, "no draft is left");
}

#[test]
fn a_stop_while_writing_is_reported_as_one_and_leaves_no_draft() {
    for value in ["sudoku(box: 3)", "tiling(\"2 14 25 26 SERCYDUB\")"] {
        let script = format!("emit {value} to \"a.png\" {{ width: 12000px }}");
        assert_stops_cleanly(&script, "a.png");
    }

    let endless = format!("sudoku(\"{}\").solutions()", ".".repeat(81));
    for file in ["a.txt", "a.csv", "a.json", "a.sdm"] {
        assert_stops_cleanly(&format!("emit {endless} to \"{file}\""), file);
    }
}

#[test]
fn a_full_disk_under_a_png_is_named() {
    Folder::new()
        .write(
            "a.grid",
            "emit sudoku(box: 5) to \"a.png\" { width: 1500px }",
        )
        .shell("trap '' XFSZ; ulimit -f 1; $G run a.grid")
        .fails(2, "no room");
}
