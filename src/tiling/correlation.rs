//! Circular cross-correlation of tables in two dimensions, by the fast Fourier transform.

use rustfft::num_complex::Complex64;
use rustfft::{FftDirection, FftPlanner};

use crate::base::control::Control;
use crate::base::fault::Result;

/// Correlates tables with one target. All have one size, and are stored row by row.
pub struct Correlator<'a> {
    size: [usize; 2],
    planner: FftPlanner<f64>,
    target_spectrum: Vec<Complex64>,
    control: &'a Control,
}

impl<'a> Correlator<'a> {
    pub fn new(target: &[f64], size: [usize; 2], control: &'a Control) -> Result<Self> {
        let mut correlator = Self {
            size,
            planner: FftPlanner::new(),
            target_spectrum: Vec::new(),
            control,
        };
        let target = target.iter().map(Complex64::from).collect();
        correlator.target_spectrum =
            correlator.transformed(target, size, FftDirection::Forward)?;
        Ok(correlator)
    }

    /// For each table, and each shift of it down and to the right, the sum of its
    /// products with the target. Two tables cost no more than one, because they travel as
    /// the real and the imaginary part.
    pub fn correlate(&mut self, [first, second]: [Vec<f64>; 2]) -> Result<[Vec<f64>; 2]> {
        let [rows, columns] = self.size;
        // The second table is negated here, since the conjugation below negates it again.
        let both = first.into_iter().zip(second).map(|(a, b)| Complex64::new(a, -b));
        let mut spectrum =
            self.transformed(both.collect(), self.size, FftDirection::Forward)?;
        for (own, target) in spectrum.iter_mut().zip(&self.target_spectrum) {
            *own = own.conj() * target;
        }

        let sums = self.transformed(spectrum, [columns, rows], FftDirection::Inverse)?;
        // rustfft does not normalise: a round trip multiplies by the number of cells.
        let cells = sums.len() as f64;
        Ok([
            sums.iter().map(|sum| sum.re / cells).collect(),
            sums.iter().map(|sum| sum.im / cells).collect(),
        ])
    }

    /// The Fourier transform along both axes. The result is left transposed, since the
    /// inverse transform transposes it back.
    fn transformed(
        &mut self,
        mut table: Vec<Complex64>,
        [rows, columns]: [usize; 2],
        direction: FftDirection,
    ) -> Result<Vec<Complex64>> {
        self.control.check()?;
        self.planner.plan_fft(columns, direction).process(&mut table);

        let mut transposed = Vec::with_capacity(table.len());
        for column in 0..columns {
            transposed.extend(table[column..].iter().step_by(columns));
        }

        self.control.check()?;
        self.planner.plan_fft(rows, direction).process(&mut transposed);
        Ok(transposed)
    }
}
