//! Signals and time limits: what stops a run, and what is left afterwards.
#![cfg(target_os = "linux")]

mod support;

use support::Folder;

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
