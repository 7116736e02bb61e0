//! Clean images of ruled grids, with marks like letters in their white squares.

use image::{GrayImage, Luma};

use super::simulate::Dice;

/// The image, and the grid as `print` writes it.
pub fn ruled_grid(dice: &mut Dice) -> (GrayImage, String) {
    let mut whole =
        |low: u32, high: u32| dice.between(low.into(), f64::from(high) + 1.0) as u32;
    let [rows, columns, pitch] = [whole(7, 19), whole(7, 19), whole(16, 40)];
    let [margin, rule, rule_tone] = [whole(0, 2) * 20, whole(1, 2), whole(0, 2) * 70];
    let [percent_black, plain_edges, has_letters] =
        [whole(12, 45), whole(0, 1), whole(0, 1)];
    // A square is black, or else has a bit for each stroke of its letter.
    let squares: Vec<Option<u32>> = (0..rows * columns)
        .map(|at| {
            let is_at_edge =
                plain_edges == 1 && (at < columns || at % columns == columns - 1);
            (is_at_edge || whole(1, 100) > percent_black)
                .then(|| has_letters * whole(0, 15))
        })
        .collect();

    let tone = |x: u32, y: u32| {
        let (x, y) = (x.checked_sub(margin)?, y.checked_sub(margin)?);
        if x >= columns * pitch + rule || y >= rows * pitch + rule {
            return None;
        }
        if x % pitch < rule || y % pitch < rule {
            return Some(rule_tone as u8);
        }
        let Some(letter) = squares[(y / pitch * columns + x / pitch) as usize] else {
            return Some(0);
        };
        let [x, y] = [x, y].map(|at| f64::from(at % pitch) / f64::from(pitch) - 0.53);
        let strokes =
            [x + 0.14, x - 0.14, y, x - 0.7 * y].map(|distance| distance.abs() < 0.035);
        let is_inked = (0..4).any(|stroke| letter >> stroke & 1 == 1 && strokes[stroke]);
        (is_inked && x.abs() < 0.18 && y.abs() < 0.22).then_some(30)
    };
    let [width, height] = [columns, rows].map(|count| count * pitch + rule + 2 * margin);
    let image =
        GrayImage::from_fn(width, height, |x, y| Luma([tone(x, y).unwrap_or(255)]));
    let line = |row: &[Option<u32>]| -> String {
        row.iter()
            .map(|square| if square.is_some() { '.' } else { '#' })
            .chain(['\n'])
            .collect()
    };
    (image, squares.chunks(columns as usize).map(line).collect())
}
