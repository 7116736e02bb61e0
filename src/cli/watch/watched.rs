//! Notices a change in the files that a run has read.
//!
//! Files are polled by name, which also catches an editor that saves by renaming.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use crate::base::sync::lock;

/// The metadata that tells one version of a file from another.
#[derive(PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
    size: u64,
}

impl Stamp {
    /// `None` while the file is missing.
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            modified: metadata.modified().ok(),
            created: metadata.created().ok(),
            size: metadata.len(),
        })
    }
}

/// The files that a run has read, each with its stamp from just before the read.
#[derive(Default)]
pub struct WatchedFiles(Mutex<Vec<(PathBuf, Option<Stamp>)>>);

impl WatchedFiles {
    pub fn add(&self, path: &Path) {
        let mut files = lock(&self.0);
        if !files.iter().any(|(known, _)| known == path) {
            files.push((path.into(), Stamp::of(path)));
        }
    }

    pub fn has_changed(&self) -> bool {
        lock(&self.0).iter().any(|(path, old)| Stamp::of(path) != *old)
    }
}
