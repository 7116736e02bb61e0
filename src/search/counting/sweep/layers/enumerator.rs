//! Enumerates the fillings of a layer, or draws one at random.
//!
//! A *layer* is the cells between two frontiers. It is filled one *part* at a time. A
//! part is one cell, or several for which only the set of values is chosen. A *line* is
//! a group of cells that must all differ, and a *test* is any other constraint.

use num_bigint::BigUint;

use super::frontier::{Frontier, Word};
use super::layer::{Layer, LayerPart};
use super::rules::{Mask, SweepRules, full_mask};
use crate::base::bits::Bits;
use crate::base::control::Control;
use crate::search::chain::diagram::{BROKEN, Node};
use crate::search::hash::QuickRandom;

/// In a layer with fewer parts, interchangeable values cost more to find than they save.
const FEWEST_PARTS_FOR_CLASSES: usize = 3;

/// The values for a part.
#[derive(Clone, Copy)]
struct PartChoice {
    /// The values as a mask. Without lines it is 0, since values may then exceed a mask.
    set: Mask,
    /// The last value chosen. Only tests read it, and their parts are single cells.
    value: u16,
    /// The number of choices that it stands for, which differ by interchangeable values.
    weight: u64,
}

/// What a random filling says of all the fillings from its state (Knuth's estimate).
pub struct KnuthEstimate {
    /// The estimated number of fillings that `fill` visits, or 0 after a dead end.
    pub fillings: f64,
    /// The estimated work to enumerate them all.
    pub work: f64,
}

pub struct LayerEnumerator<'a> {
    rules: &'a SweepRules,
    frontier: &'a Frontier,
    layer: &'a Layer,
    /// The state's words, and then those that the layer adds. Each is a mask of values
    /// that are ruled out, or the node that a test has reached in its decision diagram.
    registers: Vec<Word>,
    /// For each part so far, its values.
    pub sets: Vec<Mask>,
    /// For each part so far, the number of choices that its own stands for.
    weights: Vec<u64>,
    /// `choices`, `classes` and `former_nodes` are stacks, with a run of entries for each
    /// part so far. A class is two or more values that are still interchangeable.
    choices: Vec<PartChoice>,
    classes: Vec<Mask>,
    /// The nodes that `undo` puts back in the tests' registers.
    former_nodes: Vec<Word>,
    /// The work done so far.
    pub work: u64,
}

impl<'a> LayerEnumerator<'a> {
    pub fn new(rules: &'a SweepRules, frontier: &'a Frontier, layer: &'a Layer) -> Self {
        Self {
            rules,
            frontier,
            layer,
            registers: Vec::new(),
            sets: Vec::new(),
            weights: Vec::new(),
            choices: Vec::new(),
            classes: Vec::new(),
            former_nodes: Vec::new(),
            work: 0,
        }
    }

    /// Visits the fillings from a state. One may stand for others that differ only by
    /// interchangeable values, so `visit` is told how many it stands for, if that fits 64 bits.
    pub fn fill(
        &mut self,
        state: &[Word],
        control: &Control,
        visit: &mut impl FnMut(&Self, Option<u64>),
    ) {
        self.begin(state);
        self.fill_rest(0, Some(1), control, visit);
    }

    /// Fills the remaining parts. The current classes are `classes[classes_from..]`.
    fn fill_rest(
        &mut self,
        classes_from: usize,
        weight: Option<u64>,
        control: &Control,
        visit: &mut impl FnMut(&Self, Option<u64>),
    ) {
        let Some(part) = self.layer.parts.get(self.sets.len()) else {
            return visit(self, weight);
        };
        if control.is_stopped() {
            return;
        }

        let first_choice = self.choices.len();
        let classes_end = self.classes.len();
        self.list_choices(part, classes_from);
        for index in first_choice..self.choices.len() {
            let choice = self.choices[index];
            self.take(part, choice, classes_from);
            let weight = weight.and_then(|weight| weight.checked_mul(choice.weight));
            self.fill_rest(classes_end, weight, control, visit);
            self.undo(part, choice, classes_end);
        }
        self.choices.truncate(first_choice);
    }

    /// Makes a random choice for each part. Unless that meets a dead end, `sets` and
    /// `write_state` then describe the filling.
    pub fn descend(&mut self, state: &[Word], random: &mut QuickRandom) -> KnuthEstimate {
        self.begin(state);
        let mut estimate = KnuthEstimate { fillings: 1.0, work: 0.0 };
        let mut classes_from = 0;
        for part in &self.layer.parts {
            let work_before = self.work;
            self.choices.clear();
            self.list_choices(part, classes_from);
            estimate.work += estimate.fillings * (self.work - work_before) as f64;
            estimate.fillings *= self.choices.len() as f64;
            if self.choices.is_empty() {
                break;
            }

            let classes_end = self.classes.len();
            self.take(part, *random.among(&self.choices), classes_from);
            classes_from = classes_end;
        }
        estimate
    }

    /// How many fillings the present one stands for.
    pub fn times(&self) -> BigUint {
        self.weights.iter().product()
    }

    /// The state at the next frontier, once the layer is filled.
    #[inline]
    pub fn write_state(&self, state: &mut [Word]) {
        for (word, sources) in state.iter_mut().zip(&self.layer.sources) {
            *word = self.union_of(sources);
        }
    }

    #[inline]
    fn union_of(&self, registers: &[usize]) -> Word {
        registers
            .iter()
            .fold(0, |union, &register| union | self.registers[register])
    }

    fn begin(&mut self, state: &[Word]) {
        state.clone_into(&mut self.registers);
        self.registers.extend(&self.layer.further_registers);
        self.sets.clear();
        self.weights.clear();
        self.choices.clear();
        self.classes.clear();
        self.former_nodes.clear();

        let Frontier { is_value_symmetric, masks, .. } = self.frontier;
        if *is_value_symmetric && self.layer.parts.len() >= FEWEST_PARTS_FOR_CLASSES {
            // Values are interchangeable if each of the state's masks has all or none.
            self.classes.push(full_mask(self.rules.value_count));
            for &mask in &state[..masks.len()] {
                let unsplit_count = self.classes.len();
                self.split_classes(0, mask);
                self.classes.drain(..unsplit_count);
            }
        }
    }

    /// Splits each of `classes[from..]` by `set`, and pushes the halves that are classes.
    #[inline]
    fn split_classes(&mut self, from: usize, set: Mask) {
        for index in from..self.classes.len() {
            let class = self.classes[index];
            for half in [class & set, class & !set] {
                // This asks whether the half has at least two values.
                if half & half.wrapping_sub(1) != 0 {
                    self.classes.push(half);
                }
            }
        }
    }

    /// Pushes onto `choices` those that the part's lines and tests allow.
    #[inline]
    fn list_choices(&mut self, part: &LayerPart, classes_from: usize) {
        let first_choice = self.choices.len();
        let ruled_out = self.union_of(&part.reads);
        if self.rules.lines.is_empty() {
            let options = self.rules.options[part.cells[0]].iter();
            self.choices.extend(options.map(|&value| PartChoice {
                set: 0,
                value,
                weight: 1,
            }));
        } else {
            let free = full_mask(self.rules.value_count) & !ruled_out;
            let nothing = PartChoice { set: 0, value: 0, weight: 1 };
            let classes = &self.classes[classes_from..];
            list_sets(nothing, part.cells.len(), free, classes, &mut self.choices);
        }

        let listed = self.choices.len() - first_choice;
        self.work +=
            (15 + listed * (6 + part.writes.len() + 3 * part.tests.len())) as u64;
        if !part.tests.is_empty() {
            self.drop_what_breaks(&part.tests, first_choice);
        }
    }

    fn drop_what_breaks(&mut self, tests: &[usize], first_choice: usize) {
        let mut kept = first_choice;
        for index in first_choice..self.choices.len() {
            let choice = self.choices[index];
            if tests.iter().all(|&test| self.next_node(test, choice) != BROKEN) {
                self.choices[kept] = choice;
                kept += 1;
            }
        }
        self.choices.truncate(kept);
    }

    #[inline]
    fn next_node(&self, test: usize, choice: PartChoice) -> Node {
        self.rules
            .diagrams
            .child(self.registers[test] as Node, choice.value.into())
    }

    #[inline]
    fn take(&mut self, part: &LayerPart, choice: PartChoice, classes_from: usize) {
        self.sets.push(choice.set);
        self.weights.push(choice.weight);
        self.split_classes(classes_from, choice.set);
        // The line has none of these values yet, so XOR adds them, and later undoes it.
        for &line in &part.writes {
            self.registers[line] ^= choice.set;
        }
        for &test in &part.tests {
            self.former_nodes.push(self.registers[test]);
            self.registers[test] = self.next_node(test, choice).into();
        }
    }

    #[inline]
    fn undo(&mut self, part: &LayerPart, choice: PartChoice, classes_end: usize) {
        self.sets.pop();
        self.weights.pop();
        self.classes.truncate(classes_end);
        for &line in &part.writes {
            self.registers[line] ^= choice.set;
        }
        for &test in part.tests.iter().rev() {
            self.registers[test] = self.former_nodes.pop().unwrap_or_default();
        }
    }
}

/// Lists the ways to add `lacking` of the `free` values to a choice, in ascending order.
/// Of each class only the lowest values are taken, and they stand for every subset of the
/// class that has the same size.
fn list_sets(
    so_far: PartChoice,
    lacking: usize,
    free: Mask,
    classes: &[Mask],
    choices: &mut Vec<PartChoice>,
) {
    let mut higher = Bits([free]);
    while let Some(value) = higher.pop() {
        let bit = 1 << value;
        let mut choice = PartChoice {
            set: so_far.set | bit,
            value: value as u16,
            ..so_far
        };
        if let Some(class) = classes.iter().find(|&class| class & bit != 0) {
            let untaken = class & !so_far.set;
            if untaken.trailing_zeros() as usize != value {
                continue;
            }
            // Taking k of a class's n values stands for C(n, k) subsets, and
            // C(n, k) = C(n, k - 1) * (n - k + 1) / k.
            let taken_count = (class & choice.set).count_ones();
            choice.weight =
                choice.weight * u64::from(untaken.count_ones()) / u64::from(taken_count);
        }

        if lacking == 1 {
            choices.push(choice);
        } else {
            list_sets(choice, lacking - 1, higher.0[0], classes, choices);
        }
    }
}
