//! Naked and hidden singles, at any size: a cell with one candidate, or a value with one
//! place in a unit. Counts of both are kept as clues come and go, so that a trial costs
//! only what it changes.
//!
//! A `value: usize` here counts from 0, and so is one less than the number in the cell.

use std::rc::Rc;

use super::{Boxes, Sudoku};
use crate::base::bits::Bits;

/// What shows that a board cannot be finished.
pub(super) enum DeadEnd {
    /// This blank cell has no candidate.
    Cell(usize),
    /// The unit lacks the value, and has no place for it.
    Value { unit: usize, value: usize },
}

/// A sudoku with the candidates of its blank cells.
#[derive(Clone)]
pub(super) struct Board {
    boxes: Boxes,
    pub cells: Vec<u16>,
    /// The row, column and box of each cell.
    units: Rc<[[u32; 3]]>,
    /// The cells of each unit, one unit after another.
    members: Rc<[u32]>,
    /// The number of `u64` in one set of values.
    words_per_set: usize,
    /// The set of candidates of each cell; a filled cell has none.
    candidates: Vec<u64>,
    /// The set of values that each unit holds.
    held: Vec<u64>,
    /// At `unit * side + value`, the number of the unit's cells with that candidate.
    places: Vec<u16>,
    /// Cells that came down to one candidate. They may have lost it since.
    naked: Vec<u32>,
    /// Indices into `places` that came down to one. They may have reached zero since.
    hidden: Vec<u32>,
}

impl Board {
    /// The sudoku must have no clash.
    pub fn new(sudoku: &Sudoku) -> Self {
        let boxes = sudoku.boxes;
        let side = sudoku.side();
        let words_per_set = side.div_ceil(64);
        let units = (0..side * side)
            .map(|cell| boxes.units_of(cell).map(|unit| unit as u32))
            .collect();
        let members = (0..3 * side)
            .flat_map(|unit| boxes.cells_of(unit))
            .map(|cell| cell as u32)
            .collect();
        let mut board = Self {
            boxes,
            cells: sudoku.cells.clone(),
            units,
            members,
            words_per_set,
            candidates: vec![0; side * side * words_per_set],
            held: vec![0; 3 * side * words_per_set],
            places: vec![0; 3 * side * side],
            naked: Vec::new(),
            hidden: Vec::new(),
        };

        for (cell, &clue) in sudoku.cells.iter().enumerate() {
            if clue != 0 {
                board.toggle_held(cell, usize::from(clue) - 1);
            }
        }
        for (cell, &clue) in sudoku.cells.iter().enumerate() {
            if clue == 0 {
                board.add_all_candidates(cell);
            }
        }
        board
    }

    pub fn side(&self) -> usize {
        self.boxes.side()
    }

    #[inline]
    pub fn units_of(&self, cell: usize) -> [usize; 3] {
        self.units[cell].map(|unit| unit as usize)
    }

    pub fn cells_of(&self, unit: usize) -> impl Iterator<Item = usize> {
        let side = self.side();
        self.members[unit * side..][..side].iter().map(|&cell| cell as usize)
    }

    #[inline]
    pub fn cell_at(&self, unit: usize, place: usize) -> usize {
        self.members[unit * self.side() + place] as usize
    }

    /// The cell's candidates. `W` words must have a bit for each value.
    #[inline]
    pub fn candidate_set<const W: usize>(&self, cell: usize) -> Bits<W> {
        let words = self.candidates_of(cell);
        Bits(std::array::from_fn(|word| {
            words.get(word).copied().unwrap_or(0)
        }))
    }

    /// Whether the value is a candidate of the cell.
    #[inline]
    pub fn allows(&self, cell: usize, value: usize) -> bool {
        self.candidates[self.word_index(cell, value)] & bit(value) != 0
    }

    /// Whether some cell of the unit is filled with the value.
    pub fn holds(&self, unit: usize, value: usize) -> bool {
        self.held[self.word_index(unit, value)] & bit(value) != 0
    }

    /// The number of candidates of each blank cell, and then the number of places for
    /// each value that a unit lacks.
    pub fn option_counts(&self) -> impl Iterator<Item = usize> {
        let side = self.boxes.side();
        let of_cells = (0..self.cells.len())
            .filter(|&cell| self.cells[cell] == 0)
            .map(|cell| self.candidate_count(cell) as usize);
        let of_values = (0..self.places.len())
            .filter(move |index| !self.holds(index / side, index % side))
            .map(|index| usize::from(self.places[index]));
        of_cells.chain(of_values)
    }

    pub fn dead_end(&self) -> Option<DeadEnd> {
        let side = self.side();
        let is_stuck =
            |&cell: &usize| self.cells[cell] == 0 && self.first_candidate(cell).is_none();
        if let Some(cell) = (0..self.cells.len()).find(is_stuck) {
            return Some(DeadEnd::Cell(cell));
        }
        let placeless = (0..self.places.len()).filter(|&index| self.places[index] == 0);
        let mut placeless = placeless.map(|index| (index / side, index % side));
        let (unit, value) = placeless.find(|&(unit, value)| !self.holds(unit, value))?;
        Some(DeadEnd::Value { unit, value })
    }

    pub fn is_single(&self, cell: usize, value: usize) -> bool {
        let is_only_place = |unit: usize| self.places[unit * self.side() + value] == 1;
        self.allows(cell, value)
            && (self.candidate_count(cell) == 1
                || self.units_of(cell).into_iter().any(is_only_place))
    }

    /// The cell and the value of the single that a person would see first, with its unit
    /// if it is hidden. Hidden singles in boxes come first, then those in lines, then
    /// naked ones.
    pub fn easiest_single(&self) -> Option<((usize, usize), Option<usize>)> {
        let side = self.side();
        let first_of_boxes = 2 * side * side;
        let mut indices = (first_of_boxes..self.places.len()).chain(0..first_of_boxes);
        if let Some(index) = indices.find(|&index| self.places[index] == 1) {
            let unit = index / side;
            let value = index % side;
            let cell = self.cells_of(unit).find(|&cell| self.allows(cell, value))?;
            return Some(((cell, value), Some(unit)));
        }
        let cell = (0..self.cells.len()).find(|&cell| self.candidate_count(cell) == 1)?;
        Some(((cell, self.first_candidate(cell)?), None))
    }

    /// Takes a clue away.
    pub fn blank(&mut self, cell: usize) {
        let value = usize::from(self.cells[cell]) - 1;
        self.cells[cell] = 0;
        self.toggle_held(cell, value);

        self.add_all_candidates(cell);
        self.for_peers(cell, |board, peer| {
            if board.cells[peer] == 0 {
                board.add_candidate(peer, value);
            }
        });
    }

    /// Gives a clue back.
    pub fn restore(&mut self, cell: usize, clue: u16) {
        self.fill(cell, usize::from(clue) - 1);
        self.naked.clear();
        self.hidden.clear();
    }

    /// Fills in singles until there are none.
    pub fn fill_singles(&mut self) {
        self.queue_singles();
        while let Some((cell, value)) = self.next_single() {
            self.fill(cell, value);
        }
    }

    /// Fills in singles until all these cells are filled. False if the singles run out.
    pub fn singles_reach(&mut self, cells: &[usize]) -> bool {
        self.queue_singles();
        for &wanted in cells {
            while self.cells[wanted] == 0 {
                let Some((cell, value)) = self.next_single() else {
                    return false;
                };
                self.fill(cell, value);
            }
        }
        true
    }

    /// Rebuilds the queues of singles, which `add_candidate` does not keep up to date.
    fn queue_singles(&mut self) {
        self.naked = (0..self.cells.len())
            .filter(|&cell| self.cells[cell] == 0 && self.candidate_count(cell) == 1)
            .map(|cell| cell as u32)
            .collect();
        self.hidden = (0..)
            .zip(&self.places)
            .filter(|&(_, &places)| places == 1)
            .map(|(index, _)| index)
            .collect();
    }

    /// The cell and the value of a queued single that still stands, naked ones first.
    pub fn next_single(&mut self) -> Option<(usize, usize)> {
        while let Some(cell) = self.naked.pop() {
            if let Some(value) = self.first_candidate(cell as usize) {
                return Some((cell as usize, value));
            }
        }

        let side = self.boxes.side();
        while let Some(index) = self.hidden.pop() {
            let index = index as usize;
            if self.places[index] != 1 {
                continue;
            }
            let unit = index / side;
            let value = index % side;
            if let Some(cell) = self.cells_of(unit).find(|&cell| self.allows(cell, value))
            {
                return Some((cell, value));
            }
        }
        None
    }

    pub fn fill(&mut self, cell: usize, value: usize) {
        self.cells[cell] = value as u16 + 1;
        self.toggle_held(cell, value);

        while let Some(candidate) = self.first_candidate(cell) {
            self.eliminate(cell, candidate);
        }
        self.for_peers(cell, |board, peer| {
            if board.allows(peer, value) {
                board.eliminate(peer, value);
            }
        });
    }

    fn add_all_candidates(&mut self, cell: usize) {
        for value in 0..self.boxes.side() {
            self.add_candidate(cell, value);
        }
    }

    /// Makes a value a candidate of a blank cell, if no unit of the cell holds it.
    fn add_candidate(&mut self, cell: usize, value: usize) {
        let units = self.units_of(cell);
        if self.allows(cell, value) || units.iter().any(|&unit| self.holds(unit, value)) {
            return;
        }

        let word = self.word_index(cell, value);
        self.candidates[word] |= bit(value);
        for unit in units {
            self.places[unit * self.boxes.side() + value] += 1;
        }
    }

    /// Removes a candidate that the cell has, and queues the singles that this makes.
    pub fn eliminate(&mut self, cell: usize, value: usize) {
        let word = self.word_index(cell, value);
        self.candidates[word] &= !bit(value);
        if self.candidate_count(cell) == 1 {
            self.naked.push(cell as u32);
        }

        for unit in self.units[cell] {
            let index = unit as usize * self.boxes.side() + value;
            self.places[index] -= 1;
            if self.places[index] == 1 {
                self.hidden.push(index as u32);
            }
        }
    }

    fn toggle_held(&mut self, cell: usize, value: usize) {
        for unit in self.units[cell] {
            let word = self.word_index(unit as usize, value);
            self.held[word] ^= bit(value);
        }
    }

    /// Visits each of the cell's three units in full, so some cells come more than once.
    fn for_peers(&mut self, cell: usize, visit: impl Fn(&mut Self, usize)) {
        let side = self.boxes.side();
        let members = Rc::clone(&self.members);
        for unit in self.units[cell] {
            for &peer in &members[unit as usize * side..][..side] {
                visit(self, peer as usize);
            }
        }
    }

    /// The index of the word that has the value's bit, in the set of a cell or a unit.
    #[inline]
    fn word_index(&self, set: usize, value: usize) -> usize {
        set * self.words_per_set + value / 64
    }

    fn candidates_of(&self, cell: usize) -> &[u64] {
        &self.candidates[cell * self.words_per_set..][..self.words_per_set]
    }

    pub fn candidate_count(&self, cell: usize) -> u32 {
        self.candidates_of(cell).iter().map(|word| word.count_ones()).sum()
    }

    fn first_candidate(&self, cell: usize) -> Option<usize> {
        let words = self.candidates_of(cell);
        let index = words.iter().position(|&word| word != 0)?;
        Some(index * 64 + words[index].trailing_zeros() as usize)
    }
}

/// The value's bit within its word of a set.
#[inline]
fn bit(value: usize) -> u64 {
    1 << (value % 64)
}
