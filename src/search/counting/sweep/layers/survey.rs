//! Builds a sweep along a route, and estimates its cost without running it.
//!
//! Independent random walks go down the layers. Their branching estimates the fillings of
//! a state, and their collisions estimate the number of states.

use super::canonical::Canoniser;
use super::crossing::{WORK_TO_STORE, write_inner_state};
use super::enumerator::LayerEnumerator;
use super::frontier::{Frontier, Word};
use super::group::SymmetryGroup;
use super::layer::Layer;
use super::route::Route;
use super::rules::SweepRules;
use super::{Cut, Stage, Sweep};
use crate::base::control::Control;
use crate::search::counting::offer::Allowance;
use crate::search::counting::options::ROOM_FOR_STATES;
use crate::search::counting::sweep::cost;
use crate::search::counting::sweep::transfer::{StageOutline, capacity};
use crate::search::hash::QuickRandom;
use crate::search::problem::Problem;
use crate::search::state_table::StateTable;

/// The number of states is estimated from how often random walks meet, as in the birthday
/// problem. That lets n walks measure up to about n² / 4 states.
const FEWEST_WALKS: f64 = 32.0;
const MOST_WALKS: f64 = 8000.0;
/// Roughly nanoseconds for a walk to fill a cell, overheads included.
const WORK_FOR_A_CELL: f64 = 500.0;
/// A walk that comes to a dead end starts the layer again, this many times at most.
const TRIES_FOR_A_LAYER: usize = 4;
/// Fewer meetings of two walks than this say nothing of the number of states.
const FEWEST_MEETINGS: usize = 3;
/// A layer that costs less than this is not worth sharing among threads.
const WORTH_THREADS: f64 = 1e6;
/// Roughly nanoseconds for each constraint, to find the symmetries at a frontier.
const WORK_FOR_A_GROUP: f64 = 5000.0;
/// Walks favour the likely states and miss rare ones. Sweeps cost about this factor more.
const UNSEEN: f64 = 2.5;
/// Estimates stop here, so that they stay finite and can be compared.
const MOST_FILLINGS: f64 = 1e100;

#[derive(Clone, Copy)]
pub enum Halt {
    Slower,
    OutOfWork,
}

/// The walks' states at one cut, and the estimated number of states there.
struct CutSample {
    walks: Vec<Vec<Word>>,
    states: f64,
}

/// What the walks found in crossing one layer.
#[derive(Default)]
struct LayerSample {
    /// The state at which each walk ended, before it is made canonical.
    ends: Vec<Vec<Word>>,
    /// For each walk, the values of the layer's parts.
    sets: Vec<Vec<Word>>,
    /// The mean number of fillings of one state, and the mean work to list them.
    fillings: f64,
    work: f64,
}

pub struct Surveyor<'a> {
    allowance: Allowance,
    control: &'a Control,
    random: QuickRandom,
    pub work: u64,
}

impl<'a> Surveyor<'a> {
    pub fn new(allowance: Allowance, control: &'a Control) -> Self {
        Self {
            allowance,
            control,
            random: QuickRandom::new(0),
            work: 0,
        }
    }

    pub fn survey<const W: usize>(
        &mut self,
        problem: &Problem<W>,
        route: &Route,
    ) -> Result<Sweep, Halt> {
        let rules = SweepRules::new(problem, &route.order, self.work_left() / 2);
        self.work += rules.as_ref().map_or(self.work_left() / 2, |it| it.diagrams.work);
        let rules = rules.ok_or(Halt::OutOfWork)?;

        let frontier = Frontier::new(&rules, 0);
        let walks = self.allowance.work / (WORK_FOR_A_CELL * rules.cells() as f64);
        let most = if self.allowance.forces_rare_paths {
            FEWEST_WALKS
        } else {
            MOST_WALKS
        };
        let walks = walks.clamp(FEWEST_WALKS, most) as usize;
        let sample = CutSample {
            walks: vec![frontier.first_state(&rules); walks],
            states: 1.0,
        };

        let start = Cut { frontier, group: SymmetryGroup::default() };
        let sweep = Sweep {
            rules,
            start,
            stages: Vec::new(),
            outlines: Vec::new(),
        };
        self.complete(sweep, &route.ends, route.inner_ends.as_deref(), sample)
    }

    fn work_left(&self) -> u64 {
        (self.allowance.work as u64).saturating_sub(self.work)
    }

    /// Adds a stage for each of the layers that end at `ends`.
    fn complete(
        &mut self,
        mut sweep: Sweep,
        ends: &[usize],
        inner_ends: Option<&[usize]>,
        mut sample: CutSample,
    ) -> Result<Sweep, Halt> {
        let mut cost = 0.0;
        // A table that outgrows its room crosses the later layers in separate batches.
        let mut batches = 1.0;
        for (index, &end) in ends.iter().enumerate() {
            let work_before = self.work;
            let before = &sweep.cut_before(sweep.stages.len()).frontier;
            let (stage, unbatched) =
                self.stage(&sweep.rules, before, end, inner_ends, &mut sample)?;
            let options = &sweep.rules.options[before.next_cell..end];
            let outline = StageOutline {
                width: stage.end.frontier.width(),
                growth: options.iter().map(|it| libm::log2(it.len().max(1) as f64)).sum(),
                spread: 0,
                cost: unbatched * UNSEEN * batches,
                states: sample.states,
                suits_threads: unbatched * UNSEEN > WORTH_THREADS,
            };
            let room = capacity(ROOM_FOR_STATES, outline.width, 2);
            batches = (outline.states / room as f64).max(batches);

            cost += outline.cost;
            sweep.stages.push(stage);
            sweep.outlines.push(outline);
            if cost > self.allowance.to_beat {
                return Err(Halt::Slower);
            }
            if self.work_left() == 0 || self.control.is_stopped() {
                return Err(Halt::OutOfWork);
            }
            self.thin(&mut sample, self.work - work_before, ends.len() - index);
        }
        Ok(sweep)
    }

    /// Drops walks from the sample, if `stages` more stages like the last would take more
    /// work than is left.
    fn thin(&self, sample: &mut CutSample, work_of_last: u64, stages: usize) {
        const MARGIN: f64 = 0.7;

        let affordable =
            self.work_left() as f64 / (work_of_last * stages as u64).max(1) as f64;
        let walks = (MARGIN * affordable * sample.walks.len() as f64).max(FEWEST_WALKS);
        sample.walks.truncate(walks as usize);
    }

    /// Builds the stage from `before` up to cell `end`, and advances the sample to there.
    /// Returns its cost too.
    fn stage(
        &mut self,
        rules: &SweepRules,
        before: &Frontier,
        end: usize,
        inner_ends: Option<&[usize]>,
        sample: &mut CutSample,
    ) -> Result<(Stage, f64), Halt> {
        let frontier = Frontier::new(rules, end);
        let layer = Layer::new(rules, before, &frontier, inner_ends.is_some());
        let constraints = rules.lines.len() + rules.tests.len();
        let in_masks: usize =
            frontier.masks.iter().map(|cells| 50 + 10 * cells.len()).sum();
        self.work += ((30 + 3 * layer.parts.len()) * constraints + in_masks) as u64;

        let enumerator = LayerEnumerator::new(rules, before, &layer);
        let mut crossing = self.cross(enumerator, &frontier, sample);
        // If every walk came to a dead end, the worst case is assumed.
        if crossing.ends.is_empty() {
            let options = rules.options[before.next_cell..end].iter();
            let fillings: f64 = options.map(|options| options.len() as f64).product();
            crossing.fillings = fillings.min(MOST_FILLINGS);
            crossing.work = crossing.fillings * WORK_TO_STORE;
        }
        let fillings = (sample.states * crossing.fillings).min(MOST_FILLINGS);
        let mut cost = sample.states * crossing.work;
        if cost + fillings * WORK_TO_STORE > self.allowance.to_beat {
            return Err(Halt::Slower);
        }

        // Symmetry can save no more than the next layer would cost without it.
        let at_stake = fillings * (crossing.work + crossing.fillings * WORK_TO_STORE);
        let is_worth_it = at_stake > WORK_FOR_A_GROUP * constraints as f64;
        let group = if is_worth_it || self.allowance.forces_rare_paths {
            self.group(rules, &frontier)
        } else {
            SymmetryGroup::default()
        };
        let end = Cut { frontier, group };
        let (states, work_for_each) =
            self.merge(&mut crossing.ends, fillings, &end, rules);
        cost += fillings * work_for_each;

        let mut inner = None;
        if let Some(inner_ends) = inner_ends.filter(|_| layer.has_sets()) {
            let span = before.next_cell..end.frontier.next_cell;
            let own = inner_ends
                .iter()
                .filter(|&end| (span.start + 1..=span.end).contains(end));
            let ends: Vec<usize> = own.map(|end| end - span.start).collect();
            let rules = rules.within(span, layer.parts.iter().map(|part| &part.cells));
            let (sweep, inner_cost) =
                self.inner(rules, &ends, &crossing.sets, fillings)?;
            inner = Some(Box::new(sweep));
            cost += inner_cost;
        }

        *sample = CutSample { walks: crossing.ends, states };
        Ok((Stage { layer, inner, end }, cost))
    }

    fn group(&mut self, rules: &SweepRules, frontier: &Frontier) -> SymmetryGroup {
        let group = SymmetryGroup::new(rules, frontier, self.work_left());
        self.work += group.work;
        group
    }

    fn cross(
        &mut self,
        mut enumerator: LayerEnumerator,
        after: &Frontier,
        sample: &CutSample,
    ) -> LayerSample {
        let mut crossing = LayerSample::default();
        let mut descents = 0.0_f64;
        for state in &sample.walks {
            for _ in 0..TRIES_FOR_A_LAYER {
                let descent = enumerator.descend(state, &mut self.random);
                descents += 1.0;
                crossing.fillings += descent.fillings.min(MOST_FILLINGS);
                crossing.work += descent.work.min(MOST_FILLINGS);
                if descent.fillings > 0.0 {
                    let mut end = vec![0; after.width()];
                    enumerator.write_state(&mut end);
                    crossing.ends.push(end);
                    crossing.sets.push(enumerator.sets.clone());
                    break;
                }
            }
        }
        self.work += enumerator.work + 100 * descents as u64;

        crossing.fillings /= descents.max(1.0);
        crossing.work /= descents.max(1.0);
        crossing
    }

    /// Makes the walks' states canonical. Returns the estimated number of distinct states
    /// among `fillings` fillings, and the work of merging one.
    fn merge(
        &mut self,
        walks: &mut [Vec<Word>],
        fillings: f64,
        cut: &Cut,
        rules: &SweepRules,
    ) -> (f64, f64) {
        let width = cut.frontier.width();
        let mut canoniser = Canoniser::default();
        let mut met = StateTable::new(width, 1);
        for state in walks.iter_mut() {
            canoniser.canonise(state, &cut.frontier, &cut.group, rules.value_count);
            met.payload_of(state)[0] += 1;
        }

        let canonising = canoniser.work as f64 / walks.len().max(1) as f64;
        let work_for_each = canonising + WORK_TO_STORE + 3.0 * width as f64;
        self.work += (work_for_each * walks.len() as f64) as u64;
        let most = fillings.min(cut.frontier.most_states(rules));
        (number_of_states(&met).min(most), work_for_each)
    }

    /// The inner sweep of a layer filled by sets, and its cost for all the fillings.
    fn inner(
        &mut self,
        rules: SweepRules,
        ends: &[usize],
        sets: &[Vec<Word>],
        fillings: f64,
    ) -> Result<(Sweep, f64), Halt> {
        let frontier = Frontier::new(&rules, 0);
        let start = Cut { group: self.group(&rules, &frontier), frontier };
        let sweep = Sweep {
            rules,
            start,
            stages: Vec::new(),
            outlines: Vec::new(),
        };

        let mut starts = vec![Vec::new(); sets.len()];
        for (state, sets) in starts.iter_mut().zip(sets) {
            write_inner_state(&sweep, sets, state);
        }
        let (different, work_for_each) =
            self.merge(&mut starts, fillings, &sweep.start, &sweep.rules);

        let typical = starts.iter().take(1).cycle().take(starts.len()).cloned();
        let sample = CutSample { walks: typical.collect(), states: 1.0 };
        let sweep = self.complete(sweep, ends, None, sample)?;
        let in_all = fillings * work_for_each + different * cost(&sweep);
        Ok((sweep, in_all))
    }
}

/// The Chao1 estimate of the number of states, from how many were met once and how many
/// twice. Infinite if too few walks met.
fn number_of_states(met: &StateTable) -> f64 {
    let met_by = |walks: u64| met.iter().filter(|(_, times)| times[0] == walks).count();
    let walks: u64 = met.iter().map(|(_, times)| times[0]).sum();
    if walks < (met.len() + FEWEST_MEETINGS) as u64 {
        return f64::INFINITY;
    }

    let once = met_by(1) as f64;
    let twice = met_by(2) as f64;
    met.len() as f64 + once * (once - 1.0).max(0.0) / (2.0 * (twice + 1.0))
}
