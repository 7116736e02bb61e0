//! Finds symmetries of a problem as automorphisms of its constraint graph.
//!
//! Cells, classes of values and constraints are the vertices. The method is colour
//! refinement with individualisation: each vertex takes a colour from its neighbours'
//! colours until no class splits, then two vertices are paired, and so on. The colours
//! are only hashes, so every result is put to an exact test before it is used. A missed
//! symmetry costs time, but cannot make a count wrong.

use rustc_hash::FxHashSet;

use crate::base::bits::Bits;
use crate::base::sorting::Order;
use crate::grid::formula::{Formula, Operation};
use crate::search::hash::mix;
use crate::search::problem::{Constraint, Problem, is_identity};

/// The search for one automorphism gives up after this many pairings, because it can take
/// exponential time to show that there is none.
const MOST_PAIRINGS: usize = 60;

/// Where each cell and each value goes.
pub struct Automorphism {
    pub cells: Vec<usize>,
    pub values: Vec<usize>,
}

pub struct Orbit {
    /// The cell that was asked about, and then the others that it can go to.
    pub cells: Vec<usize>,
    /// Automorphisms whose products take the first cell to all the others.
    pub generators: Vec<Automorphism>,
}

/// What an automorphism may do: it takes each cell to a cell with the same mark.
#[derive(Clone)]
pub struct Marks {
    cells: Vec<u32>,
    values_stay: bool,
    /// The highest mark so far.
    last: u32,
}

impl Marks {
    /// Lets all cells move, and the values too.
    pub fn cells_and_values(cells: usize) -> Self {
        Self { cells: vec![0; cells], values_stay: false, last: 0 }
    }

    /// Lets all cells move, but no value.
    pub fn cells_only(cells: usize) -> Self {
        Self { values_stay: true, ..Self::cells_and_values(cells) }
    }

    /// Gives these cells fresh marks, so that they can only go to each other. Cells whose
    /// marks differed still differ.
    pub fn set_apart(&mut self, cells: &[usize]) {
        let mut old: Vec<u32> = cells.iter().map(|&cell| self.cells[cell]).collect();
        old.sort_unstable();
        old.dedup();

        for &cell in cells {
            let rank = old.partition_point(|&mark| mark < self.cells[cell]);
            self.cells[cell] = self.last + 1 + rank as u32;
        }
        self.last += old.len() as u32;
    }
}

/// A colour for each vertex: first the cells, then the classes if values are
/// interchangeable, then the constraints, and last the parts of their formulas.
pub type Colours = Vec<u64>;

/// A hash of the colours that does not depend on their order.
pub fn digest(colours: &[u64]) -> u64 {
    colours.iter().copied().fold(0, u64::wrapping_add)
}

/// Joins a cell to a class, a constraint or an operand of a formula.
struct Edge {
    cell: u32,
    other: u32,
    /// A hash of the cell's role in the other vertex. It is odd, so that multiplying a
    /// colour by it loses no bits.
    role: u64,
}

pub struct Graph<'a, const W: usize> {
    problem: &'a Problem<W>,
    constraint_set: FxHashSet<&'a Constraint>,
    /// The classes of interchangeable values, which no constraint or domain tells apart.
    pub classes: Vec<Bits<W>>,
    /// The colours before any refinement.
    initial: Colours,
    /// The number of vertices that an automorphism is read from: the cells and classes.
    movable: usize,
    edges: Vec<Edge>,
    pub work: u64,
}

impl<'a, const W: usize> Graph<'a, W> {
    pub fn new(problem: &'a Problem<W>) -> Self {
        let mut graph = Self {
            problem,
            constraint_set: problem.constraint_set(),
            classes: Vec::new(),
            initial: Vec::new(),
            movable: 0,
            edges: Vec::new(),
            work: 0,
        };

        let value_count = problem.values.count();
        if problem.is_value_symmetric() {
            graph.classes = classes_in(&problem.domains, value_count);
            graph.initial = vec![0; problem.cells()];
            graph.add_classes();
        } else {
            graph.classes = (0..value_count).map(Bits::single).collect();
            // Values cannot move, so a domain is simply part of its cell's colour.
            let colour = |domain: &Bits<W>| {
                domain.0.iter().fold(1, |colour, &word| mix(colour ^ word))
            };
            graph.initial = problem.domains.iter().map(colour).collect();
        }
        graph.movable = graph.initial.len();
        for constraint in &problem.constraints {
            graph.add_constraint(constraint);
        }
        for constraint in &problem.constraints {
            if let Constraint::General(general) = constraint {
                graph.add_parts(&general.formula);
            }
        }
        graph
    }

    /// A class is joined to the cells that lack its values, which are usually few.
    fn add_classes(&mut self) {
        for &class in &self.classes {
            let other = self.initial.len() as u32;
            self.initial.push(mix(class.len() as u64));
            for (cell, &domain) in (0..).zip(&self.problem.domains) {
                if (domain & class).is_empty() {
                    self.edges.push(Edge { cell, other, role: 1 });
                }
            }
        }
    }

    fn add_constraint(&mut self, constraint: &Constraint) {
        let other = self.initial.len() as u32;
        let mut join = |cell: usize, role: u64| {
            self.edges
                .push(Edge { cell: cell as u32, other, role: mix(role) | 1 });
        };

        let kind = match *constraint {
            Constraint::Distinct(ref cells) => {
                for &cell in cells {
                    join(cell, 1);
                }
                1
            }
            Constraint::Equation { ref terms, total } => {
                for &(cell, factor) in terms {
                    join(cell, factor.unsigned_abs());
                }
                mix(total as u64)
            }
            Constraint::Order { low, high, strict } => {
                join(low, 1);
                join(high, 2);
                2 + u64::from(strict)
            }
            Constraint::General(ref general) => {
                each_role(&general.formula, 0, &mut join);
                4
            }
        };
        self.initial.push(mix(!kind));
    }

    /// A vertex for each operand of a formula shows which of its cells belong together.
    fn add_parts(&mut self, formula: &Formula) {
        let Some((_, operands)) = formula.parts() else {
            return;
        };
        for operand in operands.iter().filter(|operand| operand.only_cell().is_none()) {
            let other = self.initial.len() as u32;
            self.initial.push(0);
            each_role(operand, 0, &mut |cell, role| {
                self.edges
                    .push(Edge { cell: cell as u32, other, role: mix(role) | 1 });
            });
        }
    }

    pub fn constraint_colours<'c>(&self, colours: &'c Colours) -> &'c [u64] {
        &colours[self.movable..]
    }

    /// The refined colours, which every automorphism that respects the marks keeps.
    pub fn colours(&mut self, marks: &Marks) -> Colours {
        let mut colours = self.initial.clone();
        for (colour, &mark) in colours.iter_mut().zip(&marks.cells) {
            *colour ^= mix(mark.into());
        }
        if marks.values_stay {
            let classes = self.problem.cells()..self.movable;
            for vertex in classes {
                colours[vertex] ^= mix(!(vertex as u64));
            }
        }
        self.refined(colours)
    }

    /// The colours once this vertex has been told apart from all others.
    pub fn individualised(&mut self, colours: &Colours, vertex: usize) -> Colours {
        let mut colours = colours.clone();
        colours[vertex] = mix(!colours[vertex]);
        self.refined(colours)
    }

    /// Mixes each colour with its neighbours', until a round gives no new colour.
    fn refined(&mut self, mut colours: Colours) -> Colours {
        let cells = self.problem.cells();
        let movable = self.movable;
        let mut sums = vec![0_u64; colours.len()];
        let mut different = FxHashSet::default();
        different.reserve(movable);

        loop {
            // Outwards to the constraints and classes, and then back to the cells.
            for &Edge { cell, other, role } in &self.edges {
                let sum = &mut sums[other as usize];
                *sum = sum.wrapping_add(colours[cell as usize].wrapping_mul(role));
            }
            absorb(&mut colours[cells..], &mut sums[cells..]);
            for &Edge { cell, other, role } in &self.edges {
                let sum = &mut sums[cell as usize];
                *sum = sum.wrapping_add(colours[other as usize].wrapping_mul(role));
            }
            absorb(&mut colours[..cells], &mut sums[..cells]);
            self.work += (3 * self.edges.len() + 8 * colours.len()) as u64;

            let different_before = different.len();
            different.clear();
            different.extend(colours[..movable].iter().copied());
            if different.len() <= different_before {
                return colours;
            }
        }
    }

    /// As much of a cell's orbit as can be found. The colours must come from the marks.
    pub fn orbit(&mut self, marks: &Marks, colours: &Colours, cell: usize) -> Orbit {
        let mut orbit = Orbit { cells: vec![cell], generators: Vec::new() };
        let from = self.individualised(colours, cell);

        // Far cells first: their symmetries tend to have long cycles, so that fewer are
        // needed.
        for other in (0..self.problem.cells()).rev() {
            if colours[other] != colours[cell] || orbit.cells.contains(&other) {
                continue;
            }
            let to = self.individualised(colours, other);
            let mut pairings_left = MOST_PAIRINGS;
            if let Some(found) = self.pair_up(marks, &from, &to, &mut pairings_left)
                && found.cells[cell] == other
            {
                orbit.add(found);
            }
        }
        orbit
    }

    /// Generators of the symmetries that respect the marks, as they act on these cells.
    /// They form a stabiliser chain: each cell is moved wherever it can go, and then
    /// fixed.
    pub fn generators(&mut self, marks: &Marks, cells: &[usize]) -> Vec<Automorphism> {
        let mut colours = self.colours(marks);
        let mut generators = Vec::new();
        for &cell in cells {
            let is_alike =
                |&other: &usize| other != cell && colours[other] == colours[cell];
            if cells.iter().any(is_alike) {
                generators.extend(self.orbit(marks, &colours, cell).generators);
                colours = self.individualised(&colours, cell);
            }
        }
        generators
    }

    /// An automorphism that takes each vertex to one whose colour in `to` is its own
    /// colour in `from`.
    fn pair_up(
        &mut self,
        marks: &Marks,
        from: &Colours,
        to: &Colours,
        pairings_left: &mut usize,
    ) -> Option<Automorphism> {
        *pairings_left = pairings_left.checked_sub(1)?;
        if digest(from) != digest(to) {
            return None;
        }

        let [sources, targets] = [from, to].map(|colours| {
            let mut vertices: Vec<usize> = (0..self.movable).collect();
            vertices.order_by_key(|&vertex| colours[vertex]);
            vertices
        });
        self.work += (60 * sources.len() + 10 * self.edges.len()) as u64;

        // Pairing equal colours in their order is very often right already.
        let mut images = vec![0; sources.len()];
        for (&source, &target) in sources.iter().zip(&targets) {
            images[source] = target;
        }
        if let Some(found) = self.verified(marks, images) {
            return Some(found);
        }

        // Otherwise the first vertex that shares its colour is tried with each partner.
        let vertex = sources
            .windows(2)
            .filter(|pair| from[pair[0]] == from[pair[1]])
            .map(|pair| pair[0])
            .min()?;
        let finer_from = self.individualised(from, vertex);
        for partner in (0..self.movable).filter(|&other| to[other] == from[vertex]) {
            if *pairings_left == 0 {
                break;
            }
            let finer_to = self.individualised(to, partner);
            let found = self.pair_up(marks, &finer_from, &finer_to, pairings_left);
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// The automorphism with these images of the movable vertices, if it really is one.
    fn verified(&self, marks: &Marks, mut images: Vec<usize>) -> Option<Automorphism> {
        let class_images = images.split_off(self.problem.cells());
        let cells = images;

        let mut values: Vec<usize> = (0..self.problem.values.count()).collect();
        for (class, vertex) in self.classes.iter().zip(class_images) {
            let image = self.classes.get(vertex.checked_sub(cells.len())?)?;
            if image.len() != class.len() {
                return None;
            }
            for (from, to) in class.iter().zip(image.iter()) {
                values[from] = to;
            }
        }

        let values_move = !is_identity(&values);
        let keeps_mark =
            |(&image, mark): (&usize, &u32)| marks.cells.get(image) == Some(mark);
        if (values_move && marks.values_stay)
            || !cells.iter().zip(&marks.cells).all(keeps_mark)
        {
            return None;
        }

        let moved_values = values_move.then_some(&values[..]);
        let is_symmetry =
            self.problem.is_kept_by(&self.constraint_set, &cells, moved_values);
        is_symmetry.then_some(Automorphism { cells, values })
    }
}

impl Orbit {
    /// Adds a generator, and every cell that can now be reached.
    fn add(&mut self, generator: Automorphism) {
        self.generators.push(generator);
        let mut next = 0;
        while let Some(&reached) = self.cells.get(next) {
            for generator in &self.generators {
                if !self.cells.contains(&generator.cells[reached]) {
                    self.cells.push(generator.cells[reached]);
                }
            }
            next += 1;
        }
    }
}

/// Visits each cell in a formula with a hash of the path to it. The hash omits signs and
/// the direction of comparisons, which the normal form makes depend on the cells' order.
fn each_role(formula: &Formula, way: u64, visit: &mut impl FnMut(usize, u64)) {
    if let Formula::Leaf(cell) = formula {
        visit(*cell, way);
    }
    let Some((operation, operands)) = formula.parts() else {
        return;
    };

    let mut way = way;
    for number in operands.iter().filter_map(Formula::as_number) {
        if operation != Operation::Product || number != -1 {
            way = mix(way ^ number.unsigned_abs() as u64);
        }
    }
    for (place, operand) in (0..).zip(operands) {
        let own = if operation.is_commutative() {
            way
        } else {
            mix(way ^ place)
        };
        each_role(operand, own, visit);
    }
}

/// Mixes each sum into its vertex's colour, and clears it for the next round.
fn absorb(colours: &mut [u64], sums: &mut [u64]) {
    for (colour, sum) in colours.iter_mut().zip(sums) {
        *colour = mix(colour.rotate_left(7) ^ std::mem::take(sum));
    }
}

/// Splits the `count` values into classes, such that every domain has all of a class or
/// none of it.
pub fn classes_in<const W: usize>(domains: &[Bits<W>], count: usize) -> Vec<Bits<W>> {
    let mut classes = vec![Bits::below(count)];
    for &domain in domains {
        classes = classes
            .into_iter()
            .flat_map(|class| [class & domain, class.without(domain)])
            .filter(|class| !class.is_empty())
            .collect();
    }
    classes
}
