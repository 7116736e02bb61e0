//! Coverage-guided fuzzing; the variable TARGET chooses what to fuzz. Start it with
//! `./run`.

#![no_main]

static TARGET: std::sync::LazyLock<String> =
    std::sync::LazyLock::new(|| std::env::var("TARGET").expect("TARGET is set"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridlang::fuzzing::run(&TARGET, bytes));
