//! Runs a sweep: each table of states is carried across a stage into the next.
//!
//! A table that outgrows its room is *spilled*: it is carried to the end by itself, and
//! the stage continues into an empty table. States in different tables are not merged,
//! which slows the count but does not change it.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use super::periodic::Period;
use super::recording::{Edge, Recording, Replay};
use super::weights::WeightForm;
use crate::base::control::Control;
use crate::base::sync::lock;
use crate::search::counting::offer::Budget;
use crate::search::limbs;
use crate::search::state_table::StateTable;

/// The room is divided between the table that is read, the one that is written, and the
/// later tables of a spill.
const SHARES_OF_ROOM: usize = 3;
/// However little room is left, a table may hold this many states.
const LEAST_CAPACITY: usize = 4;
/// A thread gathers this many states before it adds them to the common table.
const MOST_GATHERED: usize = 16_384;
/// States are taken in chunks of about this cost, between which a stop is noticed.
const COST_OF_A_CHUNK: f64 = 100_000.0;
/// Roughly nanoseconds to find an edge of a period.
const WORK_TO_RECORD: u64 = 20;
/// An estimate may be far out, so a chunk has no more states than this.
const LARGEST_CHUNK: usize = 4096;

/// The number of states that a table may hold.
pub fn capacity(room: usize, width: usize, weight: usize) -> usize {
    (room / SHARES_OF_ROOM / StateTable::bytes_for_a_state(width, weight))
        .max(LEAST_CAPACITY)
}

/// What is known of a stage in advance.
#[derive(Clone, Copy)]
pub struct StageOutline {
    /// The words in a state at its end.
    pub width: usize,
    /// A state has at most 2 to this power fillings.
    pub growth: f64,
    /// The most that a filling gains.
    pub spread: usize,
    /// Estimates of the work, and of the number of states at its end.
    pub cost: f64,
    pub states: f64,
    /// Whether finding the next states costs enough, beside storing them, for threads.
    pub suits_threads: bool,
}

/// Is told the work done since it was last called, and gives the places of the states to
/// carry across next.
pub type Chunks<'a> = &'a dyn Fn(u64) -> Option<Range<usize>>;

pub trait Stages: Sync {
    fn outlines(&self) -> &[StageOutline];

    /// Carries chunks of the source's states across a stage, until there are no more.
    fn cross(&self, stage: usize, source: &StateTable, chunks: Chunks, sink: &mut Sink);

    fn period(&self) -> Option<Period> {
        None
    }

    /// Adds to `target` the states that follow, without weights, and gives the edges. It is
    /// called only if there is a period.
    fn edges(
        &self,
        _stage: usize,
        _source: &StateTable,
        _target: &mut StateTable,
    ) -> Vec<Edge> {
        Vec::new()
    }
}

/// Takes the states at the end of a stage.
pub struct Sink<'a> {
    table: StateTable,
    form: WeightForm,
    capacity: usize,
    /// Empties a table that has reached the capacity.
    when_full: &'a dyn Fn(&mut StateTable),
    pub control: &'a Control,
    /// The bytes that a stage may take for tables of its own.
    pub room: usize,
}

impl Sink<'_> {
    /// Adds to a state's weight that of a state in the source.
    #[inline(always)]
    pub fn add(&mut self, state: &[u64], weight: &[u64], gain: usize) {
        if weight.len() < self.form.words() {
            limbs::add(
                &mut self.table.payload_of(state)[gain * self.form.limbs..],
                weight,
            );
        } else if let Some(sum) = self.table.insert(state, weight) {
            return limbs::add(sum, weight);
        }
        self.make_room();
    }

    /// As `add`, for `factor` fillings at once, which gain nothing.
    pub fn add_multiple(&mut self, state: &[u64], weight: &[u64], factor: &[u64]) {
        limbs::add_product(self.table.payload_of(state), weight, factor);
        self.make_room();
    }

    #[inline(always)]
    fn make_room(&mut self) {
        if self.table.len() >= self.capacity {
            (self.when_full)(&mut self.table);
        }
    }
}

/// What a table may use while it is carried to the end of the sweep.
#[derive(Clone, Copy)]
struct Resources {
    /// The bytes that tables may take.
    room: usize,
    threads: usize,
    /// The table's share of the whole count's progress.
    share: f64,
}

pub struct Transfer<'a> {
    stages: &'a dyn Stages,
    /// For each stage, the estimated cost from its start to the end of the sweep.
    costs_left: Vec<f64>,
    control: &'a Control,
    budget: Option<&'a Budget<'a>>,
    /// The counts of the tables that have reached the end.
    totals: Mutex<Vec<BigUint>>,
    /// The most states in any table, and the bytes that each took there.
    largest: Mutex<(usize, usize)>,
}

impl<'a> Transfer<'a> {
    pub fn new(
        stages: &'a dyn Stages,
        control: &'a Control,
        budget: Option<&'a Budget<'a>>,
    ) -> Self {
        let mut costs_left = vec![0.0; stages.outlines().len() + 1];
        for (stage, outline) in stages.outlines().iter().enumerate().rev() {
            costs_left[stage] = costs_left[stage + 1] + outline.cost;
        }
        Self {
            stages,
            costs_left,
            control,
            budget,
            totals: Mutex::default(),
            largest: Mutex::default(),
        }
    }

    pub fn largest_table(&self) -> (usize, usize) {
        *lock(&self.largest)
    }

    /// For each total of the gains, the completions of `first` that have it. The result is
    /// void if the control or the budget has stopped it.
    pub fn count(&self, first: &[u64], room: usize, threads: usize) -> Vec<BigUint> {
        let mut table = StateTable::new(first.len(), 1);
        table.insert(first, &[1]);
        self.finish(
            0,
            table,
            WeightForm::FIRST,
            Resources { room, threads, share: 1.0 },
        );
        std::mem::take(&mut lock(&self.totals))
    }

    /// Carries a table from the start of `first_stage` to the end, and adds up its weights.
    fn finish(
        &self,
        first_stage: usize,
        mut table: StateTable,
        mut form: WeightForm,
        mut resources: Resources,
    ) {
        let mut next = StateTable::default();
        let mut period = self.stages.period();
        let mut stage = first_stage;
        while let Some(outline) = self.stages.outlines().get(stage) {
            if table.len() == 0 {
                return;
            }
            if let Some(own) = period.filter(|period| period.left_at(stage) > 1) {
                match self.replay(stage, own, &mut table, &mut form, &mut resources) {
                    0 => period = None,
                    stages => stage += stages,
                }
                continue;
            }
            form = form.after(&mut table, outline.growth, outline.spread);
            next.reset(outline.width, form.words());
            let crossing = Crossing {
                transfer: self,
                stage,
                source: &table,
                form,
                resources,
                next: 0.into(),
                share: Mutex::new(0.0),
            };
            crossing.fill(&mut next);
            resources.share = *lock(&crossing.share);
            std::mem::swap(&mut table, &mut next);
            stage += 1;
        }
        let mut totals = lock(&self.totals);
        table.iter().for_each(|(_, weight)| form.add_to(&mut totals, weight));
    }

    /// Records a period, and carries the table across it. If it ends with no new states, the
    /// table goes on across the others too. Returns the number of stages that were crossed,
    /// which falls short where the room does.
    fn replay(
        &self,
        first: usize,
        period: Period,
        table: &mut StateTable,
        form: &mut WeightForm,
        resources: &mut Resources,
    ) -> usize {
        let Some((mut recording, reached)) =
            self.record(first, period.length, table, resources.room)
        else {
            return 0;
        };
        let is_closed = recording.lead_back(&reached, table);
        let periods = if is_closed { period.left_at(first) } else { 1 };
        let outlines = &self.stages.outlines()[first..][..period.length];
        let growth = outlines.iter().map(|outline| outline.growth).sum();

        let mut replay = Replay::new(&recording, table, *form);
        let mut crossed = 0;
        for _ in 0..periods {
            let next_form = replay.next_form(growth);
            let words = next_form.words();
            if recording.slots() > capacity(resources.room, 0, words) {
                break;
            }
            replay.begin_period(next_form);
            for stage in 0..period.length {
                if !self.goes_on((recording.additions_in(stage) * (4 + words)) as u64) {
                    *table = StateTable::default();
                    return period.length;
                }
                replay.cross(stage);
                resources.share = self.report(first + crossed, resources.share);
                crossed += 1;
            }
            let bytes = recording.bytes() + recording.slots() * words * size_of::<u64>();
            self.note_size(recording.most_states, bytes / recording.most_states);
        }
        if !is_closed && crossed > 0 {
            *table = reached;
        }
        *form = replay.finish(table);
        crossed
    }

    /// One period, and the states at its end. `None` if they take too much room.
    fn record(
        &self,
        first: usize,
        length: usize,
        start: &StateTable,
        room: usize,
    ) -> Option<(Recording, StateTable)> {
        let mut recording = Recording::new(start.len());
        let [mut reached, mut next] = [StateTable::default(), StateTable::default()];
        for stage in first..first + length {
            let source = if stage == first { start } else { &reached };
            let StageOutline { width, growth, .. } = self.stages.outlines()[stage];
            let most_edges = source.len() * libm::exp2(growth).ceil() as usize;
            let for_an_edge = size_of::<Edge>() + StateTable::bytes_for_a_state(width, 0);
            let bytes = recording.bytes() + most_edges.saturating_mul(for_an_edge);
            if bytes > room / SHARES_OF_ROOM {
                return None;
            }
            next.reset(width, 0);
            let edges = self.stages.edges(stage, source, &mut next);
            self.goes_on(WORK_TO_RECORD * edges.len() as u64).then_some(())?;
            recording.add_stage(&edges, next.len());
            std::mem::swap(&mut reached, &mut next);
        }
        Some((recording, reached))
    }

    /// Counts work. False if the sweep must stop.
    fn goes_on(&self, work: u64) -> bool {
        self.budget
            .map_or_else(|| !self.control.is_stopped(), |budget| budget.spend(work))
    }

    /// Reports that states with this share of the progress have crossed a stage. Returns
    /// what is left of that share for the later stages.
    fn report(&self, stage: usize, share: f64) -> f64 {
        let done = self.stages.outlines()[stage].cost / self.costs_left[stage].max(1.0);
        if let Some(budget) = self.budget {
            budget.meter.advance(share * done);
        }
        share * (1.0 - done)
    }

    fn note_size(&self, states: usize, bytes_for_each: usize) {
        let mut largest = lock(&self.largest);
        *largest = (*largest).max((states, bytes_for_each));
    }
}

/// The work of carrying one table across one stage, which threads may share.
struct Crossing<'a> {
    transfer: &'a Transfer<'a>,
    stage: usize,
    source: &'a StateTable,
    /// The form of the weights at the end of the stage.
    form: WeightForm,
    resources: Resources,
    /// The first state that no thread has taken.
    next: AtomicUsize,
    /// The share of the progress that the states in the next table bring with them.
    share: Mutex<f64>,
}

impl Crossing<'_> {
    fn outline(&self) -> StageOutline {
        self.transfer.stages.outlines()[self.stage]
    }

    fn fill(&self, table: &mut StateTable) {
        let Resources { room, threads, .. } = self.resources;
        let StageOutline { width, suits_threads, .. } = self.outline();
        let capacity = capacity(room, width, self.form.words());
        if threads == 1 || !suits_threads {
            *table = self.cross(std::mem::take(table), capacity, &|full| {
                self.spill(full, threads)
            });
            return self.note_size(table);
        }

        let common = Mutex::new(&mut *table);
        let flush = |gathered: &mut StateTable| {
            let mut common = lock(&common);
            for (state, weight) in gathered.iter() {
                limbs::add(common.payload_of(state), weight);
            }
            gathered.clear();
            // The other threads wait for the lock meanwhile.
            if common.len() >= capacity {
                self.spill(&mut common, 1);
            }
        };
        self.transfer.control.map(&vec![(); threads], |()| {
            let gathered = StateTable::new(width, self.form.words());
            flush(&mut self.cross(gathered, MOST_GATHERED.min(capacity), &flush));
        });
        self.note_size(table);
    }

    fn cross(
        &self,
        table: StateTable,
        capacity: usize,
        when_full: &dyn Fn(&mut StateTable),
    ) -> StateTable {
        let Transfer { stages, control, .. } = *self.transfer;
        let room = self.resources.room / SHARES_OF_ROOM / self.resources.threads;
        let mut sink = Sink {
            table,
            form: self.form,
            capacity,
            when_full,
            control,
            room,
        };
        stages.cross(
            self.stage,
            self.source,
            &|work| self.take_chunk(work),
            &mut sink,
        );
        sink.table
    }

    fn take_chunk(&self, work: u64) -> Option<Range<usize>> {
        self.transfer.goes_on(work).then_some(())?;
        let cost = self.outline().cost;
        let states = self.source.len();
        let chunk =
            ((COST_OF_A_CHUNK * states as f64 / cost) as usize).clamp(1, LARGEST_CHUNK);
        let first = self.next.fetch_add(chunk, Relaxed);
        let places =
            Some(first..states.min(first + chunk)).filter(|it| !it.is_empty())?;

        let share = self.resources.share * places.len() as f64 / states as f64;
        *lock(&self.share) += self.transfer.report(self.stage, share);
        Some(places)
    }

    fn spill(&self, full: &mut StateTable, threads: usize) {
        self.note_size(full);
        let empty = StateTable::new(self.outline().width, self.form.words());
        let room = self.resources.room.saturating_sub(self.source.bytes());
        let share = std::mem::take(&mut *lock(&self.share));
        let resources = Resources { room, threads, share };
        self.transfer.finish(
            self.stage + 1,
            std::mem::replace(full, empty),
            self.form,
            resources,
        );
    }

    fn note_size(&self, table: &StateTable) {
        self.transfer
            .note_size(table.len(), table.bytes() / table.len().max(1));
    }
}
