//! The link between long work and its host: threads, a way to stop, and progress.
//!
//! The work never reads a clock and never stops of its own accord. The host calls `stop`,
//! and lends a clock if it wants progress to be timed.

use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, OnceLock};

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::base::diagnostic::Span;
use crate::base::fault::{Code, Fault, Result, fault};
use crate::base::method::Method;
use crate::base::sync::lock;
use crate::base::words::grouped;

/// A worker's stack size. Searches recurse once for each cell, with masks of up to 2 KB.
pub const WORKER_STACK: usize = 32 << 20;

/// Gives the seconds since some fixed moment.
pub type Clock = fn() -> f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    TimeLimit,
    Interrupt,
    MemoryLimit {
        bytes: u64,
    },
    /// The system has refused memory that was within the limit.
    NoMemory,
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Count,
    /// The first member, or the first few, in some order.
    Least,
    /// Any one member.
    Any,
    /// The member at which a quantity is least or greatest.
    Best,
    /// Something that takes many counts, whose number is not known.
    ManyCounts,
    Other,
}

impl Goal {
    /// A hint on what to try when a search with this goal is too slow.
    fn advice(self) -> Option<&'static str> {
        match self {
            Self::Count => Some("--explain says how it is counted"),
            Self::Best | Self::ManyCounts | Self::Other => None,
            Self::Least => Some(FIND_IS_QUICKER),
            Self::Any => Some("another `seed:` may be quicker"),
        }
    }
}

const FIND_IS_QUICKER: &str = "if any member will do, `find()` is far quicker";

/// How far a search has come.
#[derive(Clone, Debug)]
pub struct Progress {
    goal: Goal,
    /// How long the run has taken, and how long this search.
    seconds: f64,
    pub seconds_searching: f64,
    /// The share of the work that is done, from 0 to 1.
    pub done: f64,
    /// How long that share has taken.
    seconds_for_done: f64,
    /// The best value so far, with its member.
    best: Option<String>,
}

impl Progress {
    /// An estimate of the time that is left. It is `None` until some work is done.
    fn time_left(&self) -> Option<String> {
        let seconds = self.seconds_for_done * (1.0 - self.done) / self.done;
        match seconds {
            _ if self.done == 0.0 || self.done >= 1.0 => None,
            ..1.0 => Some("under a second left".into()),
            ..YEARS => Some(format!("about {} left", duration(seconds))),
            _ => Some("many years left".into()),
        }
    }

    fn best_so_far(&self) -> Option<String> {
        self.best.as_ref().map(|best| format!("the best so far is {best}"))
    }

    /// The text beside a progress bar: the time so far, and an estimate or some advice.
    pub fn outlook(&self) -> String {
        let estimate = match self.goal {
            Goal::Least => FIND_IS_QUICKER.into(),
            Goal::Any | Goal::Best => {
                self.best_so_far().unwrap_or("still looking".into())
            }
            Goal::ManyCounts => "still counting".into(),
            Goal::Count | Goal::Other => {
                self.time_left().unwrap_or("no estimate yet".into())
            }
        };
        format!("{} so far; {estimate}", duration(self.seconds))
    }

    /// The progress for a stop's message; `None` if the search cannot measure it.
    fn in_words(&self) -> Option<String> {
        let Some(left) = self.time_left() else {
            return match self.goal {
                Goal::Count => Some("the current search had no estimate yet".into()),
                _ => self.best_so_far(),
            };
        };
        // Rounding must not say that nothing is done, or that everything is.
        let share = match self.done * 100.0 {
            ..0.1 => "under 0.1%".into(),
            percent => format!("{:.1}%", percent.min(99.9)),
        };
        Some(format!("the current search was {share} done, with {left}"))
    }
}

/// The search that a `Meter` reports on.
struct MeteredSearch {
    goal: Goal,
    /// The clock's readings at the start, and when `done` was last 0, if there is a clock.
    started: Option<[f64; 2]>,
    done: f64,
    best: Option<String>,
}

#[derive(Default)]
pub struct Control {
    stop: OnceLock<Stop>,
    clock: Option<Clock>,
    /// The clock's reading at the start of the run.
    started: f64,
    metered: Mutex<Option<MeteredSearch>>,
    /// The statement that is being run, for a host that has to end the run by force.
    place: Mutex<Option<Span>>,
    /// The number of threads; `None` means one for each core.
    threads: Option<NonZero<usize>>,
    pool: OnceLock<Option<ThreadPool>>,
    /// The method that `--method` forces on every count that the script asks for.
    method: Option<Method>,
    /// The explanations that the host has yet to take; `None` unless it asked for them.
    explanations: Option<Mutex<Vec<String>>>,
    #[cfg(target_family = "wasm")]
    pulse: Option<fn(&Self)>,
}

impl Control {
    pub fn with_threads(threads: Option<NonZero<usize>>) -> Self {
        Self { threads, ..Self::default() }
    }

    pub fn timed_by(self, clock: Clock) -> Self {
        Self { clock: Some(clock), started: clock(), ..self }
    }

    pub fn counting_by(self, method: Option<Method>) -> Self {
        Self { method, ..self }
    }

    pub fn method(&self) -> Option<Method> {
        self.method
    }

    /// Makes each count record which method it uses, and why.
    pub fn explaining(self) -> Self {
        Self { explanations: Some(Mutex::default()), ..self }
    }

    pub fn explain(&self, text: impl FnOnce() -> String) {
        if let Some(explanations) = &self.explanations {
            lock(explanations).push(text());
        }
    }

    /// The explanations that were recorded since the last call.
    pub fn take_explanations(&self) -> Vec<String> {
        let Some(explanations) = &self.explanations else {
            return Vec::new();
        };
        std::mem::take(&mut lock(explanations))
    }

    /// The number of threads to work on. It is 1 on a platform without threads.
    pub fn threads(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZero::get)
    }

    /// A parallel map over all threads. The results are in the order of the items.
    pub fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        job: impl Fn(&T) -> R + Sync + Send,
    ) -> Vec<R> {
        if items.len() > 1
            && let Some(pool) = self.pool.get_or_init(|| self.start_pool())
        {
            return pool.install(|| items.par_iter().map(job).collect());
        }
        items.iter().map(job).collect()
    }

    /// `None` if one thread is wanted, or if the system refuses more.
    fn start_pool(&self) -> Option<ThreadPool> {
        let threads = self.threads();
        if threads == 1 {
            return None;
        }
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        builder.stack_size(WORKER_STACK).build().ok()
    }

    pub fn place(&self) -> MutexGuard<'_, Option<Span>> {
        lock(&self.place)
    }

    /// Asks the work to stop. The first reason given is the one reported.
    pub fn stop(&self, reason: Stop) {
        self.stop.get_or_init(|| reason);
    }

    /// Sets a callback that the work calls now and then. A host without threads has no
    /// other way to read the progress while the work goes on.
    #[cfg(target_family = "wasm")]
    pub fn with_pulse(self, pulse: fn(&Self)) -> Self {
        Self { pulse: Some(pulse), ..self }
    }

    #[inline]
    fn beat(&self) {
        #[cfg(target_family = "wasm")]
        if let Some(pulse) = self.pulse {
            use std::sync::atomic::{AtomicU32, Ordering};

            /// A pulse reads the clock, which costs more than a step of a loop.
            const CHECKS_TO_A_PULSE: u32 = 32;
            static CHECKS: AtomicU32 = AtomicU32::new(0);
            if CHECKS
                .fetch_add(1, Ordering::Relaxed)
                .is_multiple_of(CHECKS_TO_A_PULSE)
            {
                pulse(self);
            }
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.beat();
        self.stop.get().is_some()
    }

    /// Fails once a stop has been asked for, saying how far the search came.
    #[inline]
    pub fn check(&self) -> Result<()> {
        self.beat();
        match self.stop.get() {
            None => Ok(()),
            Some(&reason) => Err(self.stopped(reason)),
        }
    }

    #[cold]
    fn stopped(&self, reason: Stop) -> Fault {
        let (code, what, remedy) = match reason {
            Stop::MemoryLimit { bytes } => {
                let most = grouped(bytes.into());
                return fault!(Limit,
                    "this is past the limit on a run's memory: {most} bytes";
                    hint: "keep fewer large values at a time, or allow more with \
                        --memory-limit");
            }
            Stop::NoMemory => {
                return fault!(Limit, "this is past the system's limit on memory";
                    hint: "keep fewer large values at a time, or allow the program more");
            }
            Stop::TimeLimit => (
                Code::TimeLimit,
                "the time limit was reached",
                "allow more with --time-limit, or ask for less",
            ),
            Stop::Interrupt => (
                Code::Interrupted,
                "interrupted",
                "run it again to start afresh",
            ),
        };
        let mut message = String::from(what);
        if let Some(now) = self.now() {
            message += &format!(" after {}", duration(now - self.started));
        }
        if let Some(words) = self.progress().as_ref().and_then(Progress::in_words) {
            message += &format!(": {words}");
        }
        let mut hint = String::from(remedy);
        if let Some(advice) =
            self.metered().as_ref().and_then(|metered| metered.goal.advice())
        {
            hint += &format!("; {advice}");
        }
        Fault::new(code, message, hint)
    }

    /// The progress of the current search; `None` between searches, and without a clock.
    pub fn progress(&self) -> Option<Progress> {
        let metered = self.metered();
        let MeteredSearch { goal, started, done, ref best } = *metered.as_ref()?;
        let now = self.now()?;
        let [seconds_searching, seconds_for_done] = started?.map(|then| now - then);
        let seconds = now - self.started;
        Some(Progress {
            goal,
            seconds,
            seconds_searching,
            done,
            seconds_for_done,
            best: best.clone(),
        })
    }

    /// Starts to report a search's progress. Of nested searches, the outermost reports.
    pub fn meter(&self, goal: Goal) -> Meter<'_> {
        let mut metered = self.metered();
        let is_outermost = metered.is_none();
        if is_outermost {
            *metered = Some(MeteredSearch {
                goal,
                started: self.now().map(|now| [now; 2]),
                done: 0.0,
                best: None,
            });
        }
        Meter { control: self, is_outermost }
    }

    fn now(&self) -> Option<f64> {
        self.clock.map(|clock| clock())
    }

    fn metered(&self) -> MutexGuard<'_, Option<MeteredSearch>> {
        lock(&self.metered)
    }
}

/// Reports the progress of one search, until it is dropped.
pub struct Meter<'a> {
    control: &'a Control,
    is_outermost: bool,
}

impl Meter<'_> {
    /// Notes that another share of the whole, from 0 to 1, is done.
    pub fn advance(&self, share: f64) {
        self.update(|metered| metered.done = (metered.done + share).min(1.0));
    }

    /// Starts the share that is done, and the forecast, afresh.
    pub fn restart(&self) {
        self.update(|metered| {
            metered.done = 0.0;
            metered.started = metered
                .started
                .zip(self.control.now())
                .map(|([start, _], now)| [start, now]);
        });
    }

    pub fn note_best(&self, best: String) {
        self.update(|metered| metered.best = Some(best));
    }

    fn update(&self, change: impl FnOnce(&mut MeteredSearch)) {
        if self.is_outermost
            && let Some(metered) = self.control.metered().as_mut()
        {
            change(metered);
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        if self.is_outermost {
            *self.control.metered() = None;
        }
    }
}

/// In seconds. A longer time is only "many years".
const YEARS: f64 = 1e8;

/// A length of time, in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..100.0 => format!("{seconds:.1} s"),
        ..6e3 => format!("{:.0} minutes", seconds / 60.0),
        ..2e5 => format!("{:.1} hours", seconds / 3600.0),
        ..YEARS => format!("{:.0} days", seconds / 86_400.0),
        _ => "many years".into(),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local!(static NOW: Cell<f64> = const { Cell::new(10.0) });

    #[test]
    fn a_stop_gives_the_time_of_the_whole_run() {
        let control = Control::default().timed_by(|| NOW.get());
        NOW.set(13.9);
        let meter = control.meter(Goal::Count);
        meter.advance(0.05);
        NOW.set(14.0);
        control.stop(Stop::Interrupt);

        assert_eq!(
            control.check().unwrap_err().message,
            "interrupted after 4.0 s: \
             the current search was 5.0% done, with about 1.9 s left"
        );
    }

    #[test]
    fn the_clock_never_goes_back_and_a_share_never_belies_the_forecast() {
        let control = Control::default().timed_by(|| NOW.get());
        NOW.set(12.0);
        drop(control.meter(Goal::Count));
        let meter = control.meter(Goal::Count);
        meter.advance(0.5);
        NOW.set(15.0);
        meter.restart();
        let progress = || control.progress().unwrap();
        assert_eq!(progress().outlook(), "5.0 s so far; no estimate yet");
        assert_eq!(
            progress().in_words().unwrap(),
            "the current search had no estimate yet"
        );

        NOW.set(16.0);
        meter.advance(1e-9);
        let words = "the current search was under 0.1% done, with many years left";
        assert_eq!(progress().in_words().unwrap(), words);
        meter.advance(0.99999);
        let words = "the current search was 99.9% done, with under a second left";
        assert_eq!(progress().in_words().unwrap(), words);
    }
}
