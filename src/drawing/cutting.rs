//! Cuts the parts of one drawing against each other, so that nothing lies under a fill.

use kurbo::{BezPath, Rect, Shape};

use super::arrangement::Arrangement;
use super::box_tree::BoxTree;
use super::curves::{Subpath, corridor, polygon, subpaths};
use super::faces::{Cover, Faces, Role};
use super::lines::{Stroke, shown_times};
use super::outlines::Outlines;
use super::overdraw::drawn_once;
use super::overlaps::Overlaps;
use super::part::{Content, Ink, Part};
use super::vertices::Vertices;
use crate::base::control::Control;
use crate::base::fault::Result;

/// How to cut.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// If given, only what lies within this fill is kept. It is in steps.
    pub window: Option<&'a BezPath>,
    /// Whether all text is taken as the fills of its letters.
    pub outlines_text: bool,
    /// The steps in a pixel of the page, which tell what a pen's line overlaps.
    pub pixel: f64,
}

/// What shows of a drawing's parts.
pub struct Cut<'a> {
    pub parts: Vec<Part<'a>>,
    /// The indices of the labels, washes and images that are drawn whole.
    pub uncut: Vec<usize>,
    pub strokes: Vec<Stroke>,
    pub overlaps: Overlaps,
    faces: Faces,
    is_clipped: bool,
}

impl<'a> Cut<'a> {
    /// `path_of` gives a part's path in steps.
    pub fn new(
        parts: Vec<Part<'a>>,
        path_of: &mut dyn FnMut(&Part) -> BezPath,
        options: Options,
        control: &Control,
    ) -> Result<Self> {
        let has_more_than_paths = parts.iter().any(|part| !part.content.is_path());
        let boxes: Vec<Rect> = match has_more_than_paths {
            true => parts.iter().map(Part::rough_box).collect(),
            false => Vec::new(),
        };
        let uncut = uncut_parts(&parts, &boxes, options);

        let mut outlines = Outlines::default();
        let mut ends = Vertices::default();
        let mut strokes = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            control.check()?;
            match part.width() {
                None if uncut.binary_search(&index).is_ok() => {}
                None => {
                    part.require_outline()?;
                    outlines.add(index, &path_of(part))?;
                }
                Some(_) if part.ink.is_clear() => {}
                Some(width) => {
                    let stroke =
                        |segment| Stroke { segment, part: index, width, ink: part.ink };
                    let whole =
                        subpaths(&path_of(part)).into_iter().flatten().map(stroke);
                    strokes
                        .extend(whole.filter_map(|it| it.between([0.0, 1.0], &mut ends)));
                }
            }
        }
        if let Some(window) = options.window {
            outlines.add(parts.len(), window)?;
        }

        let role = |part: &Part| match part.ink.is_translucent() {
            true => Role::Translucent,
            false => Role::Opaque,
        };
        let roles: Vec<Role> = parts.iter().map(role).chain([Role::Window]).collect();
        let corridors = strokes.iter().map(|stroke| {
            let (chord, margin) = corridor(stroke.segment);
            (chord, margin + stroke.width.in_steps(options.pixel))
        });
        outlines.finish(corridors, control)?;
        let mut cut = Self {
            faces: Faces::new(Arrangement::of(outlines, control)?, &roles, control)?,
            strokes: drawn_once(strokes, &mut ends, control)?,
            overlaps: Overlaps::default(),
            is_clipped: options.window.is_some(),
            parts,
            uncut,
        };
        cut.cut_strokes(&mut ends, options.pixel, control)?;
        cut.overlaps.add_lines(&cut.strokes, options.pixel, control)?;
        cut.overlaps.add_boxes(&boxes, cut.uncut.iter().copied(), control)?;
        Ok(cut)
    }

    fn cut_strokes(
        &mut self,
        ends: &mut Vertices,
        pixel: f64,
        control: &Control,
    ) -> Result<()> {
        if !self.is_clipped && self.faces.covers().len() == 1 {
            return Ok(());
        }
        let inks: Vec<Ink> = self.parts.iter().map(|part| part.ink).collect();
        for stroke in std::mem::take(&mut self.strokes) {
            control.check()?;
            let shown = shown_times(&stroke, &self.faces, &inks, self.is_clipped);
            self.strokes
                .extend(shown.into_iter().filter_map(|it| stroke.between(it, ends)));
        }
        self.overlaps.add_fills(&self.strokes, &self.faces, pixel, control)
    }

    /// The fill that shows on a face.
    fn fill_on(&self, cover: Cover) -> Option<usize> {
        let top = cover.top.filter(|_| cover.is_in_window || !self.is_clipped)?;
        (!self.parts[top].ink.is_clear()).then_some(top)
    }

    /// For each part, whether any of it shows.
    pub fn visibility(&self) -> Vec<bool> {
        let mut shows = vec![false; self.parts.len()];
        let fills = self.faces.covers().iter().filter_map(|&cover| self.fill_on(cover));
        let lines = self.strokes.iter().map(|stroke| stroke.part);
        for part in fills.chain(lines).chain(self.uncut.iter().copied()) {
            shows[part] = true;
        }
        shows
    }

    /// The outlines round the fills that `group_of` puts together, each with its group.
    pub fn outlines(
        &self,
        group_of: impl Fn(usize) -> Option<usize>,
    ) -> Vec<(usize, Subpath)> {
        self.faces.outlines(|cover| group_of(self.fill_on(cover)?))
    }

    /// The outlines of the holes that fills in "none" make, which go on cutting whatever
    /// this drawing is laid over.
    pub fn holes(&self) -> Vec<Subpath> {
        let is_hole = |cover: Cover| {
            let is_kept = cover.is_in_window || !self.is_clipped;
            is_kept && cover.top.is_some_and(|top| self.parts[top].ink.is_clear())
        };
        let outlines = self.faces.outlines(|cover| is_hole(cover).then_some(0));
        outlines.into_iter().map(|(_, outline)| outline).collect()
    }
}

/// The images, and the labels and washes that no fill or window may cut.
fn uncut_parts(parts: &[Part], boxes: &[Rect], options: Options) -> Vec<usize> {
    let hides = |&(_, index): &(Rect, usize)| {
        matches!(parts[index].content, Content::Fill(_))
            && !parts[index].ink.is_translucent()
    };
    let fills = BoxTree::new(boxes.iter().copied().zip(0..).filter(hides));
    let window = options.window.filter(|_| !boxes.is_empty()).map(|window| {
        let edges = window.segments().map(|segment| segment.bounding_box());
        (polygon(window), BoxTree::new(edges.zip(0..)))
    });
    let mut near = Vec::new();
    let is_uncut = |&index: &usize| match parts[index].content {
        Content::Image(..) => true,
        Content::Label(_) | Content::Wash(_) => {
            let is_inside = window.as_ref().is_none_or(|(window, edges)| {
                edges.overlapping(boxes[index], &mut near);
                near.is_empty() && window.winding(boxes[index].center()) != 0
            });
            fills.overlapping(boxes[index], &mut near);
            let is_covered = near.last().is_some_and(|&fill| fill > index);
            let is_wash = matches!(parts[index].content, Content::Wash(_));
            is_inside
                && (is_wash || !is_covered)
                && !options.outlines_text
                && !parts[index].ink.is_clear()
        }
        Content::Fill(_) | Content::Line(..) => false,
    };
    (0..parts.len()).filter(is_uncut).collect()
}
