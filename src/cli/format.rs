//! The command `fmt`.

use std::path::{Path, PathBuf};

use super::ending::{Ending, Errors};
use super::session::Session;
use crate::base::fault::Fault;
use crate::base::limits::SCRIPT_SIZE;
use crate::eval::loading::{load_bytes, script_of};
use crate::host::files;
use crate::syntax;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Formats every file, even after one fails, and gives the highest exit status.
pub fn format(session: &mut Session, files: &[PathBuf], only_check: bool) -> Ending {
    let mut worst = 0;
    for file in files {
        let status = match format_file(session, file, only_check) {
            Ok(status) => status,
            Err(Errors(errors)) => session.console.errors(&errors),
        };
        worst = worst.max(status);
    }
    Ok(worst)
}

fn format_file(session: &mut Session, file: &Path, only_check: bool) -> Ending {
    let original = load_bytes(session, file, &SCRIPT_SIZE)?;
    let source = script_of(&original, file)?;
    let tidy = saved_like(&original, syntax::format(&source).map_err(Errors)?);
    let is_tidy = tidy == original;

    if only_check {
        if !is_tidy {
            let name = file.display();
            session
                .console
                .result(|out| writeln!(out, "{name} is not formatted"))?;
        }
        return Ok(u8::from(!is_tidy));
    }
    if file == "-" {
        session.console.result(|out| out.write_all(&tidy))?;
    } else if !is_tidy {
        files::replace(file, |out| out.write_all(&tidy))
            .map_err(|error| Fault::io(error, "write", file))?;
        session.wrote(file);
    }
    Ok(0)
}

/// Encodes `text` with the line ends and the byte-order mark of the original file.
fn saved_like(original: &[u8], mut text: String) -> Vec<u8> {
    if original.windows(2).any(|pair| pair == b"\r\n") {
        text = text.replace('\n', "\r\n");
    }
    if original.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        text.insert_str(0, BYTE_ORDER_MARK);
    }
    text.into_bytes()
}
