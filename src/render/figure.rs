//! What is to be drawn, before it has a size or a place.

use super::{Colours, Diagram};

#[derive(Clone)]
pub enum Figure {
    Diagram(Diagram),
    Words(String),
    Plate(Box<Figure>, Caption),
    Sheet {
        figures: Vec<Figure>,
        title: Option<String>,
        columns: Option<usize>,
    },
}

#[derive(Clone, Default)]
pub struct Caption {
    pub title: Option<String>,
    pub note: Option<String>,
    pub colours: Colours,
}
