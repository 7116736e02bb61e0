//! Figures to drawings, and drawings to SVG and PNG; grids to text, CSV and JSON.

pub mod cells;
mod diagrams;
mod drawing;
mod figure;
mod font;
mod page;
pub mod png;
mod scene;
mod sheet;
mod style;
pub mod svg;
pub mod terminal;

use crate::colour::Colour;
pub use figure::{Caption, Figure};
pub use page::Page;
pub use style::{Colours, Style, View};
