//! Finds the patterns that remove candidates.
//!
//! Naked subsets, hidden subsets and fish are all Hall sets: if k sets have only k
//! elements between them, no other set can use those elements.

use super::board::{Board, Candidate};
use super::lines::DistinctLines;
use crate::base::bits::Bits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Fiendish,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Fiendish => "fiendish",
        }
    }
}

/// A pattern that rules out candidates. Values count from 0.
pub enum Pattern {
    /// Locked candidates: the value's places in the unit `base` all lie in `cover` too.
    Locked {
        value: usize,
        base: usize,
        cover: usize,
    },
    /// These cells of the line have only these values.
    Naked {
        line: usize,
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
    /// Whatever the pivot holds, one of the `holders` has the value. They are the
    /// pincers, and the pivot too if it has the value.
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
    ShortWing,
}

/// The techniques in the order in which they are tried, the simplest first.
const TECHNIQUES: [(Technique, Level); 14] = [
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
    (Technique::ShortWing, Level::Hard),
];

/// The simplest deduction up to the level `highest`. The board must have no singles.
pub fn simplest(board: &Board, highest: Level) -> Option<Deduction> {
    match board.lines.values {
        _ if highest == Level::Easy => None,
        ..=64 => PencilMarks::<1>::new(board).simplest(highest),
        _ => PencilMarks::<4>::new(board).simplest(highest),
    }
}

/// A board's pencil marks, as sets.
struct PencilMarks<'a, const W: usize> {
    lines: &'a DistinctLines,
    /// The values that each cell can take.
    of_cell: Vec<Bits<W>>,
    /// The same, for the cells of all the lines, one line after another.
    on_lines: Vec<Bits<W>>,
    /// At `unit * values + value`, the places in the unit that can take the value.
    places: Vec<Bits<W>>,
}

impl<'a, const W: usize> PencilMarks<'a, W> {
    fn new(board: &Board<'a>) -> Self {
        let lines = board.lines;
        let of_cell: Vec<Bits<W>> =
            (0..board.cells.len()).map(|cell| board.candidate_set(cell)).collect();
        let on_lines: Vec<Bits<W>> =
            lines.all_cells().iter().map(|&cell| of_cell[cell as usize]).collect();
        let mut places = vec![Bits::EMPTY; lines.units * lines.values];
        for (places, cells) in
            places.chunks_mut(lines.values).zip(on_lines.chunks(lines.values))
        {
            for (place, own) in cells.iter().enumerate() {
                own.iter().for_each(|value| places[value].toggle(place));
            }
        }
        Self { lines, of_cell, on_lines, places }
    }

    fn simplest(&self, highest: Level) -> Option<Deduction> {
        let lines = self.lines;
        let locked = |is_straight: bool| {
            let mut bases =
                (0..lines.units).filter(|&unit| lines.is_straight(unit) == is_straight);
            bases.find_map(|unit| self.locked(unit))
        };
        let mut allowed = TECHNIQUES.into_iter().filter(|&(_, level)| level <= highest);
        allowed.find_map(|(technique, level)| {
            let mut cells = 0..self.of_cell.len();
            let (pattern, removed) = match technique {
                Technique::Pointing => locked(false),
                Technique::Claiming => locked(true),
                Technique::Naked(size) => {
                    (0..lines.count()).find_map(|line| self.naked(line, size))
                }
                Technique::Hidden(size) => {
                    (0..lines.units).find_map(|unit| self.hidden(unit, size))
                }
                Technique::Fish(size) => {
                    lines.planes().iter().find_map(|[rows, columns]| {
                        self.fish(rows, columns, size)
                            .or_else(|| self.fish(columns, rows, size))
                    })
                }
                Technique::Wing(size) => cells.find_map(|cell| self.wing(cell, size)),
                Technique::ShortWing => cells.find_map(|cell| self.short_wing(cell)),
            }?;
            Some(Deduction { pattern, level, removed })
        })
    }

    /// For each value, its places in the unit.
    fn places_in(&self, unit: usize) -> &[Bits<W>] {
        &self.places[unit * self.lines.values..][..self.lines.values]
    }

    fn cell_at(&self, line: usize, place: usize) -> usize {
        self.lines.cells_of(line)[place] as usize
    }

    fn cells_at(&self, line: usize, places: Bits<W>) -> impl Iterator<Item = usize> {
        places.iter().map(move |place| self.cell_at(line, place))
    }

    fn locked(&self, base: usize) -> Found {
        let lies_in =
            |cell: usize, unit: usize| self.lines.units_of(cell).contains(&(unit as u32));
        for (value, &places) in self.places_in(base).iter().enumerate() {
            if places.is_empty() {
                continue;
            }
            // Few other units hold both ends, so that is asked first.
            let first = self.cell_at(base, places.lowest());
            let last = self.cell_at(base, places.highest());
            if !self.lines.may_share_two_units(first, last) {
                continue;
            }
            for cover in self.lines.units_of(first).iter().map(|&unit| unit as usize) {
                if cover == base || !lies_in(last, cover) {
                    continue;
                }
                let others = self.places_in(cover)[value];
                if others.len() > places.len()
                    && self.cells_at(base, places).all(|cell| lies_in(cell, cover))
                {
                    let cells =
                        self.cells_at(cover, others).filter(|&cell| !lies_in(cell, base));
                    let removed = cells.map(|cell| (cell, value)).collect();
                    return Some((Pattern::Locked { value, base, cover }, removed));
                }
            }
        }
        None
    }

    fn naked(&self, line: usize, size: usize) -> Found {
        let sets = &self.on_lines[self.lines.range_of(line)];
        let hall = HallSet::find(sets, size, line < self.lines.units)?;
        let removed = hall.ruled_out(|place, value| (self.cell_at(line, place), value));
        let cells = self.cells_at(line, hall.members).collect();
        let values = hall.union.iter().collect();
        Some((Pattern::Naked { line, cells, values }, removed))
    }

    fn hidden(&self, unit: usize, size: usize) -> Found {
        let hall = HallSet::find(self.places_in(unit), size, true)?;
        let removed = hall.ruled_out(|value, place| (self.cell_at(unit, place), value));
        let cells = self.cells_at(unit, hall.union).collect();
        let values = hall.members.iter().collect();
        Some((Pattern::Hidden { unit, cells, values }, removed))
    }

    /// `bases` are a plane's rows and `covers` its columns, or the other way round.
    fn fish(&self, bases: &[usize], covers: &[usize], size: usize) -> Found {
        // A value need not be on a line that is no unit.
        if bases[0] >= self.lines.units {
            return None;
        }
        let mut sets = Vec::new();
        for value in 0..self.lines.values {
            sets.clear();
            sets.extend(bases.iter().map(|&line| self.places_in(line)[value]));
            if let Some(hall) = HallSet::find(&sets, size, covers[0] < self.lines.units) {
                let removed = hall
                    .ruled_out(|line, place| (self.cell_at(bases[line], place), value));
                let base = hall.members.iter().map(|line| bases[line]).collect();
                let cover = hall.union.iter().map(|line| covers[line]).collect();
                return Some((Pattern::Fish { value, base, cover }, removed));
            }
        }
        None
    }

    fn wing(&self, pivot: usize, size: usize) -> Found {
        let own = self.of_cell[pivot];
        if own.len() != size {
            return None;
        }

        let is_pincer = |&cell: &usize| {
            self.of_cell[cell].len() == 2 && (self.of_cell[cell] & own).len() == size - 1
        };
        let pincers: Vec<usize> = self.lines.peers(pivot).filter(is_pincer).collect();
        for (index, &second) in pincers.iter().enumerate() {
            for &first in &pincers[..index] {
                let [of_first, of_second] =
                    [first, second].map(|cell| self.of_cell[cell]);
                let shared = of_first & of_second;
                if !shared.is_single() || of_first | of_second != own | shared {
                    continue;
                }

                let value = shared.lowest();
                let mut holders = vec![first, second];
                holders.extend(own.contains(value).then_some(pivot));
                if let Some(found) = self.wing_on(value, pivot, holders) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// What is left of an XYZ-wing whose pivot has lost its Y. In a plain sudoku that is a
    /// naked pair, but in a variant a cell may see both without a line through all three.
    fn short_wing(&self, pivot: usize) -> Found {
        let own = self.of_cell[pivot];
        if own.len() != 2 {
            return None;
        }
        let mut pincers = self
            .lines
            .peers(pivot)
            .filter(|&cell| cell > pivot && self.of_cell[cell] == own);
        pincers.find_map(|pincer| {
            own.iter()
                .find_map(|value| self.wing_on(value, pivot, vec![pincer, pivot]))
        })
    }

    /// One of the holders has the value, so no cell that sees them all can have it.
    fn wing_on(&self, value: usize, pivot: usize, holders: Vec<usize>) -> Found {
        let is_ruled_out = |&cell: &usize| {
            self.of_cell[cell].contains(value)
                && holders.iter().all(|&holder| self.lines.see_each_other(cell, holder))
        };
        let cells = self.lines.peers(holders[0]).filter(is_ruled_out);
        let mut removed: Vec<Candidate> = cells.map(|cell| (cell, value)).collect();
        removed.sort_unstable();
        removed.dedup();
        (!removed.is_empty())
            .then_some((Pattern::Wing { value, pivot, holders }, removed))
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
    /// `uses_all` says whether each element must be taken by one of the sets.
    fn find(sets: &'a [Bits<W>], size: usize, uses_all: bool) -> Option<Self> {
        // If every element is used, a lone other set would be a single.
        let least_others = if uses_all { 2 } else { 1 };
        if sets.iter().filter(|set| !set.is_empty()).count() < size + least_others {
            return None;
        }
        let is_small = |&index: &usize| (1..=size).contains(&sets[index].len());
        let small: Bits<W> = (0..sets.len()).filter(is_small).collect();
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
        for _ in lacking..=options.len() {
            let index = options.pop()?;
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
