//! Tests of elements, principles, `recover`, `relate` and outlines.

use proptest::prelude::*;

use super::*;
use crate::base::control::Control;
use crate::testing::seeded;

fn any_tiling(copies: std::ops::Range<i128>) -> impl Strategy<Value = Tiling> {
    let codes: Vec<i128> = ArchiveElement::all()
        .iter()
        .map(|element| element.code().into())
        .collect();
    let principles = vec![
        Principle::Vertidub,
        Principle::Sercydub,
        Principle::Serbidub,
        Principle::Ratiodub,
        Principle::Aleadub,
    ];
    let parts = (
        prop::collection::vec(prop::sample::select(codes), 1..6),
        copies,
        prop::sample::select(principles),
        any::<u64>(),
    );

    parts.prop_map(|(elements, copies, principle, seed)| {
        let recipe = Recipe {
            size: None,
            copies: [copies; 2],
            elements: Element::from_codes(&elements).unwrap(),
            principle,
            pattern: None,
            seed: (!principle.is_fixed()).then_some(seed.into()),
            weights: None,
        };
        Tiling::new(recipe).unwrap()
    })
}

/// The size is at most 7 × 7.
fn picture_from_bits(size: [usize; 2], bits: u64) -> Picture {
    Picture::from_fn(size, |row, column| bits >> (row * 7 + column) & 1 == 1)
}

fn any_picture() -> impl Strategy<Value = Picture> {
    (1..7_usize, 1..7_usize, any::<u64>())
        .prop_map(|(height, width, bits)| picture_from_bits([height, width], bits))
}

fn outlines(picture: &Picture) -> Vec<Vec<[u32; 2]>> {
    let mut outlines = Vec::new();
    let collect = |corners: &[[u32; 2]]| {
        outlines.push(corners.to_vec());
        Ok(())
    };
    trace::<()>(picture, collect).unwrap();
    outlines
}

/// How often the outlines go clockwise round a square, by the sides to its right.
fn winding_number(outlines: &[Vec<[u32; 2]>], row: u32, column: u32) -> i32 {
    let mut winding = 0;
    for corners in outlines {
        for (index, &[x, from_y]) in corners.iter().enumerate() {
            let [_, to_y] = corners[(index + 1) % corners.len()];
            if x > column && (from_y.min(to_y)..from_y.max(to_y)).contains(&row) {
                winding += if to_y > from_y { 1 } else { -1 };
            }
        }
    }
    winding
}

/// Tries every turn, shift and inversion.
fn fewest_differences(from: &Picture, to: &Picture) -> usize {
    let [height, width] = from.size();
    let mut fewest = usize::MAX;
    for turn in Turn::all() {
        for shift in 0..height * width {
            let down = (shift / width) as i128;
            let shift = Motion::Shift { down, right: shift as i128 };
            let moved = from.moved(Motion::Turn(turn)).moved(shift);
            for tried in [moved.inverted(), moved] {
                if let Ok(differences) = tried.differences(to) {
                    fewest = fewest.min(differences.black_count());
                }
            }
        }
    }
    fewest
}

#[test]
fn the_elements_are_those_of_the_published_table() {
    let codes = [
        0, 11, 12, 13, 14, 21, 22, 23, 24, 25, 26, 31, 32, 33, 34, 40,
    ];
    let table = read_picture(
        ".. #. .# .. .. ## .# .. #. #. .# ## .# #. ## ##
         .. .. .. .# #. .. .# ## #. .# #. .# ## ## #. ##",
    )
    .unwrap();
    for (index, code) in codes.into_iter().enumerate() {
        let element = ArchiveElement::from_fn(|row, column| {
            table.is_black(row, 2 * index + column)
        });
        assert_eq!(element.code(), code);
    }
}

#[test]
fn weights_fix_the_counts() {
    let counts = |weights: [i128; 4]| {
        let pattern = Principle::Ratiodub
            .draw(4, [4, 4], 1.into(), Some(&weights))
            .unwrap()
            .entries;
        [0, 1, 2, 3].map(|index| pattern.iter().filter(|&&entry| entry == index).count())
    };
    assert_eq!(counts([3, 1, 2, 2]), [6, 2, 4, 4]);
    assert_eq!(counts([1, 1, 1, 0]), [6, 5, 5, 0]);
}

#[test]
fn a_difference_in_every_copy_is_pattern_however_small() {
    let line = format!(
        "10 2 {} 31 ALEADUB {} 10",
        ["40"; 9].join(" "),
        ["1"; 99].join(" ")
    );
    let tiling = read_tiling(&line).unwrap();
    let recovered = recover(tiling.picture(), &Control::default()).unwrap().tiling;
    assert_eq!(recovered.picture(), tiling.picture());
}

#[test]
fn a_tied_vote_is_an_error() {
    let mut picture =
        Picture::clone(read_tiling("3 2 21 22 40 SERCYDUB").unwrap().picture());
    picture.paint([0, 0], false);
    picture.paint([0, 6], false);

    let outcome = recover(&picture, &Control::default());
    assert!(outcome.is_err_and(|fault| fault.message.contains("tied")));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn transforming_the_input_transforms_the_picture(tiling in any_tiling(1..4)) {
        let inverted = tiling.inverted().unwrap();
        prop_assert_eq!(&**inverted.picture(), &tiling.picture().inverted());

        for turn in Turn::all() {
            let written = read_tiling(&tiling.turned(turn).input().unwrap()).unwrap();
            let expected = tiling.picture().moved(Motion::Turn(turn));
            prop_assert_eq!(&**written.picture(), &expected);
        }
    }

    #[test]
    fn a_slip_is_outvoted(
        tiling in any_tiling(3..6),
        row in 0..6_usize,
        column in 0..6_usize,
    ) {
        let mut slipped = Picture::clone(tiling.picture());
        slipped.paint([row, column], !slipped.is_black(row, column));
        let recovered = recover(&slipped, &Control::default()).unwrap().tiling;
        prop_assert_eq!(recovered.picture(), tiling.picture());
        prop_assert!(recovered.elements.len() <= tiling.elements.len());
    }

    #[test]
    fn relate_leaves_as_few_squares_as_brute_force(
        from in any_picture(),
        bits in any::<u64>(),
    ) {
        let to = picture_from_bits(from.size(), bits);
        let fewest = fewest_differences(&from, &to);

        let best = relations(&from, &to, &Control::default()).unwrap()[0];
        let differences = best.apply(&from).differences(&to).unwrap();
        prop_assert_eq!(best.left_over, fewest);
        prop_assert_eq!(differences.black_count(), fewest);
    }

    #[test]
    fn outlines_enclose_exactly_the_black_squares(picture in any_picture()) {
        let outlines = outlines(&picture);
        let [height, width] = picture.size();
        for row in 0..height {
            for column in 0..width {
                let winding = winding_number(&outlines, row as u32, column as u32);
                prop_assert_eq!(winding, i32::from(picture.is_black(row, column)));
            }
        }
    }
}

#[test]
fn islands_that_touch_at_a_corner_have_outlines_of_their_own() {
    let picture = read_picture("##.\n##.\n..#").unwrap();
    let sizes: Vec<usize> = outlines(&picture).iter().map(Vec::len).collect();
    assert_eq!(sizes, [4, 4]);
}
