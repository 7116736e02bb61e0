//! Finds out whether the columns of a chain can be exchanged, as in a table with given line
//! sums. A state then needs to say only how many columns are at each node.
//!
//! Here a *row* is a run of steps of one length, and a *strand* is a test on the cells at
//! one place in all the rows.

use super::Step;
use super::tests_together::Test;

/// The index of the strand of each column, if they are all the same test, and nothing else
/// tells the columns apart. The steps must have their options and their gains.
pub fn strands(tests: &[Test], steps: &[Step], columns: usize) -> Option<Vec<usize>> {
    if columns < 2 || steps.len() <= columns || !steps.len().is_multiple_of(columns) {
        return None;
    }
    let are_alike = |row: &[Step]| {
        row.iter()
            .all(|it| it.options == row[0].options && it.gain == row[0].gain)
    };
    steps.chunks(columns).all(are_alike).then_some(())?;

    let mut strands = vec![None; columns];
    for (index, Test { cells, diagram }) in tests.iter().enumerate() {
        let is_row = |cells: &[usize]| {
            let first = cells[0] - cells[0] % columns;
            cells.iter().copied().eq(first..first + columns)
        };
        if diagram.is_symmetric_from == 0 && cells.chunks(columns).all(is_row) {
            continue;
        }
        let column = cells[0] % columns;
        let is_strand = cells.iter().copied().eq((column..steps.len()).step_by(columns));
        if !is_strand || strands[column].replace(index).is_some() {
            return None;
        }
    }

    let strands: Vec<usize> = strands.into_iter().collect::<Option<_>>()?;
    let root = |&index: &usize| tests[index].diagram.root;
    strands
        .iter()
        .all(|it| root(it) == root(&strands[0]))
        .then_some(strands)
}
