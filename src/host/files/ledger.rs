//! Decides which paths a run may write, whether to a disk or to a web page.

use std::collections::{BTreeSet, HashSet};
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use crate::base::fault::{Code, Fault, Result};

/// The identities of the files that a run has used.
#[derive(Default)]
pub struct Ledger {
    pub read: HashSet<PathBuf>,
    /// Sorted, so that the files under a folder directly follow the folder's path.
    pub written: BTreeSet<PathBuf>,
}

impl Ledger {
    /// Fails if writing the file would clash with one that the run has read or written.
    /// The error names the file by `path`.
    pub fn require_unused(&self, identity: &Path, path: &Path) -> Result<()> {
        if self.written.contains(identity) {
            let hint = "give each file its own name; \
                        in a loop, put the loop's name in it: \"grid-{n}.svg\"";
            return Err(unsafe_path(path, "would be written twice", hint));
        }
        if self.read.contains(identity) {
            let why = "is read by this run, and will not be overwritten";
            return Err(unsafe_path(path, why, "write to another name"));
        }

        // No path can be both a file and a folder. A preview has no disk to enforce that.
        let refusal = |kind: ErrorKind| Err(Fault::io(kind.into(), "write", path));
        if identity.ancestors().any(|folder| self.written.contains(folder)) {
            return refusal(ErrorKind::NotADirectory);
        }
        let next = self.written.range(identity.to_owned()..).next();
        if next.is_some_and(|file| file.starts_with(identity)) {
            return refusal(ErrorKind::IsADirectory);
        }
        Ok(())
    }
}

/// A relative path with its `.` and `..` worked out; an error if it leads outside.
pub fn without_dots(name: &Path) -> Result<PathBuf> {
    if name.starts_with("~") {
        return Err(leaves_out_dir(name, "for your home folder"));
    }
    let mut relative = PathBuf::new();
    for component in name.components() {
        match component {
            Component::Normal(part) => relative.push(part),
            Component::CurDir => {}
            Component::ParentDir => {
                if !relative.pop() {
                    return Err(leaves_out_dir(name, "through `..`"));
                }
            }
            Component::RootDir | Component::Prefix(_) => {
                return Err(leaves_out_dir(name, "as an absolute path"));
            }
        }
    }
    Ok(relative)
}

pub(super) fn leaves_out_dir(name: &Path, how: &str) -> Fault {
    let hint = "use a path inside it; choose the folder itself with --out-dir";
    unsafe_path(name, &format!("would leave the output folder {how}"), hint)
}

fn unsafe_path(path: &Path, why: &str, hint: &str) -> Fault {
    Fault::new(Code::UnsafePath, format!("{} {why}", path.display()), hint)
}
