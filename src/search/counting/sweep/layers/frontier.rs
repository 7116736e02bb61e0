//! The frontier between the filled cells and the open ones, and the layout of its states.
//!
//! A state has a word for each *item*. First come the masks, each the set of values that
//! some open cells may not hold. Then come the tests that are partly filled, each as a
//! node of its diagram. Fillings with the same state have equally many completions.

use super::rules::{DiagramTest, SweepRules, cells_from, full_mask};

pub struct Frontier {
    /// The cells before this one are filled.
    pub next_cell: usize,
    /// For each mask, its open cells. The list is sorted, for binary search.
    pub masks: Vec<Vec<usize>>,
    /// The indices of the partly filled tests, ascending.
    pub tests: Vec<usize>,
    pub is_value_symmetric: bool,
}

impl Frontier {
    pub fn new(rules: &SweepRules, next_cell: usize) -> Self {
        let is_begun = |cells: &[usize]| cells.first().is_some_and(|&it| it < next_cell);
        let begun_lines = rules.lines.iter().filter(|line| is_begun(line));
        let excluded = rules.exclusions.iter().map(|exclusion| &exclusion.cells);
        let mut masks: Vec<Vec<usize>> = begun_lines
            .chain(excluded)
            .map(|cells| cells_from(cells, next_cell).to_vec())
            .filter(|open| !open.is_empty())
            .collect();
        masks.sort_unstable();
        masks.dedup();

        let is_under_way = |&test: &usize| {
            let cells = &rules.tests[test].cells;
            is_begun(cells) && !cells_from(cells, next_cell).is_empty()
        };
        Self {
            next_cell,
            masks,
            tests: (0..rules.tests.len()).filter(is_under_way).collect(),
            is_value_symmetric: rules.is_value_symmetric_from(next_cell),
        }
    }

    /// The number of words in a state.
    pub fn width(&self) -> usize {
        self.masks.len() + self.tests.len()
    }

    /// A bound on the number of states, which is close only if there are few items.
    pub fn most_states(&self, rules: &SweepRules) -> f64 {
        let nodes = |&test: &usize| {
            let DiagramTest { cells, diagram, .. } = &rules.tests[test];
            diagram.widths[cells.len() - cells_from(cells, self.next_cell).len()] as f64
        };
        let masks = self.masks.iter().map(|_| full_mask(rules.value_count) as f64 + 1.0);
        self.tests.iter().map(nodes).chain(masks).product()
    }

    /// The index of the mask that covers exactly the open cells among `cells`.
    pub fn mask_of(&self, cells: &[usize]) -> Option<usize> {
        let open = cells_from(cells, self.next_cell);
        self.masks.binary_search_by(|mask| mask.as_slice().cmp(open)).ok()
    }

    pub fn item_of_test(&self, test: usize) -> Option<usize> {
        Some(self.masks.len() + self.tests.binary_search(&test).ok()?)
    }

    /// The state before any cell is filled. This must be the first frontier.
    pub fn first_state(&self, rules: &SweepRules) -> Vec<Word> {
        let mut state = vec![0; self.width()];
        for exclusion in &rules.exclusions {
            if let Some(item) = self.mask_of(&exclusion.cells) {
                state[item] |= exclusion.values;
            }
        }
        state
    }
}

/// One item of a state: a mask, or a node of a diagram.
pub type Word = u64;
