//! Resamples pixels by area: each new pixel is the mean of the part that it covers.

/// `pixels` has `channels` bytes for each, row by row. Both sizes are rows and columns.
pub fn means(
    pixels: &[u8],
    channels: usize,
    size: [usize; 2],
    new_size: [usize; 2],
) -> Vec<u8> {
    let [rows, columns] = size;
    let row_length = columns * channels;
    let area = (rows * columns) as u64;
    let mut means = Vec::with_capacity(new_size[0] * new_size[1] * channels);
    let mut column_sums = vec![0; row_length];
    for new_row in 0..new_size[0] {
        column_sums.fill(0);
        for (row, weight) in overlaps(new_row, rows, new_size[0]) {
            for (sum, &value) in column_sums.iter_mut().zip(&pixels[row * row_length..]) {
                *sum += weight * u64::from(value);
            }
        }
        for new_column in 0..new_size[1] {
            means.extend((0..channels).map(|channel| {
                let weighted = |(column, weight): (usize, u64)| {
                    weight * column_sums[column * channels + channel]
                };
                let sum: u64 =
                    overlaps(new_column, columns, new_size[1]).map(weighted).sum();
                ((sum + area / 2) / area) as u8
            }));
        }
    }
    means
}

/// The old pixels that a new one overlaps along one side, each with the length of the
/// overlap. An old pixel counts as `new_count` long and a new one as `count`, so that all
/// the lengths are whole.
fn overlaps(
    new_index: usize,
    count: usize,
    new_count: usize,
) -> impl Iterator<Item = (usize, u64)> {
    let (count, new_count) = (count as u64, new_count as u64);
    let [start, end] = [new_index, new_index + 1].map(|index| index as u64 * count);
    (start / new_count..end.div_ceil(new_count)).map(move |old| {
        (
            old as usize,
            end.min((old + 1) * new_count) - start.max(old * new_count),
        )
    })
}
