//! Replaces a file atomically. A draft (a temporary file) is written beside it and then
//! renamed, so that a failure or a kill leaves the old file whole.

use std::fs;
use std::io::ErrorKind::{InvalidInput, Unsupported};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::NamedTempFile;

use crate::base::sync::lock;

/// The drafts that are being written. Whoever makes or renames one holds the lock.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn replace(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| Path::new(".").join(path));
    let old = fs::metadata(&target).ok();
    if let Some(old) = &old {
        require_replaceable(old)?;
    }

    let draft = new_draft(target.parent().unwrap_or(Path::new(".")))?;
    let filled = fill(draft.as_file(), old, content);

    let mut drafts = lock(&DRAFTS);
    drafts.retain(|path| path != draft.path());
    match filled {
        Ok(()) => draft.persist(&target).map(drop).map_err(|failure| failure.error),
        Err(error) => {
            // Dropping the draft deletes its file, which must happen under the lock.
            drop(draft);
            Err(error)
        }
    }
}

/// Removes the drafts before an exit that does not wait for their writers. No file can be
/// written afterwards.
#[cfg(feature = "cli")]
pub fn abandon_all() {
    let drafts = lock(&DRAFTS);
    for path in drafts.iter() {
        let _ = fs::remove_file(path);
    }
    std::mem::forget(drafts);
}

fn new_draft(folder: &Path) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    // Temporary files are private by default, and this one is to become an ordinary file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));

    let mut drafts = lock(&DRAFTS);
    let draft = builder.prefix(".gridlang-").suffix(".part").tempfile_in(folder)?;
    drafts.push(draft.path().into());
    Ok(draft)
}

fn fill(
    draft: &fs::File,
    old: Option<fs::Metadata>,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, draft);
    content(&mut out)?;
    out.into_inner()?;

    if let Some(old) = old {
        where_supported(draft.set_permissions(old.permissions()))?;
    }
    // Without this, a power cut could keep the new name and lose the bytes.
    where_supported(draft.sync_all())
}

/// Some file systems, such as network shares, can neither sync nor keep permissions. They
/// must still be written to.
fn where_supported(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if matches!(error.kind(), Unsupported | InvalidInput) => Ok(()),
        // macOS gives these error codes, for which Rust has no `ErrorKind`.
        #[cfg(unix)]
        Err(error)
            if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)) =>
        {
            Ok(())
        }
        outcome => outcome,
    }
}

fn require_replaceable(file: &fs::Metadata) -> io::Result<()> {
    if file.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else if !file.is_file() {
        Err(io::Error::other("it is not an ordinary file"))
    } else if file.permissions().readonly() {
        Err(io::ErrorKind::PermissionDenied.into())
    } else {
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_sync_that_is_not_supported_may_fail() {
        let passes =
            |code| where_supported(Err(io::Error::from_raw_os_error(code))).is_ok();
        assert!([libc::ENOTSUP, libc::ENOTTY, libc::EINVAL].into_iter().all(passes));
        assert!(![libc::EIO, libc::ENOSPC].into_iter().any(passes));
    }
}
