//! Finds out whether the columns of a chain can be exchanged, as in a table with given line
//! sums. A state then needs to say only how many columns are at each node.
//!
//! Here a *row* is a run of steps of one length, and a *column* has the cells at one place
//! in all the rows.

use super::Step;
use super::conjunction::Test;

/// The index of the test on each column, if they are all the same test, and nothing else
/// tells the columns apart. The steps must have their gains.
pub fn interchangeable_columns(
    tests: &[Test],
    steps: &[Step],
    domains: &[u64],
    columns: usize,
) -> Option<Vec<usize>> {
    if columns < 2 || steps.len() <= columns || !steps.len().is_multiple_of(columns) {
        return None;
    }
    // An automaton's nodes are numbered by its cells' domains, so those must be the same,
    // even where the values that differ can be in no solution.
    let is_like_the_first_in_its_row = |cell: usize| {
        let first = cell - cell % columns;
        domains[cell] == domains[first] && steps[cell].gain == steps[first].gain
    };
    (0..steps.len()).all(is_like_the_first_in_its_row).then_some(())?;

    let mut own_tests = vec![None; columns];
    for (index, Test { cells, diagram }) in tests.iter().enumerate() {
        let is_row = |cells: &[usize]| {
            let first = cells[0] - cells[0] % columns;
            cells.iter().copied().eq(first..first + columns)
        };
        if diagram.is_symmetric_from == 0 && cells.chunks(columns).all(is_row) {
            continue;
        }
        let column = cells[0] % columns;
        let is_column = cells.iter().copied().eq((column..steps.len()).step_by(columns));
        if !is_column || own_tests[column].replace(index).is_some() {
            return None;
        }
    }

    let own_tests: Vec<usize> = own_tests.into_iter().collect::<Option<_>>()?;
    let root = |&index: &usize| tests[index].diagram.root;
    own_tests
        .iter()
        .all(|it| root(it) == root(&own_tests[0]))
        .then_some(own_tests)
}
