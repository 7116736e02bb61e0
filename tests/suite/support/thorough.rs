//! The size of the slow tests, for the unit tests and the suite alike.

/// How many of its cases a slow test tries: `quick` of them, or `all` where the variable
/// `THOROUGH` is set, as `.ci/run` sets it.
pub fn cases(quick: usize, all: usize) -> usize {
    if std::env::var_os("THOROUGH").is_some() {
        all
    } else {
        quick
    }
}
