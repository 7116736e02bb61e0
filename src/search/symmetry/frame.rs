//! The fillings of a *frame*, which is a chosen set of cells, up to symmetry.
//!
//! Two fillings are in one orbit if a relabelling of interchangeable values, or a
//! symmetry that keeps the frame, links them. They then have equally many solutions, so
//! only one is searched. A *class* is a set of values that no constraint or domain tells
//! apart. It may have just one value.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::automorphism::{Automorphism, Graph, Marks};
use crate::base::bits::Bits;
use crate::search::disjoint_sets::DisjointSets;
use crate::search::engines::propagate::Propagator;
use crate::search::problem::{Constraint, Problem};

/// Roughly nanoseconds to find one filling.
pub const WORK_FOR_A_FILLING: usize = 2000;

/// After this many fillings, the search can estimate how many there are in all. It then
/// gives up if it is heading for `MOST_OVERRUN` times the work or fillings permitted.
const FILLINGS_TO_JUDGE_BY: usize = 32;
const MOST_OVERRUN: f64 = 4.0;

pub struct Filling {
    /// A value for each cell of the frame.
    pub values: Box<[u16]>,
    /// The number of fillings that this one stands for.
    pub weight: BigUint,
}

/// The fillings of a frame that survive propagation, in canonical form: the values of
/// each class first appear in ascending order. `None` once there seem to be more than
/// `most`, or they take too long to find. The propagator is put back in its first state.
pub fn fillings<const W: usize>(
    propagator: &mut Propagator<W>,
    classes: &[Bits<W>],
    frame: &[usize],
    most: usize,
) -> Option<Vec<Filling>> {
    let work_to_first_filling = 30 * frame.len() * propagator.domains.len();
    let mut orbit_search = OrbitSearch {
        classes,
        frame,
        values: Vec::new(),
        found: Vec::new(),
        most,
        work_before: propagator.work,
        allowance: (WORK_FOR_A_FILLING * most + work_to_first_filling) as f64,
        done: 0.0,
    };
    let finished = orbit_search.fill(propagator, Bits::EMPTY, &1_u8.into(), 1.0);
    propagator.undo(0);
    finished.then_some(orbit_search.found)
}

struct OrbitSearch<'a, const W: usize> {
    classes: &'a [Bits<W>],
    frame: &'a [usize],
    /// The values of the frame's first cells.
    values: Vec<u16>,
    found: Vec<Filling>,
    most: usize,
    work_before: u64,
    allowance: f64,
    /// The share of the search tree that has been seen, if sibling branches are equal.
    done: f64,
}

impl<const W: usize> OrbitSearch<'_, W> {
    /// Fills the rest of the frame. False if it gave up. The filling so far holds the
    /// values `used`, stands for `weight` relabellings, and leads to `share` of the tree.
    fn fill(
        &mut self,
        propagator: &mut Propagator<W>,
        used: Bits<W>,
        weight: &BigUint,
        share: f64,
    ) -> bool {
        if self.is_hopeless(propagator.work) {
            return false;
        }
        let Some(&cell) = self.frame.get(self.values.len()) else {
            let values = self.values.as_slice().into();
            self.found.push(Filling { values, weight: weight.clone() });
            self.done += share;
            return true;
        };

        let options = self.options(propagator.domains[cell], used);
        let share = share / options.len() as f64;
        let mark = propagator.mark();
        for (value, stands_for) in options {
            self.values.push(value as u16);
            if propagator.assign([(cell, value)]) {
                let weight = &(weight * stands_for);
                if !self.fill(propagator, used | Bits::single(value), weight, share) {
                    return false;
                }
            } else {
                self.done += share;
            }
            self.values.pop();
            propagator.undo(mark);
        }
        true
    }

    fn is_hopeless(&self, work: u64) -> bool {
        let share_of_work = (work - self.work_before) as f64 / self.allowance;
        let share_of_fillings = self.found.len() as f64 / self.most as f64;
        let spent = share_of_work.max(share_of_fillings);
        let can_judge = self.found.len() > FILLINGS_TO_JUDGE_BY;
        spent > 1.0 || (can_judge && spent > MOST_OVERRUN * self.done)
    }

    /// The values to try, each with how many it stands for: a used value stands for
    /// itself, and the lowest unused value of a class for all the unused ones.
    fn options(&self, domain: Bits<W>, used: Bits<W>) -> Vec<(usize, usize)> {
        let mut options: Vec<_> =
            (used & domain).iter().map(|value| (value, 1)).collect();
        for class in self.classes {
            let unused = class.without(used);
            if !unused.is_empty() && domain.contains(unused.lowest()) {
                options.push((unused.lowest(), unused.len()));
            }
        }
        options
    }
}

/// Keeps the first filling of each orbit, with the weight of the whole orbit. `graph` is
/// the problem's constraint graph, which finds the symmetries.
pub fn representatives<const W: usize>(
    mut fillings: Vec<Filling>,
    graph: &mut Graph<W>,
    problem: &Problem<W>,
    frame: &[usize],
) -> Vec<Filling> {
    if fillings.len() < 2 {
        return fillings;
    }

    let mut orbits = orbits(&fillings, graph, problem, frame);
    for index in 0..fillings.len() {
        let weight = std::mem::take(&mut fillings[index].weight);
        // `find` gives the lowest index in the orbit.
        fillings[orbits.find(index)].weight += weight;
    }
    fillings.retain(|filling| filling.weight != BigUint::ZERO);
    fillings
}

/// Groups the fillings' indices by orbit. A missed link costs time, but no solutions.
fn orbits<const W: usize>(
    fillings: &[Filling],
    graph: &mut Graph<W>,
    problem: &Problem<W>,
    frame: &[usize],
) -> DisjointSets {
    let index_of: FxHashMap<&[u16], usize> =
        fillings.iter().map(|filling| &*filling.values).zip(0..).collect();
    // Any cell or value may move, but the frame's cells may only go to each other.
    let mut marks = Marks::cells_and_values(problem.cells());
    marks.set_apart(frame);
    let mut generators = graph.generators(&marks, frame);
    // The graph moves no values if a constraint reads their numbers, as a sum does.
    generators.extend(complement(problem));

    let mut orbits = DisjointSets::new(fillings.len());
    let mut relabeller = Relabeller::new(&graph.classes, problem.values.count());
    let mut image = vec![0; frame.len()];
    for generator in generators {
        let place_of_image =
            |&cell: &usize| frame.iter().position(|&to| to == generator.cells[cell]);
        let places: Option<Vec<usize>> = frame.iter().map(place_of_image).collect();
        let Some(places) = places else {
            continue;
        };

        for (index, filling) in fillings.iter().enumerate() {
            for (&place, &value) in places.iter().zip(&filling.values) {
                image[place] = generator.values[usize::from(value)] as u16;
            }
            relabeller.relabel(&mut image);
            // An image is missing only if propagation ruled it out.
            if let Some(&other) = index_of.get(image.as_slice()) {
                orbits.join(index, other);
            }
        }
        graph.work += (fillings.len() * (60 + 6 * frame.len())) as u64;
    }
    orbits
}

/// Relabels a filling's values into the canonical form that `fillings` lists.
struct Relabeller<'a, const W: usize> {
    classes: &'a [Bits<W>],
    /// For each value, the index of its class.
    class_of: Vec<usize>,
    /// For each value, what it has become in the present filling.
    labels: Vec<Option<u16>>,
}

impl<'a, const W: usize> Relabeller<'a, W> {
    fn new(classes: &'a [Bits<W>], values: usize) -> Self {
        let mut class_of = vec![0; values];
        for (index, class) in classes.iter().enumerate() {
            for value in class.iter() {
                class_of[value] = index;
            }
        }
        Self { classes, class_of, labels: vec![None; values] }
    }

    fn relabel(&mut self, filling: &mut [u16]) {
        let mut unused = self.classes.to_vec();
        self.labels.fill(None);
        for value in filling {
            let old = usize::from(*value);
            let lowest_unused = || unused[self.class_of[old]].pop().unwrap_or(old) as u16;
            *value = *self.labels[old].get_or_insert_with(lowest_unused);
        }
    }
}

/// The swap of the highest value with the lowest, and so on inwards, if it is a symmetry.
fn complement<const W: usize>(problem: &Problem<W>) -> Option<Automorphism> {
    let numbers = &problem.values.numbers;
    let last = numbers.len() - 1;
    let pair_sum = numbers[0] + numbers[last];

    let pair_adds_up = |value: usize| numbers[value] + numbers[last - value] == pair_sum;
    let keeps_domain =
        |domain: &Bits<W>| domain.iter().all(|value| domain.contains(last - value));
    let keeps_constraint = |constraint: &Constraint| match constraint {
        Constraint::Distinct(_) => true,
        // Each number x becomes `pair_sum - x`, and the equation must still hold.
        Constraint::Equation { terms, total } => {
            terms.iter().map(|(_, factor)| factor * pair_sum).sum::<i64>() == 2 * total
        }
        Constraint::Order { .. } => false,
        Constraint::General(general) => general.is_value_symmetric,
    };

    let is_symmetry = (0..=last).all(pair_adds_up)
        && problem.domains.iter().all(keeps_domain)
        && problem.constraints.iter().all(keeps_constraint);
    is_symmetry.then(|| Automorphism {
        cells: (0..problem.cells()).collect(),
        values: (0..=last).rev().collect(),
    })
}
