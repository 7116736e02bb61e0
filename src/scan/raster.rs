//! A rectangle of numbers: an image's tones of grey, or anything else that is blurred and
//! sampled as they are.

use image::GrayImage;

use super::matrix::Point;

#[derive(Clone)]
pub struct Raster {
    pub width: usize,
    pub height: usize,
    /// Row by row. In an image, black is 0 and white is 1.
    pub values: Vec<f32>,
}

impl Raster {
    pub fn filled(width: usize, height: usize, value: f32) -> Self {
        Self { width, height, values: vec![value; width * height] }
    }

    pub fn from_fn(
        width: usize,
        height: usize,
        value: impl Fn(usize, usize) -> f32,
    ) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, height, values }
    }

    /// Downsamples an image: each pixel is the mean of a block with the side `by`.
    pub fn reduced(image: &GrayImage, by: usize) -> Self {
        let width = image.width() as usize;
        let tones = image.as_raw();
        Self::from_fn(width / by, image.height() as usize / by, |x, y| {
            let row_sum = |row: usize| {
                let block = &tones[row * width + x * by..][..by];
                block.iter().map(|&tone| u64::from(tone)).sum::<u64>()
            };
            (y * by..(y + 1) * by).map(row_sum).sum::<u64>() as f32
                / (255 * by * by) as f32
        })
    }

    pub fn halved(&self) -> Self {
        Self::from_fn(self.width / 2, self.height / 2, |x, y| {
            self.sample([2.0 * x as f64 + 1.0, 2.0 * y as f64 + 1.0])
        })
    }

    /// Upsamples by Catmull-Rom splines, which keep squares of two pixels sharper than
    /// linear interpolation would.
    pub fn doubled(&self) -> Self {
        const WEIGHTS: [f32; 4] = [-0.0234375, 0.2265625, 0.8671875, -0.0703125];
        let between = |at: usize, value: &dyn Fn(usize) -> f32| -> f32 {
            let source = |tap: usize| match at % 2 {
                0 => (at / 2 + tap).saturating_sub(2),
                _ => (at / 2 + 2).saturating_sub(tap),
            };
            (0..4).map(|tap| WEIGHTS[tap] * value(source(tap))).sum()
        };
        let wide = Self::from_fn(2 * self.width, self.height, |x, y| {
            between(x, &|x| self.at(x, y))
        });
        Self::from_fn(wide.width, 2 * self.height, |x, y| {
            between(y, &|y| wide.at(x, y))
        })
    }

    /// Beyond the right and the bottom, the last pixel repeats.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
    }

    #[inline]
    pub fn add(&mut self, x: usize, y: usize, amount: f32) {
        self.values[y.min(self.height - 1) * self.width + x.min(self.width - 1)] +=
            amount;
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        (0.0..=self.width as f64).contains(&x) && (0.0..=self.height as f64).contains(&y)
    }

    /// Interpolates bilinearly. The middle of the first pixel is at (0.5, 0.5).
    #[inline]
    pub fn sample(&self, point: Point) -> f32 {
        let [x, y] = point.map(|at| (at as f32 - 0.5).clamp(0.0, 1e7));
        let (left, top) = (x as usize, y as usize);
        let along = |row: usize| {
            self.at(left, row)
                + (self.at(left + 1, row) - self.at(left, row)) * (x - left as f32)
        };
        along(top) + (along(top + 1) - along(top)) * (y - top as f32)
    }

    /// A binomial blur, with the weights 1 : 2 : 1 across and down.
    pub fn softened(&self) -> Self {
        self.filtered(&[0.25, 0.5, 0.25], 0.0, |sum, value| sum + value)
    }

    /// Two box blurs, which come near a Gaussian with a deviation of about `reach`.
    pub fn blurred(&self, reach: usize) -> Self {
        let length = 2 * reach + 1;
        let weights = vec![1.0 / length as f32; length];
        let once =
            |raster: &Self| raster.filtered(&weights, 0.0, |sum, value| sum + value);
        once(&once(self))
    }

    pub fn highest_within(&self, reach: usize) -> Self {
        self.filtered(&vec![1.0; 2 * reach + 1], f32::MIN, f32::max)
    }

    pub fn lowest_within(&self, reach: usize) -> Self {
        self.filtered(&vec![1.0; 2 * reach + 1], f32::MAX, f32::min)
    }

    /// A separable filter: folds the weighted values round each pixel, down and then
    /// across. Beyond the edge, the outermost pixel repeats.
    fn filtered(
        &self,
        weights: &[f32],
        start: f32,
        fold: impl Fn(f32, f32) -> f32,
    ) -> Self {
        let (width, reach) = (self.width, weights.len() / 2);
        // Whole rows are folded at a time, which the compiler turns into vector operations.
        let fold_in = |totals: &mut [f32], values: &[f32], weight: f32| {
            for (total, value) in totals.iter_mut().zip(values) {
                *total = fold(*total, weight * value);
            }
        };

        let mut result = Self::filled(width, self.height, start);
        let mut padded = vec![start; width + 2 * reach];
        for (y, row) in result.values.chunks_mut(width).enumerate() {
            padded.fill(start);
            for (tap, &weight) in weights.iter().enumerate() {
                let source = (y + tap).saturating_sub(reach).min(self.height - 1);
                fold_in(
                    &mut padded[reach..][..width],
                    &self.values[source * width..],
                    weight,
                );
            }
            let (first, last) = (padded[reach], padded[reach + width - 1]);
            padded[..reach].fill(first);
            padded[reach + width..].fill(last);
            for (tap, &weight) in weights.iter().enumerate() {
                fold_in(row, &padded[tap..], weight);
            }
        }
        result
    }
}

/// Weighted samples of something that changes smoothly from place to place.
pub struct WeightedSamples {
    sums: Raster,
    weights: Raster,
}

impl WeightedSamples {
    pub fn new(width: usize, height: usize) -> Self {
        let empty = Raster::filled(width, height, 0.0);
        Self { sums: empty.clone(), weights: empty }
    }

    #[inline]
    pub fn add(&mut self, x: usize, y: usize, value: f32, weight: f32) {
        self.sums.add(x, y, value * weight);
        self.weights.add(x, y, weight);
    }

    /// Normalised convolution: the mean of the samples within about `reach` of each
    /// place. Where their weight per pixel is below `needed`, it gives way to `fallback`.
    pub fn means(&self, reach: usize, needed: f32, fallback: &Raster) -> Raster {
        let sums = self.sums.blurred(reach);
        let weights = self.weights.blurred(reach);
        Raster::from_fn(sums.width, sums.height, |x, y| {
            (sums.at(x, y) + needed * fallback.at(x, y)) / (weights.at(x, y) + needed)
        })
    }
}

/// The value below which this share of the values lies; 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f64) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else {
        return 0.0;
    };
    *values
        .select_nth_unstable_by((last as f64 * share) as usize, f32::total_cmp)
        .1
}
