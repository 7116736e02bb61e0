//! Identifies a counting job by a hash of everything that its count depends on.

use std::cell::RefCell;
use std::hash::Hasher;
use std::io::Read;
use std::rc::Rc;

use siphasher::sip128::{Hasher128, SipHasher24};

use super::arguments::Options;
use crate::eval::Setting;
use crate::host::files::tap::tapped;

/// A running hash, which is the same on every machine. Clones share their state.
#[derive(Clone, Default)]
pub struct Fingerprint(Rc<RefCell<SipHasher24>>);

impl Fingerprint {
    pub fn new(collection: &str, options: &Options) -> Self {
        let fingerprint = Self::default();
        // The boundaries between shards may differ between releases.
        fingerprint.add_part(env!("CARGO_PKG_VERSION"));
        fingerprint.add_part(collection);
        // Each method splits a count in its own way.
        if let Some(method) = options.method {
            fingerprint.add_part("--method");
            fingerprint.add_part(method.name());
        }
        for Setting { name, value } in &options.settings {
            fingerprint.add_part(name);
            fingerprint.add_part(value);
        }
        fingerprint
    }

    /// Hashes `input` as the run reads it. A second read could see an edited file.
    pub fn tapping(&self, input: Box<dyn Read>) -> Box<dyn Read> {
        self.add_part("file");
        let fingerprint = self.clone();
        tapped(input, move |bytes| fingerprint.add(bytes))
    }

    pub fn in_hexadecimal(&self) -> String {
        format!("{:032x}", self.0.borrow().finish128().as_u128())
    }

    /// Hashes a text after its length, which keeps one part from running into the next.
    fn add_part(&self, text: &str) {
        self.add(&(text.len() as u64).to_le_bytes());
        self.add(text.as_bytes());
    }

    fn add(&self, bytes: &[u8]) {
        self.0.borrow_mut().write(bytes);
    }
}
