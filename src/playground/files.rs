//! The files that the page has: the script, the visitor's folder, and the examples.

use std::io::{self, Cursor, Read};
use std::path::{Component, Path, PathBuf};

use super::{file_paths, read_file};
use crate::base::fault::{Code, Fault};
use crate::base::words::closest;
use crate::eval::Inputs;

pub struct PageFiles<'a> {
    pub script_name: &'a str,
    pub script: &'a str,
}

impl Inputs for PageFiles<'_> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        let identity = self.identity(path);
        let bytes = if identity == Path::new(self.script_name) {
            self.script.into()
        } else {
            read_file(&identity.to_string_lossy()).ok_or_else(|| missing(path))?
        };
        Ok(Box::new(Cursor::new(bytes)))
    }

    /// A `..` stays only at the start, where it leads out of the script's folder.
    fn identity(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
                other => plain.push(other),
            }
        }
        plain
    }
}

fn missing(path: &Path) -> Fault {
    let message = format!("cannot read {}: this page has no such file", path.display());
    let paths = file_paths();
    let meant = closest(&path.to_string_lossy(), paths.iter().map(String::as_str));
    let hint = match meant {
        Some(meant) => {
            &format!("did you mean `{meant}`? If not, drop the file on the page")
        }
        None if path.components().count() > 1 => {
            "drop its folder on the page, or add the file and write only its name"
        }
        None => "drop the file on the page, or add it under “Files”",
    };
    Fault::new(Code::File, message, hint)
}
