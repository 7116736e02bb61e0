//! How a report names files. A report goes to other people, so it shows no folder above
//! or beside those of the scripts.

use std::path::{Component, Path, PathBuf};

#[derive(Default)]
pub struct ScriptFolders(Vec<PathBuf>);

impl ScriptFolders {
    pub fn of(scripts: &[PathBuf]) -> Self {
        Self(
            scripts
                .iter()
                .filter_map(|script| script.parent())
                .map(Into::into)
                .collect(),
        )
    }

    /// The shortest path from the folder of a script or, if the file lies in none of those,
    /// its bare name.
    pub fn name_of(&self, path: &Path) -> String {
        let is_downward = |rest: &&Path| {
            rest.components()
                .all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
        };
        let from_folders =
            self.0.iter().filter_map(|folder| path.strip_prefix(folder).ok());
        let shortest = from_folders
            .filter(is_downward)
            .min_by_key(|rest| rest.iter().count());
        let shown = shortest.unwrap_or(Path::new(path.file_name().unwrap_or_default()));
        let names = shown
            .iter()
            .filter(|&name| name != ".")
            .map(|name| name.to_string_lossy());
        names.collect::<Vec<_>>().join("/")
    }
}
