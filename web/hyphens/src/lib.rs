//! The patterns for hyphenation, as a module of their own. They are half as large as the
//! rest of the core, and few scripts need them.
//!
//! A word is passed a byte at a time, so that the caller need not share any memory.

#[path = "../../../src/render/text/syllables.rs"]
mod syllables;

use std::cell::RefCell;

thread_local! {
    static WORD: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
pub extern "C" fn add_byte(byte: u8) {
    WORD.with_borrow_mut(|word| word.push(byte));
}

/// Divides the word that has been added, and starts a new one.
#[unsafe(no_mangle)]
pub extern "C" fn take_divisions(first: u8, second: u8) -> u64 {
    syllables::divisions(&String::from_utf8_lossy(&WORD.take()), [first, second])
}
