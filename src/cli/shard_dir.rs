//! The counts that `--shard-dir` keeps: a folder for each job, and in it a file such as
//! `3-of-8` for each finished shard.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::fingerprint::Fingerprint;
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::words::some_of;
use crate::host::files;
use crate::search::Shard;

/// How many missing shards an error names.
const MOST_LISTED: usize = 10;

/// For each number of shards, the indices of those that have finished.
type FinishedShards = BTreeMap<usize, BTreeSet<usize>>;

pub struct ShardDir<'a> {
    /// The folder that the user named.
    root: &'a Path,
    job: PathBuf,
}

impl<'a> ShardDir<'a> {
    pub fn new(root: &'a Path, fingerprint: &Fingerprint) -> Self {
        Self { root, job: root.join(fingerprint.in_hexadecimal()) }
    }

    /// The shard's stored count. If there is none, calls `count` and stores the result.
    pub fn count_once(
        &self,
        shard: Shard,
        count: impl FnOnce() -> Result<i128>,
    ) -> Result<i128> {
        let path = self.path_of(shard);
        if path.exists() {
            return read_count(&path);
        }

        // A wrong folder should come to light before hours of counting.
        let unwritable = |error| Fault::io(error, "write", &path);
        fs::create_dir_all(&self.job).map_err(unwritable)?;

        let count = count()?;
        files::replace(&path, |out| writeln!(out, "{count}")).map_err(unwritable)?;
        Ok(count)
    }

    /// Adds up the shards. If the job was split in several ways, any complete one will
    /// do.
    pub fn total(&self) -> Result<i128> {
        let finished =
            self.finished().map_err(|error| Fault::io(error, "read", self.root))?;
        let nearest = finished.iter().min_by_key(|(of, done)| *of - done.len());
        let Some((&of, done)) = nearest else {
            return Err(self.no_shards());
        };
        if done.len() < of {
            return Err(self.incomplete(of, done));
        }

        let mut total: i128 = 0;
        for index in 0..of {
            let count = read_count(&self.path_of(Shard { index, of }))?;
            total =
                total.checked_add(count).ok_or_else(|| Fault::overflow("the count"))?;
        }
        Ok(total)
    }

    fn path_of(&self, shard: Shard) -> PathBuf {
        self.job.join(format!("{}-of-{}", shard.index + 1, shard.of))
    }

    fn finished(&self) -> io::Result<FinishedShards> {
        let mut finished = FinishedShards::new();
        let entries = match fs::read_dir(&self.job) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(finished),
            entries => entries?,
        };
        for entry in entries {
            let name = entry?.file_name();
            if let Some(shard) = parse_shard(&name.to_string_lossy(), "-of-") {
                finished.entry(shard.of).or_default().insert(shard.index);
            }
        }
        Ok(finished)
    }

    fn no_shards(&self) -> Fault {
        fault!(NoAnswer, "{} holds no shard of this count", self.root.display();
            hint: "count them with --shard I/N; they must have the same script, files, \
                collection, settings, method and release as this command")
    }

    fn incomplete(&self, of: usize, done: &BTreeSet<usize>) -> Fault {
        let missing = (0..of).filter(|index| !done.contains(index));
        let names = missing.map(|index| format!("{}/{of}", index + 1));
        fault!(NoAnswer, "the shards of this count in {} lack {}", self.root.display(),
            some_of(names, of - done.len(), MOST_LISTED);
            hint: "run the shards again; those that have finished are not counted twice")
    }
}

/// Reads `3/8` or `3-of-8`, in which shards count from 1.
pub fn parse_shard(text: &str, separator: &str) -> Option<Shard> {
    let (number, of) = text.split_once(separator)?;
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    let of = of.parse().ok()?;
    (index < of).then_some(Shard { index, of })
}

/// Reads a stored count. A file without a final line end was cut short, and is refused.
fn read_count(path: &Path) -> Result<i128> {
    let bytes = fs::read(path).map_err(|error| Fault::io(error, "read", path))?;
    let text = String::from_utf8_lossy(&bytes);
    match text.strip_suffix('\n').map(str::parse) {
        Some(Ok(count @ 0..)) => Ok(count),
        _ => {
            bail!(BadText, "{} does not hold a count", path.display();
                hint: "delete it, and run that shard again")
        }
    }
}
