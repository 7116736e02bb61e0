//! Keeps account of the work that a running count has done, and has it reviewed when that
//! is far more than was estimated.
//!
//! Reviews fall due at fixed amounts of work. So their outcomes do not depend on the
//! machine, or on how threads happen to share the tasks.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::base::control::{Control, Meter};
use crate::base::sync::lock;

/// After a review, the next falls due at this many times the work.
pub const REVIEW_GROWTH: f64 = 4.0;

/// Is told how much work has been done, and says whether the count is to go on.
pub type Review<'a> = &'a (dyn Fn(f64) -> bool + Sync);

pub struct Budget<'a> {
    control: &'a Control,
    pub meter: &'a Meter<'a>,
    review: Review<'a>,
    spent: AtomicU64,
    due: AtomicU64,
    /// Held during a review.
    reviewing: Mutex<()>,
    is_withdrawn: AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(
        control: &'a Control,
        meter: &'a Meter<'a>,
        first_review: f64,
        review: Review<'a>,
    ) -> Self {
        Self {
            control,
            meter,
            review,
            spent: 0.into(),
            due: (first_review as u64).into(),
            reviewing: Mutex::default(),
            is_withdrawn: false.into(),
        }
    }

    /// Counts work. False if the count must stop.
    pub fn spend(&self, work: u64) -> bool {
        let spent = self.spent.fetch_add(work, Relaxed) + work;
        if spent > self.due.load(Relaxed) {
            self.hold_reviews(spent);
        }
        !self.is_withdrawn() && !self.control.is_stopped()
    }

    #[cold]
    fn hold_reviews(&self, spent: u64) {
        let _turn = lock(&self.reviewing);
        while !self.is_withdrawn() && spent > self.due.load(Relaxed) {
            let due = self.due.load(Relaxed) as f64;
            if (self.review)(due) {
                self.due.store((due.max(1.0) * REVIEW_GROWTH) as u64, Relaxed);
            } else {
                self.is_withdrawn.store(true, Relaxed);
            }
        }
    }

    pub fn is_withdrawn(&self) -> bool {
        self.is_withdrawn.load(Relaxed)
    }

    /// The work at which the last review was held, once the budget is withdrawn.
    pub fn withdrawn_at(&self) -> Option<f64> {
        self.is_withdrawn().then(|| self.due.load(Relaxed) as f64)
    }
}
