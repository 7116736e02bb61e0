//! Finds the patterns that remove candidates.
//!
//! Naked subsets, hidden subsets and fish are all Hall sets: if k sets have only k
//! elements between them, no other set can use those elements.

use super::{Candidate, Level};
use crate::base::bits::Bits;
use crate::sudoku::singles::Board;

/// A pattern that rules out candidates. Values count from 0.
pub enum Pattern {
    /// Locked candidates: the value's places in the unit `base` all lie in `cover` too.
    Locked {
        value: usize,
        base: usize,
        cover: usize,
    },
    /// These cells of the unit have only these values.
    Naked {
        unit: usize,
        cells: Vec<usize>,
        values: Vec<usize>,
    },
    /// These values can only be in these cells of the unit.
    Hidden {
        unit: usize,
        cells: Vec<usize>,
        values: Vec<usize>,
    },
    /// The value's places on the `base` lines all lie on the `cover` lines.
    Fish {
        value: usize,
        base: Vec<usize>,
        cover: Vec<usize>,
    },
    /// Whatever the pivot holds, one of the `holders` has the value. They are the two
    /// pincers, and in an XYZ-wing the pivot too.
    Wing {
        value: usize,
        pivot: usize,
        holders: Vec<usize>,
    },
}

pub struct Deduction {
    pub pattern: Pattern,
    pub level: Level,
    /// The candidates that the pattern rules out. There is at least one.
    pub removed: Vec<Candidate>,
}

type Found = Option<(Pattern, Vec<Candidate>)>;

/// The number is the pattern's size in cells, values or lines, or for a wing its pivot's.
#[derive(Clone, Copy)]
enum Technique {
    Pointing,
    Claiming,
    Naked(usize),
    Hidden(usize),
    Fish(usize),
    Wing(usize),
}

/// The techniques in the order in which they are tried, the simplest first.
const TECHNIQUES: [(Technique, Level); 13] = [
    (Technique::Pointing, Level::Medium),
    (Technique::Claiming, Level::Medium),
    (Technique::Naked(2), Level::Medium),
    (Technique::Hidden(2), Level::Medium),
    (Technique::Naked(3), Level::Medium),
    (Technique::Hidden(3), Level::Medium),
    (Technique::Fish(2), Level::Hard),
    (Technique::Wing(2), Level::Hard),
    (Technique::Fish(3), Level::Hard),
    (Technique::Wing(3), Level::Hard),
    (Technique::Naked(4), Level::Hard),
    (Technique::Hidden(4), Level::Hard),
    (Technique::Fish(4), Level::Hard),
];

/// The simplest deduction up to the level `highest`. The board must have no singles.
pub fn simplest(board: &Board, highest: Level) -> Option<Deduction> {
    match board.side() {
        _ if highest == Level::Easy => None,
        ..=64 => PencilMarks::<1>::new(board).simplest(highest),
        _ => PencilMarks::<4>::new(board).simplest(highest),
    }
}

/// A board's pencil marks, as sets.
struct PencilMarks<'a, const W: usize> {
    board: &'a Board,
    side: usize,
    /// At `unit * side + place`, the values that the unit's cell in that place can take.
    values: Vec<Bits<W>>,
    /// At `unit * side + value`, the places in the unit that can take the value.
    places: Vec<Bits<W>>,
}

impl<'a, const W: usize> PencilMarks<'a, W> {
    fn new(board: &'a Board) -> Self {
        let side = board.side();
        let mut values = Vec::with_capacity(3 * side * side);
        let mut places = vec![Bits::EMPTY; 3 * side * side];
        for unit in 0..3 * side {
            for (place, cell) in board.cells_of(unit).enumerate() {
                let own: Bits<W> = board.candidate_set(cell);
                values.push(own);
                for value in own.iter() {
                    places[unit * side + value].toggle(place);
                }
            }
        }
        Self { board, side, values, places }
    }

    fn simplest(&self, highest: Level) -> Option<Deduction> {
        let side = self.side;
        let mut allowed = TECHNIQUES.into_iter().filter(|&(_, level)| level <= highest);
        allowed.find_map(|(technique, level)| {
            let (pattern, removed) = match technique {
                Technique::Pointing => {
                    (2 * side..3 * side).find_map(|unit| self.locked(unit))
                }
                Technique::Claiming => (0..2 * side).find_map(|unit| self.locked(unit)),
                Technique::Naked(size) => {
                    (0..3 * side).find_map(|unit| self.naked(unit, size))
                }
                Technique::Hidden(size) => {
                    (0..3 * side).find_map(|unit| self.hidden(unit, size))
                }
                Technique::Fish(size) => {
                    (0..side).find_map(|value| self.fish(value, size))
                }
                Technique::Wing(size) => {
                    (0..side * side).find_map(|cell| self.wing(cell, size))
                }
            }?;
            Some(Deduction { pattern, level, removed })
        })
    }

    fn of_unit<'s>(&self, sets: &'s [Bits<W>], unit: usize) -> &'s [Bits<W>] {
        &sets[unit * self.side..][..self.side]
    }

    fn cells_at(&self, unit: usize, places: Bits<W>) -> impl Iterator<Item = usize> {
        places.iter().map(move |place| self.board.cell_at(unit, place))
    }

    fn locked(&self, base: usize) -> Found {
        for (value, &places) in self.of_unit(&self.places, base).iter().enumerate() {
            let Some(first) = self.cells_at(base, places).next() else {
                continue;
            };
            for (kind, cover) in self.board.units_of(first).into_iter().enumerate() {
                let others = self.places[cover * self.side + value];
                let lies_in_cover = |cell| self.board.units_of(cell)[kind] == cover;
                if cover != base
                    && self.cells_at(base, places).all(lies_in_cover)
                    && others.len() > places.len()
                {
                    let is_outside =
                        |&cell: &usize| !self.board.units_of(cell).contains(&base);
                    let cells = self.cells_at(cover, others).filter(is_outside);
                    let removed = cells.map(|cell| (cell, value)).collect();
                    return Some((Pattern::Locked { value, base, cover }, removed));
                }
            }
        }
        None
    }

    fn naked(&self, unit: usize, size: usize) -> Found {
        let hall = HallSet::find(self.of_unit(&self.values, unit), size)?;
        let removed =
            hall.ruled_out(|place, value| (self.board.cell_at(unit, place), value));
        let cells = self.cells_at(unit, hall.members).collect();
        Some((
            Pattern::Naked { unit, cells, values: hall.union.iter().collect() },
            removed,
        ))
    }

    fn hidden(&self, unit: usize, size: usize) -> Found {
        let hall = HallSet::find(self.of_unit(&self.places, unit), size)?;
        let removed =
            hall.ruled_out(|value, place| (self.board.cell_at(unit, place), value));
        let cells = self.cells_at(unit, hall.union).collect();
        Some((
            Pattern::Hidden { unit, cells, values: hall.members.iter().collect() },
            removed,
        ))
    }

    fn fish(&self, value: usize, size: usize) -> Found {
        let side = self.side;
        // Rows are the base first, and then columns. Their units start at 0 and `side`.
        [[0, side], [side, 0]].into_iter().find_map(|[first, first_cover]| {
            let sets: Vec<Bits<W>> = (first..first + side)
                .map(|line| self.places[line * side + value])
                .collect();
            let hall = HallSet::find(&sets, size)?;
            let removed = hall.ruled_out(|line, place| {
                (self.board.cell_at(first + line, place), value)
            });
            let base = hall.members.iter().map(|line| first + line).collect();
            let cover = hall.union.iter().map(|line| first_cover + line).collect();
            Some((Pattern::Fish { value, base, cover }, removed))
        })
    }

    fn wing(&self, pivot: usize, size: usize) -> Found {
        // The rows come first in `values`, so a cell's number is its index there.
        let values_of = |cell: usize| self.values[cell];
        let own = values_of(pivot);
        if own.len() != size {
            return None;
        }

        let is_pincer = |&cell: &usize| {
            values_of(cell).len() == 2 && (values_of(cell) & own).len() == size - 1
        };
        let pincers: Vec<usize> = self.peers(pivot).filter(is_pincer).collect();
        for (index, &second) in pincers.iter().enumerate() {
            for &first in &pincers[..index] {
                let shared = values_of(first) & values_of(second);
                if !shared.is_single()
                    || values_of(first) | values_of(second) != own | shared
                {
                    continue;
                }

                let value = shared.lowest();
                let mut holders = vec![first, second];
                holders.extend(own.contains(value).then_some(pivot));
                let is_ruled_out = |&cell: &usize| {
                    values_of(cell).contains(value)
                        && holders.iter().all(|&holder| self.are_peers(cell, holder))
                };
                let cells = self.peers(first).filter(is_ruled_out);
                let removed: Vec<Candidate> = cells.map(|cell| (cell, value)).collect();
                if !removed.is_empty() {
                    return Some((Pattern::Wing { value, pivot, holders }, removed));
                }
            }
        }
        None
    }

    fn are_peers(&self, a: usize, b: usize) -> bool {
        let [of_a, of_b] = [a, b].map(|cell| self.board.units_of(cell));
        a != b && of_a.iter().zip(of_b).any(|(&own, other)| own == other)
    }

    /// The cell's peers, without repeats.
    fn peers(&self, cell: usize) -> impl Iterator<Item = usize> {
        let [row, column, own_box] = self.board.units_of(cell);
        let is_off_the_lines = move |&other: &usize| {
            let [its_row, its_column, _] = self.board.units_of(other);
            its_row != row && its_column != column
        };
        let on_lines = self.board.cells_of(row).chain(self.board.cells_of(column));
        let in_box = self.board.cells_of(own_box).filter(is_off_the_lines);
        on_lines.filter(move |&other| other != cell).chain(in_box)
    }
}

/// A Hall set: k of the `sets`, the `members`, whose `union` has only k elements.
struct HallSet<'a, const W: usize> {
    sets: &'a [Bits<W>],
    members: Bits<W>,
    union: Bits<W>,
}

impl<'a, const W: usize> HallSet<'a, W> {
    /// The first Hall set of this size that rules something out. Empty sets are ignored.
    fn find(sets: &'a [Bits<W>], size: usize) -> Option<Self> {
        // A useful Hall set leaves at least two other sets: a lone one would be a single.
        if sets.iter().filter(|set| !set.is_empty()).count() < size + 2 {
            return None;
        }
        let is_small = |&index: &usize| (1..=size).contains(&sets[index].len());
        let small = (0..sets.len()).filter(is_small).collect();
        Self { sets, members: Bits::EMPTY, union: Bits::EMPTY }.grown(small, size, size)
    }

    /// Adds `lacking` more members from `options` by backtracking, within a union of
    /// `size`.
    fn grown(self, mut options: Bits<W>, lacking: usize, size: usize) -> Option<Self> {
        if lacking == 0 {
            let rules_out =
                self.others().any(|index| !(self.sets[index] & self.union).is_empty());
            return rules_out.then_some(self);
        }
        while let Some(index) = options.pop() {
            let union = self.union | self.sets[index];
            let members = self.members | Bits::single(index);
            if union.len() <= size
                && let Some(found) =
                    (Self { members, union, ..self }).grown(options, lacking - 1, size)
            {
                return Some(found);
            }
        }
        None
    }

    fn others(&self) -> impl Iterator<Item = usize> {
        (0..self.sets.len()).filter(|&index| !self.members.contains(index))
    }

    /// The candidates ruled out. `candidate` maps a set's index and an element to one.
    fn ruled_out(&self, candidate: impl Fn(usize, usize) -> Candidate) -> Vec<Candidate> {
        let mut ruled_out = Vec::new();
        for index in self.others() {
            let elements = (self.sets[index] & self.union).iter();
            ruled_out.extend(elements.map(|element| candidate(index, element)));
        }
        ruled_out
    }
}
