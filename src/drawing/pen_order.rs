//! Orders the lines of a path so that a pen travels little between them: each is followed
//! by the nearest that is left.

use kurbo::{BezPath, PathEl, Point, Rect};

use super::box_tree::{BoxTree, squared_distance};
use super::curves::split;

/// The pen starts at the origin. An open line may be drawn from either end, and a closed
/// one keeps its direction, which decides whether it is an island or a hole.
pub fn in_pen_order(path: &BezPath) -> BezPath {
    let lines: Vec<&[PathEl]> = split(path).collect();
    // End 2n is the start of line n, and 2n + 1 its finish, unless that is closed.
    let ends: Vec<Option<Point>> = lines
        .iter()
        .flat_map(|line| [line[0], line[line.len() - 1]])
        .map(|it| it.end_point())
        .collect();
    let located = |(end, at): (usize, &Option<Point>)| {
        at.map(|at| (Rect::from_points(at, at), end))
    };
    let mut tree = BoxTree::new(ends.iter().enumerate().filter_map(located));
    let mut leaves = vec![None; ends.len()];
    for (leaf, _, end) in tree.leaves() {
        leaves[end] = Some(leaf);
    }

    let mut ordered = BezPath::with_capacity(path.elements().len());
    let mut pen = Point::ZERO;
    let travel = |pen: Point, end: usize| {
        ends[end].map_or(f64::INFINITY, |at| at.distance_squared(pen))
    };
    while let Some(end) =
        tree.cheapest(|rect| squared_distance(rect, pen), |end| travel(pen, end))
    {
        let line = lines[end / 2].iter().copied();
        if end.is_multiple_of(2) {
            ordered.extend(line);
        } else {
            ordered.extend(BezPath::from_iter(line).reverse_subpaths());
        }
        pen = ends[end ^ 1].or(ends[end]).unwrap_or(pen);
        for leaf in [leaves[end], leaves[end ^ 1]].into_iter().flatten() {
            tree.remove(leaf);
        }
    }
    ordered
}
