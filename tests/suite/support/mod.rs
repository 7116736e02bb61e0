//! Runs the command in a folder of its own.

pub mod crossword;
pub mod obstruction;
pub mod pages;
pub mod photograph;
pub mod simulate;
pub mod thorough;

use std::path::{Path, PathBuf};

use assert_cmd::Command;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const GRIDLANG: &str = env!("CARGO_BIN_EXE_gridlang");

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output =
            command.timeout(std::time::Duration::from_secs(120)).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    /// The standard output of a success.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn fails(self, status: i32, saying: &str) -> Self {
        assert!(
            self.status == status && self.err.contains(saying),
            "wanted {status} and {saying:?}: {self:#?}"
        );
        self
    }
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("NO_COLOR");
        command
    }

    /// The variable `TESTED_COMMAND` can name a quicker build, for the longest tests.
    pub fn gridlang(&self, arguments: &[&str]) -> Ran {
        let program = std::env::var("TESTED_COMMAND").unwrap_or(GRIDLANG.into());
        Ran::of(self.command(&program).args(arguments))
    }

    /// A line of shell, in which `$G` is the command.
    pub fn shell(&self, line: &str) -> Ran {
        Ran::of(self.command("bash").args(["-c", line]).env("G", GRIDLANG))
    }

    pub fn run(&self, script: &str) -> Ran {
        self.write("script.grid", script).gridlang(&["run", "script.grid"])
    }

    /// Every file, by its path from here, with its bytes.
    pub fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let entry = |path: PathBuf| {
            let relative = path.strip_prefix(self.0.path()).unwrap().to_owned();
            (relative, std::fs::read(&path).unwrap())
        };
        files_under(self.0.path()).into_iter().map(entry).collect()
    }
}

pub fn run(script: &str) -> Ran {
    Folder::new().run(script)
}

pub fn in_project(path: &str) -> String {
    format!("{ROOT}/{path}")
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();

    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files
}

/// The project's files in a folder that have an extension.
pub fn project_files(folder: &str, extension: &str) -> Vec<String> {
    let paths = files_under(Path::new(&in_project(folder)))
        .into_iter()
        .filter(|path| path.extension().is_some_and(|own| own == extension));
    let found: Vec<String> = paths.map(|path| path.display().to_string()).collect();
    assert!(!found.is_empty());
    found
}
