//! A layer: the cells between two frontiers, and how filling them turns a state at the
//! first into one at the second.
//!
//! The filling works on *registers*. They are the words of the first state, and then a
//! mask for each line and a node for each test that the layer needs besides.

use super::frontier::{Frontier, Word};
use super::rules::{SweepRules, cells_from};
use crate::search::chain::diagram::Node;

/// Cells of one line that the rest of the grid cannot tell apart, or else a single cell.
/// Only the set of their values is chosen.
#[derive(Default)]
pub struct LayerPart {
    pub cells: Vec<usize>,
    /// The registers with values that the part may not take.
    pub reads: Vec<usize>,
    /// The registers that record the values that the part takes.
    pub writes: Vec<usize>,
    /// The registers of its tests. Only a single cell has any.
    pub tests: Vec<usize>,
}

pub struct Layer {
    pub parts: Vec<LayerPart>,
    /// The initial contents of the registers that follow the state's own words.
    pub further_registers: Vec<Word>,
    /// For each word of the next state, the registers whose union it is.
    pub sources: Vec<Vec<usize>>,
}

impl Layer {
    /// Every part is a single cell, unless the layer is filled `by_sets`.
    pub fn new(
        rules: &SweepRules,
        before: &Frontier,
        after: &Frontier,
        by_sets: bool,
    ) -> Self {
        let span = before.next_cell..after.next_cell;
        let parts = if by_sets {
            parts(rules, before, after)
        } else {
            span.clone().map(|cell| vec![cell]).collect()
        };
        let part = |cells| LayerPart { cells, ..LayerPart::default() };
        let mut layer = Self {
            parts: parts.into_iter().map(part).collect(),
            further_registers: Vec::new(),
            sources: vec![Vec::new(); after.width()],
        };

        for (item, cells) in before.masks.iter().enumerate() {
            for part in layer.parts_within(cells) {
                part.reads.push(item);
            }
            layer.pass_on(item, after.mask_of(cells));
        }

        for line in &rules.lines {
            // A mask is of use only if it reaches a later cell.
            let open = cells_from(line, span.start);
            if open.len() < 2 || !span.contains(&open[0]) {
                continue;
            }
            let register = layer.add_register(before, 0);
            for part in layer.parts_within(line) {
                part.reads.push(register);
                part.writes.push(register);
            }
            layer.pass_on(register, after.mask_of(line));
        }

        for (index, test) in rules.tests.iter().enumerate() {
            let register = match before.item_of_test(index) {
                Some(item) => item,
                None if test.cells.first().is_some_and(|first| span.contains(first)) => {
                    layer.add_register(before, test.diagram.root)
                }
                None => continue,
            };
            for part in layer.parts_within(&test.cells) {
                part.tests.push(register);
            }
            layer.pass_on(register, after.item_of_test(index));
        }
        layer
    }

    fn add_register(&mut self, before: &Frontier, start: Node) -> usize {
        self.further_registers.push(start.into());
        before.width() + self.further_registers.len() - 1
    }

    fn pass_on(&mut self, register: usize, item: Option<usize>) {
        if let Some(item) = item {
            self.sources[item].push(register);
        }
    }

    /// The parts that lie wholly among these cells.
    fn parts_within(&mut self, cells: &[usize]) -> impl Iterator<Item = &mut LayerPart> {
        let is_among = |cell: &usize| cells.binary_search(cell).is_ok();
        self.parts
            .iter_mut()
            .filter(move |part| part.cells.iter().all(is_among))
    }

    pub fn has_sets(&self) -> bool {
        self.parts.iter().any(|part| part.cells.len() > 1)
    }
}

/// Groups the cells that share all their masks, and all their lines that leave the layer.
/// They must have such a line, and be in no test.
fn parts(rules: &SweepRules, before: &Frontier, after: &Frontier) -> Vec<Vec<usize>> {
    let span = before.next_cell..after.next_cell;
    let leaves = |line: &&Vec<usize>| line.iter().any(|cell| !span.contains(cell));
    let leaving: Vec<&Vec<usize>> = rules.lines.iter().filter(leaves).collect();
    let holds = |cells: &[usize], cell: usize| cells.binary_search(&cell).is_ok();

    let mut parts: Vec<(Option<Vec<bool>>, Vec<usize>)> = Vec::new();
    for cell in span.clone() {
        let can_join = leaving.iter().any(|line| holds(line, cell))
            && !rules.tests.iter().any(|test| holds(&test.cells, cell));
        let outside = leaving.iter().copied().chain(&before.masks);
        let ties = can_join.then(|| outside.map(|cells| holds(cells, cell)).collect());

        match parts.iter_mut().find(|(known, _)| can_join && *known == ties) {
            Some((_, cells)) => cells.push(cell),
            None => parts.push((ties, vec![cell])),
        }
    }
    parts.into_iter().map(|(_, cells)| cells).collect()
}
