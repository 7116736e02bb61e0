//! Reads and writes files for a run. A file is written whole or not at all, and never
//! over one that the run has read or written.

#[cfg(not(target_family = "wasm"))]
pub mod draft;
pub mod ledger;
mod names;
pub mod tap;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::base::fault::{Fault, Result};
use crate::base::limits::TEXT_LENGTH;
use crate::eval::{Format, Output};
#[cfg(not(target_family = "wasm"))]
pub use draft::replace;
use ledger::{Ledger, leaves_out_dir, without_dots};
use names::require_usable_names;

#[derive(Default)]
pub struct Files {
    pub out_dir: PathBuf,
    ledger: Ledger,
    /// Standard input is cached, so that a second read gives the same bytes.
    standard_input: Option<Arc<[u8]>>,
}

impl Files {
    pub fn new(out_dir: PathBuf) -> Self {
        Self { out_dir, ..Self::default() }
    }

    /// The path `-` is standard input.
    pub fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        if cfg!(target_family = "wasm") {
            return Err(no_files());
        }
        if path == "-" {
            return Ok(Box::new(io::Cursor::new(self.standard_input()?)));
        }
        if let Ok(real) = path.canonicalize() {
            self.ledger.read.insert(real);
        }
        Ok(Box::new(File::open(path)?))
    }

    fn standard_input(&mut self) -> io::Result<Arc<[u8]>> {
        if let Some(bytes) = &self.standard_input {
            return Ok(bytes.clone());
        }
        let mut bytes = Vec::new();
        io::stdin().take(TEXT_LENGTH.most + 1).read_to_end(&mut bytes)?;
        TEXT_LENGTH.admit(bytes.len())?;
        Ok(self.standard_input.insert(bytes.into()).clone())
    }

    /// Writes a script's `emit` inside the output folder, and returns the file's path.
    pub fn emit(&mut self, name: &str, output: &Output) -> Result<PathBuf> {
        let path = self.inside_out_dir(Path::new(name))?;
        self.save(&path, output)?;
        Ok(path)
    }

    /// Fails where `emit` would, as far as that can be told without writing to the disk.
    pub fn dry_run_emit(&mut self, name: &str, output: &Output) -> Result<()> {
        let path = self.inside_out_dir(Path::new(name))?;
        let format = Format::of_path(&path)?;
        let real = identity(&path);
        let (existing, to_make) = split_at_missing(&real);
        let is_new = to_make.components().next().is_some();
        self.ledger.require_unused(&real, &path)?;

        let outcome = match (is_new, existing.is_dir()) {
            (false, true) => Err(io::ErrorKind::IsADirectory.into()),
            (true, false) => Err(io::ErrorKind::NotADirectory.into()),
            _ => require_valid_names(&existing, to_make)
                .and_then(|()| output.write(format, &mut io::sink())),
        };
        outcome.map_err(|error| Fault::io(error, "write", &path))?;
        self.ledger.written.insert(real);
        Ok(())
    }

    /// Writes a value in the format that the path's extension names.
    pub fn save(&mut self, path: &Path, output: &Output) -> Result<()> {
        let format = Format::of_path(path)?;
        self.write(path, |out| output.write(format, out))
    }

    /// Writes a file atomically, and makes any folders that it needs.
    pub fn write(
        &mut self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
        require_usable_names(names.filter_map(|name| name.as_os_str().to_str()))?;
        let real = identity(path);
        self.ledger.require_unused(&real, path)?;
        replace(&real, content).map_err(|error| Fault::io(error, "write", path))?;
        self.ledger.written.insert(identity(&real));
        Ok(())
    }

    /// Where `name` lies in the output folder; an error if it leads out of it.
    fn inside_out_dir(&self, name: &Path) -> Result<PathBuf> {
        let relative = without_dots(name)?;
        require_usable_names(relative.iter().filter_map(|name| name.to_str()))?;
        let out_dir = identity(&self.out_dir);
        for ancestor in relative.ancestors() {
            let is_out_dir = ancestor.as_os_str().is_empty();
            if !is_out_dir && is_link_out(&out_dir.join(ancestor), &out_dir) {
                return Err(leaves_out_dir(name, "through a symbolic link"));
            }
        }
        Ok(self.out_dir.join(relative))
    }
}

/// Whether `path` is a symbolic link that leads out of `out_dir`. A dangling link counts
/// too, since writing through it could make a file anywhere.
fn is_link_out(path: &Path, out_dir: &Path) -> bool {
    path.is_symlink() && !path.canonicalize().is_ok_and(|real| real.starts_with(out_dir))
}

/// The real path of as much of `path` as exists, and the rest.
fn split_at_missing(path: &Path) -> (PathBuf, &Path) {
    let split_at = |start: &Path| {
        let existing = Path::new(".").join(start).canonicalize().ok()?;
        Some((existing, path.strip_prefix(start).ok()?))
    };
    path.ancestors().find_map(split_at).unwrap_or((PathBuf::new(), path))
}

/// Asks the disk that holds `folder` whether each part of `path` could be a name there.
fn require_valid_names(folder: &Path, path: &Path) -> io::Result<()> {
    let mut errors = path.iter().filter_map(|name| folder.join(name).metadata().err());
    let invalid = errors.find(|error| error.kind() == io::ErrorKind::InvalidFilename);
    invalid.map_or(Ok(()), Err)
}

/// A canonical path, which is the same for all paths to one file. Unlike `canonicalize`,
/// it also works for files and folders that do not exist yet.
pub fn identity(path: &Path) -> PathBuf {
    if let Ok(real) = path.canonicalize() {
        return real;
    }
    let mut real = Path::new(".").canonicalize().unwrap_or_default();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(real.pop()),
            Component::Normal(name) => {
                real.push(name);
                real = real.canonicalize().unwrap_or(real);
            }
            Component::Prefix(_) | Component::RootDir => real.push(component),
        }
    }
    real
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
