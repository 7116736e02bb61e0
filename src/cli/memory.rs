//! Holds the command to a limit on its memory, by counting what it allocates.
//!
//! An allocation cannot fail with a message. So a small one past the limit is granted,
//! and the supervisor then stops the run as it does for the time limit. A thread that
//! asks for much more, or that the system refuses, sleeps until the process is ended.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::time::Duration;

use crate::base::control::Stop;

/// The bytes that a run may take beyond its limit while it stops.
const RESERVE: i64 = 100_000_000;
/// About what the system's allocator adds to each block.
const BLOCK_OVERHEAD: i64 = 16;
/// A thread updates the total only in batches of this many bytes, to avoid contention.
const BATCH: i64 = 1 << 16;

static LIMIT: AtomicI64 = AtomicI64::new(i64::MAX);
static TOTAL: AtomicI64 = AtomicI64::new(0);
static HAS_PASSED_LIMIT: AtomicBool = AtomicBool::new(false);
static WAS_REFUSED: AtomicBool = AtomicBool::new(false);
static HAS_HALTED_A_THREAD: AtomicBool = AtomicBool::new(false);

thread_local! {
    static UNCOUNTED: Cell<i64> = const { Cell::new(0) };
    /// The supervisor's thread is never halted, because it has to report the error.
    static IS_SUPERVISOR: Cell<bool> = const { Cell::new(false) };
}

/// Sets the limit, and marks the calling thread as the run's supervisor.
pub fn set_limit(bytes: u64) {
    IS_SUPERVISOR.set(true);
    LIMIT.store(bytes.try_into().unwrap_or(i64::MAX), Relaxed);
}

/// The reason to stop the run, if memory has run short.
pub fn shortage() -> Option<Stop> {
    if WAS_REFUSED.load(Relaxed) {
        return Some(Stop::NoMemory);
    }
    let bytes = LIMIT.load(Relaxed).unsigned_abs();
    HAS_PASSED_LIMIT.load(Relaxed).then_some(Stop::MemoryLimit { bytes })
}

/// Whether a thread has been halted for ever, so that the run cannot end by itself.
pub fn has_halted_a_thread() -> bool {
    HAS_HALTED_A_THREAD.load(Relaxed)
}

/// Records an allocation, or a release if `bytes` is negative.
#[inline]
fn count(bytes: i64) {
    let uncounted = UNCOUNTED.get().saturating_add(bytes);
    if uncounted.abs() < BATCH {
        UNCOUNTED.set(uncounted);
    } else {
        UNCOUNTED.set(0);
        add_to_total(uncounted);
    }
}

#[cold]
fn add_to_total(bytes: i64) {
    let total = TOTAL.fetch_add(bytes, Relaxed).saturating_add(bytes);
    let excess = total.saturating_sub(LIMIT.load(Relaxed));
    if bytes > 0 && excess > 0 {
        HAS_PASSED_LIMIT.store(true, Relaxed);
        if excess > RESERVE {
            halt();
        }
    }
}

#[cold]
fn halt() {
    while !IS_SUPERVISOR.get() {
        HAS_HALTED_A_THREAD.store(true, Relaxed);
        std::thread::sleep(Duration::from_secs(1));
    }
}

#[inline]
fn halt_if_null(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        WAS_REFUSED.store(true, Relaxed);
        halt();
    }
    block
}

/// The system's allocator, with a count. It is public only for the binary to install.
#[doc(hidden)]
pub struct CountingAllocator;

// SAFETY: each method passes its arguments to `System`, and returns its answer.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count((layout.size() as i64).saturating_add(BLOCK_OVERHEAD));
        halt_if_null(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count((layout.size() as i64).saturating_add(BLOCK_OVERHEAD));
        halt_if_null(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as i64 - layout.size() as i64);
        halt_if_null(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as i64) - BLOCK_OVERHEAD);
        unsafe { System.dealloc(block, layout) }
    }
}
