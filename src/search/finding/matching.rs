//! Tells whether the cells of a line can still all get different values, by keeping a
//! bipartite matching of cells to values. That shows dead ends long before propagation
//! does, so a Latin square can be filled row by row without backtracking.

use crate::base::bits::Bits;

pub struct Matching<'a> {
    line: &'a [usize],
    /// For each place on the line, its value.
    values: Vec<Option<usize>>,
    /// For each value, the place that has it.
    places: Vec<Option<usize>>,
}

impl<'a> Matching<'a> {
    pub fn new(line: &'a [usize], values: usize) -> Self {
        Self {
            line,
            values: vec![None; line.len()],
            places: vec![None; values],
        }
    }

    /// Repairs the matching for these domains, and says whether it could.
    pub fn repair<const W: usize>(&mut self, domains: &[Bits<W>]) -> bool {
        for (value, &cell) in self.values.iter_mut().zip(self.line) {
            if let Some(lost) = value.take_if(|value| !domains[cell].contains(*value)) {
                self.places[lost] = None;
            }
        }
        (0..self.line.len())
            .all(|place| self.values[place].is_some() || self.augment(place, domains))
    }

    /// Gives a place a value by a shortest augmenting path.
    fn augment<const W: usize>(&mut self, start: usize, domains: &[Bits<W>]) -> bool {
        // The queue of a breadth-first search. Each place comes with the index in the
        // queue of the place that wants its value.
        let mut reached = vec![(start, 0)];
        let mut seen = Bits::EMPTY;
        let mut next = 0;
        while let Some(&(place, _)) = reached.get(next) {
            let unseen = domains[self.line[place]].without(seen);
            seen = seen | unseen;
            for value in unseen.iter() {
                let Some(holder) = self.places[value] else {
                    self.pass_along(&reached, next, value);
                    return true;
                };
                reached.push((holder, next));
            }
            next += 1;
        }
        false
    }

    /// Each place on the path takes the value that the one after it has given up.
    fn pass_along(&mut self, reached: &[(usize, usize)], last: usize, free: usize) {
        let mut index = last;
        let mut passed = Some(free);
        while let Some(value) = passed {
            let (place, wanting) = reached[index];
            self.places[value] = Some(place);
            passed = self.values[place].replace(value);
            index = wanting;
        }
    }
}
