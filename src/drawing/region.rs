//! The area that parts cover together, whatever their colours.

use kurbo::{Affine, BezPath, Shape};

use super::box_tree::BoxTree;
use super::curves::{Subpath, in_units, subpaths};
use super::cutting::{Cut, Options};
use super::part::{Content, Part};
use crate::base::control::Control;
use crate::base::fault::Result;

pub fn path_of(outlines: impl IntoIterator<Item = Subpath>) -> BezPath {
    let mut path = BezPath::new();
    for outline in outlines {
        path.extend(BezPath::from_path_segments(outline.into_iter()));
        path.close_path();
    }
    path
}

/// All that these parts fill, in steps. The letters of text and the areas of images
/// count.
pub fn region<'a>(
    parts: impl Iterator<Item = Part<'a>>,
    window: Option<&BezPath>,
    control: &Control,
) -> Result<BezPath> {
    let shapes = parts.filter(|part| part.width().is_none());
    let fill = |part: Part| {
        part.require_outline()
            .map(|()| (Content::Fill(in_units(part.path())), part.ink))
    };
    let fills: Vec<_> = shapes.map(fill).collect::<Result<_>>()?;
    let parts = fills.iter().map(|(content, ink)| Part {
        content,
        ink: *ink,
        place: Affine::IDENTITY,
    });
    let options = Options { window, ..Options::default() };
    let cut = Cut::new(parts.collect(), &mut |part| part.path(), options, control)?;
    Ok(path_of(
        cut.outlines(|_| Some(0)).into_iter().map(|(_, outline)| outline),
    ))
}

/// What hides parts of images: the fills in "none" above them, and the window of a clip.
pub struct Masks<'a> {
    parts: &'a [Part<'a>],
    holes: BoxTree,
    /// The window's outlines, and their boxes.
    window: Option<(Vec<Subpath>, BoxTree)>,
}

impl<'a> Masks<'a> {
    pub fn new(parts: &'a [Part<'a>], window: Option<&BezPath>) -> Self {
        let holes = parts
            .iter()
            .zip(0..)
            .filter(|(part, _)| part.ink.is_clear() && part.width().is_none());
        let indexed = |outlines: Vec<Subpath>| {
            let boxes = outlines
                .iter()
                .map(|outline| path_of([outline.clone()]).bounding_box());
            let tree = BoxTree::new(boxes.zip(0..));
            (outlines, tree)
        };
        Self {
            parts,
            holes: BoxTree::new(holes.map(|(hole, index)| (hole.rough_box(), index))),
            window: window.map(subpaths).map(indexed),
        }
    }

    /// The content of the part with this index. An image gets the window that is left of
    /// it, and is `None` if nothing is. Anything else stays as it is.
    pub fn applied_to(&self, index: usize, control: &Control) -> Result<Option<Content>> {
        let part = self.parts[index];
        let Content::Image(image, _) = part.content else {
            return Ok(Some(part.content.clone()));
        };
        let mut near = Vec::new();
        let window = self.window.as_ref().map(|(outlines, tree)| {
            tree.overlapping(part.rough_box(), &mut near);
            path_of(near.iter().map(|&outline| outlines[outline].clone()))
        });
        self.holes.overlapping(part.rough_box(), &mut near);
        near.retain(|&hole| hole > index);
        if window.is_none() && near.is_empty() {
            return Ok(Some(part.content.clone()));
        }

        let holes = near.into_iter().map(|hole| self.parts[hole]);
        let left = region([part].into_iter().chain(holes), window.as_ref(), control)?;
        let own_window = part.place.inverse() * in_units(left);
        Ok((!own_window.is_empty())
            .then(|| Content::Image(image.clone(), Some(own_window))))
    }
}
