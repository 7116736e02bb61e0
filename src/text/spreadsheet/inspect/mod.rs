//! Tells a workbook's format, and refuses a small file that would fill the memory.

mod ods;
mod xls;

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::faults::{damaged, encrypted};
use crate::fault::{Fault, Result};
use crate::limits::SPREADSHEET_SIZE;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

/// About what calamine keeps for one tag in a workbook's styles, however short the tag.
const BYTES_FOR_A_STYLE: u64 = 300;

#[derive(Clone, Copy)]
pub enum Kind {
    Xlsx,
    Xls,
    Ods,
}

/// `None` for a file that is no kind of workbook.
pub fn inspect(bytes: &[u8]) -> Result<Option<Kind>> {
    if bytes.starts_with(COMPOUND_FILE_SIGNATURE) {
        xls::check(bytes)?;
        return Ok(Some(Kind::Xls));
    }
    if !bytes.starts_with(ZIP_SIGNATURE) {
        return Ok(None);
    }

    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(zip_fault)?;
    check_unpacked_size(&mut archive)?;
    if archive.by_name("mimetype").is_err() {
        return Ok(Some(Kind::Xlsx));
    }
    // An encrypted file may lack this part, and calamine then names the cause.
    if let Ok(content) = archive.by_name("content.xml") {
        ods::check(content)?;
    }
    Ok(Some(Kind::Ods))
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
