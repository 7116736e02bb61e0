//! Figures to pages, and pages to SVG, PNG, PDF and HTML; grids to text, CSV and JSON.

pub mod cells;
mod diagrams;
mod figure;
pub mod html;
mod layout;
mod markings;
mod page;
mod panel;
mod paths;
pub mod pdf;
pub mod png;
mod point;
mod scene;
mod squares;
mod style;
mod survey;
pub mod svg;
pub mod terminal;
mod text;

pub use diagrams::{Diagram, text_as_drawing};
pub use figure::{Caption, Column, Figure, Sheet, Table};
pub use layout::pages;
pub use markings::{Cage, Markings};
pub use page::Page;
pub use scene::Link;
pub use style::{Colours, PaperSize, Style, View};
pub use survey::Survey;
#[cfg(target_family = "wasm")]
pub use text::FONT_SUPPLIER;
pub use text::{Emphases, Emphasis, FONT_NOTICES, Font, Styled, Typeface};
