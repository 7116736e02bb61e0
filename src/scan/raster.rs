//! The image as tones of grey, with the light evened out.

use image::GrayImage;

use super::matrix::{Homography, Point};
use super::refusal;
use crate::fault::Result;

/// The light is measured in this many blocks along the page's longer side.
const LIGHT_BLOCKS: usize = 64;
/// Black areas up to twice this many blocks wide are told from shadows.
const CLOSING_REACH: usize = 9;
/// Ink and paper that are nearer than this, on a scale of 1, count as one tone.
const LEAST_CONTRAST: f32 = 0.15;
/// About this many tones are enough to find the quantiles of a page.
const SAMPLE_SIZE: usize = 50_021;

/// The scanned page, as a tone for each pixel, row by row.
pub struct Raster {
    pub width: usize,
    pub height: usize,
    /// Once evened, ink is near 0 and paper near 1.
    pub tones: Vec<f32>,
}

impl Raster {
    fn from_fn(width: usize, height: usize, tone: impl Fn(usize, usize) -> f32) -> Self {
        let mut tones = Vec::with_capacity(width * height);
        for y in 0..height {
            tones.extend((0..width).map(|x| tone(x, y)));
        }
        Self { width, height, tones }
    }

    /// Each pixel is the mean of a block with this side.
    pub fn reduced(image: &GrayImage, by: usize) -> Self {
        let width = image.width() as usize;
        let height = image.height() as usize;
        let tones = image.as_raw();
        let across = by.min(width);
        let down = by.min(height);

        Self::from_fn(width / across, height / down, |x, y| {
            let row_sum = |row: usize| {
                tones[row * width + x * across..][..across]
                    .iter()
                    .map(|&tone| u32::from(tone))
                    .sum::<u32>()
            };
            (y * down..(y + 1) * down).map(row_sum).sum::<u32>() as f32
                / (255 * across * down) as f32
        })
    }

    #[inline]
    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.tones[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        (0.0..=self.width as f64).contains(&x) && (0.0..=self.height as f64).contains(&y)
    }

    /// Interpolates between pixels. The middle of the first pixel is at (0.5, 0.5).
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

    pub fn warped(&self, to_page: &Homography, side: usize) -> Self {
        Self::from_fn(side, side, |x, y| {
            self.sample(to_page.apply([x as f64 + 0.5, y as f64 + 0.5]))
        })
    }

    /// Combines each tone with those within `reach`, first across and then down.
    fn spread(
        &self,
        reach: usize,
        combine: impl Fn(&mut dyn Iterator<Item = f32>) -> f32,
    ) -> Self {
        let around = |at: usize| {
            (at..=at + 2 * reach).map(move |index| index.saturating_sub(reach))
        };
        let across = Self::from_fn(self.width, self.height, |x, y| {
            combine(&mut around(x).map(|x| self.at(x, y)))
        });
        Self::from_fn(self.width, self.height, |x, y| {
            combine(&mut around(y).map(|y| across.at(x, y)))
        })
    }

    /// A light blur, against noise.
    fn softened(&self) -> Self {
        let blend =
            |before: f32, here: f32, after: f32| 0.2 * before + 0.6 * here + 0.2 * after;
        let across = Self::from_fn(self.width, self.height, |x, y| {
            blend(
                self.at(x.saturating_sub(1), y),
                self.at(x, y),
                self.at(x + 1, y),
            )
        });
        Self::from_fn(self.width, self.height, |x, y| {
            blend(
                across.at(x, y.saturating_sub(1)),
                across.at(x, y),
                across.at(x, y + 1),
            )
        })
    }

    /// Evens out the light, and stretches the tones so that ink is 0 and paper is 1.
    pub fn evened(&self) -> Result<Self> {
        let mut page = self.softened();
        page.flatten_light();

        let [dark, light] = page.two_tones();
        if light - dark < LEAST_CONTRAST {
            let message =
                "this image has no black and white squares: it is nearly one tone";
            return Err(refusal(
                message,
                "scan the picture itself, with more contrast",
            ));
        }
        for tone in &mut page.tones {
            *tone = (*tone - dark) / (light - dark);
        }
        Ok(page)
    }

    /// Divides each tone by the brightness of the paper nearby.
    fn flatten_light(&mut self) {
        let block = self.width.max(self.height).div_ceil(LIGHT_BLOCKS);
        // A closing bridges black areas and still follows a slope of light.
        let closed = self
            .brightest_in_blocks(block)
            .spread(CLOSING_REACH, |tones| tones.fold(0.0, f32::max))
            .spread(CLOSING_REACH, |tones| tones.fold(1.0, f32::min));
        let paper = closed.spread(1, |tones| tones.sum::<f32>() / 3.0);
        let peak = closed.quantile(1.0);
        let ink = self.quantile(0.002);

        for (index, tone) in self.tones.iter_mut().enumerate() {
            let pixel = [index % self.width, index / self.width];
            let mut light =
                paper.sample(pixel.map(|at| (at as f64 + 0.5) / block as f64));
            // What is nearly as dark as ink is no shadow, but a black area that was too
            // wide to bridge.
            if light < ink + 0.25 * (peak - ink) {
                light = peak;
            }
            *tone /= light.max(0.02);
        }
    }

    /// Each pixel is the brightest of a block with this side.
    fn brightest_in_blocks(&self, block: usize) -> Self {
        Self::from_fn(
            self.width.div_ceil(block),
            self.height.div_ceil(block),
            |x, y| {
                (0..block * block)
                    .map(|index| {
                        self.at(x * block + index % block, y * block + index / block)
                    })
                    .fold(0.0, f32::max)
            },
        )
    }

    /// A fair sample of the tones, darkest first.
    fn sorted_tones(&self) -> Vec<f32> {
        let mut sample: Vec<f32> = self
            .tones
            .iter()
            .copied()
            .step_by((self.tones.len() / SAMPLE_SIZE) | 1)
            .collect();
        sample.sort_unstable_by(f32::total_cmp);
        sample
    }

    fn quantile(&self, share: f64) -> f32 {
        let sample = self.sorted_tones();
        sample[((sample.len() - 1) as f64 * share) as usize]
    }

    /// The usual tones of ink and of paper.
    fn two_tones(&self) -> [f32; 2] {
        let sample = self.sorted_tones();
        let outliers = sample.len() / 1000;
        let middle = (sample[outliers] + sample[sample.len() - 1 - outliers]) / 2.0;
        let darker = sample.partition_point(|&tone| tone < middle);
        let (dark, light) = sample.split_at(darker.clamp(1, sample.len() - 1));
        [dark[dark.len() / 3], light[light.len() * 2 / 3]]
    }

    /// Whitens the dark table or scanner lid all round a page, if there is one.
    pub fn without_dark_surround(mut self) -> Self {
        let Self { width, height, .. } = self;
        let rim = || {
            (0..width)
                .flat_map(|x| [x, (height - 1) * width + x])
                .chain((0..height).flat_map(|y| [y * width, y * width + width - 1]))
        };
        let light_on_rim = rim().filter(|&index| self.tones[index] >= 0.5).count();
        if light_on_rim > (width + height) / 50 {
            return self;
        }

        // A flood fill, inwards from the rim.
        let mut waiting: Vec<usize> = rim().collect();
        while let Some(index) = waiting.pop() {
            if self.tones.get(index).is_some_and(|&tone| tone < 0.7) {
                self.tones[index] = 1.0;
                waiting.extend([
                    index + 1,
                    index + width,
                    index.wrapping_sub(1),
                    index.wrapping_sub(width),
                ]);
            }
        }
        self
    }
}
