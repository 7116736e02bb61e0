//! Sorts the parts of a tiling's tiles into coats of one colour each, and gives the paths
//! of a coat over the whole tiling.
//!
//! Fills never overlap once they are cut, so they may come in any order. A line keeps its
//! place above or below the other colours. Only where tiles need a colour both under and
//! over another does it get two coats.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use kurbo::{BezPath, PathSeg, Vec2};
use rustc_hash::FxHashMap;

use super::SIDE;
use super::area::{Area, Edge};
use super::cutting::{VisiblePart, visible_parts};
use super::joining::{PathKind, PlacedSubpath, Subpath, joined};
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::tiling::Tiling;

/// The search for a colour that one more coat can finish tries at most this many.
const MOST_TRIED: usize = 8;

/// One layer of one colour. Its paths are in a tile's units, from the tiling's top left.
pub struct Coat {
    pub colour: Colour,
    /// The fills, by the index of the element.
    areas: FxHashMap<usize, Area>,
    /// The strokes, by the bits of their width and then by the index of the element.
    lines: BTreeMap<u64, FxHashMap<usize, Vec<Subpath>>>,
}

/// The coats from the lowest to the topmost. `ink_of` gives the colour of an element, by
/// its index, for the parts that have none of their own.
pub fn coats(
    tiling: &Tiling,
    ink_of: impl Fn(usize) -> Colour,
    control: &Control,
) -> Result<Vec<Coat>> {
    // For each element, the parts that have no coat yet.
    let mut waiting: Vec<Vec<VisiblePart>> = Vec::new();
    for (index, element) in tiling.elements.iter().enumerate() {
        control.check()?;
        let parts = &element.to_tile()?.parts;
        let mut shown =
            visible_parts(parts, |part| parts[part].ink.unwrap_or(ink_of(index)));
        shown.retain(|part| part.colour.alpha > 0 && !part.outlines.is_empty());
        waiting.push(shown);
    }

    let mut coats = Vec::new();
    while let Some(colour) = next_colour(&waiting) {
        control.check()?;
        let mut coat = Coat {
            colour,
            areas: FxHashMap::default(),
            lines: BTreeMap::new(),
        };
        for (element, parts) in waiting.iter_mut().enumerate() {
            let mut readiness = readiness(parts, colour).collect::<Vec<_>>().into_iter();
            for part in parts.extract_if(.., |_| readiness.next() == Some(true)) {
                coat.add(element, part);
            }
        }
        coats.push(coat);
    }
    Ok(coats)
}

/// For each part, whether it has this colour and need not wait for another one below it.
fn readiness(parts: &[VisiblePart], colour: Colour) -> impl Iterator<Item = bool> {
    let mut is_over_fill = false;
    let mut is_over_line = false;
    parts.iter().map(move |part| {
        let is_line = part.stroke.is_some();
        if part.colour == colour {
            let must_wait = is_over_line || is_line && is_over_fill;
            return !must_wait;
        }
        is_over_line |= is_line;
        is_over_fill |= !is_line;
        false
    })
}

/// The colour of some tile's lowest part; if possible, one that will need no more coats.
fn next_colour(waiting: &[Vec<VisiblePart>]) -> Option<Colour> {
    let mut candidates = Vec::new();
    for lowest in waiting.iter().filter_map(|parts| parts.first()) {
        if candidates.len() < MOST_TRIED && !candidates.contains(&lowest.colour) {
            candidates.push(lowest.colour);
        }
    }

    let can_be_finished = |&colour: &Colour| {
        waiting.iter().all(|parts| {
            let mut states = parts.iter().zip(readiness(parts, colour));
            states.all(|(part, is_ready)| is_ready || part.colour != colour)
        })
    };
    candidates
        .iter()
        .copied()
        .find(can_be_finished)
        .or(candidates.first().copied())
}

impl Coat {
    fn add(&mut self, element: usize, part: VisiblePart) {
        match part.stroke {
            None => self.areas.entry(element).or_default().add(&part.outlines),
            Some(width) => {
                let of_width = self.lines.entry(width.to_bits()).or_default();
                of_width.entry(element).or_default().extend(part.outlines);
            }
        }
    }

    /// The outline of all that is filled in these rows of tiles.
    pub fn fill(&self, tiling: &Tiling, rows: Range<usize>) -> BezPath {
        if self.areas.is_empty() {
            return BezPath::new();
        }
        let columns = 0..tiling.places()[1];
        let area_at = |[row, column]: [usize; 2]| {
            let is_inside = rows.contains(&row) && columns.contains(&column);
            self.areas.get(&tiling.pattern.at(row, column)).filter(|_| is_inside)
        };

        let mut subpaths = Vec::new();
        for (place, corner) in places(tiling, rows.clone()) {
            let Some(area) = area_at(place) else { continue };
            subpaths.extend(
                area.inner
                    .iter()
                    .map(|subpath| PlacedSubpath { segments: subpath.into(), corner }),
            );
            for edge in Edge::ALL {
                let beyond =
                    [0, 1].map(|axis| place[axis].wrapping_add_signed(edge.step()[axis]));
                for line in area.open_edge(edge, area_at(beyond)) {
                    subpaths.push(PlacedSubpath {
                        segments: Cow::Owned(vec![PathSeg::Line(line)]),
                        corner,
                    });
                }
            }
        }
        joined(&subpaths, PathKind::Outlines)
    }

    /// For each width, in tile sides, all the lines that have it.
    pub fn strokes(&self, tiling: &Tiling) -> impl Iterator<Item = (f64, BezPath)> {
        self.lines.iter().map(move |(&width, by_element)| {
            let mut subpaths = Vec::new();
            for ([row, column], corner) in places(tiling, 0..tiling.places()[0]) {
                let lines = by_element.get(&tiling.pattern.at(row, column));
                for line in lines.into_iter().flatten() {
                    subpaths.push(PlacedSubpath { segments: line.into(), corner });
                }
            }
            (f64::from_bits(width), joined(&subpaths, PathKind::Strokes))
        })
    }
}

/// The row and column of each tile in these rows, and its top left corner.
fn places(
    tiling: &Tiling,
    rows: Range<usize>,
) -> impl Iterator<Item = ([usize; 2], Vec2)> {
    let [_, columns] = tiling.places();
    rows.flat_map(move |row| {
        let corner = move |column| Vec2::new(column as f64, row as f64) * SIDE;
        (0..columns).map(move |column| ([row, column], corner(column)))
    })
}
