//! The ZIP archive that holds the XML parts of an XLSX or an ODS file.

use std::io::{BufReader, Cursor, Read};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;
use zip::result::ZipError;

use super::faults::{damaged, encrypted};
use crate::base::fault::{Fault, Result};
use crate::base::limits::SPREADSHEET_SIZE;

/// About what calamine keeps for one tag in a workbook's styles, however short the tag.
const BYTES_FOR_A_STYLE: u64 = 300;

pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    /// Refuses a ZIP bomb: a small file that would fill the memory when unpacked.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(zip_fault)?;
        check_unpacked_size(&mut archive)?;
        Ok(Self(archive))
    }

    /// Finds a part by name, ignoring case and the kind of slash, as programs differ.
    fn index_of(&mut self, name: &str) -> Option<usize> {
        let plain =
            |name: &[u8]| String::from_utf8_lossy(name).to_lowercase().replace('\\', "/");
        let wanted = plain(name.as_bytes());
        (0..self.0.len()).find(|&index| {
            self.0
                .by_index(index)
                .is_ok_and(|part| plain(part.name_raw()) == wanted)
        })
    }

    pub fn has(&mut self, name: &str) -> bool {
        self.index_of(name).is_some()
    }

    /// Visits the XML events of a part. An empty element comes as a start and an end.
    pub fn each_event(
        &mut self,
        name: &str,
        visit: &mut dyn FnMut(Event) -> Result<()>,
    ) -> Result<()> {
        let index = self
            .index_of(name)
            .ok_or_else(|| damaged(format!("it lacks {name}")))?;
        let part = self.0.by_index(index).map_err(zip_fault)?;
        let mut reader = Reader::from_reader(BufReader::new(part));
        reader.config_mut().expand_empty_elements = true;

        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer).map_err(damaged)? {
                Event::Eof => return Ok(()),
                event => visit(event)?,
            }
        }
    }
}

pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.try_get_attribute(name).ok()??;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
}

pub fn number_in<T: std::str::FromStr>(tag: &BytesStart, name: &str) -> Option<T> {
    attribute(tag, name)?.trim().parse().ok()
}

/// Unpacks every part without keeping it, since the stated sizes may be false. That also
/// verifies each part's checksum.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let mut buffer = vec![0; 1 << 16];
    let mut total: u64 = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(zip_fault)?;
        SPREADSHEET_SIZE.admit(total.saturating_add(part.size()))?;
        let holds_styles = part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml");

        loop {
            let length = part.read(&mut buffer).map_err(damaged)?;
            if length == 0 {
                break;
            }
            total += length as u64;
            if holds_styles {
                let tags = buffer[..length].iter().filter(|&&byte| byte == b'<').count();
                total += tags as u64 * BYTES_FOR_A_STYLE;
            }
            SPREADSHEET_SIZE.admit(total)?;
        }
    }
    Ok(())
}

fn zip_fault(error: ZipError) -> Fault {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => encrypted(),
        other => damaged(other),
    }
}
