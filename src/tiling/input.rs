//! Writes a tiling as an archive line, where the archive's form can hold it.

use std::fmt::Write;

use super::{Element, Tiling};
use crate::base::fault::{Fault, Result, fault};
use crate::base::words::counted;

impl Tiling {
    /// The archive line, in canonical spelling.
    pub fn input(&self) -> Result<String> {
        let codes = self.archive_codes()?;
        let mut line = format!("{} {}", codes.len(), self.copies[0]);
        // Writing to a string cannot fail.
        for code in codes {
            let _ = write!(line, " {code}");
        }

        let _ = write!(line, " {}", self.principle.name());
        if !self.principle.is_fixed() {
            for place in self.pattern.places() {
                let _ = write!(line, " {place}");
            }
        }
        Ok(line)
    }

    /// The codes of the elements, or what keeps the tiling from having an archive line.
    pub fn archive_codes(&self) -> Result<Vec<u8>> {
        if self.has_tiles() {
            return Err(obstacle(
                "it has tiles, and the archive has only squares".into(),
            ));
        }
        let codes: Option<Vec<u8>> = self.elements.iter().map(Element::code).collect();
        let Some(codes) = codes else {
            let [height, width] = self.element_size();
            return Err(obstacle(format!(
                "its elements have {height} × {width} squares, and the archive's have 2 × 2"
            )));
        };

        let count = codes.len();
        let [rows, columns] = self.pattern.size;
        if [rows, columns] != [count; 2] {
            return Err(obstacle(format!(
                "its pattern is {rows} × {columns}, and a line with {} has {count} × {count}",
                counted(count, "element")
            )));
        }

        let [down, across] = self.copies;
        if down != across {
            return Err(obstacle(format!(
                "its copies are {down} down and {across} across, and a line has one \
                 number for both"
            )));
        }
        Ok(codes)
    }
}

fn obstacle(why: String) -> Fault {
    fault!(NoAnswer, "this tiling has no archive line: {why}";
        hint: "to keep it, write it to a .json file, which holds any tiling")
}
