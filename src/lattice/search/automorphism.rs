//! Finds symmetries of a problem from its structure alone.
//!
//! Cells, constraints and classes of values are the vertices of a graph. Each takes a colour from
//! its neighbours' colours until that tells no more apart; two vertices are then paired, and so on
//! (colour refinement with individualisation). The colours are only hashes, so every result is put
//! to an exact test before it is used. To miss a symmetry costs time, and never correctness.

use rustc_hash::FxHashSet;

use super::bits::Bits;
use super::hash::mix;
use super::problem::{Constraint, Problem};

/// Where each cell and each value goes.
pub struct Automorphism {
    pub cells: Vec<usize>,
    pub values: Vec<usize>,
}

/// Cells may only go to cells with the same mark.
#[derive(Clone)]
pub struct Marks {
    pub cells: Vec<u32>,
    pub values_stay: bool,
    last: u32,
}

impl Marks {
    pub fn none(cells: usize, values_stay: bool) -> Self {
        Self { cells: vec![0; cells], values_stay, last: 0 }
    }

    /// From now on these cells may only go to each other.
    pub fn set_apart(&mut self, cells: &[usize]) {
        let mut old: Vec<u32> = cells.iter().map(|&cell| self.cells[cell]).collect();
        old.sort_unstable();
        old.dedup();
        for &cell in cells {
            self.cells[cell] = self.last
                + 1
                + old.partition_point(|&mark| mark < self.cells[cell]) as u32;
        }
        self.last += old.len() as u32;
    }
}

pub type Colours = Vec<u64>;

pub struct Graph<'a, const W: usize> {
    problem: &'a Problem<W>,
    constraint_set: FxHashSet<&'a Constraint>,
    /// Sets of values that nothing tells apart.
    pub classes: Vec<Bits<W>>,
    /// Cells, then classes, then constraints.
    base: Colours,
    edges: Vec<(u32, u32, u64)>,
    pub work: u64,
}

/// One search gives up after so many pairings.
const MOST_TRIES: usize = 60;

impl<'a, const W: usize> Graph<'a, W> {
    pub fn new(problem: &'a Problem<W>) -> Self {
        let classes = value_classes(problem);
        let is_value_symmetric = problem.is_value_symmetric();
        let full = Bits::below(problem.values.numbers.len());
        let own_colour = |domain: &Bits<W>| {
            if is_value_symmetric {
                0
            } else {
                domain.0.iter().fold(1, |colour, &word| mix(colour ^ word))
            }
        };
        let mut base: Colours = problem.domains.iter().map(own_colour).collect();
        let mut edges = Vec::new();
        for class in classes.iter().filter(|_| is_value_symmetric) {
            let lacking = (0..problem.cells()).filter(|&cell| {
                problem.domains[cell] != full
                    && (problem.domains[cell] & *class).is_empty()
            });
            edges.extend(lacking.map(|cell| (cell as u32, base.len() as u32, 1)));
            base.push(mix(class.len() as u64));
        }
        for constraint in &problem.constraints {
            let (colour, roles): (u64, Vec<(usize, i64)>) = match *constraint {
                Constraint::Distinct(ref cells) => {
                    (1, cells.iter().map(|&cell| (cell, 1)).collect())
                }
                Constraint::Equation { ref terms, total } => (
                    mix(total as u64),
                    terms.iter().map(|&(cell, factor)| (cell, factor.abs())).collect(),
                ),
                Constraint::Order { low, high, strict } => {
                    (2 + u64::from(strict), vec![(low, 1), (high, 2)])
                }
            };
            edges.extend(roles.into_iter().map(|(cell, role)| {
                (cell as u32, base.len() as u32, mix(role as u64) | 1)
            }));
            base.push(mix(!colour));
        }
        Self {
            problem,
            constraint_set: problem.constraint_set(),
            classes,
            base,
            edges,
            work: 0,
        }
    }

    /// The vertices that a symmetry is read from: the cells, and the classes if they can move.
    fn movable(&self) -> usize {
        self.base.len() - self.problem.constraints.len()
    }

    pub fn constraint_colours<'c>(&self, colours: &'c Colours) -> &'c [u64] {
        &colours[self.movable()..]
    }

    pub fn colours(&mut self, marks: &Marks) -> Colours {
        let mut colours = self.base.clone();
        colours
            .iter_mut()
            .zip(&marks.cells)
            .for_each(|(colour, &mark)| *colour ^= mix(mark.into()));
        for class in (self.problem.cells()..self.movable()).filter(|_| marks.values_stay)
        {
            colours[class] ^= mix(!(class as u64));
        }
        self.refined(colours)
    }

    /// The colours once this vertex has been told apart from the others.
    pub fn singled_out(&mut self, colours: &Colours, vertex: usize) -> Colours {
        let mut colours = colours.clone();
        colours[vertex] = mix(!colours[vertex]);
        self.refined(colours)
    }

    fn refined(&mut self, mut colours: Colours) -> Colours {
        let (movable, mut seen, mut kinds) = (self.movable(), FxHashSet::default(), 0);
        seen.reserve(movable);
        let mut sums = vec![0_u64; colours.len()];
        loop {
            // Outwards to the constraints and classes, and then back to the cells.
            for &(cell, other, role) in &self.edges {
                sums[other as usize] = sums[other as usize]
                    .wrapping_add(colours[cell as usize].wrapping_mul(role));
            }
            let absorb = |(colour, sum): (&mut u64, &mut u64)| {
                *colour = mix(colour.rotate_left(7) ^ std::mem::take(sum))
            };
            colours
                .iter_mut()
                .zip(&mut sums)
                .skip(self.problem.cells())
                .for_each(absorb);
            for &(cell, other, role) in &self.edges {
                sums[cell as usize] = sums[cell as usize]
                    .wrapping_add(colours[other as usize].wrapping_mul(role));
            }
            colours
                .iter_mut()
                .zip(&mut sums)
                .take(self.problem.cells())
                .for_each(absorb);
            self.work += (3 * self.edges.len() + 8 * colours.len()) as u64;
            seen.clear();
            seen.extend(colours[..movable].iter().copied());
            if std::mem::replace(&mut kinds, seen.len()) >= seen.len() {
                return colours;
            }
        }
    }

    /// Symmetries that take `cell` to as many cells as can be found, and those cells.
    pub fn orbit(
        &mut self,
        marks: &Marks,
        colours: &Colours,
        cell: usize,
    ) -> (Vec<Automorphism>, Vec<usize>) {
        let (mut found, mut orbit): (Vec<Automorphism>, _) = (Vec::new(), vec![cell]);
        let from = self.singled_out(colours, cell);
        // Far cells first: their symmetries tend to have long cycles, so that fewer are needed.
        for other in (0..self.problem.cells())
            .rev()
            .filter(|&other| colours[other] == colours[cell])
        {
            if orbit.contains(&other) {
                continue;
            }
            let to = self.singled_out(colours, other);
            found.extend(
                self.pair_up(marks, &from, &to, &mut MOST_TRIES.clone())
                    .filter(|symmetry| symmetry.cells[cell] == other),
            );
            let mut next = 0;
            while let Some(&reached) = orbit.get(next) {
                for symmetry in &found {
                    if !orbit.contains(&symmetry.cells[reached]) {
                        orbit.push(symmetry.cells[reached]);
                    }
                }
                next += 1;
            }
        }
        (found, orbit)
    }

    fn pair_up(
        &mut self,
        marks: &Marks,
        from: &Colours,
        to: &Colours,
        tries: &mut usize,
    ) -> Option<Automorphism> {
        *tries = tries.checked_sub(1)?;
        let digest = |colours: &Colours| {
            colours.iter().fold(0_u64, |sum, &colour| sum.wrapping_add(colour))
        };
        if digest(from) != digest(to) {
            return None;
        }
        let sorted = |colours: &Colours| {
            let mut vertices: Vec<usize> = (0..self.movable()).collect();
            vertices.sort_by_key(|&vertex| colours[vertex]);
            vertices
        };
        let (sources, targets) = (sorted(from), sorted(to));
        self.work += (60 * sources.len() + 10 * self.edges.len()) as u64;
        // Pairing equal colours in their order is very often right already.
        let mut images = vec![0; sources.len()];
        sources
            .iter()
            .zip(&targets)
            .for_each(|(&source, &target)| images[source] = target);
        if let Some(symmetry) = self.tested(marks, images) {
            return Some(symmetry);
        }
        let vertex = sources
            .windows(2)
            .filter(|pair| from[pair[0]] == from[pair[1]])
            .map(|pair| pair[0])
            .min()?;
        let deeper = self.singled_out(from, vertex);
        (0..self.movable())
            .filter(|&other| to[other] == from[vertex])
            .find_map(|other| {
                let paired = (*tries > 0).then(|| self.singled_out(to, other))?;
                self.pair_up(marks, &deeper, &paired, tries)
            })
    }

    fn tested(&self, marks: &Marks, mut cells: Vec<usize>) -> Option<Automorphism> {
        let classes = cells.split_off(self.problem.cells());
        let mut values: Vec<usize> = (0..self.problem.values.numbers.len()).collect();
        for (class, image) in self.classes.iter().zip(classes) {
            let image = self
                .classes
                .get(image.checked_sub(cells.len())?)
                .filter(|image| image.len() == class.len())?;
            class
                .iter()
                .zip(image.iter())
                .for_each(|(from, to)| values[from] = to);
        }
        let values_moved = values.iter().enumerate().any(|(from, &to)| from != to);
        let keeps_marks = cells
            .iter()
            .zip(&marks.cells)
            .all(|(&image, mark)| marks.cells.get(image) == Some(mark));
        (keeps_marks
            && !(values_moved && marks.values_stay)
            && self.problem.is_kept_by(
                &self.constraint_set,
                &cells,
                values_moved.then_some(&values),
            ))
        .then_some(Automorphism { cells, values })
    }
}

/// Values can be swapped if no constraint looks at them, and every cell allows both or neither.
fn value_classes<const W: usize>(problem: &Problem<W>) -> Vec<Bits<W>> {
    let count = problem.values.numbers.len();
    if !problem.is_value_symmetric() {
        return (0..count).map(Bits::single).collect();
    }
    problem
        .domains
        .iter()
        .fold(vec![Bits::below(count)], |classes, &domain| {
            classes
                .into_iter()
                .flat_map(|class| [class & domain, class.without(domain)])
                .filter(|class| !class.is_empty())
                .collect()
        })
}
