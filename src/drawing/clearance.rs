//! Finds the curves that nothing comes near. Their chords can stand in for them while the
//! fills are cut, which spares a drawing of many dots nearly all its work.

use kurbo::{Line, ParamCurve, PathSeg};

use super::box_tree::BoxTree;
use super::curves::{Subpath, corridor, gap, heading};
use crate::base::control::Control;
use crate::base::fault::Result;

/// For each segment of the closed `outlines`, whether it is such a curve. `others` are
/// the corridors of all else that there is: each a line, and a margin round it.
pub fn clear_curves<'a>(
    outlines: impl Iterator<Item = &'a Subpath> + Clone,
    others: impl Iterator<Item = (Line, f64)>,
    control: &Control,
) -> Result<Vec<bool>> {
    let own = outlines.clone().flatten().map(|&segment| corridor(segment));
    let corridors: Vec<(Line, f64)> = own.chain(others).collect();
    let tree = BoxTree::of_lines(&corridors);

    let mut are_clear = Vec::new();
    let mut near = Vec::new();
    for outline in outlines {
        control.check()?;
        let (first, count) = (are_clear.len(), outline.len());
        for (index, &segment) in outline.iter().enumerate() {
            let [before, after] = [index + count - 1, index + 1].map(|it| it % count);
            let is_candidate = !matches!(segment, PathSeg::Line(_))
                && count > 2
                && advances(segment)
                && part_at_their_start(segment, outline[before].reverse())
                && part_at_their_start(segment.reverse(), outline[after]);

            let (chord, margin) = corridors[first + index];
            let is_apart = |&other: &usize| {
                let (line, other_margin) = corridors[other];
                [before, index, after].contains(&other.wrapping_sub(first))
                    || gap(chord, line) > margin + other_margin
            };
            are_clear.push(
                is_candidate && {
                    tree.along(chord, margin, &mut near);
                    near.iter().all(is_apart)
                },
            );
        }
    }
    Ok(are_clear)
}

/// Whether a curve keeps moving along its chord, and so cannot cross itself.
fn advances(segment: PathSeg) -> bool {
    let curve = segment.to_cubic();
    let legs = [
        curve.p1 - curve.p0,
        curve.p2 - curve.p1,
        curve.p3 - curve.p2,
    ];
    legs.iter().all(|leg| leg.dot(curve.p3 - curve.p0) > 0.0)
}

/// Whether two segments that start at one point stay on opposite sides of a line there.
fn part_at_their_start(own: PathSeg, other: PathSeg) -> bool {
    let (start, way) = (own.start(), heading(own));
    let depths = |segment: PathSeg| {
        let curve = segment.to_cubic();
        [curve.p1, curve.p2, curve.p3].map(|point| way.dot(point - start))
    };
    depths(own).iter().all(|&depth| depth > 0.0)
        && depths(other).iter().all(|&depth| depth <= 0.0)
}
