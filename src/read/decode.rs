//! Decodes bytes as UTF-8, unless a byte-order mark or the script names another encoding.
//! Nothing is guessed, since a wrong guess would garble names silently.

use std::io::{self, Read};
use std::ops::Range;

pub use encoding_rs::Encoding;
use encoding_rs::UTF_8;

use crate::base::fault::{Fault, Result, fault};
use crate::base::limits::{LINE_LENGTH, Limit};

pub struct Decoded {
    /// Every line ending in the text is `\n`.
    pub text: String,
    /// Where `text` has its first replacement character, if any bytes were invalid.
    pub flaw: Option<Range<usize>>,
    pub encoding: &'static Encoding,
}

pub fn read_bytes(input: impl Read, limit: &Limit) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limit.most + 1).read_to_end(&mut bytes)?;
    limit.admit(bytes.len())?;
    Ok(bytes)
}

pub fn decode(bytes: &[u8], named: Option<&'static Encoding>) -> Result<Decoded> {
    let (text, encoding, has_flaws) = named.unwrap_or(UTF_8).decode(bytes);
    if text.contains('\0') {
        return Err(not_text());
    }
    let text = as_if_read(&text);
    for line in text.lines() {
        LINE_LENGTH.admit(line.len())?;
    }

    let first = has_flaws.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
    let flaw = first.map(|start| start..start + char::REPLACEMENT_CHARACTER.len_utf8());
    Ok(Decoded { text, flaw, encoding })
}

pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        fault!(BadValue, "there is no encoding of this name";
            hint: "use a name such as \"windows-1252\" for Western Europe, \
                \"windows-1250\" for Central Europe, \"macintosh\" or \"utf-16le\"";
            in_field("encoding"))
    })
}

pub fn not_text() -> Fault {
    fault!(BadText, "this is not a text file, or is UTF-16 without its byte-order mark";
        hint: "save it as UTF-8 or as .xlsx, or read it with `encoding: \"utf-16le\"`; \
            an image is read with `scan`")
}

/// Strips a byte-order mark, which can start any line of concatenated files, and the
/// Ctrl-Z with which DOS ended a file.
pub fn without_file_marks(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim_end_matches('\x1a')
}

/// Text as it would come from a file: with no byte-order mark, and plain line ends.
pub fn as_if_read(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(end) = rest.find(['\n', '\r']) {
        plain.push_str(without_file_marks(&rest[..end]));
        plain.push('\n');
        rest = rest[end..].strip_prefix("\r\n").unwrap_or(&rest[end + 1..]);
    }
    plain + without_file_marks(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_saved_form_gives_the_same_text() {
        let clean = "café €\n\n1 2\n";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        let marked = format!("\u{feff}{clean}");
        for (bytes, name) in [
            (marked.clone().into_bytes(), None),
            (marked.clone().into_bytes(), Some("windows-1252")),
            (clean.replace('\n', "\r\n").into_bytes(), None),
            (clean.replace('\n', "\r").into_bytes(), None),
            (
                b"caf\xe9 \x80\r\n\r\n1 2\r\n\x1a".to_vec(),
                Some("Windows-1252"),
            ),
            (utf16(&marked, u16::to_le_bytes), None),
            (utf16(&marked, u16::to_be_bytes), None),
            (utf16(clean, u16::to_le_bytes), Some("utf-16le")),
        ] {
            let named = name.map(|name| encoding_named(name).unwrap());
            let decoded = decode(&bytes, named).unwrap();
            assert_eq!((&*decoded.text, decoded.flaw), (clean, None), "{bytes:?}");
        }
    }

    #[test]
    fn other_bytes_are_pointed_at() {
        assert_eq!(decode(b"a\r\nb\xe9", None).unwrap().flaw, Some(3..6));
        assert_eq!(decode("a\u{fffd}".as_bytes(), None).unwrap().flaw, None);
    }
}
