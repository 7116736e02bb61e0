//! Turns Ctrl-C, a request to terminate and a hang-up into an orderly stop.

use std::sync::Arc;

use crate::base::control::{Control, Stop};

/// Must be called before any thread is started.
pub fn stop_on_request(control: Arc<Control>) {
    #[cfg(unix)]
    block_ignored_signals();

    // If this fails, Ctrl-C still ends the process, though without a message.
    let _ = ctrlc::set_handler(move || control.stop(Stop::Interrupt));
}

/// ctrlc takes over all three signals, even one that `nohup` has set to be ignored. A
/// blocked signal never reaches its handler, and later threads inherit the block.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call tells whether a signal is ignored")]
fn block_ignored_signals() {
    use std::{mem, ptr};

    // SAFETY: both structures are plain C data, for which zeros are valid. Each pointer
    // is to one of them, or is null where the call allows that.
    unsafe {
        let mut ignored: libc::sigset_t = mem::zeroed();
        libc::sigemptyset(&mut ignored);

        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            let mut action: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut action);
            if action.sa_sigaction == libc::SIG_IGN {
                libc::sigaddset(&mut ignored, signal);
            }
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, &ignored, ptr::null_mut());
    }
}
