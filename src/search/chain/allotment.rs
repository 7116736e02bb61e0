//! Gives each automaton and each counter its place in the state, for the steps that need it.
//!
//! A sweep can replay a row only if all rows have the same steps. So an automaton takes over
//! the field of its like in the row before. If that one lasts longer than a row, it first
//! makes way: each *leg* of one row's length has a field of its own.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::automaton::Automaton;
use super::field::{Field, Layout};

/// Each leg costs a handover in each step. A run with more, as through the planes of a cube,
/// keeps one field.
const MOST_LEGS: usize = 4;

/// An automaton on some cells of the chain.
pub struct Run {
    pub cells: Vec<usize>,
    pub automaton: Rc<Automaton>,
    /// The index of the sum that it is a term of, if it is no test.
    pub sum: Option<usize>,
}

/// A counter's first and last step, and its number of bits.
pub type CounterSpan = ([usize; 2], u32);

pub struct Allotment {
    row_length: usize,
    /// For each run, its first step and the field of each leg.
    legs: Vec<(usize, Vec<Field>)>,
    pub of_counters: Vec<Field>,
    /// After which step the contents of a field move to another, in order.
    pub handovers: Vec<(usize, [Field; 2])>,
}

/// These happen in this order within a step. A run may begin in the field of one that ends
/// there, as its first move reads nothing.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    CounterBegins,
    RunEnds,
    RunBegins,
    /// The run goes on to this leg. Later legs go first, as they make way for earlier ones.
    LegBegins(Reverse<usize>),
    CounterEnds,
}

impl Allotment {
    /// `None` if the state would be too large.
    pub fn new(
        runs: &[Run],
        counters: &[CounterSpan],
        row_length: usize,
        layout: &mut Layout,
    ) -> Option<Self> {
        let kinds = kinds_of(runs);
        let heirs = heirs_of(runs, &kinds, row_length);
        let mut allotment = Self {
            row_length,
            legs: runs.iter().map(|run| (run.first(), Vec::new())).collect(),
            of_counters: vec![Field::default(); counters.len()],
            handovers: Vec::new(),
        };
        // By run and leg, the fields that are kept for an heir.
        let mut kept = FxHashMap::default();
        // By kind, the field that a run of one short leg has just given back.
        let mut last_freed = FxHashMap::default();

        for (step, event, index) in events(runs, &heirs, counters, row_length) {
            if event == Event::CounterBegins {
                allotment.of_counters[index] = layout.take(counters[index].1)?;
                continue;
            }
            if event == Event::CounterEnds {
                layout.give_back(allotment.of_counters[index]);
                continue;
            }

            let (run, legs) = (&runs[index], &mut allotment.legs[index].1);
            let ended = legs.last().map(|&field| (legs.len() - 1, field));
            if event != Event::RunEnds {
                let wanted = legs.is_empty().then(|| last_freed.remove(&kinds[index]));
                let field = match kept.remove(&(index, legs.len())) {
                    Some(field) => field,
                    None => layout.take_again(wanted.flatten(), run.automaton.bits())?,
                };
                legs.push(field);
                allotment.handovers.extend(ended.map(|(_, old)| (step, [old, field])));
            }
            let Some((leg, field)) = ended else {
                continue;
            };
            // A short leg's field would lie idle for most of the row.
            let is_long = 2 * (run.span() - leg * row_length) > row_length;
            match heirs[index].filter(|_| is_long) {
                Some(heir) => drop(kept.insert((heir, leg), field)),
                None => {
                    layout.give_back(field);
                    last_freed.extend((leg == 0).then_some((kinds[index], field)));
                }
            }
        }
        Some(allotment)
    }

    /// The field that holds a run's node during a step.
    pub fn field_of(&self, run: usize, step: usize) -> Field {
        let (first, legs) = &self.legs[run];
        let leg = (step - first) / self.row_length;
        legs.get(leg).or(legs.last()).copied().unwrap_or_default()
    }
}

impl Run {
    fn first(&self) -> usize {
        self.cells.first().copied().unwrap_or(0)
    }

    /// The number of steps from its first cell to its last.
    fn span(&self) -> usize {
        self.cells.last().map_or(0, |last| last - self.first())
    }
}

/// For each run, a number that it shares with those that differ only in where they start.
fn kinds_of(runs: &[Run]) -> Vec<usize> {
    let mut known = FxHashMap::default();
    let kind = |(index, run): (usize, &Run)| {
        let offsets: Vec<usize> =
            run.cells.iter().map(|cell| cell - run.first()).collect();
        *known.entry((offsets, Rc::as_ptr(&run.automaton))).or_insert(index)
    };
    runs.iter().enumerate().map(kind).collect()
}

/// For each run, its *heir*: one of its kind that starts a row later. No two have the same.
fn heirs_of(runs: &[Run], kinds: &[usize], row_length: usize) -> Vec<Option<usize>> {
    let starts = runs.iter().zip(kinds).map(|(run, &kind)| (kind, run.first()));
    let mut by_start: FxHashMap<_, usize> = starts.zip(0..).collect();
    let heir = |(run, &kind): (&Run, &usize)| {
        let heir = by_start.remove(&(kind, run.first() + row_length));
        heir.filter(|_| run.span() < MOST_LEGS * row_length)
    };
    runs.iter().zip(kinds).map(heir).collect()
}

/// Each event with its step, and the index of its run or counter, in order.
fn events(
    runs: &[Run],
    heirs: &[Option<usize>],
    counters: &[CounterSpan],
    row_length: usize,
) -> Vec<(usize, Event, usize)> {
    let mut is_in_a_lineage: Vec<bool> = heirs.iter().map(Option::is_some).collect();
    heirs.iter().flatten().for_each(|&heir| is_in_a_lineage[heir] = true);

    let mut events = Vec::new();
    for (index, run) in runs.iter().enumerate().filter(|(_, run)| run.span() > 0) {
        events.push((run.first(), Event::RunBegins, index));
        events.push((run.first() + run.span(), Event::RunEnds, index));
        if is_in_a_lineage[index] && run.span() > row_length {
            for leg in 1..=run.span() / row_length {
                let step_before = run.first() + leg * row_length - 1;
                events.push((step_before, Event::LegBegins(Reverse(leg)), index));
            }
        }
    }
    for (index, &([first, last], _)) in counters.iter().enumerate() {
        events.push((first, Event::CounterBegins, index));
        events.push((last, Event::CounterEnds, index));
    }
    events.sort_unstable();
    events
}
