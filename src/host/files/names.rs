//! The names that Windows does not allow for a file or a folder.
//!
//! Windows itself does not refuse them all: `a:b.svg` is a hidden stream of the file `a`,
//! and `CON.svg` is the console.

use crate::base::fault::{Code, Fault, Result};
use crate::base::words::clipped;

const FORBIDDEN: [char; 7] = [':', '?', '*', '"', '<', '>', '|'];
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];

/// Fails on Windows if one of the names is not allowed. Elsewhere any name passes.
pub fn require_usable_names<'a>(mut names: impl Iterator<Item = &'a str>) -> Result<()> {
    match names.find_map(refusal_by_windows).filter(|_| cfg!(windows)) {
        Some(fault) => Err(fault),
        None => Ok(()),
    }
}

fn refusal_by_windows(name: &str) -> Option<Fault> {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_port = port
        .is_some_and(|it| it.chars().count() == 1 && it.starts_with(char::is_numeric));
    let forbidden = name.chars().find(|c| FORBIDDEN.contains(c) || c.is_ascii_control());

    let (cause, hint) = if let Some(character) = forbidden {
        (
            format!("has {character:?} in it"),
            "leave that character out of the name",
        )
    } else if is_port || DEVICES.contains(&stem.as_str()) {
        (
            format!("is that of the device {stem}"),
            "choose another name",
        )
    } else if name.ends_with(['.', ' ']) {
        (
            "ends in a point or a space".into(),
            "take that off the name",
        )
    } else {
        return None;
    };
    let name = clipped(name);
    let message = format!("Windows does not allow the name {name}, which {cause}");
    Some(Fault::new(Code::File, message, hint))
}

#[cfg(test)]
mod tests {
    use super::refusal_by_windows;

    #[test]
    fn each_kind_of_bad_name_is_told_its_cause() {
        for (name, cause) in [
            ("No 9: Net.svg", "':'"),
            ("Why?.svg", "'?'"),
            ("con.svg", "device CON"),
            ("LPT1", "device LPT1"),
            ("Jr.", "ends in a point"),
        ] {
            assert!(
                refusal_by_windows(name).unwrap().message.contains(cause),
                "{name}"
            );
        }
        for name in ["cone.svg", "COM10.svg", "No. 9.svg", "a.con"] {
            assert!(refusal_by_windows(name).is_none(), "{name}");
        }
    }
}
