//! The formats that can be written, and their extensions.

use std::path::Path;

use crate::base::fault::{Result, bail};
use crate::base::words::{clipped, closest, listed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
    Pdf,
    Html,
    Text,
    Csv,
    Json,
    Sdm,
    Sdk,
    MiniZinc,
    /// Text for a person at a terminal, with block characters and box rules.
    Terminal {
        in_colour: bool,
    },
}

const EXTENSIONS: [(&str, Format); 10] = [
    ("svg", Format::Svg),
    ("png", Format::Png),
    ("pdf", Format::Pdf),
    ("html", Format::Html),
    ("txt", Format::Text),
    ("csv", Format::Csv),
    ("json", Format::Json),
    ("sdm", Format::Sdm),
    ("sdk", Format::Sdk),
    ("mzn", Format::MiniZinc),
];

impl Format {
    /// Whether it is laid out on pages.
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Pdf)
    }

    pub fn of_path(path: &Path) -> Result<Self> {
        let extension =
            path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let usual = if extension == "htm" {
            "html"
        } else {
            &extension
        };
        if let Some(&(_, format)) = EXTENSIONS.iter().find(|(known, _)| *known == usual) {
            return Ok(format);
        }

        let known = EXTENSIONS.map(|(known, _)| known);
        // "jpg" looks like a typing error for "png", but is a real format.
        let hint = match closest(&extension, known).filter(|_| extension != "jpg") {
            Some(meant) => format!("did you mean .{meant}?"),
            None => format!(
                "end the name in {}",
                listed(known.map(|end| format!(".{end}")), "or")
            ),
        };
        let name = clipped(&path.to_string_lossy());
        bail!(BadValue, "\"{name}\" does not end in an extension that can be written";
            hint: "{hint}")
    }
}
