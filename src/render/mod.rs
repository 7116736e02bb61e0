//! Figures to pages, and pages to SVG, PNG and PDF; grids to text, CSV and JSON.

pub mod cells;
mod diagrams;
mod drawing;
mod figure;
mod layout;
mod page;
mod paths;
pub mod pdf;
pub mod png;
mod scene;
mod squares;
mod style;
mod survey;
pub mod svg;
pub mod terminal;
mod text;

pub use diagrams::{Cage, Diagram, Markings};
pub use figure::{Caption, Column, Figure, Link, Sheet, Table};
pub use layout::pages;
pub use page::Page;
pub use style::{Colours, PaperSize, Style, View};
pub use survey::Survey;
#[cfg(target_family = "wasm")]
pub use text::FONT_SUPPLIER;
pub use text::{Emphases, Emphasis, FONT_NOTICES, Font, Styled, Typeface};
