//! Cuts a fill into level bands, for programs that cannot read a very long path.

use kurbo::{BezPath, ParamCurve, PathEl, PathSeg, Point, Shape};

use super::curves::{sides, split};

/// The part of the fill in each band. A band is its top and its bottom, and both ascend.
/// What an outline does outside a band is pressed flat against it, which leaves the
/// winding numbers inside as they were.
pub fn in_bands(fill: &BezPath, bands: &[[f64; 2]]) -> Vec<BezPath> {
    let mut paths = vec![BezPath::new(); bands.len()];
    let mut begun = Vec::new();
    for outline in split(fill) {
        for segment in kurbo::segments(outline.iter().copied()) {
            let within = segment.bounding_box();
            let first = bands.partition_point(|&[_, bottom]| bottom < within.y0);
            for index in
                (first..bands.len()).take_while(|&index| bands[index][0] <= within.y1)
            {
                let (path, [top, bottom]) = (&mut paths[index], bands[index]);
                let start = pressed(segment.start(), bands[index]);
                match path.elements().last().and_then(PathEl::end_point) {
                    Some(pen) if pen == start => {}
                    Some(_) => path.line_to(start),
                    None => {
                        path.move_to(start);
                        begun.push(index);
                    }
                }
                if top <= within.y0 && within.y1 <= bottom {
                    path.push(segment.as_path_el());
                } else {
                    push_pressed(path, segment, bands[index]);
                }
            }
        }
        begun.drain(..).for_each(|index| paths[index].close_path());
    }
    paths
}

fn pressed(point: Point, [top, bottom]: [f64; 2]) -> Point {
    Point::new(point.x, point.y.clamp(top, bottom))
}

/// Adds a segment that leaves the band, as straight sides.
fn push_pressed(path: &mut BezPath, segment: PathSeg, band: [f64; 2]) {
    for (side, _) in sides(segment) {
        let [a, b] = band.map(|y| (y - side.p0.y) / (side.p1.y - side.p0.y));
        let crossings =
            [a.min(b), a.max(b)].into_iter().filter(|at| 0.0 < *at && *at < 1.0);
        for share in crossings.chain([1.0]) {
            path.line_to(pressed(side.eval(share), band));
        }
    }
}
