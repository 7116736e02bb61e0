//! Maps from plane to plane that keep lines straight, and least squares to fit them.

pub type Point = [f64; 2];

#[derive(Clone, Copy, Debug)]
pub struct Homography(pub [[f64; 3]; 3]);

impl Homography {
    pub fn shift([x, y]: Point) -> Self {
        Self([[1.0, 0.0, x], [0.0, 1.0, y], [0.0, 0.0, 1.0]])
    }

    /// The map that takes four points to four others.
    pub fn through(from: [Point; 4], to: [Point; 4]) -> Option<Self> {
        let mut fit = Fit::new(0.0);
        for (from, to) in from.into_iter().zip(to) {
            (0..2).for_each(|axis| {
                fit.add(from.map(|at| at / 1000.0), axis, to[axis] / 1000.0)
            });
        }
        Some(Self::shift([0.0; 2]).scaled(0.001).then(&fit.solve()?).scaled(1000.0))
    }

    #[inline]
    pub fn apply(&self, [x, y]: Point) -> Point {
        let [u, v, w] = self.0.map(|row| row[0] * x + row[1] * y + row[2]);
        [u / w, v / w]
    }

    /// This map, with its results multiplied.
    pub fn scaled(self, by: f64) -> Self {
        self.then(&Self([[by, 0.0, 0.0], [0.0, by, 0.0], [0.0, 0.0, 1.0]]))
    }

    pub fn then(&self, next: &Self) -> Self {
        Self(next.0.map(|row| {
            [0, 1, 2].map(|column| (0..3).map(|k| row[k] * self.0[k][column]).sum())
        }))
    }

    /// The adjugate, since a common factor makes no difference.
    pub fn inverse(&self) -> Self {
        let at = |row: usize, column: usize| self.0[row % 3][column % 3];
        Self([0, 1, 2].map(|i| {
            [0, 1, 2].map(|j| {
                at(j + 1, i + 1) * at(j + 2, i + 2) - at(j + 1, i + 2) * at(j + 2, i + 1)
            })
        }))
    }
}

/// Gathers demands that a point should have one coordinate after the map, for points of size near 1.
pub struct Fit([[f64; 9]; 8]);

impl Fit {
    /// `stiffness` pulls towards the map that changes nothing, where the demands say too little.
    pub fn new(stiffness: f64) -> Self {
        let mut sums = [[0.0; 9]; 8];
        (0..8).for_each(|index| sums[index][index] = stiffness);
        (sums[0][8], sums[4][8]) = (stiffness, stiffness);
        Self(sums)
    }

    pub fn add(&mut self, [x, y]: Point, axis: usize, wanted: f64) {
        let mut row = [
            0.0,
            0.0,
            0.0,
            0.0,
            0.0,
            0.0,
            -wanted * x,
            -wanted * y,
            wanted,
        ];
        row[3 * axis..][..3].copy_from_slice(&[x, y, 1.0]);
        for (sums, factor) in self.0.iter_mut().zip(row) {
            sums.iter_mut()
                .zip(row)
                .for_each(|(sum, other)| *sum += factor * other);
        }
    }

    pub fn solve(mut self) -> Option<Homography> {
        for pivot in 0..8 {
            let row = self.0[pivot].map(|entry| entry / self.0[pivot][pivot]);
            for other in &mut self.0 {
                let factor = other[pivot];
                other
                    .iter_mut()
                    .zip(row)
                    .for_each(|(entry, by)| *entry -= factor * by);
            }
            self.0[pivot] = row;
        }
        let [a, b, c, d, e, f, g, h] = self.0.map(|row| row[8]);
        self.0.iter().all(|row| row[8].is_finite()).then_some(Homography([
            [a, b, c],
            [d, e, f],
            [g, h, 1.0],
        ]))
    }
}
