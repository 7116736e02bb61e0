//! How a report names files. A report goes to other people, so it shows no folder above
//! the scripts.

use std::path::{Path, PathBuf};

/// The deepest folder that holds all the scripts.
#[derive(Default)]
pub struct CommonFolder(PathBuf);

impl CommonFolder {
    pub fn of(scripts: &[PathBuf]) -> Self {
        let holds_all = |folder: &&Path| scripts.iter().all(|it| it.starts_with(folder));
        let first_folder = scripts.first().and_then(|script| script.parent());
        let common = first_folder.and_then(|folder| folder.ancestors().find(holds_all));
        // Scripts that share only the root would show their whole paths.
        Self(
            common
                .filter(|it| it.parent().is_some())
                .unwrap_or(Path::new(""))
                .into(),
        )
    }

    /// The path relative to this folder or, if it has none, the bare name of the file.
    pub fn name_of(&self, path: &Path) -> String {
        let shown = match path.strip_prefix(&self.0) {
            Ok(rest) if !rest.has_root() => rest,
            _ => Path::new(path.file_name().unwrap_or_default()),
        };
        let names: Vec<_> = shown.iter().map(|name| name.to_string_lossy()).collect();
        names.join("/")
    }
}
