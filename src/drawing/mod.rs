//! Drawings: fills, lines, text and images that lie over each other. A tile is one.
//!
//! A drawing is a tree that shares its branches, so adding and moving cost nothing. Its
//! `parts` are cut against each other only when it is shown or measured (`merged`).

mod arcs;
mod area;
mod arrangement;
mod bands;
mod box_tree;
mod clearance;
mod coats;
mod curves;
mod cutting;
mod editing;
mod elements;
mod envelope;
mod extent;
mod faces;
mod hatching;
mod joining;
mod lines;
mod measures;
mod merged;
mod outlines;
mod overdraw;
mod overlaps;
mod part;
mod path_data;
mod pattern;
mod pen_order;
mod region;
mod shapes;
#[cfg(test)]
mod tests;
mod traversal;
mod vertices;

use std::sync::Arc;

use kurbo::{Affine, Point, Rect, Vec2};

use crate::base::fault::{Result, bail};
use crate::base::limits::{DRAWING_REACH, DRAWING_SEGMENTS};
use crate::base::motion::Turn;
use crate::read::image::Image;
pub use bands::in_bands;
pub use curves::{MITRE_LIMIT, SIDE, in_units};
pub use cutting::Options;
use envelope::Envelope;
pub use hatching::Hatching;
pub use measures::Measures;
pub use merged::{Coat, Merged};
pub use part::{Content, Ink, Label, Part, Width};
pub use path_data::{read as read_path, write as path_data};
pub use pattern::Pattern;
pub use pen_order::in_pen_order;
pub use shapes::{circle, polyline};

pub const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// All its lengths are in units: tiles, cells or squares. y runs downwards.
#[derive(Clone)]
pub struct Drawing {
    node: Arc<Node>,
    /// Takes the node, the frame and the reach to where they lie now.
    place: Affine,
    /// `None` for a drawing of nothing, which takes no room.
    frame: Option<Envelope>,
    /// It holds all the parts, for the limit on coordinates.
    reach: Envelope,
    segments: usize,
}

enum Node {
    Leaf(Content, Ink),
    /// From the lowest to the topmost.
    Sum(Vec<Drawing>),
    Repeat(Repeat),
}

/// Elements that are placed by a pattern, each with its unit square on one place.
struct Repeat {
    elements: Vec<Drawing>,
    pattern: Pattern,
    /// The rows and the columns of places.
    size: [usize; 2],
}

impl Repeat {
    /// The row and the column of each place, in reading order, and its element's index.
    fn places(&self) -> impl DoubleEndedIterator<Item = ([usize; 2], usize)> {
        let [rows, columns] = self.size;
        (0..rows).flat_map(move |row| {
            (0..columns).map(move |column| ([row, column], self.pattern.at(row, column)))
        })
    }
}

/// A turn or a scaling, moved so that it leaves `centre` where it is.
pub fn about(centre: Point, motion: Affine) -> Affine {
    Affine::translate(centre.to_vec2()) * motion * Affine::translate(-centre.to_vec2())
}

/// The top left corner of a place, in units.
fn corner_of([row, column]: [usize; 2]) -> Vec2 {
    Vec2::new(column as f64, row as f64)
}

impl Drawing {
    /// One part, whose frame is its own extent.
    pub fn of(content: Content, ink: Ink) -> Result<Self> {
        let frame = content.frame().map(Envelope::from);
        let segments = content.segments();
        Self::new(
            Node::Leaf(content, ink),
            frame.clone(),
            frame.unwrap_or_default(),
            segments,
        )
    }

    /// An image that is one unit wide.
    pub fn of_image(image: Arc<Image>) -> Result<Self> {
        Self::of(Content::Image(image, None), Ink::Style)
    }

    /// One part, whose frame is the unit square.
    pub fn tile(content: Content, ink: Ink) -> Result<Self> {
        Ok(Self::of(content, ink)?.framed(Some(UNIT_SQUARE)))
    }

    /// Later drawings lie over earlier ones.
    pub fn sum(drawings: Vec<Self>) -> Result<Self> {
        let frames =
            drawings.iter().filter_map(|it| Some((it.frame.as_ref()?, it.place)));
        let frame = Envelope::round(frames);
        let segments =
            drawings.iter().map(|it| it.segments).fold(0, usize::saturating_add);
        let reach = reach_of(&drawings);
        Self::new(Node::Sum(drawings), frame, reach, segments)
    }

    /// `size` is the rows and the columns that the pattern is repeated over.
    pub fn repeated(
        elements: Vec<Self>,
        pattern: Pattern,
        size: [usize; 2],
    ) -> Result<Self> {
        let entries = pattern.entries.iter().map(|&index| &elements[usize::from(index)]);
        let in_one_copy: u128 = entries.map(|element| element.segments as u128).sum();
        let copies = size[0] / pattern.size[0] * (size[1] / pattern.size[1]);
        // The repeat itself counts too, so that nesting many is not free.
        let segments = DRAWING_SEGMENTS.admit(in_one_copy * copies as u128 + 1)?;

        let frame = Rect::from_origin_size(Point::ZERO, corner_of(size).to_size());
        let of_first = reach_of(&elements);
        let onto_last = Affine::translate(corner_of(size.map(|places| places - 1)));
        let reach = of_first.rect.union(of_first.placed(onto_last)).into();
        let node = Node::Repeat(Repeat { elements, pattern, size });
        Self::new(node, Some(frame.into()), reach, segments)
    }

    fn new(
        node: Node,
        frame: Option<Envelope>,
        reach: Envelope,
        segments: usize,
    ) -> Result<Self> {
        // Even an empty part counts, as it takes time to go through.
        let segments = DRAWING_SEGMENTS.admit(segments.max(1))?;
        let place = Affine::IDENTITY;
        Self { node: node.into(), place, frame, reach, segments }.within_reach()
    }

    fn within_reach(self) -> Result<Self> {
        let reach = self.reach.placed(self.place);
        let Rect { x0, y0, x1, y1 } =
            self.frame().map_or(reach, |frame| frame.union(reach));
        let limit = DRAWING_REACH.most as f64;
        if self.place.is_finite() && [x0, y0, x1, y1].iter().all(|at| at.abs() <= limit) {
            return Ok(self);
        }
        Err(DRAWING_REACH.exceeded())
    }

    pub fn framed(self, frame: Option<Rect>) -> Self {
        let frame = frame.map(Envelope::from);
        if self.place == Affine::IDENTITY {
            return Self { frame, ..self };
        }
        let (reach, segments) = (reach_of(std::slice::from_ref(&self)), self.segments);
        let node = Node::Sum(vec![self]).into();
        Self {
            node,
            place: Affine::IDENTITY,
            frame,
            reach,
            segments,
        }
    }

    /// The box round the frame, as that lies now.
    pub fn frame(&self) -> Option<Rect> {
        Some(self.frame.as_ref()?.placed(self.place))
    }

    /// The frame before it is placed.
    fn own_frame(&self) -> Rect {
        self.frame.as_ref().map_or(Rect::ZERO, |frame| frame.rect)
    }

    /// The centre of the frame.
    pub fn centre(&self) -> Point {
        self.place * self.own_frame().center()
    }

    /// The rows and the columns of the frame, if that is whole cells from the origin.
    pub fn cells(&self) -> Option<[usize; 2]> {
        let frame = self.frame()?.scale_from_origin(SIDE).round();
        let sides = [frame.y1, frame.x1].map(|side| side / SIDE);
        let is_whole = sides.iter().all(|side| *side >= 1.0 && side.fract() == 0.0);
        (frame.origin() == Point::ZERO && is_whole)
            .then(|| sides.map(|side| side as usize))
    }

    pub fn segments(&self) -> usize {
        self.segments
    }

    /// The image, if the drawing is nothing but one that has not been moved.
    pub fn as_image(&self) -> Option<&Arc<Image>> {
        match &*self.node {
            Node::Leaf(Content::Image(image, None), _)
                if self.place == Affine::IDENTITY =>
            {
                Some(image)
            }
            _ => None,
        }
    }

    fn as_repeat(&self) -> Option<&Repeat> {
        match &*self.node {
            Node::Repeat(repeat) if self.place == Affine::IDENTITY => Some(repeat),
            _ => None,
        }
    }

    pub fn transformed(&self, motion: Affine) -> Result<Self> {
        let moved = Self { place: motion * self.place, ..self.clone() };
        if moved.place.determinant() == 0.0 {
            bail!(BadValue, "this would flatten the drawing to nothing";
                hint: "scale it by a factor other than 0; for a half, write `1.0 / 2` \
                    with its point");
        }
        moved.within_reach()
    }

    /// `centre` must be near the drawing, as the limit on coordinates is not checked.
    pub fn turned(&self, turn: Turn, centre: Point) -> Self {
        let mirror = if turn.mirrored {
            Affine::FLIP_X
        } else {
            Affine::IDENTITY
        };
        let quarter = Affine::new([0.0, 1.0, -1.0, 0.0, 0.0, 0.0]);
        let motion = (0..turn.quarters).fold(mirror, |so_far, _| quarter * so_far);
        Self {
            place: about(centre, motion) * self.place,
            ..self.clone()
        }
    }
}

fn reach_of(drawings: &[Drawing]) -> Envelope {
    Envelope::round(drawings.iter().map(|it| (&it.reach, it.place))).unwrap_or_default()
}

impl Node {
    fn take_branches(&mut self) -> Vec<Drawing> {
        match self {
            Self::Leaf(..) => Vec::new(),
            Self::Sum(drawings) => std::mem::take(drawings),
            Self::Repeat(repeat) => std::mem::take(&mut repeat.elements),
        }
    }
}

/// A `fold` makes a tree as deep as it is long, which would overflow the stack if each
/// node dropped the next.
impl Drop for Node {
    fn drop(&mut self) {
        let mut waiting = self.take_branches();
        while let Some(drawing) = waiting.pop() {
            if let Some(mut node) = Arc::into_inner(drawing.node) {
                waiting.append(&mut node.take_branches());
            }
        }
    }
}
