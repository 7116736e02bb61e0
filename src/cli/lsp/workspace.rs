//! The files as the editor has them: its open documents, and the disk for the rest.

use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{Location, TextDocumentPositionParams, Uri};

use super::{LspResult, places};
use crate::analysis::Analysis;
use crate::base::diagnostic::{Source, Span};
use crate::eval::{Inputs, load_script};
use crate::host::files::identity;
use crate::read::as_if_read;

/// The search for scripts looks at no more entries of one folder's tree than this.
const MOST_ENTRIES: usize = 20_000;

#[derive(Clone, Default)]
pub struct Workspace {
    pub roots: Vec<PathBuf>,
    /// The open documents, by the identities of their files.
    documents: BTreeMap<PathBuf, Document>,
}

#[derive(Clone)]
pub struct Document {
    uri: Uri,
    /// The text, with line ends changed to `\n`. That changes no line or column number.
    pub source: Arc<Source>,
    pub line_end: &'static str,
}

impl Workspace {
    pub fn put(&mut self, uri: &Uri, text: &str) {
        let path = places::path_of(uri);
        let folder = path.parent().map(Path::to_owned).unwrap_or_default();
        // The editor's columns count a byte-order mark, so a space takes its place.
        let text = match text.strip_prefix('\u{feff}') {
            Some(rest) => &format!(" {rest}"),
            None => text,
        };
        let document = Document {
            uri: uri.clone(),
            source: Source::new(path.display().to_string(), as_if_read(text), folder),
            line_end: if text.contains("\r\n") { "\r\n" } else { "\n" },
        };
        self.close(uri);
        self.documents.insert(identity(&path), document);
    }

    /// Forgets a document. It is found by URI, as the first save may change its identity.
    pub fn close(&mut self, uri: &Uri) {
        self.documents.retain(|_, document| document.uri != *uri);
    }

    pub fn open_uris(&self) -> Vec<Uri> {
        self.documents.values().map(|document| document.uri.clone()).collect()
    }

    pub fn document(&self, uri: &Uri) -> LspResult<Document> {
        let document = self.documents.values().find(|document| document.uri == *uri);
        document
            .cloned()
            .ok_or_else(|| format!("{} is not open.", uri.as_str()))
    }

    pub fn analysis(&mut self, uri: &Uri) -> LspResult<Analysis> {
        Ok(Analysis::of(self.document(uri)?.source, self))
    }

    /// The analysis of the cursor's document, and the cursor's byte offset in it.
    pub fn analysis_at(
        &mut self,
        cursor: &TextDocumentPositionParams,
    ) -> LspResult<(Analysis, usize)> {
        let analysis = self.analysis(&cursor.text_document.uri)?;
        let offset = places::offset(&analysis.source, cursor.position);
        Ok((analysis, offset))
    }

    /// The analysis of a file, which need not be open in the editor.
    pub fn analysis_of_file(&mut self, path: &Path) -> Option<Analysis> {
        let source = load_script(self, path).ok()?;
        Some(Analysis::of(source, self))
    }

    /// The URI of a file. If the file is open, this is the URI that the editor gave.
    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        let path = identity(path);
        match self.documents.get(&path) {
            Some(document) => Some(document.uri.clone()),
            None => places::uri_of(&path),
        }
    }

    pub fn location(&self, span: &Span) -> Option<Location> {
        let uri = self.uri_of(span.source.name.as_ref())?;
        Some(Location::new(uri, places::range(&span.source, &span.range)))
    }

    /// The identities of the open scripts, and of those under `folder` and the roots.
    pub fn scripts(&self, folder: &Path) -> Vec<PathBuf> {
        let folders = self.roots.iter().map(PathBuf::as_path).chain([folder]);
        let mut scripts: Vec<PathBuf> =
            folders.flat_map(scripts_under).map(|path| identity(&path)).collect();
        scripts.extend(self.documents.keys().cloned());
        scripts.sort();
        scripts.dedup();
        scripts
    }
}

/// The scripts under a folder, breadth first. Hidden and linked folders are skipped.
fn scripts_under(folder: &Path) -> Vec<PathBuf> {
    let mut scripts = Vec::new();
    let mut folders = VecDeque::from([folder.to_owned()]);
    let mut entries_left = MOST_ENTRIES;
    while let Some(folder) = folders.pop_front() {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        for entry in entries.take(entries_left) {
            entries_left -= 1;
            let path = entry.path();
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) && !is_hidden {
                folders.push_back(path);
            } else if path.extension().is_some_and(|extension| extension == "grid") {
                scripts.push(path);
            }
        }
    }
    scripts
}

impl Inputs for Workspace {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        if let Some(document) = self.documents.get(&identity(path)) {
            return Ok(Box::new(Cursor::new(document.source.text.clone())));
        }
        // Reading a pipe or a terminal could hold the server up for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        Ok(Box::new(File::open(path)?))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        identity(path)
    }
}
