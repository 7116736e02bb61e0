//! A drawing as a pen or a cutter needs it: coats of one colour each, in which fills are
//! merged and lines are joined.
//!
//! If a tiling's elements keep to their places, each is cut only once, and its pieces are
//! then repeated. Any other drawing is cut as a whole, like a tiling with one place.

use std::borrow::Cow;
use std::collections::BTreeMap;

use kurbo::{Affine, BezPath, ParamCurve, PathSeg, Vec2};
use rustc_hash::FxHashMap;

use super::area::{Area, Edge, is_on_an_edge};
use super::coats::coats;
use super::curves::{SIDE, Subpath};
use super::cutting::{Cut, Options};
use super::elements::{cut_elements, keeps_to_places};
use super::joining::{PathKind, PlacedSubpath, joined};
use super::lines::Stroke;
use super::overdraw::drawn_once;
use super::part::{Content, Ink, Part, Width};
use super::pen_order::in_pen_order;
use super::region::Masks;
use super::vertices::Vertices;
use super::{Drawing, Repeat, corner_of};
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::base::fault::Result;

pub struct Merged {
    /// From the lowest to the topmost.
    pub coats: Vec<Coat>,
    /// The drawing, if it is a tiling whose elements were cut one by one.
    tiling: Option<Drawing>,
    /// What fills in "none" cut out, in steps. It is empty for such a tiling.
    pub(super) holes: Vec<Subpath>,
}

/// One layer of one colour. An image has a coat to itself.
pub struct Coat {
    pub ink: Ink,
    /// Whether its fills are only painted again, over what lies on a lower coat. That one
    /// has all the fills of the colour, so that no seam shows where the two meet.
    repaints: bool,
    /// The labels, washes or image, each with its place.
    pub uncut: Vec<(Content, Affine)>,
    /// The fills, by the index of the element.
    areas: FxHashMap<usize, Area>,
    lines: BTreeMap<(bool, i128), Lines>,
}

/// The lines of a coat that have one width.
struct Lines {
    width: Width,
    by_element: FxHashMap<usize, Vec<Subpath>>,
    /// Those on the edges between a tiling's places, which are already where they belong.
    on_edges: Vec<PathSeg>,
}

impl Drawing {
    /// `colour_of` gives the colours that the page's style has for the inks.
    pub fn merged(
        &self,
        colour_of: &dyn Fn(Ink) -> Colour,
        options: Options,
        control: &Control,
    ) -> Result<Merged> {
        Merged::new(self, &|ink| Ink::Own(colour_of(ink)), options, control)
    }
}

impl Merged {
    /// Parts are of one colour if `resolve` gives the same ink for them.
    pub(super) fn new(
        drawing: &Drawing,
        resolve: &dyn Fn(Ink) -> Ink,
        options: Options,
        control: &Control,
    ) -> Result<Self> {
        let repeat = drawing
            .as_repeat()
            .filter(|it| options.window.is_none() && keeps_to_places(it));
        let cuts = match repeat {
            Some(repeat) => cut_elements(repeat, resolve, options, control)?,
            None => {
                let parts = drawing.resolved_parts(resolve);
                vec![Cut::new(parts, &mut |part| part.path(), options, control)?]
            }
        };

        let mut merged = Self {
            coats: Vec::new(),
            tiling: repeat.map(|_| drawing.clone()),
            holes: Vec::new(),
        };
        let coat_of = coats_of_parts(&cuts);
        let parts = cuts.iter().flat_map(|cut| &cut.parts);
        let lowest_coats = merged.add_coats(parts.zip(coat_of.iter().copied()));
        let mut coat_of = coat_of.into_iter();
        let mut on_edges = Vec::new();
        for (element, cut) in cuts.iter().enumerate() {
            let coat_of: Vec<_> = coat_of.by_ref().take(cut.parts.len()).collect();
            let lowest = |fill: usize| {
                lowest_coats.get(&cut.parts[fill].ink).copied().or(coat_of[fill])
            };
            merged.add_fills(element, cut.outlines(lowest));
            if merged.coats.iter().any(|coat| coat.repaints) {
                let higher = |fill: usize| {
                    coat_of[fill].filter(|&coat| Some(coat) != lowest(fill))
                };
                merged.add_fills(element, cut.outlines(higher));
            }
            on_edges.push(merged.add_lines(element, cut, &coat_of));
            merged.add_uncut(cut, &coat_of, options, control)?;
        }
        match repeat {
            Some(repeat) => merged.add_lines_on_edges(repeat, &on_edges, control)?,
            None => merged.holes = cuts[0].holes(),
        }
        Ok(merged)
    }

    /// Takes each part with its coat. Gives the lowest coat that has fills, for each
    /// colour that can be painted twice without harm.
    fn add_coats<'a>(
        &mut self,
        parts: impl Iterator<Item = (&'a Part<'a>, Option<usize>)>,
    ) -> FxHashMap<Ink, usize> {
        let mut coats = BTreeMap::new();
        for (part, coat) in parts {
            let Some(coat) = coat else { continue };
            let may_fill =
                part.width().is_none() && !matches!(part.content, Content::Image(..));
            coats.entry(coat).or_insert((part.ink, false)).1 |= may_fill;
        }

        let mut lowest = FxHashMap::default();
        for (coat, (ink, may_fill)) in coats {
            let repaints = may_fill
                && !ink.is_translucent()
                && *lowest.entry(ink).or_insert(coat) != coat;
            self.coats.push(Coat {
                ink,
                repaints,
                uncut: Vec::new(),
                areas: FxHashMap::default(),
                lines: BTreeMap::new(),
            });
        }
        lowest
    }

    /// Each outline comes with its coat.
    fn add_fills(&mut self, element: usize, outlines: Vec<(usize, Subpath)>) {
        let mut by_coat: BTreeMap<usize, Vec<Subpath>> = BTreeMap::new();
        for (coat, outline) in outlines {
            by_coat.entry(coat).or_default().push(outline);
        }
        for (coat, outlines) in by_coat {
            let area = match self.tiling {
                Some(_) => Area::in_tile(&outlines),
                None => Area::alone(outlines),
            };
            self.coats[coat].areas.insert(element, area);
        }
    }

    /// Gives back the strokes that a neighbour may draw too, with their coats as parts.
    fn add_lines(
        &mut self,
        element: usize,
        cut: &Cut,
        coat_of: &[Option<usize>],
    ) -> Vec<Stroke> {
        let mut on_edges = Vec::new();
        let mut last_part = None;
        for stroke in &cut.strokes {
            let Some(coat) = coat_of[stroke.part] else {
                continue;
            };
            let lines = self.coats[coat].lines_of(stroke.width);
            if self.tiling.is_some() && is_on_an_edge(stroke.segment) {
                on_edges.push(Stroke { part: coat, ..*stroke });
                continue;
            }
            let subpaths = lines.by_element.entry(element).or_default();
            let is_same_part = last_part.replace(stroke.part) == Some(stroke.part);
            match subpaths.last_mut() {
                Some(last)
                    if is_same_part
                        && last[last.len() - 1].end() == stroke.segment.start() =>
                {
                    last.push(stroke.segment)
                }
                _ => subpaths.push(vec![stroke.segment]),
            }
        }
        on_edges
    }

    /// `on_edges` has each element's strokes that lie on the edges of its place.
    fn add_lines_on_edges(
        &mut self,
        repeat: &Repeat,
        on_edges: &[Vec<Stroke>],
        control: &Control,
    ) -> Result<()> {
        let mut ends = Vertices::default();
        let mut strokes = Vec::new();
        for (place, element) in repeat.places() {
            for stroke in &on_edges[element] {
                let segment = Affine::translate(corner_of(place) * SIDE) * stroke.segment;
                strokes
                    .extend(Stroke { segment, ..*stroke }.between([0.0, 1.0], &mut ends));
            }
        }
        for stroke in drawn_once(strokes, &mut ends, control)? {
            self.coats[stroke.part]
                .lines_of(stroke.width)
                .on_edges
                .push(stroke.segment);
        }
        Ok(())
    }

    fn add_uncut(
        &mut self,
        cut: &Cut,
        coat_of: &[Option<usize>],
        options: Options,
        control: &Control,
    ) -> Result<()> {
        let masks = Masks::new(&cut.parts, options.window);
        for &index in &cut.uncut {
            if let (Some(coat), Some(content)) =
                (coat_of[index], masks.applied_to(index, control)?)
            {
                self.coats[coat].uncut.push((content, cut.parts[index].place));
            }
        }
        Ok(())
    }

    /// Each place with its element's index and its top left corner, in steps.
    fn places(&self) -> impl Iterator<Item = ([usize; 2], usize, Vec2)> {
        let repeat = self.tiling.as_ref().and_then(Drawing::as_repeat);
        let only = repeat.is_none().then_some(([0; 2], 0));
        let places = repeat.into_iter().flat_map(Repeat::places).chain(only);
        places.map(|(place, element)| (place, element, corner_of(place) * SIDE))
    }

    /// The outline of what a coat fills and no lower one has, in steps.
    pub fn new_fill(&self, coat: &Coat) -> BezPath {
        if coat.repaints {
            BezPath::new()
        } else {
            self.fill(coat)
        }
    }

    /// The outline of all that a coat fills, in steps.
    pub fn fill(&self, coat: &Coat) -> BezPath {
        if coat.areas.is_empty() {
            return BezPath::new();
        }
        let repeat = self.tiling.as_ref().and_then(Drawing::as_repeat);
        let area_at = |[row, column]: [usize; 2]| {
            let repeat = repeat.filter(|it| row < it.size[0] && column < it.size[1])?;
            coat.areas.get(&repeat.pattern.at(row, column))
        };

        let mut subpaths = Vec::new();
        for (place, element, corner) in self.places() {
            let Some(area) = coat.areas.get(&element) else {
                continue;
            };
            let placed = |segments| PlacedSubpath { segments, corner };
            subpaths.extend(area.inner.iter().map(|subpath| placed(subpath.into())));
            for edge in Edge::ALL {
                let beyond =
                    [0, 1].map(|axis| place[axis].wrapping_add_signed(edge.step()[axis]));
                let lines = area.open_edge(edge, area_at(beyond)).into_iter();
                subpaths.extend(lines.map(|line| placed(Cow::Owned(vec![line.into()]))));
            }
        }
        in_pen_order(&joined(subpaths, PathKind::Outlines))
    }

    /// For each width, all of a coat's lines that have it, in steps.
    pub fn strokes<'a>(
        &'a self,
        coat: &'a Coat,
    ) -> impl Iterator<Item = (Width, BezPath)> {
        coat.lines.values().map(move |lines| {
            let in_place = |segment| PlacedSubpath {
                segments: std::slice::from_ref(segment).into(),
                corner: Vec2::ZERO,
            };
            let mut subpaths: Vec<_> = lines.on_edges.iter().map(in_place).collect();
            for (_, element, corner) in self.places() {
                let own = lines.by_element.get(&element).into_iter().flatten();
                subpaths.extend(
                    own.map(|line| PlacedSubpath { segments: line.into(), corner }),
                );
            }
            (
                lines.width,
                in_pen_order(&joined(subpaths, PathKind::Strokes)),
            )
        })
    }
}

impl Coat {
    fn lines_of(&mut self, width: Width) -> &mut Lines {
        let none = || Lines {
            width,
            by_element: FxHashMap::default(),
            on_edges: Vec::new(),
        };
        self.lines.entry(width.key()).or_insert_with(none)
    }
}

/// The coat of each part of each cut, in one list.
fn coats_of_parts(cuts: &[Cut]) -> Vec<Option<usize>> {
    let mut numbers = FxHashMap::default();
    let mut colours = Vec::new();
    let mut overlaps = Vec::new();
    for cut in cuts {
        let first = colours.len();
        overlaps.extend(cut.overlaps.pairs().map(|pair| pair.map(|part| first + part)));
        for (part, shows) in cut.parts.iter().zip(cut.visibility()) {
            let image =
                matches!(part.content, Content::Image(..)).then_some(colours.len());
            let next = numbers.len();
            colours
                .push(shows.then(|| *numbers.entry((part.ink, image)).or_insert(next)));
        }
    }
    coats(&colours, &overlaps)
}
