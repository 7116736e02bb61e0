//! The SHA-256 of every file that a run reads.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::Read;
use std::rc::Rc;

use sha2::{Digest, Sha256};

use crate::host::files::tap::tapped;

#[derive(Default)]
pub struct Digests(Vec<(String, Rc<RefCell<Sha256>>)>);

impl Digests {
    /// Hashes `input` as it is read. A run that succeeds reads each file to its end, so
    /// the digest is that of the whole file.
    pub fn tapping(&mut self, name: String, input: Box<dyn Read>) -> Box<dyn Read> {
        let hash = Rc::new(RefCell::new(Sha256::new()));
        self.0.push((name, hash.clone()));
        tapped(input, move |bytes| hash.borrow_mut().update(bytes))
    }

    /// Each path and its digest, in the order of reading. A file that changed between
    /// two readings comes twice.
    pub fn listed(&self) -> Vec<(String, String)> {
        let in_hexadecimal = |hash: &RefCell<Sha256>| -> String {
            let digest = hash.borrow().clone().finalize();
            digest.iter().map(|byte| format!("{byte:02x}")).collect()
        };
        let mut seen = HashSet::new();
        let files =
            self.0.iter().map(|(path, hash)| (path.clone(), in_hexadecimal(hash)));
        files.filter(|file| seen.insert(file.clone())).collect()
    }
}
