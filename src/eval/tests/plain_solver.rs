//! A second solver, to hold the levels of puzzles to. Its values count from 0.

use std::collections::BTreeSet;

use crate::puzzle::Level;

type Test = dyn Fn(&[i64]) -> bool;

/// A constraint that is no distinct line. `holds` takes the numbers in its cells.
pub struct Other {
    pub cells: Vec<usize>,
    pub holds: Box<Test>,
}

/// The techniques as the manual defines them, on sets of (cell, value), with no regard
/// for speed.
pub struct Plain<'a> {
    pub side: usize,
    pub lines: &'a [Vec<usize>],
    pub others: &'a [Other],
    pub marks: Vec<BTreeSet<usize>>,
}

impl Plain<'_> {
    /// Every choice of `size` of the numbers below `side`.
    fn choices(side: usize, size: u32) -> Vec<Vec<usize>> {
        let masks = (0_u32..1 << side).filter(|mask| mask.count_ones() == size);
        masks
            .map(|mask| (0..side).filter(|it| mask >> it & 1 == 1).collect())
            .collect()
    }

    fn sees(&self, a: usize, b: usize) -> bool {
        a != b && self.lines.iter().any(|line| line.contains(&a) && line.contains(&b))
    }

    /// If some rows of this table of candidates use no more columns than they are, the
    /// other rows cannot use those. Singles, subsets and fish are all of this kind.
    fn confine(
        &mut self,
        height: usize,
        size: u32,
        table: impl Fn(usize, usize) -> (usize, usize),
    ) {
        let side = self.side;
        for rows in Self::choices(height, size) {
            let has = |row, column| {
                self.marks[table(row, column).0].contains(&table(row, column).1)
            };
            let used: Vec<usize> =
                (0..side).filter(|&it| rows.iter().any(|&row| has(row, it))).collect();
            if used.len() > rows.len() {
                continue;
            }
            for row in (0..height).filter(|row| !rows.contains(row)) {
                for (cell, value) in used.iter().map(|&column| table(row, column)) {
                    self.marks[cell].remove(&value);
                }
            }
        }
    }

    /// One of the holders has the value, so no cell that sees them all can have it.
    fn clear_around(&mut self, holders: &[usize], value: usize) {
        for cell in 0..self.marks.len() {
            if holders.iter().all(|&holder| self.sees(cell, holder)) {
                self.marks[cell].remove(&value);
            }
        }
    }

    fn try_every_filling(&mut self, Other { cells, holds }: &Other) {
        let mut fillings = vec![Vec::new()];
        for &cell in cells {
            let longer = |start: &Vec<i64>| {
                let numbers = self.marks[cell].iter().map(|&value| value as i64 + 1);
                numbers
                    .map(|number| [&start[..], &[number]].concat())
                    .collect::<Vec<_>>()
            };
            fillings = fillings.iter().flat_map(longer).collect();
        }
        fillings.retain(|filling| holds(filling));
        for (place, &cell) in cells.iter().enumerate() {
            self.marks[cell] = fillings.iter().map(|it| it[place] as usize - 1).collect();
        }
    }

    fn locked_candidates(&mut self) {
        let units: Vec<_> =
            self.lines.iter().filter(|line| line.len() == self.side).collect();
        for (base, value) in units
            .iter()
            .flat_map(|base| (0..self.side).map(move |it| (base, it)))
            .collect::<Vec<_>>()
        {
            for cover in &units {
                if base.iter().all(|cell| {
                    cover.contains(cell) || !self.marks[*cell].contains(&value)
                }) {
                    for &cell in cover.iter().filter(|cell| !base.contains(cell)) {
                        self.marks[cell].remove(&value);
                    }
                }
            }
        }
    }

    fn wings(&mut self) {
        let cells = 0..self.marks.len();
        for pivot in cells.clone() {
            let is_pincer =
                |&cell: &usize| self.marks[cell].len() == 2 && self.sees(cell, pivot);
            let pincers: Vec<usize> = cells.clone().filter(is_pincer).collect();
            for (&a, &b) in
                pincers.iter().flat_map(|a| pincers.iter().map(move |b| (a, b)))
            {
                let shared = Vec::from_iter(&self.marks[a] & &self.marks[b]);
                let all = &self.marks[a] | &self.marks[b];
                if self.marks[a] == self.marks[pivot] {
                    for value in self.marks[a].clone() {
                        self.clear_around(&[a, pivot], value);
                    }
                }
                if all.len() == 3
                    && shared.len() == 1
                    && self.marks[pivot].is_subset(&all)
                {
                    let holders = [a, b, pivot].into_iter();
                    let holders = Vec::from_iter(
                        holders.filter(|&it| self.marks[it].contains(&shared[0])),
                    );
                    self.clear_around(&holders, shared[0]);
                }
            }
        }
    }

    pub fn finishes(&mut self, level: Level) -> bool {
        let side = self.side;
        loop {
            let before = self.marks.clone();
            self.others.iter().for_each(|other| self.try_every_filling(other));
            for cells in self.lines {
                for size in 1..=[1, 3, 4][level as usize] {
                    self.confine(cells.len(), size, |place, value| (cells[place], value));
                    if cells.len() == side {
                        self.confine(side, size, |value, place| (cells[place], value));
                    }
                }
            }
            if level >= Level::Medium {
                self.locked_candidates();
            }
            if level == Level::Hard {
                for (value, size) in
                    (0..side).flat_map(|value| [2, 3, 4].map(|size| (value, size)))
                {
                    self.confine(side, size, |row, column| (row * side + column, value));
                    self.confine(side, size, |column, row| (row * side + column, value));
                }
                self.wings();
            }
            if self.marks == before {
                return self.marks.iter().all(|marks| marks.len() == 1);
            }
        }
    }
}
