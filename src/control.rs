//! The link between long work and whoever waits for it: its threads, a way to stop it, and its progress.

use std::num::NonZero;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::fault::{Code, Fault, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    TimeLimit,
    Interrupt,
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub started: Instant,
    /// The share of the work that is done, from 0 to 1.
    pub done: f64,
}

#[derive(Default)]
pub struct Control {
    stop: OnceLock<Stop>,
    progress: Mutex<Option<Progress>>,
    /// All cores, if none is given.
    threads: Option<NonZero<usize>>,
    pool: OnceLock<Option<ThreadPool>>,
}

/// Searches recurse once for each cell, with up to 512 bytes in a mask.
const WORKER_STACK: usize = 32 << 20;

impl Control {
    pub fn with_threads(threads: Option<NonZero<usize>>) -> Self {
        Self { threads, ..Self::default() }
    }

    pub fn threads(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZero::get)
    }

    /// Does a job for each item, on all threads, and keeps the order. Threads start on first use;
    /// if the system refuses them, the work is done on this one.
    pub fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        job: impl Fn(&T) -> R + Sync + Send,
    ) -> Vec<R> {
        let start = || {
            let builder = ThreadPoolBuilder::new()
                .num_threads(self.threads())
                .stack_size(WORKER_STACK);
            (self.threads() > 1).then(|| builder.build().ok())?
        };
        match (items.len() > 1).then(|| self.pool.get_or_init(start)) {
            Some(Some(pool)) => pool.install(|| items.par_iter().map(job).collect()),
            _ => items.iter().map(job).collect(),
        }
    }

    pub fn stop(&self, reason: Stop) {
        self.stop.get_or_init(|| reason);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.get().is_some()
    }

    /// Fails once a stop has been asked for, saying how far the search came.
    #[inline]
    pub fn check(&self) -> Result<()> {
        self.stop.get().map_or(Ok(()), |&reason| Err(self.stopped(reason)))
    }

    #[cold]
    fn stopped(&self, reason: Stop) -> Fault {
        let how_far = self.progress().map_or(String::new(), |progress| {
            let seconds = progress.started.elapsed().as_secs_f64();
            let share = format!("the search was {:.1}% done", progress.done * 100.0);
            let estimate = match progress.done > 0.0 {
                true => format!(
                    ", and needs roughly {} in all",
                    duration(seconds / progress.done)
                ),
                false => String::new(),
            };
            format!(": after {} {share}{estimate}", duration(seconds))
        });
        match reason {
            Stop::TimeLimit => Fault::new(
                Code::TimeLimit,
                format!("the time limit was reached{how_far}"),
                "allow more with --time-limit, or ask for less; `gridlang count` can also work in parts, with --shard",
            ),
            Stop::Interrupt => Fault::new(
                Code::Interrupted,
                format!("interrupted{how_far}"),
                "run it again to start afresh; `gridlang count` can also work in parts, with --shard",
            ),
        }
    }

    pub fn progress(&self) -> Option<Progress> {
        *self.lock()
    }

    /// Starts to report on a search. Inside another search, the outer one keeps the report.
    pub fn meter(&self) -> Meter<'_> {
        let mut progress = self.lock();
        let is_outermost = progress.is_none();
        progress.get_or_insert(Progress { started: Instant::now(), done: 0.0 });
        Meter { control: self, is_outermost }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Progress>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Meter<'a> {
    control: &'a Control,
    is_outermost: bool,
}

impl Meter<'_> {
    pub fn advance(&self, share: f64) {
        if self.is_outermost
            && let Some(progress) = self.control.lock().as_mut()
        {
            progress.done = (progress.done + share).min(1.0);
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        if self.is_outermost {
            *self.control.lock() = None;
        }
    }
}

/// Does `work` on a thread whose stack holds the deepest script that the limits allow. Meanwhile
/// this thread runs `watch`, with a channel that closes when the work ends.
pub fn with_deep_stack<T: Send>(
    work: impl FnOnce() -> T + Send,
    watch: impl FnOnce(&Receiver<()>),
) -> Result<T> {
    let (working, ended) = channel();
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new()
            .stack_size(2 * WORKER_STACK)
            .spawn_scoped(scope, move || {
                let _until_the_end = working;
                work()
            });
        let worker = worker.map_err(|error| {
            Fault::new(
                Code::Limit,
                format!("the system's limit on memory or threads was reached ({error})"),
                "allow the program more memory",
            )
        })?;
        watch(&ended);
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// A length of time, in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..100.0 => format!("{seconds:.1} s"),
        ..6e3 => format!("{:.0} minutes", seconds / 60.0),
        ..2e5 => format!("{:.1} hours", seconds / 3600.0),
        ..1e8 => format!("{:.0} days", seconds / 86_400.0),
        _ => "many years".into(),
    }
}
