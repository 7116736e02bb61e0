//! Naked and hidden singles, at any size: a cell with one candidate, or a value with one
//! place in a unit. Counts of both are kept as clues come and go, so that a trial costs
//! only what it changes.
//!
//! A `value: usize` counts from 0. A filled cell holds its value plus 1, and a blank holds 0.

use super::lines::DistinctLines;
use crate::base::bits::Bits;

/// A cell, and a value for it.
pub type Candidate = (usize, usize);

/// What shows that a board cannot be finished.
pub enum DeadEnd {
    /// This blank cell has no candidate.
    Cell(usize),
    /// The unit lacks the value, and has no place for it.
    Value { unit: usize, value: usize },
    /// The constraint with this index cannot be met.
    Constraint(usize),
}

/// A partly filled grid, with the candidates of its blank cells.
#[derive(Clone)]
pub struct Board<'a> {
    pub lines: &'a DistinctLines,
    pub cells: Vec<u16>,
    /// The number of `u64` in one set of values.
    words_per_set: usize,
    /// The set of candidates of each cell; a filled cell has none.
    candidates: Vec<u64>,
    /// The number of candidates of each cell.
    counts: Vec<u16>,
    /// The set of values that each line holds.
    held: Vec<u64>,
    /// At `unit * values + value`, the number of the unit's cells with that candidate.
    places: Vec<u16>,
    /// Cells that came down to one candidate. They may have lost it since.
    naked: Vec<u32>,
    /// Indices into `places` that came down to one. They may have reached zero since.
    hidden: Vec<u32>,
}

impl<'a> Board<'a> {
    /// No line may hold a value twice.
    pub fn new(lines: &'a DistinctLines, cells: &[u16]) -> Self {
        let words_per_set = lines.values.div_ceil(64);
        let mut board = Self {
            lines,
            cells: cells.to_vec(),
            words_per_set,
            candidates: vec![0; cells.len() * words_per_set],
            counts: vec![0; cells.len()],
            held: vec![0; lines.count() * words_per_set],
            places: vec![0; lines.units * lines.values],
            naked: Vec::new(),
            hidden: Vec::new(),
        };

        for (cell, &clue) in cells.iter().enumerate() {
            if clue != 0 {
                board.toggle_held(cell, usize::from(clue) - 1);
            }
        }
        for (cell, &clue) in cells.iter().enumerate() {
            if clue == 0 {
                board.add_all_candidates(cell);
            }
        }
        board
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

    /// Whether some cell of the line is filled with the value.
    pub fn holds(&self, line: usize, value: usize) -> bool {
        self.held[self.word_index(line, value)] & bit(value) != 0
    }

    /// The number of candidates of each blank cell, and then the number of places for
    /// each value that a unit lacks.
    pub fn option_counts(&self) -> impl Iterator<Item = usize> {
        let values = self.lines.values;
        let of_cells = (0..self.cells.len())
            .filter(|&cell| self.cells[cell] == 0)
            .map(|cell| self.candidate_count(cell));
        let of_values = (0..self.places.len())
            .filter(move |index| !self.holds(index / values, index % values))
            .map(|index| usize::from(self.places[index]));
        of_cells.chain(of_values)
    }

    pub fn dead_end(&self) -> Option<DeadEnd> {
        let values = self.lines.values;
        let is_stuck = |&cell: &usize| self.cells[cell] == 0 && self.counts[cell] == 0;
        if let Some(cell) = (0..self.cells.len()).find(is_stuck) {
            return Some(DeadEnd::Cell(cell));
        }
        // A value that a unit holds has no place left there, so this is a quick first test.
        let held = &self.held[..self.lines.units * self.words_per_set];
        let held: u32 = held.iter().map(|word| word.count_ones()).sum();
        if self.places.iter().map(|&count| u32::from(count == 0)).sum::<u32>() == held {
            return None;
        }
        let placeless = (0..self.places.len()).filter(|&index| self.places[index] == 0);
        let mut placeless = placeless.map(|index| (index / values, index % values));
        let (unit, value) = placeless.find(|&(unit, value)| !self.holds(unit, value))?;
        Some(DeadEnd::Value { unit, value })
    }

    pub fn is_single(&self, cell: usize, value: usize) -> bool {
        let is_only_place =
            |&unit: &u32| self.places[unit as usize * self.lines.values + value] == 1;
        self.allows(cell, value)
            && (self.counts[cell] == 1
                || self.lines.units_of(cell).iter().any(is_only_place))
    }

    /// The single that a person would see first, with its unit if it is hidden. Hidden
    /// singles in boxes and the like come first, then those in straight lines, then naked ones.
    pub fn easiest_single(&self) -> Option<(Candidate, Option<usize>)> {
        let values = self.lines.values;
        let hidden = (0..self.places.len()).filter(|&index| self.places[index] == 1);
        if let Some(index) =
            hidden.min_by_key(|index| self.lines.is_straight(index / values))
        {
            return Some((self.hidden_single(index)?, Some(index / values)));
        }
        let cell = self.counts.iter().position(|&count| count == 1)?;
        Some(((cell, self.first_candidate(cell)?), None))
    }

    /// The first candidate that an entry of `places` counts.
    fn hidden_single(&self, index: usize) -> Option<Candidate> {
        let value = index % self.lines.values;
        let cells = self.lines.cells_of(index / self.lines.values).iter();
        let cell = cells
            .map(|&cell| cell as usize)
            .find(|&cell| self.allows(cell, value))?;
        Some((cell, value))
    }

    /// Takes a clue away.
    pub fn blank(&mut self, cell: usize) {
        let value = usize::from(self.cells[cell]) - 1;
        self.cells[cell] = 0;
        self.toggle_held(cell, value);

        self.add_all_candidates(cell);
        for &line in self.lines.lines_of(cell) {
            for peer in self.lines.cells_of(line as usize).iter().map(|&it| it as usize) {
                if self.cells[peer] == 0
                    && !self.allows(peer, value)
                    && !self.sees(peer, value)
                {
                    self.add_candidate(peer, value);
                }
            }
        }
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

    /// Fills in the queued singles, and those that follow, until all these cells are filled.
    /// False if the singles run out.
    pub fn singles_reach(&mut self, cells: &[usize]) -> bool {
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
    pub fn queue_singles(&mut self) {
        for (queue, counts) in [
            (&mut self.naked, &self.counts),
            (&mut self.hidden, &self.places),
        ] {
            queue.clear();
            // Each count comes down to one at most once, so the queue need never grow.
            queue.reserve(counts.len() + 1);
            let singles = (0..).zip(counts).filter(|&(_, &count)| count == 1);
            queue.extend(singles.map(|(index, _)| index));
        }
    }

    /// A queued single that still stands, naked ones first.
    pub fn next_single(&mut self) -> Option<Candidate> {
        while let Some(cell) = self.naked.pop() {
            if let Some(value) = self.first_candidate(cell as usize) {
                return Some((cell as usize, value));
            }
        }

        while let Some(index) = self.hidden.pop() {
            if self.places[index as usize] == 1 {
                return self.hidden_single(index as usize);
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
        for &line in self.lines.lines_of(cell) {
            self.eliminate_along(line as usize, value);
        }
    }

    fn eliminate_along(&mut self, line: usize, value: usize) {
        // A unit's count tells when the last place has gone. Other lines have no count.
        let places = self.places.get(line * self.lines.values + value);
        let mut peers = self.lines.cells_of(line).iter().map(|&peer| peer as usize);
        for _ in 0..places.copied().unwrap_or(u16::MAX) {
            let Some(peer) = peers.find(|&peer| self.allows(peer, value)) else {
                return;
            };
            self.eliminate(peer, value);
        }
    }

    /// Gives a cell without candidates each value that none of its lines holds.
    fn add_all_candidates(&mut self, cell: usize) {
        for first in (0..self.lines.values).step_by(64) {
            let mut free = Bits::<1>::below((self.lines.values - first).min(64));
            for &line in self.lines.lines_of(cell) {
                free = free
                    .without(Bits([self.held[self.word_index(line as usize, first)]]));
            }
            free.iter().for_each(|value| self.add_candidate(cell, first + value));
        }
    }

    /// Whether one of the cell's lines holds the value.
    fn sees(&self, cell: usize, value: usize) -> bool {
        self.lines
            .lines_of(cell)
            .iter()
            .any(|&line| self.holds(line as usize, value))
    }

    #[inline]
    fn add_candidate(&mut self, cell: usize, value: usize) {
        let word = self.word_index(cell, value);
        self.candidates[word] |= bit(value);
        self.counts[cell] += 1;
        for &unit in self.lines.units_of(cell) {
            self.places[unit as usize * self.lines.values + value] += 1;
        }
    }

    /// Removes a candidate that the cell has, and queues the singles that this makes.
    pub fn eliminate(&mut self, cell: usize, value: usize) {
        debug_assert!(self.allows(cell, value));
        let word = self.word_index(cell, value);
        self.candidates[word] &= !bit(value);
        self.counts[cell] -= 1;
        push_if(&mut self.naked, cell, self.counts[cell] == 1);

        let values = self.lines.values;
        for &unit in self.lines.units_of(cell) {
            let index = unit as usize * values + value;
            self.places[index] -= 1;
            push_if(&mut self.hidden, index, self.places[index] == 1);
        }
    }

    fn toggle_held(&mut self, cell: usize, value: usize) {
        for &line in self.lines.lines_of(cell) {
            let word = self.word_index(line as usize, value);
            self.held[word] ^= bit(value);
        }
    }

    /// The index of the word that has the value's bit, in the set of a cell or a line.
    #[inline]
    fn word_index(&self, set: usize, value: usize) -> usize {
        set * self.words_per_set + value / 64
    }

    fn candidates_of(&self, cell: usize) -> &[u64] {
        &self.candidates[cell * self.words_per_set..][..self.words_per_set]
    }

    pub fn candidate_count(&self, cell: usize) -> usize {
        self.counts[cell].into()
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

/// It always pushes, and then takes back, as a branch here is often mispredicted.
#[inline]
fn push_if(queue: &mut Vec<u32>, index: usize, is_wanted: bool) {
    let length = queue.len() + usize::from(is_wanted);
    queue.push(index as u32);
    queue.truncate(length);
}
