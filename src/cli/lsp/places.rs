//! Converts between the protocol's URIs and positions, and paths and byte offsets.
//!
//! A position counts lines, and units of UTF-16 within a line, both from 0.

use std::ops::Range;
use std::path::{Path, PathBuf};

use lsp_types::{Position, Uri};
use percent_encoding::{
    AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode,
};

use crate::base::diagnostic::Source;

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

/// The path of a `file:` URI. Any other URI, as of an unsaved document, is its own path.
pub fn path_of(uri: &Uri) -> PathBuf {
    if !uri.as_str().starts_with("file:") {
        return uri.as_str().into();
    }
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    let host = uri.authority().map_or("", |authority| authority.as_str());
    match (cfg!(windows), host) {
        (false, _) => PathBuf::from(&*path),
        (true, "") => path.trim_start_matches('/').into(),
        (true, server) => format!("//{server}{path}").into(),
    }
}

/// The `file:` URI of a path, which must be absolute.
pub fn uri_of(path: &Path) -> Option<Uri> {
    let mut path = String::from(path.to_str()?);
    if cfg!(windows) {
        path = format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/"));
    }
    format!("file://{}", utf8_percent_encode(&path, ESCAPED_IN_PATHS))
        .parse()
        .ok()
}

pub fn utf16_length(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

pub fn position(source: &Source, offset: usize) -> Position {
    let (line_number, line_start) = source.line_at(offset);
    let before = source.text.get(line_start..offset).unwrap_or_default();
    Position::new(line_number as u32 - 1, utf16_length(before))
}

pub fn range(source: &Source, range: &Range<usize>) -> lsp_types::Range {
    lsp_types::Range::new(position(source, range.start), position(source, range.end))
}

/// A position past the end of its line, or of the text, means that end.
pub fn offset(source: &Source, position: Position) -> usize {
    let earlier_lines = source.text.split_inclusive('\n').take(position.line as usize);
    let mut offset = earlier_lines.map(str::len).sum();
    let mut units = 0;
    for character in source.text[offset..].chars() {
        if character == '\n' || units >= position.character as usize {
            break;
        }
        units += character.len_utf16();
        offset += character.len_utf8();
    }
    offset
}
