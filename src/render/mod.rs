//! Figures to drawings, and drawings to SVG and PNG; grids to text, CSV and JSON.

pub mod cells;
mod diagrams;
mod drawing;
mod figure;
mod page;
mod paths;
pub mod pdf;
pub mod png;
mod scene;
mod sheet;
mod squares;
mod style;
mod survey;
pub mod svg;
pub mod terminal;
mod text;

pub use diagrams::Diagram;
pub use figure::{Caption, Figure};
pub use page::Page;
pub use style::{Colours, Style, View};
pub use survey::Survey;
pub use text::FONT_NOTICES;
