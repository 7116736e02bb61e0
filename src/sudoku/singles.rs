//! Naked and hidden singles, at any size: a cell with one candidate, or a value with one place in
//! a unit. Counts of both are kept as clues come and go, so that a trial costs only what it changes.

use super::{Boxes, Sudoku};

#[derive(Clone)]
pub(super) struct Board {
    boxes: Boxes,
    pub cells: Vec<u16>,
    units: std::rc::Rc<[[u32; 3]]>,
    members: std::rc::Rc<[u32]>,
    /// Words in one set of values.
    words: usize,
    /// The candidates of each cell, as bits; a filled cell has none.
    candidates: Vec<u64>,
    /// The values that each unit holds, as bits.
    held: Vec<u64>,
    /// For each unit and value, the number of cells that could take it.
    places: Vec<u16>,
    /// Cells and pairs of unit and value whose count has come down to one.
    naked: Vec<u32>,
    hidden: Vec<u32>,
}

impl Board {
    /// The sudoku must have no clash.
    pub fn new(sudoku: &Sudoku) -> Self {
        let (boxes, side) = (sudoku.boxes, sudoku.side());
        let words = side.div_ceil(64);
        let mut board = Self {
            boxes,
            cells: sudoku.cells.clone(),
            units: (0..side * side)
                .map(|cell| boxes.units_of(cell).map(|unit| unit as u32))
                .collect(),
            members: (0..3 * side)
                .flat_map(|unit| boxes.cells_of(unit))
                .map(|cell| cell as u32)
                .collect(),
            words,
            candidates: vec![0; side * side * words],
            held: vec![0; 3 * side * words],
            places: vec![0; 3 * side * side],
            naked: Vec::new(),
            hidden: Vec::new(),
        };
        for (cell, &value) in
            sudoku.cells.iter().enumerate().filter(|&(_, &value)| value != 0)
        {
            board.toggle_held(cell, usize::from(value) - 1);
        }
        for cell in (0..side * side).filter(|&cell| sudoku.cells[cell] == 0) {
            (0..side).for_each(|value| board.offer(cell, value));
        }
        board
    }

    fn toggle_held(&mut self, cell: usize, value: usize) {
        for unit in self.units[cell] {
            self.held[unit as usize * self.words + value / 64] ^= 1 << (value % 64);
        }
    }

    /// Values count from 0 here.
    #[inline]
    pub fn allows(&self, cell: usize, value: usize) -> bool {
        self.candidates[cell * self.words + value / 64] >> (value % 64) & 1 == 1
    }

    pub fn holds(&self, unit: usize, value: usize) -> bool {
        self.held[unit * self.words + value / 64] >> (value % 64) & 1 == 1
    }

    fn candidate_count(&self, cell: usize) -> u32 {
        self.candidates[cell * self.words..][..self.words]
            .iter()
            .map(|word| word.count_ones())
            .sum()
    }

    fn first_candidate(&self, cell: usize) -> Option<usize> {
        let words = &self.candidates[cell * self.words..][..self.words];
        words
            .iter()
            .position(|&word| word != 0)
            .map(|index| index * 64 + words[index].trailing_zeros() as usize)
    }

    /// Makes a value a candidate of a blank cell, if no unit of the cell holds it.
    fn offer(&mut self, cell: usize, value: usize) {
        let units = self.units[cell].map(|unit| unit as usize);
        if !self.allows(cell, value) && !units.iter().any(|&unit| self.holds(unit, value))
        {
            self.candidates[cell * self.words + value / 64] |= 1 << (value % 64);
            units
                .iter()
                .for_each(|unit| self.places[unit * self.boxes.side() + value] += 1);
        }
    }

    fn withdraw(&mut self, cell: usize, value: usize) {
        self.candidates[cell * self.words + value / 64] &= !(1 << (value % 64));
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

    fn for_peers(&mut self, cell: usize, act: impl Fn(&mut Self, usize)) {
        let (side, members) = (self.boxes.side(), self.members.clone());
        for unit in self.units[cell] {
            members[unit as usize * side..][..side]
                .iter()
                .for_each(|&peer| act(self, peer as usize));
        }
    }

    fn fill(&mut self, cell: usize, value: usize) {
        self.cells[cell] = value as u16 + 1;
        self.toggle_held(cell, value);
        while let Some(other) = self.first_candidate(cell) {
            self.withdraw(cell, other);
        }
        self.for_peers(cell, |board, peer| {
            if board.allows(peer, value) {
                board.withdraw(peer, value);
            }
        });
    }

    /// Takes a clue away.
    pub fn blank(&mut self, cell: usize) {
        let value = usize::from(std::mem::take(&mut self.cells[cell])) - 1;
        self.toggle_held(cell, value);
        (0..self.boxes.side()).for_each(|other| self.offer(cell, other));
        self.for_peers(cell, |board, peer| {
            if board.cells[peer] == 0 {
                board.offer(peer, value);
            }
        });
    }

    /// Gives a clue back.
    pub fn restore(&mut self, cell: usize, value: u16) {
        self.fill(cell, usize::from(value) - 1);
        self.naked.clear();
        self.hidden.clear();
    }

    /// Fills in singles until there are none, or until all the `awaited` cells are filled.
    pub fn settle(&mut self, awaited: Option<&[usize]>) -> bool {
        let side = self.boxes.side();
        self.naked = (0..self.cells.len())
            .filter(|&cell| self.cells[cell] == 0 && self.candidate_count(cell) == 1)
            .map(|cell| cell as u32)
            .collect();
        self.hidden = (0..)
            .zip(&self.places)
            .filter(|&(_, &places)| places == 1)
            .map(|(index, _)| index)
            .collect();
        while !awaited
            .is_some_and(|cells| cells.iter().all(|&cell| self.cells[cell] != 0))
        {
            let single = if let Some(cell) = self.naked.pop() {
                self.first_candidate(cell as usize)
                    .map(|value| (cell as usize, value))
            } else if let Some(index) =
                self.hidden.pop().filter(|&index| self.places[index as usize] == 1)
            {
                let (unit, value) = (index as usize / side, index as usize % side);
                let mut members =
                    self.members[unit * side..][..side].iter().map(|&cell| cell as usize);
                members
                    .find(|&cell| self.allows(cell, value))
                    .map(|cell| (cell, value))
            } else if self.hidden.is_empty() {
                return false;
            } else {
                None
            };
            if let Some((cell, value)) = single {
                self.fill(cell, value);
            }
        }
        true
    }
}
