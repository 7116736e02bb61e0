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
mod references;
mod scene;
mod squares;
mod style;
mod survey;
pub mod svg;
pub mod terminal;
mod text;

pub use diagrams::{Diagram, has_boxes, text_as_drawing};
pub use figure::{Caption, Document, Figure, Heading, Sheet, Table, TableKind};
pub use layout::pages;
pub use markings::{Cage, Markings};
pub use page::Page;
pub use scene::Anchor;
pub use style::{Colours, Margins, PaperSize, Style, View};
pub use survey::Survey;
#[cfg(all(feature = "playground", target_family = "wasm"))]
pub use text::DIVISION_SUPPLIER;
#[cfg(target_family = "wasm")]
pub use text::FONT_SUPPLIER;
pub use text::{
    Emphasis, FONT_NOTICES, Font, Language, Markup, Styled, Typeface, Typefaces,
};
