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
use crate::base::progress::{Goal, MeteredSearch, Progress, duration};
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
        self.metered().as_ref()?.progress(self.started, self.now()?)
    }

    /// Starts to report a search's progress. Of nested searches, the outermost reports.
    pub fn meter(&self, goal: Goal) -> Meter<'_> {
        let mut metered = self.metered();
        let is_outermost = metered.is_none();
        if is_outermost {
            *metered = Some(MeteredSearch::new(goal, self.now()));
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
        self.update(|metered| metered.advance(share));
    }

    /// Starts the share that is done, and the forecast, afresh.
    pub fn restart(&self) {
        self.update(|metered| metered.restart(self.control.now()));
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
