//! Points, homographies (perspective maps of the plane), and their least-squares fit.

pub type Point = [f64; 2];

pub fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub fn length(way: Point) -> f64 {
    dot(way, way).sqrt()
}

pub fn distance(a: Point, b: Point) -> f64 {
    length([a[0] - b[0], a[1] - b[1]])
}

#[derive(Clone, Copy, Debug)]
pub struct Homography(pub [[f64; 3]; 3]);

impl Homography {
    pub fn shift([x, y]: Point) -> Self {
        Self([[1.0, 0.0, x], [0.0, 1.0, y], [0.0, 0.0, 1.0]])
    }

    /// The map that takes four points to four others.
    pub fn through(from: [Point; 4], to: [Point; 4]) -> Option<Self> {
        // The fit works in thousands of pixels, to keep its numbers near 1.
        let mut fit = HomographyFit::new(0.0);
        for (from, to) in from.into_iter().zip(to) {
            for (axis, wanted) in to.into_iter().enumerate() {
                fit.add(from.map(|at| at / 1000.0), axis, wanted / 1000.0, 1.0);
            }
        }
        let shrink = Self::shift([0.0; 2]).scaled(0.001);
        Some(shrink.then(&fit.solve()?).scaled(1000.0))
    }

    #[inline]
    pub fn apply(&self, [x, y]: Point) -> Point {
        let [u, v, w] = self.0.map(|row| row[0] * x + row[1] * y + row[2]);
        [u / w, v / w]
    }

    /// The homogeneous coordinate that `apply` divides by. It is zero at the horizon.
    pub fn depth(&self, [x, y]: Point) -> f64 {
        dot([self.0[2][0], self.0[2][1]], [x, y]) + self.0[2][2]
    }

    /// The Jacobian at a point: the gradient of each coordinate of the result.
    pub fn jacobian(&self, point: Point) -> [Point; 2] {
        let result = self.apply(point);
        let depth = self.depth(point);
        [0, 1].map(|axis| {
            [0, 1].map(|by| (self.0[axis][by] - result[axis] * self.0[2][by]) / depth)
        })
    }

    /// This map, followed by a uniform scaling.
    pub fn scaled(self, by: f64) -> Self {
        self.stretched([by; 2])
    }

    pub fn stretched(self, [across, down]: Point) -> Self {
        self.then(&Self([
            [across, 0.0, 0.0],
            [0.0, down, 0.0],
            [0.0, 0.0, 1.0],
        ]))
    }

    pub fn then(&self, next: &Self) -> Self {
        Self(next.0.map(|row| {
            [0, 1, 2].map(|column| (0..3).map(|k| row[k] * self.0[k][column]).sum())
        }))
    }

    /// The adjugate serves as the inverse, since a homography ignores a common factor.
    pub fn inverse(&self) -> Self {
        let at = |row: usize, column: usize| self.0[row % 3][column % 3];
        Self([0, 1, 2].map(|i| {
            [0, 1, 2].map(|j| {
                at(j + 1, i + 1) * at(j + 2, i + 2) - at(j + 1, i + 2) * at(j + 2, i + 1)
            })
        }))
    }
}

/// The normal equations for a homography's eight unknowns, each row with its right-hand
/// side. Coordinates should be of a size near 1.
pub struct HomographyFit([[f64; 9]; 8]);

impl HomographyFit {
    /// `ridge` weighs a Tikhonov term, which pulls a weakly fixed fit to the identity.
    pub fn new(ridge: f64) -> Self {
        let mut sums = [[0.0; 9]; 8];
        for (index, row) in sums.iter_mut().enumerate() {
            row[index] = ridge;
        }
        // The identity has ones for unknowns 0 and 4.
        sums[0][8] = ridge;
        sums[4][8] = ridge;
        Self(sums)
    }

    /// Asks that the point be mapped to `wanted` along one axis.
    pub fn add(&mut self, [x, y]: Point, axis: usize, wanted: f64, weight: f64) {
        let mut equation = [0.0; 9];
        equation[3 * axis..][..3].copy_from_slice(&[x, y, 1.0]);
        equation[6..].copy_from_slice(&[-wanted * x, -wanted * y, wanted]);

        for (sums, factor) in self.0.iter_mut().zip(equation) {
            for (sum, other) in sums.iter_mut().zip(equation) {
                *sum += weight * factor * other;
            }
        }
    }

    /// Solves by Gauss-Jordan elimination. `None` if the equations are singular.
    pub fn solve(mut self) -> Option<Homography> {
        for pivot in 0..8 {
            let row = self.0[pivot].map(|entry| entry / self.0[pivot][pivot]);
            for other in &mut self.0 {
                let factor = other[pivot];
                for (entry, by) in other.iter_mut().zip(row) {
                    *entry -= factor * by;
                }
            }
            self.0[pivot] = row;
        }

        let unknowns = self.0.map(|row| row[8]);
        if !unknowns.iter().all(|unknown| unknown.is_finite()) {
            return None;
        }
        let [a, b, c, d, e, f, g, h] = unknowns;
        Some(Homography([[a, b, c], [d, e, f], [g, h, 1.0]]))
    }
}
