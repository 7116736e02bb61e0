//! Goes through the parts of a drawing.

use kurbo::Affine;

use super::curves::SIDE;
use super::part::{Content, Ink, Part};
use super::{Drawing, Node, Repeat, corner_of, path_data};
use crate::base::fault::Result;

impl Drawing {
    /// The parts from the lowest to the topmost. The tree may be far too deep to recurse.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        // Each comes with the place of what holds it, and with the ink for `Ink::Style`.
        let mut waiting = vec![(self, Affine::IDENTITY, Ink::Style)];
        std::iter::from_fn(move || {
            loop {
                let (drawing, outer_place, default) = waiting.pop()?;
                let place = outer_place * drawing.place;
                match &*drawing.node {
                    Node::Leaf(content, _) if content.segments() == 0 => {}
                    Node::Leaf(content, ink) => {
                        return Some(Part { content, ink: ink.or(default), place });
                    }
                    Node::Sum(drawings) => {
                        waiting
                            .extend(drawings.iter().rev().map(|it| (it, place, default)));
                    }
                    Node::Repeat(repeat) => {
                        waiting.extend(repeat.places().rev().map(|(at, index)| {
                            let place = place * Affine::translate(corner_of(at));
                            (&repeat.elements[index], place, Ink::Element(index))
                        }));
                    }
                }
            }
        })
    }

    pub(super) fn resolved_parts(&self, resolve: &dyn Fn(Ink) -> Ink) -> Vec<Part<'_>> {
        self.parts()
            .map(|part| Part { ink: resolve(part.ink), ..part })
            .collect()
    }

    /// Whether `tile(…) + tile(…)` can spell it: it is paths, framed by the unit square.
    pub fn is_tile(&self) -> bool {
        self.cells() == Some([1, 1]) && self.parts().all(|part| part.content.is_path())
    }

    pub fn is_tiling(&self) -> bool {
        self.as_repeat().is_some()
    }

    /// The drawing with other inks.
    pub fn recoloured(&self, ink_for: &dyn Fn(Ink) -> Ink) -> Result<Self> {
        let part_by_part = |drawing: &Self, default: Ink| {
            let recoloured = |part: Part| {
                Self::of(part.content.clone(), ink_for(part.ink.or(default)))?
                    .transformed(part.place)
            };
            Ok(
                Self::sum(drawing.parts().map(recoloured).collect::<Result<_>>()?)?
                    .framed(drawing.frame()),
            )
        };
        let Some(Repeat { elements, pattern, size }) = self.as_repeat() else {
            return part_by_part(self, Ink::Style);
        };
        let elements = elements
            .iter()
            .enumerate()
            .map(|(index, it)| part_by_part(it, Ink::Element(index)));
        Self::repeated(elements.collect::<Result<_>>()?, pattern.clone(), *size)
    }

    /// The parts that are text. A tiling's have only the places that they have in its
    /// elements, and each comes once.
    pub fn labels(&self) -> impl Iterator<Item = Part<'_>> {
        self.distinct_parts()
            .filter(|part| matches!(part.content, Content::Label(_)))
    }

    /// The parts, but for a tiling those of each element once.
    pub(super) fn distinct_parts(&self) -> impl Iterator<Item = Part<'_>> {
        let drawings =
            self.as_repeat().map_or(std::slice::from_ref(self), |it| &it.elements);
        drawings.iter().flat_map(Self::parts)
    }
}

/// Drawings are equal if their frames and their parts are, to five decimals.
impl PartialEq for Drawing {
    fn eq(&self, other: &Self) -> bool {
        let frame = |it: &Self| Some(it.frame()?.scale_from_origin(SIDE).round());
        frame(self) == frame(other) && self.parts().eq(other.parts())
    }
}

impl std::fmt::Debug for Drawing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list()
            .entries(self.parts().map(|part| path_data(&part.path())))
            .finish()
    }
}
