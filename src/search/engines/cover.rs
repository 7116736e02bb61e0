//! The exact-cover engine, for lines that must hold every value. It lists each value's
//! *placements*, which are the sets of cells that the value could take, and then counts
//! the ways to cover the grid exactly with one placement of each value.
//!
//! It heeds only lines. The cells of any other constraint must be filled already.

use super::estimate::Estimate;
use super::packing::{Cells, MOST_PLACEMENTS, Placements, Question, answer};
use super::propagate::{Propagator, tightest_cell};
use super::tally::Tally;
use crate::base::bits::Bits;
use crate::search::hash::QuickRandom;
use crate::search::problem::Problem;

/// A set of indices into `Cover::full_lines`.
type LineSet = Bits<4>;
const MOST_CELLS: usize = 256;
const MOST_LINES: usize = 256;
const MOST_VALUES: usize = 32;

/// Roughly nanoseconds to put a value in a cell, while its placements are listed.
const WORK_FOR_A_CELL: u64 = 12;

pub struct Cover {
    /// For each cell, itself and the other cells on its lines.
    peers: Vec<Cells>,
    /// The lines that have as many cells as there are values open to them.
    pub full_lines: Vec<Cells>,
    /// For each cell, its full lines.
    lines_of: Vec<LineSet>,
    /// For each value, the full lines on which it must stand.
    required_lines: Vec<LineSet>,
}

/// Why a list of placements is incomplete.
pub enum Unfinished {
    TooMany,
    Stopped,
}

impl Cover {
    /// The error is the reason why the engine does not apply.
    pub fn new<const W: usize>(problem: &Problem<W>) -> Result<Self, &'static str> {
        if problem.cells() > MOST_CELLS || problem.values.count() > MOST_VALUES {
            return Err("there are more than 256 open cells or 32 values");
        }
        let open_to = |line: Cells| {
            line.iter()
                .fold(Bits::EMPTY, |open, cell| open | problem.domains[cell])
        };

        let mut peers = vec![Cells::EMPTY; problem.cells()];
        let mut full_lines = Vec::new();
        for line in problem.lines().map(|line| line.iter().copied().collect::<Cells>()) {
            for cell in line.iter() {
                peers[cell] = peers[cell] | line;
            }
            if open_to(line).len() == line.len() {
                full_lines.push(line);
            }
        }
        let mut full_lines = disjoint_first(full_lines);
        full_lines.truncate(MOST_LINES);

        let lines_where = |holds: &dyn Fn(Cells) -> bool| -> LineSet {
            (0..full_lines.len())
                .filter(|&line| holds(full_lines[line]))
                .collect()
        };
        let lines_of: Vec<LineSet> = (0..problem.cells())
            .map(|cell| lines_where(&|line| line.contains(cell)))
            .collect();
        if lines_of.contains(&LineSet::EMPTY) {
            return Err("some cell is on no line that must hold every value");
        }
        let required_lines = (0..problem.values.count())
            .map(|value| lines_where(&|line| open_to(line).contains(value)))
            .collect();
        Ok(Self { peers, full_lines, lines_of, required_lines })
    }

    /// Searches below the propagator's present domains. False if the tally stopped it.
    pub fn search<const W: usize>(
        &self,
        from: &mut Propagator<W>,
        tally: &mut Tally,
    ) -> bool {
        match self.all_placements(&from.domains, tally) {
            Ok(placements) => return answer(&placements, Question::Count(tally)),
            Err(Unfinished::Stopped) => return false,
            Err(Unfinished::TooMany) => {}
        }

        // Each cell that is filled leaves fewer placements.
        let Some(cell) = tightest_cell(&from.domains) else {
            return tally.add(1);
        };
        let mark = from.mark();
        from.domains[cell].iter().all(|value| {
            let goes_on = !from.assign([(cell, value)]) || self.search(from, tally);
            from.undo(mark);
            goes_on
        })
    }

    /// Estimates the cost and the count of `search`. `None` if the tally stopped it, or
    /// if the sampled branch was a dead end.
    pub fn estimate<const W: usize>(
        &self,
        from: &mut Propagator<W>,
        random: &mut QuickRandom,
        tally: &mut Tally,
    ) -> Option<Estimate> {
        let work_before = tally.work;
        let listed = self.all_placements(&from.domains, tally);
        let listing = (tally.work - work_before) as f64;

        let mut below = Estimate::NOTHING;
        match listed {
            Ok(placements) => {
                answer(&placements, Question::Estimate(&mut below, random, tally));
            }
            Err(Unfinished::Stopped) => return None,
            Err(Unfinished::TooMany) => {
                let cell = tightest_cell(&from.domains)?;
                let values: Vec<usize> = from.domains[cell].iter().collect();
                // One random branch stands for all, unless it is a dead end.
                from.assign([(cell, *random.among(&values))]).then_some(())?;
                below = self.estimate(from, random, tally)?;
                below.cost *= values.len() as f64;
                below.solutions *= values.len() as f64;
            }
        }
        Some(Estimate { cost: listing + below.cost, ..below })
    }

    fn all_placements<const W: usize>(
        &self,
        domains: &[Bits<W>],
        tally: &mut Tally,
    ) -> Result<Vec<Placements>, Unfinished> {
        let mut all = Vec::new();
        for value in (0..self.required_lines.len())
            .filter(|&value| !self.required_lines[value].is_empty())
        {
            all.push(self.placements(value, domains, MOST_PLACEMENTS, tally)?);
            if all.last().is_some_and(Vec::is_empty) {
                break;
            }
        }
        Ok(all)
    }

    /// Lists the placements of one value, unless there are more than `most`.
    pub fn placements<const W: usize>(
        &self,
        value: usize,
        domains: &[Bits<W>],
        most: usize,
        tally: &mut Tally,
    ) -> Result<Placements, Unfinished> {
        let free = (0..domains.len()).filter(|&cell| domains[cell].contains(value));
        let mut lister = PlacementLister { cover: self, found: Vec::new(), most, tally };
        lister.place(Cells::EMPTY, free.collect(), self.required_lines[value])?;
        Ok(lister.found)
    }
}

struct PlacementLister<'a, 't> {
    cover: &'a Cover,
    found: Placements,
    most: usize,
    tally: &'a mut Tally<'t>,
}

impl PlacementLister<'_, '_> {
    /// Extends `taken` by `free` cells in every way that puts one on each required line.
    fn place(
        &mut self,
        taken: Cells,
        free: Cells,
        required_lines: LineSet,
    ) -> Result<(), Unfinished> {
        if required_lines.is_empty() {
            self.found.push(taken);
            if self.found.len() > self.most {
                return Err(Unfinished::TooMany);
            }
            return Ok(());
        }
        if !self.tally.spend(WORK_FOR_A_CELL) {
            return Err(Unfinished::Stopped);
        }

        let Cover { peers, full_lines, lines_of, .. } = self.cover;
        for cell in (full_lines[required_lines.lowest()] & free).iter() {
            let taken = taken | Cells::single(cell);
            self.place(
                taken,
                free.without(peers[cell]),
                required_lines.without(lines_of[cell]),
            )?;
        }
        Ok(())
    }
}

/// Moves a set of disjoint lines, such as the rows, to the front. A placement is built
/// line by line, and this order keeps the cells that it has taken close together.
fn disjoint_first(lines: Vec<Cells>) -> Vec<Cells> {
    let mut covered = Cells::EMPTY;
    let (disjoint, others): (Vec<Cells>, Vec<Cells>) =
        lines.into_iter().partition(|&line| {
            let is_disjoint = (line & covered).is_empty();
            if is_disjoint {
                covered = covered | line;
            }
            is_disjoint
        });
    [disjoint, others].concat()
}
