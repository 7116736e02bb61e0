//! Counts by exact cover, with one placement for each value. This module makes tasks for
//! the engine `cover`. A task must decide every constraint that is not a line.

use rustc_hash::FxHashMap;

use super::offer::{Allowance, Offer, Subproblem};
use super::strategy::Strategy;
use super::tasks::Task;
use crate::base::bits::Bits;
use crate::search::disjoint_sets::DisjointSets;
use crate::search::engines::Engine;
use crate::search::engines::cover::Cover;
use crate::search::engines::estimate::Estimate;
use crate::search::engines::network::Network;
use crate::search::engines::packing::Cells;
use crate::search::engines::propagate::Propagator;
use crate::search::engines::tally::Tally;
use crate::search::hash::QuickRandom;
use crate::search::problem::{Constraint, Problem};
use crate::search::symmetry::automorphism::{Graph, Marks, classes_in};
use crate::search::symmetry::frame::{WORK_FOR_A_FILLING, fillings};

/// This keeps the tasks to about 20 MB.
const MOST_TASKS: usize = 100_000;
/// An estimate rests on this many tasks, if the allowance lasts.
const SAMPLED_TASKS: usize = 8;

/// The tasks are those of the search's frame, or else placements up to symmetry.
pub fn offer<'a, const W: usize>(
    subproblem: &Subproblem<W>,
    search: &Strategy<W>,
    allowance: Allowance,
) -> Offer<'a> {
    let cover = match Cover::new(&subproblem.network.problem) {
        Ok(cover) => cover,
        Err(reason) => return Offer::Declined(reason),
    };
    let tested = tested_cells(&subproblem.network.problem);
    if 2 * tested.len() > subproblem.places.len() && !allowance.forces_rare_paths {
        return Offer::Declined("most cells are in constraints other than `distinct`");
    }
    let Some(root) = Propagator::new(subproblem.network) else {
        return Offer::Undecided;
    };
    // Each of the two kinds of task may take half.
    let work = allowance.work / 2.0;
    let most_tasks = (work as usize / WORK_FOR_A_FILLING).min(MOST_TASKS);
    let mut builder = TaskBuilder { cover: &cover, root, work, most_tasks };

    let by_orbit = builder.orbits_of_placements();
    let mut candidates: Vec<(Vec<Task>, Estimate, f64)> = Vec::new();
    for tasks in [Some(search.tasks.clone()), by_orbit].into_iter().flatten() {
        if let Some(tasks) = builder.settled(&tasks)
            && let Some((estimate, set_up)) = builder.estimate(&tasks)
        {
            candidates.push((tasks, estimate, set_up));
        }
    }
    // Small problems seldom favour tasks by orbit, so tests force them half the time.
    if allowance.forces_rare_paths
        && candidates.len() > 1
        && subproblem.places.len().is_multiple_of(2)
    {
        candidates.remove(0);
    }

    let cheapest = candidates.into_iter().min_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
    let Some((tasks, estimate, set_up)) = cheapest else {
        return Offer::Undecided;
    };
    let network = Network::new(subproblem.network.problem.clone());
    let strategy = Strategy::new(network, Engine::Covering(cover), tasks, estimate);
    Offer::Feasible(Box::new(Strategy { set_up, ..strategy }))
}

struct TaskBuilder<'a, const W: usize> {
    cover: &'a Cover,
    root: Propagator<'a, W>,
    /// The work that one step of planning may take.
    work: f64,
    most_tasks: usize,
}

impl<const W: usize> TaskBuilder<'_, W> {
    /// A task for each placement through the first cell, up to the symmetries that keep
    /// that cell. `None` unless values are interchangeable, and the placements are few.
    fn orbits_of_placements(&mut self) -> Option<Vec<Task>> {
        const PIVOT: usize = 0;

        let problem = self.root.problem();
        problem.is_value_symmetric().then_some(())?;
        let mut graph = Graph::new(problem);
        let may_go_on = |work: u64, _| (work as f64) < self.work;
        let mut tally = Tally::new(u64::MAX, &may_go_on);

        let mut by_class = Vec::new();
        for &class in &graph.classes {
            let value = class.lowest();
            self.root.undo(0);
            if self.root.assign([(PIVOT, value)]) {
                let listed = self.cover.placements(
                    value,
                    &self.root.domains,
                    self.most_tasks,
                    &mut tally,
                );
                by_class.push((class, listed.ok()?));
            }
        }

        let mut marks = Marks::cells_only(problem.cells());
        marks.set_apart(&[PIVOT]);
        let found = graph.generators(&marks, &Vec::from_iter(0..problem.cells()));
        let generators: Vec<Vec<usize>> = found.into_iter().map(|it| it.cells).collect();

        let mut tasks = Vec::new();
        for (class, placements) in by_class {
            for (placement, size) in orbits(&placements, &generators) {
                let givens =
                    placement.iter().map(|cell| (cell as u16, class.lowest() as u16));
                tasks.push(Task {
                    givens: givens.collect(),
                    weight: (size * class.len() as u128).into(),
                });
            }
        }
        Some(tasks)
    }

    /// Splits tasks until they decide every constraint but the lines, and leave no values
    /// interchangeable that a line can tell apart. `None` if that makes too many.
    fn settled(&mut self, tasks: &[Task]) -> Option<Vec<Task>> {
        let problem = self.root.problem();
        let tested = tested_cells(problem);
        let each_alone: Vec<Bits<W>> =
            (0..problem.values.count()).map(Bits::single).collect();

        let decided = self.split(tasks, |_| (tested, each_alone.clone()))?;
        let full_lines = &self.cover.full_lines;
        self.split(&decided, |domains| {
            let classes = classes_in(domains, each_alone.len());
            let line = best_line_to_fill(full_lines, domains, &classes);
            (line.unwrap_or(Cells::EMPTY), classes)
        })
    }

    /// Splits each task by the fillings of some cells, up to interchangeable values.
    /// `frame_in` gives those cells and the classes of values, from the task's domains.
    fn split(
        &mut self,
        tasks: &[Task],
        frame_in: impl Fn(&[Bits<W>]) -> (Cells, Vec<Bits<W>>),
    ) -> Option<Vec<Task>> {
        let mut finer = Vec::new();
        for task in tasks {
            let room = self.most_tasks.checked_sub(finer.len())?;
            if task.enter(&mut self.root) {
                let (frame, classes) = frame_in(&self.root.domains);
                let frame: Vec<usize> = frame.iter().collect();
                for filling in fillings(&mut self.root, &classes, &frame, room.max(1))? {
                    finer.push(task.with_filling(&frame, &filling));
                }
            }
        }
        Some(finer)
    }

    /// The estimate for all the tasks, and the work that one takes to start.
    fn estimate(&mut self, tasks: &[Task]) -> Option<(Estimate, f64)> {
        let may_go_on = |work: u64, _| (work as f64) < self.work;
        let mut tally = Tally::new(u64::MAX, &may_go_on);
        let mut random = QuickRandom::new(0);
        let mut sum = Estimate::NOTHING;
        let mut sampled = 0.0;
        for task in tasks.iter().step_by(tasks.len().div_ceil(SAMPLED_TASKS).max(1)) {
            if task.enter(&mut self.root) {
                let Some(own) =
                    self.cover.estimate(&mut self.root, &mut random, &mut tally)
                else {
                    break;
                };
                sum.cost += own.cost;
                sum.solutions += own.solutions * task.rough_weight();
            }
            sampled += 1.0;
        }
        if sampled == 0.0 {
            return tasks.is_empty().then_some((sum, 0.0));
        }

        let scale = tasks.len() as f64 / sampled;
        let estimate = Estimate {
            cost: scale * sum.cost,
            solutions: scale * sum.solutions,
        };
        Some((estimate, tally.work as f64 / sampled))
    }
}

/// The cells of all constraints but the lines.
fn tested_cells<const W: usize>(problem: &Problem<W>) -> Cells {
    let is_test =
        |constraint: &&Constraint| !matches!(constraint, Constraint::Distinct(_));
    problem
        .constraints
        .iter()
        .filter(is_test)
        .flat_map(Constraint::cells)
        .collect()
}

/// The full line whose filling tells the most interchangeable values apart, and of those
/// the one with the fewest fillings. `None` if no line tells any apart.
fn best_line_to_fill<const W: usize>(
    full_lines: &[Cells],
    domains: &[Bits<W>],
    classes: &[Bits<W>],
) -> Option<Cells> {
    let rank = |line: Cells| {
        let open = line.iter().fold(Bits::EMPTY, |open, cell| open | domains[cell]);
        let told_apart: usize = classes
            .iter()
            .map(|&class| (class & open).len().saturating_sub(1))
            .sum();
        let options = |cell: usize| {
            classes
                .iter()
                .filter(|&&class| !(class & domains[cell]).is_empty())
                .count()
        };
        let all_options: usize = line.iter().map(options).sum();
        (told_apart, std::cmp::Reverse(all_options))
    };
    let best = full_lines.iter().copied().max_by_key(|&line| rank(line))?;
    (rank(best).0 > 0).then_some(best)
}

/// The first placement of each orbit under the `generators`, with the orbit's size.
fn orbits(placements: &[Cells], generators: &[Vec<usize>]) -> Vec<(Cells, u128)> {
    let index_of: FxHashMap<Cells, usize> = placements.iter().copied().zip(0..).collect();
    let mut orbits = DisjointSets::new(placements.len());
    for images in generators {
        for (index, placement) in placements.iter().enumerate() {
            let image = placement.iter().map(|cell| images[cell]).collect();
            if let Some(&other) = index_of.get(&image) {
                orbits.join(index, other);
            }
        }
    }

    let mut sizes = vec![0; placements.len()];
    for index in 0..placements.len() {
        sizes[orbits.find(index)] += 1;
    }
    placements
        .iter()
        .copied()
        .zip(sizes)
        .filter(|&(_, size)| size > 0)
        .collect()
}
