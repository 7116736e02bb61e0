//! The thread on which a host runs a script.

use std::sync::mpsc::{Receiver, channel};
use std::{io, panic, thread};

use crate::base::control::WORKER_STACK;
use crate::base::fault::{Fault, Result, fault};

/// Holds the deepest script that the limits allow, with a search on top.
const SCRIPT_STACK: usize = 2 * WORKER_STACK;

/// Does `work` on a thread with a deep stack. Meanwhile this thread runs `supervise`,
/// with a channel that closes when the work ends.
pub fn with_deep_stack<T: Send>(
    work: impl FnOnce() -> T + Send,
    supervise: impl FnOnce(&Receiver<()>),
) -> Result<T> {
    let (working, ended) = channel();
    let work_then_close = move || {
        let _open_until_the_end = working;
        work()
    };

    thread::scope(|scope| {
        let worker = thread::Builder::new()
            .stack_size(SCRIPT_STACK)
            .spawn_scoped(scope, work_then_close)
            .map_err(no_thread)?;
        supervise(&ended);
        Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

fn no_thread(error: io::Error) -> Fault {
    fault!(Limit, "the system's limit on memory or threads was reached ({error})";
        hint: "allow the program more memory")
}
