//! Three exact ways to count less, by symmetry.
//!
//! 1. On a chosen set of cells, the *frame*, only one of each kind of filling is searched. Fillings
//!    are of one kind if a relabelling of values, or a symmetry that keeps the frame, links them.
//! 2. Symmetries that move no cell of the frame are broken by order: if a cell can go to k cells of
//!    one distinct line, it holds the least of them in exactly one solution out of k.
//! 3. Constraints on the values of one distinct line can be lifted off a model that is otherwise
//!    blind to values: they keep a known share of its solutions.

use rustc_hash::FxHashMap;

use super::automorphism::{Automorphism, Graph, Marks};
use super::bits::Bits;
use super::problem::{Constraint, DisjointSets, Problem};
use super::propagate::Propagator;

/// Values for the cells of a frame, and the number of fillings that this one stands for.
pub struct Filling {
    pub values: Box<[u16]>,
    pub weight: u128,
}

/// The fillings of a frame that use interchangeable values in their order of first appearance.
/// `None` as soon as it looks as if there are more than `most`, or they take too long to find.
pub fn fillings<const W: usize>(
    propagator: &mut Propagator<W>,
    classes: &[Bits<W>],
    frame: &[usize],
    most: usize,
) -> Option<Vec<Filling>> {
    let (began, allowance) = (
        propagator.work,
        (2000 * most + 30 * frame.len() * propagator.domains.len()) as f64,
    );
    let mut filler = Filler {
        classes,
        frame,
        values: Vec::new(),
        found: Vec::new(),
        most,
        began,
        allowance,
        done: 0.0,
    };
    let finished = filler.fill(propagator, Bits::EMPTY, 1, 1.0);
    propagator.undo(0);
    finished.map(|()| filler.found)
}

struct Filler<'a, const W: usize> {
    classes: &'a [Bits<W>],
    frame: &'a [usize],
    values: Vec<u16>,
    found: Vec<Filling>,
    most: usize,
    began: u64,
    allowance: f64,
    /// The share of the tree that has been seen.
    done: f64,
}

impl<const W: usize> Filler<'_, W> {
    fn fill(
        &mut self,
        propagator: &mut Propagator<W>,
        used: Bits<W>,
        weight: u128,
        share: f64,
    ) -> Option<()> {
        let spent = ((propagator.work - self.began) as f64 / self.allowance)
            .max(self.found.len() as f64 / self.most as f64);
        if spent > 1.0 || self.found.len() > 32 && spent > 4.0 * self.done {
            return None;
        }
        let Some(&cell) = self.frame.get(self.values.len()) else {
            self.found
                .push(Filling { values: self.values.as_slice().into(), weight });
            self.done += share;
            return Some(());
        };
        let domain = propagator.domains[cell];
        let unused = self
            .classes
            .iter()
            .map(|class| class.without(used))
            .filter(|unused| !unused.is_empty());
        let firsts = unused.map(|unused| (unused.lowest(), unused.len()));
        let options: Vec<(usize, usize)> = used
            .iter()
            .map(|value| (value, 1))
            .chain(firsts)
            .filter(|&(value, _)| domain.contains(value))
            .collect();
        let (mark, share) = (propagator.mark(), share / options.len() as f64);
        for (value, alike) in options {
            self.values.push(value as u16);
            match propagator.assign([(cell, value)]) {
                true => self.fill(
                    propagator,
                    used | Bits::single(value),
                    weight.saturating_mul(alike as u128),
                    share,
                )?,
                false => self.done += share,
            }
            self.values.pop();
            propagator.undo(mark);
        }
        Some(())
    }
}

/// Keeps one filling of each kind, with the weight of them all.
pub fn merged<const W: usize>(
    mut fillings: Vec<Filling>,
    graph: &mut Graph<W>,
    problem: &Problem<W>,
    frame: &[usize],
) -> Vec<Filling> {
    if fillings.len() < 2 {
        return fillings;
    }
    let mut class_of = vec![0; problem.values.numbers.len()];
    for (index, class) in graph.classes.iter().enumerate() {
        class.iter().for_each(|value| class_of[value] = index);
    }
    let known: FxHashMap<&[u16], usize> = fillings
        .iter()
        .enumerate()
        .map(|(index, filling)| (&*filling.values, index))
        .collect();
    let mut kinds = DisjointSets::new(fillings.len());
    let (mut image, mut labels) = (vec![0; frame.len()], vec![None; class_of.len()]);
    for symmetry in frame_symmetries(graph, problem.cells(), frame)
        .into_iter()
        .chain(complement(problem))
    {
        let Some(places) = frame
            .iter()
            .map(|&cell| frame.iter().position(|&to| to == symmetry.cells[cell]))
            .collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        for (index, filling) in fillings.iter().enumerate() {
            places.iter().zip(&filling.values).for_each(|(&place, &value)| {
                image[place] = symmetry.values[usize::from(value)] as u16
            });
            let mut unused = graph.classes.clone();
            labels.fill(None);
            for value in &mut image {
                let old = usize::from(*value);
                *value = *labels[old].get_or_insert_with(|| {
                    unused[class_of[old]].pop().unwrap_or(old) as u16
                });
            }
            kinds.join(index, known.get(image.as_slice()).copied().unwrap_or(index));
        }
        graph.work += (fillings.len() * (60 + 6 * frame.len())) as u64;
    }
    for index in 0..fillings.len() {
        let weight = std::mem::take(&mut fillings[index].weight);
        let first = &mut fillings[kinds.first(index)];
        first.weight = first.weight.saturating_add(weight);
    }
    fillings.retain(|filling| filling.weight > 0);
    fillings
}

/// Enough symmetries to make all those that keep the frame as a whole.
fn frame_symmetries<const W: usize>(
    graph: &mut Graph<W>,
    cells: usize,
    frame: &[usize],
) -> Vec<Automorphism> {
    let mut marks = Marks::none(cells, false);
    marks.set_apart(frame);
    let mut colours = graph.colours(&marks);
    let mut found = Vec::new();
    for &cell in frame {
        if frame
            .iter()
            .any(|&other| other != cell && colours[other] == colours[cell])
        {
            found.extend(graph.orbit(&marks, &colours, cell).0);
            colours = graph.singled_out(&colours, cell);
        }
    }
    found
}

/// Swapping the highest value with the lowest, and so on inwards, where that keeps the problem.
fn complement<const W: usize>(problem: &Problem<W>) -> Option<Automorphism> {
    let numbers = &problem.values.numbers;
    let (last, sum) = (numbers.len() - 1, numbers[0] + numbers[numbers.len() - 1]);
    let keeps = |constraint: &Constraint| match constraint {
        Constraint::Distinct(_) => true,
        Constraint::Equation { terms, total } => {
            terms.iter().map(|(_, factor)| factor * sum).sum::<i64>() == 2 * total
        }
        Constraint::Order { .. } => false,
    };
    let is_symmetry = (0..=last)
        .all(|value| numbers[value] + numbers[last - value] == sum)
        && problem
            .domains
            .iter()
            .all(|domain| domain.iter().all(|value| domain.contains(last - value)))
        && problem.constraints.iter().all(keeps);
    is_symmetry.then(|| Automorphism {
        cells: (0..problem.cells()).collect(),
        values: (0..=last).rev().collect(),
    })
}

/// Order constraints that keep one solution in so many, whatever the frame holds.
pub fn orderings<const W: usize>(
    graph: &mut Graph<W>,
    problem: &Problem<W>,
    frame: &[usize],
) -> (Vec<Constraint>, u128) {
    let mut marks = Marks::none(problem.cells(), true);
    frame.iter().for_each(|&cell| marks.set_apart(&[cell]));
    let mut degrees = vec![0; problem.cells()];
    problem
        .constraints
        .iter()
        .flat_map(Constraint::cells)
        .for_each(|cell| degrees[cell] += 1);
    let (mut orders, mut factor) = (Vec::new(), 1_u128);
    loop {
        let mut colours = graph.colours(&marks);
        // Cells of a line that the frame has begun are the first to be searched, and so prune most.
        let candidates = problem.lines().flat_map(|line| {
            let begun = line.iter().filter(|cell| frame.contains(cell)).count();
            let mut sorted = line.clone();
            sorted.sort_by_key(|&cell| colours[cell]);
            sorted
                .chunk_by(|&a, &b| colours[a] == colours[b])
                .map(|alike| (begun, alike.to_vec()))
                .collect::<Vec<_>>()
        });
        let rank = |(begun, alike): &(usize, Vec<usize>)| {
            (
                alike.len(),
                *begun,
                degrees[alike[0]],
                std::cmp::Reverse(alike[0]),
            )
        };
        let Some((_, alike)) =
            candidates.filter(|(_, alike)| alike.len() > 1).max_by_key(rank)
        else {
            return (orders, factor);
        };
        graph.work += 200 * problem.constraints.len() as u64;
        let mut narrowed = marks.clone();
        if colours.iter().filter(|&&colour| colour == colours[alike[0]]).count()
            > alike.len()
        {
            narrowed.set_apart(&alike);
            colours = graph.colours(&narrowed);
        }
        let (_, orbit) = graph.orbit(&narrowed, &colours, alike[0]);
        if orbit.iter().all(|cell| alike.contains(cell)) {
            orders.extend(orbit[1..].iter().map(|&high| Constraint::Order {
                low: orbit[0],
                high,
                strict: true,
            }));
            factor = factor.saturating_mul(orbit.len() as u128);
            marks.set_apart(&orbit);
        }
        marks.set_apart(&alike[..1]);
    }
}

/// A problem with its constraints on values taken off, and those constraints on their own.
pub struct Relaxation<const W: usize> {
    pub free: Problem<W>,
    pub anchors: Problem<W>,
    /// The number of ways to fill the anchored cells with different values.
    pub ways: u128,
}

pub fn relax<const W: usize>(problem: &Problem<W>) -> Option<Relaxation<W>> {
    let count = problem.values.numbers.len();
    let full = Bits::below(count);
    let (blind, mut seeing): (Vec<Constraint>, Vec<Constraint>) = problem
        .constraints
        .iter()
        .cloned()
        .partition(Constraint::is_value_symmetric);
    let mut anchored: Vec<usize> = seeing
        .iter()
        .flat_map(Constraint::cells)
        .chain((0..problem.cells()).filter(|&cell| problem.domains[cell] != full))
        .collect();
    anchored.sort_unstable();
    anchored.dedup();
    // With more values than this the free count could overflow where the true one does not.
    let is_small =
        (1..=count.min(problem.cells() / 2)).contains(&anchored.len()) && count <= 16;
    if !is_small
        || !problem
            .lines()
            .any(|line| anchored.iter().all(|cell| line.contains(cell)))
    {
        return None;
    }
    let ways = (0..anchored.len()).map(|taken| (count - taken) as u128).product();
    let domain = |cell: usize| {
        if anchored.contains(&cell) {
            problem.domains[cell]
        } else {
            Bits::single(0)
        }
    };
    let domains = (0..problem.cells()).map(domain).collect();
    seeing.push(Constraint::Distinct(anchored));
    Some(Relaxation {
        free: problem.alike(vec![full; problem.cells()], blind),
        anchors: problem.alike(domains, seeing),
        ways,
    })
}
