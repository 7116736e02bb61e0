//! Reads and writes files for a run. A file is written whole or not at all, and never over one
//! that the run has read or written.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::eval::{Format, Output};
use crate::fault::{Code, Fault, Result};
use crate::limits::TEXT_LENGTH;

#[derive(Default)]
pub struct Files {
    pub out_dir: PathBuf,
    read: HashSet<PathBuf>,
    written: HashSet<PathBuf>,
    /// Kept, so that reading it twice gives the same.
    standard_input: Option<Arc<[u8]>>,
}

impl Files {
    pub fn new(out_dir: PathBuf) -> Self {
        Self { out_dir, ..Self::default() }
    }

    pub fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        if cfg!(target_family = "wasm") {
            return Err(no_files());
        }
        if path != "-" {
            self.read.extend(path.canonicalize());
            return Ok(Box::new(File::open(path)?));
        }
        if self.standard_input.is_none() {
            let mut bytes = Vec::new();
            io::stdin().take(TEXT_LENGTH.most + 1).read_to_end(&mut bytes)?;
            TEXT_LENGTH.admit(bytes.len())?;
            self.standard_input = Some(bytes.into());
        }
        Ok(Box::new(io::Cursor::new(
            self.standard_input.clone().unwrap_or_default(),
        )))
    }

    /// Writes a script's `emit` inside the output folder, and says where.
    pub fn emit(&mut self, name: &str, output: &Output) -> Result<PathBuf> {
        let path = self.confined(Path::new(name))?;
        self.save(&path, output).map(|()| path)
    }

    pub fn save(&mut self, path: &Path, output: &Output) -> Result<()> {
        let format = Format::of_path(path)?;
        self.write(path, |out| output.write(format, out))
    }

    /// Makes any missing folders.
    pub fn write(
        &mut self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let refusal = |why: &str, hint: &str| {
            Err(Fault::new(
                Code::UnsafePath,
                format!("{} {why}", path.display()),
                hint,
            ))
        };
        match path.canonicalize() {
            Ok(real) if self.written.contains(&real) => {
                return refusal(
                    "would be written twice",
                    "give each file its own name; in a loop, put the loop's name in it: \"grid-{n}.svg\"",
                );
            }
            Ok(real) if self.read.contains(&real) => {
                return refusal(
                    "is read by this run, and will not be overwritten",
                    "write to another name",
                );
            }
            _ => {}
        }
        replace(path, content).map_err(|error| Fault::io(error, "write", path))?;
        self.written.extend(path.canonicalize());
        Ok(())
    }

    fn confined(&self, name: &Path) -> Result<PathBuf> {
        let leaves = |how: &str| {
            let hint = "use a path inside it; choose the folder itself with --out-dir";
            Fault::new(
                Code::UnsafePath,
                format!("{} would leave the output folder {how}", name.display()),
                hint,
            )
        };
        if name.starts_with("~") {
            return Err(leaves("for your home folder"));
        }
        let mut inside = PathBuf::new();
        for component in name.components() {
            match component {
                Component::Normal(part) => inside.push(part),
                Component::CurDir => {}
                Component::ParentDir if inside.pop() => {}
                Component::ParentDir => return Err(leaves("through `..`")),
                Component::RootDir | Component::Prefix(_) => {
                    return Err(leaves("as an absolute path"));
                }
            }
        }
        let root = Path::new(".").join(&self.out_dir).canonicalize();
        for part in inside
            .ancestors()
            .filter(|part| !part.as_os_str().is_empty())
            .map(|part| self.out_dir.join(part))
        {
            let stays = || {
                part.canonicalize().is_ok_and(|real| {
                    root.as_ref().is_ok_and(|root| real.starts_with(root))
                })
            };
            if part.is_symlink() && !stays() {
                return Err(leaves("through a symbolic link"));
            }
        }
        Ok(self.out_dir.join(inside))
    }
}

/// The same for all paths to one file.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// Writes beside the file and then renames, so that a failure or a kill leaves the old one whole.
#[cfg(not(target_family = "wasm"))]
pub fn replace(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| Path::new(".").join(path));
    let old = fs::metadata(&target).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() => {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let folder = target.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    // Temporary files are private by default, and this one is to become an ordinary file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let draft = builder.prefix(".gridlang-").suffix(".part").tempfile_in(folder)?;
    let mut out = BufWriter::with_capacity(1 << 16, draft.as_file());
    content(&mut out)?;
    out.into_inner()?;
    old.map_or(Ok(()), |old| {
        draft.as_file().set_permissions(old.permissions())
    })?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

#[cfg(target_family = "wasm")]
pub fn replace(
    _: &Path,
    _: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    Err(no_files())
}

fn no_files() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "this platform has no files")
}
