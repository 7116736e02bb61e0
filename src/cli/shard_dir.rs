//! The counts that `--shard-dir` keeps. Each collection has a folder, and in it is one for
//! each plan by which it has been split. Those hold a file such as `3-of-8` for each
//! finished shard.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use num_bigint::BigUint;
use siphasher::sip128::Hasher128;

use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::words::some_of;
use crate::host::files;
use crate::search::{Digest, Shard};

/// How many missing shards an error names.
const MOST_LISTED: usize = 10;

/// For each plan's folder and each number of shards, the indices of those that have finished.
type FinishedShards = BTreeMap<(PathBuf, usize), BTreeSet<usize>>;

pub struct ShardDir<'a> {
    /// The folder that the user named.
    root: &'a Path,
    collection: PathBuf,
}

impl<'a> ShardDir<'a> {
    pub fn new(root: &'a Path, collection: Digest) -> Self {
        Self {
            root,
            collection: root.join(in_hexadecimal(collection)),
        }
    }

    /// The shard's stored count. If there is none, calls `count` and stores the result.
    pub fn count_once(
        &self,
        plan: Digest,
        shard: Shard,
        count: impl FnOnce() -> Result<BigUint>,
    ) -> Result<BigUint> {
        let folder = self.collection.join(in_hexadecimal(plan));
        let path = path_of(&folder, shard);
        if path.exists() {
            return read_count(&path);
        }

        // A wrong folder should come to light before hours of counting.
        let unwritable = |error| Fault::io(error, "write", &path);
        fs::create_dir_all(&folder).map_err(unwritable)?;

        let count = count()?;
        files::replace(&path, |out| writeln!(out, "{count}")).map_err(unwritable)?;
        Ok(count)
    }

    /// Adds up the shards. If the count was split in several ways, any complete one will
    /// do.
    pub fn total(&self) -> Result<BigUint> {
        let finished =
            self.finished().map_err(|error| Fault::io(error, "read", self.root))?;
        let nearest = finished.iter().min_by_key(|((_, of), done)| of - done.len());
        let Some((&(ref folder, of), done)) = nearest else {
            return Err(self.no_shards());
        };
        if done.len() < of {
            let has_other_plans = finished.keys().any(|(other, _)| other != folder);
            return Err(self.incomplete(of, done, has_other_plans));
        }
        (0..of)
            .map(|index| read_count(&path_of(folder, Shard { index, of })))
            .sum()
    }

    fn finished(&self) -> io::Result<FinishedShards> {
        let mut finished = FinishedShards::new();
        let plans = match fs::read_dir(&self.collection) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(finished),
            plans => plans?,
        };
        for plan in plans {
            let folder = plan?.path();
            if !folder.is_dir() {
                continue;
            }
            for entry in fs::read_dir(&folder)? {
                if let Some(shard) =
                    parse_shard(&entry?.file_name().to_string_lossy(), "-of-")
                {
                    finished
                        .entry((folder.clone(), shard.of))
                        .or_default()
                        .insert(shard.index);
                }
            }
        }
        Ok(finished)
    }

    fn no_shards(&self) -> Fault {
        fault!(NoAnswer, "{} holds no shard of this count", self.root.display();
            hint: "count them with --shard I/N; a change to the collection's shape, \
                values or constraints starts the count afresh")
    }

    fn incomplete(
        &self,
        of: usize,
        done: &BTreeSet<usize>,
        has_other_plans: bool,
    ) -> Fault {
        let hint = if has_other_plans {
            "shards of different plans cannot be added up: run them all again with one release \
             and one --method"
        } else {
            "run the shards again; those that have finished are not counted twice"
        };
        let missing = (0..of).filter(|index| !done.contains(index));
        let names = missing.map(|index| format!("{}/{of}", index + 1));
        fault!(NoAnswer, "the shards of this count in {} lack {}", self.root.display(),
            some_of(names, of - done.len(), MOST_LISTED);
            hint: "{hint}")
    }
}

fn in_hexadecimal(digest: Digest) -> String {
    format!("{:032x}", digest.finish128().as_u128())
}

fn path_of(folder: &Path, shard: Shard) -> PathBuf {
    folder.join(format!("{}-of-{}", shard.index + 1, shard.of))
}

/// Reads `3/8` or `3-of-8`, in which shards count from 1.
pub fn parse_shard(text: &str, separator: &str) -> Option<Shard> {
    let (number, of) = text.split_once(separator)?;
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    let of = of.parse().ok()?;
    (index < of).then_some(Shard { index, of })
}

/// Reads a stored count. A file without a final line end was cut short, and is refused.
fn read_count(path: &Path) -> Result<BigUint> {
    let bytes = fs::read(path).map_err(|error| Fault::io(error, "read", path))?;
    let text = String::from_utf8_lossy(&bytes);
    match text.strip_suffix('\n').map(str::parse) {
        Some(Ok(count)) => Ok(count),
        _ => {
            bail!(BadText, "{} does not hold a count", path.display();
                hint: "delete it, and run that shard again")
        }
    }
}
