//! A puzzle's rules, parted into distinct lines and other constraints.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::board::{Board, Candidate};
use super::lines::DistinctLines;
use crate::base::bits::Bits;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::GRADED_VALUES;
use crate::base::sorting::Order;
use crate::grid::{Condition, Label, Line, Model, Shape, axis_of};
use crate::search::Supports;

pub struct Rules {
    pub lines: DistinctLines,
    /// The number that each value stands for, ascending.
    pub numbers: Arc<[i64]>,
    /// The cells whose values the rules give outright, as a board holds them.
    pub givens: Vec<u16>,
    /// The constraints that are neither lines nor givens, the smallest first.
    pub constraints: Vec<(Condition, Supports)>,
}

/// The candidates that one constraint rules out by itself. If it cannot be met at all,
/// those are all that its cells have, and they may be none.
pub struct Revision {
    pub constraint: usize,
    pub removed: Vec<Candidate>,
}

impl Rules {
    /// The rules of a puzzle that has only lines, and the numbers from 1.
    pub fn plain(lines: DistinctLines) -> Self {
        Self {
            numbers: (1..=lines.values as i64).collect(),
            givens: vec![0; lines.shape.cells()],
            constraints: Vec::new(),
            lines,
        }
    }

    /// The model must have a member.
    pub fn of(model: &Model) -> Result<Self> {
        let values = GRADED_VALUES.admit(model.values.len())?;
        let mut lines = Vec::new();
        let mut givens = vec![0; model.shape.cells()];
        let mut constraints = Vec::new();
        for condition in &model.conditions {
            if let Some(line) = condition.as_distinct_line() {
                lines.push(line);
                continue;
            }
            let supports = Supports::new(condition, &model.values);
            match supports.as_given() {
                Some((cell, value)) => givens[cell] = value as u16 + 1,
                None => constraints.push((condition.clone(), supports)),
            }
        }
        constraints.order_by_key(|(condition, _)| condition.cells.len());
        Ok(Self {
            lines: arranged(lines, model.shape, values),
            numbers: model.values.clone(),
            givens,
            constraints,
        })
    }

    /// A member's cells, as a board holds them.
    pub fn filled(&self, member: impl Iterator<Item = i64>) -> Vec<u16> {
        member
            .map(|number| self.numbers.partition_point(|&it| it <= number) as u16)
            .collect()
    }

    /// The first constraint that rules something out or cannot be met. They are tried from
    /// the one at `first`, and round again.
    pub fn first_revision(
        &self,
        board: &Board,
        first: usize,
        control: &Control,
    ) -> Result<Option<Revision>> {
        let domain = |cell: usize| match board.cells[cell] {
            0 => board.candidate_set(cell),
            filled => Bits::single(usize::from(filled) - 1),
        };
        for constraint in (first..self.constraints.len()).chain(0..first) {
            let mut removed =
                self.constraints[constraint].1.unsupported(&domain, control)?;
            if !removed.is_empty() {
                removed.retain(|&(cell, _)| board.cells[cell] == 0);
                return Ok(Some(Revision { constraint, removed }));
            }
        }
        Ok(None)
    }
}

/// Drops repeated lines, and puts the rest in an order that does not depend on how a script
/// has stated its rows and columns.
fn arranged(mut lines: Vec<Line>, shape: Shape, values: usize) -> DistinctLines {
    let mut seen = FxHashSet::default();
    lines.retain_mut(|line| {
        let mut cells = line.cells.clone();
        cells.sort_unstable();
        if let Some(axis) = axis_of(&cells, shape) {
            *line = Line { label: Label::Along(axis), cells: cells.clone() };
        }
        cells.len() > 1 && seen.insert(cells)
    });
    lines.order_by_key(|line| {
        let straight = match line.label {
            Label::Along(axis) => Some((axis, Reverse(line.cells[0]))),
            _ => None,
        };
        Reverse((line.cells.len() == values, straight))
    });
    let lines = lines.into_iter().map(|line| (line.label, line.cells.into_iter()));
    DistinctLines::new(shape, values, lines)
}
