//! The files that a value makes under one name: one file, or one for each page.

use super::{Format, Output, sudoku_files};
use crate::base::diagnostic::Diagnostic;
use crate::base::fault::Result;
use crate::render::{Page, Survey};

/// Writes one file.
pub type FileSink<'a> = &'a mut dyn FnMut(&str, &Output) -> Result<()>;

impl Output<'_> {
    /// Passes each file to `sink`, and returns the warnings, which have no place yet.
    pub fn to_files(&self, path: &str, sink: FileSink) -> Result<Vec<Diagnostic>> {
        let format = Format::of_path(path.as_ref())?;
        if format.is_drawn() {
            return self.draw_files(path, format, sink);
        }

        sink(path, self)?;
        let mut warnings = Vec::new();
        if format == Format::Sdk {
            warnings.extend(sudoku_files::several_in_sdk(&self.value, self.control));
        }
        Ok(warnings)
    }

    /// Everything is laid out and looked over before the first file is touched.
    fn draw_files(
        &self,
        path: &str,
        format: Format,
        sink: FileSink,
    ) -> Result<Vec<Diagnostic>> {
        let pages = self.pages()?;
        let survey = Survey::of(&pages, self.control)?;
        if format != Format::Svg || pages.iter().any(|page| page.outlines_text) {
            survey.require_all_characters()?;
        }
        let of_pages =
            |pages: &[Page]| Output { pages: Some(pages.into()), ..self.clone() };
        if format == Format::Pdf || pages.len() == 1 {
            sink(path, &of_pages(&pages))?;
        } else {
            for (index, page) in pages.chunks(1).enumerate() {
                sink(&numbered(path, index + 1), &of_pages(page))?;
            }
        }

        let mut warnings = survey.warnings();
        warnings.extend(survey.crowded_svg.filter(|_| format == Format::Svg));
        Ok(warnings.into_iter().map(Diagnostic::from).collect())
    }
}

/// `book-2.svg` for `book.svg`.
fn numbered(path: &str, page: usize) -> String {
    let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
    format!("{stem}-{page}.{extension}")
}
