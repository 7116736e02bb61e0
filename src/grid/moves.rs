//! Turns and reflections of a grid, as permutations of its cells.

use super::{Axis, Shape};
use crate::base::fault::{Result, bail};
use crate::base::limits::STORED;
use crate::base::motion::Turn;

/// A group of turns and reflections, named after its generators. The groups from
/// `Rotate180` to `Full` move each plane of a cube by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    None,
    #[default]
    Rotate180,
    Rotate90,
    MirrorBoth,
    LeftRight,
    Diagonal,
    Full,
    Center,
    Reflect(Axis),
    HalfTurn(Axis),
}

/// A symmetry that one involution generates, so that it swaps cells with their partners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing(Symmetry);

impl Pairing {
    pub fn new(symmetry: Symmetry) -> Option<Self> {
        use Symmetry::{Full, MirrorBoth, Rotate90};
        let is_other = matches!(symmetry, Symmetry::None | Rotate90 | MirrorBoth | Full);
        (!is_other).then_some(Self(symmetry))
    }

    pub fn partners(self, shape: Shape) -> Result<Permutation> {
        Ok(self.0.generators(shape)?.swap_remove(0))
    }
}

/// For each cell, the cell that its value comes from.
pub type Permutation = Vec<usize>;

impl Symmetry {
    /// Permutations that generate the group.
    pub fn generators(self, shape: Shape) -> Result<Vec<Permutation>> {
        let in_planes = |turns: &[Turn]| -> Result<Vec<Permutation>> {
            turns.iter().map(|&turn| turned_planes(shape, turn)).collect()
        };
        let axes: Vec<usize> = (0..shape.dimensions()).collect();
        let reversing = |reversed: &[usize]| {
            let mask = reversed.iter().map(|axis| 1 << axis).sum();
            Ok(vec![rearranged(shape, &axes, mask)])
        };

        match self {
            Self::None => Ok(Vec::new()),
            Self::Rotate180 => in_planes(&[Turn::HALF]),
            Self::Rotate90 => in_planes(&[Turn::QUARTER]),
            Self::MirrorBoth => in_planes(&[Turn::MIRROR, Turn::FLIP]),
            Self::LeftRight => in_planes(&[Turn::MIRROR]),
            Self::Diagonal => in_planes(&[Turn::TRANSPOSE]),
            Self::Full => in_planes(&[Turn::QUARTER, Turn::MIRROR]),
            Self::Center => reversing(&axes),
            Self::Reflect(axis) => {
                let instead = "`reflect(rows)` or `reflect(columns)`";
                reversing(&[axis.require_within(shape, instead)?])
            }
            Self::HalfTurn(axis) => {
                shape.require_depth("half turns about an axis", "`center`")?;
                let others: Vec<usize> = [Axis::Pillars, Axis::Columns, Axis::Rows]
                    .into_iter()
                    .filter(|&other| other != axis)
                    .filter_map(|other| other.within(shape))
                    .collect();
                reversing(&others)
            }
        }
    }

    /// The orbits of the cells under the group. Each is ascending, and they come in the
    /// order of their first cells.
    pub fn orbits(self, shape: Shape) -> Result<Vec<Vec<usize>>> {
        let generators = self.generators(shape)?;
        let mut orbits = Vec::new();
        let mut is_placed = vec![false; shape.cells()];
        let mut orbit = Vec::new();
        for cell in 0..shape.cells() {
            if is_placed[cell] {
                continue;
            }
            orbit.clear();
            orbit.push(cell);
            let mut next = 0;
            while let Some(&member) = orbit.get(next) {
                is_placed[member] = true;
                for generator in &generators {
                    if !orbit.contains(&generator[member]) {
                        orbit.push(generator[member]);
                    }
                }
                next += 1;
            }
            orbit.sort_unstable();
            orbits.push(orbit.clone());
        }
        Ok(orbits)
    }
}

fn turned_planes(shape: Shape, turn: Turn) -> Result<Permutation> {
    let size @ [height, width] = [shape.height(), shape.width()];
    if turn.size(size) != size {
        bail!(BadValue,
            "this symmetry needs a square, and the grid is {height} × {width}";
            hint: "use `rotate180`, `mirror_both`, `left_right` or `none`");
    }
    let source = |cell: usize| {
        let place = cell % (height * width);
        let [row, column] = turn.source([place / width, place % width], size);
        cell - place + row * width + column
    };
    Ok((0..shape.cells()).map(source).collect())
}

/// Permutes and reverses the axes. Coordinate `k` of a cell's source is the cell's own
/// coordinate `axes[k]`, counted from the far end if bit `k` of `reversed` is set. Sides
/// `k` and `axes[k]` must be equally long.
fn rearranged(shape: Shape, axes: &[usize], reversed: u32) -> Permutation {
    let source = |cell| {
        let mut source = 0;
        for (axis, &side) in shape.sides().iter().enumerate() {
            let at = shape.coordinate(cell, axes[axis]);
            let is_reversed = reversed >> axis & 1 == 1;
            source = source * side + if is_reversed { side - 1 - at } else { at };
        }
        source
    };
    (0..shape.cells()).map(source).collect()
}

/// The turns and reflections that keep a shape: 8 for a square, 48 for a cube, and 4 for
/// an oblong. The first leaves every cell in place. Where a side is 1, several of them
/// move the cells alike, and each such permutation is listed equally often.
pub fn symmetries(shape: Shape) -> Result<Vec<Permutation>> {
    let sides = shape.sides();
    let mut axes: Vec<usize> = (0..sides.len()).collect();
    let mut orders = vec![axes.clone()];
    while next_permutation(&mut axes) {
        if axes.iter().zip(sides).all(|(&axis, &side)| sides[axis] == side) {
            orders.push(axes.clone());
        }
    }

    // Six equal sides have 46,080 symmetries, and each takes as much room as a grid.
    let count = orders.len() << sides.len();
    if sides.len() > 3 {
        let limit = STORED.with_remedy("use grids with fewer or shorter sides");
        limit.admit(count.saturating_mul(shape.cells()))?;
    }

    let mut all = Vec::with_capacity(count);
    for axes in &orders {
        for reversed in 0..1 << sides.len() {
            all.push(rearranged(shape, axes, reversed));
        }
    }
    Ok(all)
}

/// For each item of a permutation, its place there.
pub fn inverse(permutation: &[usize]) -> Permutation {
    let mut places = vec![0; permutation.len()];
    for (place, &item) in permutation.iter().enumerate() {
        places[item] = place;
    }
    places
}

/// Steps to the next permutation in lexicographic order. Returns false after the last.
pub fn next_permutation(order: &mut [usize]) -> bool {
    let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    order[pivot + 1..].reverse();
    let smaller = order[pivot + 1..].partition_point(|&item| item < order[pivot]);
    order.swap(pivot, pivot + 1 + smaller);
    true
}

/// The group that the moves generate, with the identity first.
pub fn generated(moves: &[Permutation], cells: usize) -> Vec<Permutation> {
    let mut group: Vec<Permutation> = vec![(0..cells).collect()];
    let mut next = 0;
    while next < group.len() {
        for step in moves {
            let product: Permutation = image(&group[next], step).collect();
            if !group.contains(&product) {
                group.push(product);
            }
        }
        next += 1;
    }
    group
}

/// The cells of a grid after a move.
pub fn image<T: Copy>(cells: &[T], permutation: &[usize]) -> impl Iterator<Item = T> {
    permutation.iter().map(|&source| cells[source])
}
