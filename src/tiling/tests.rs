use proptest::prelude::*;

use super::*;
use crate::control::Control;
use crate::testing::seeded;

fn any_tiling(copies: std::ops::Range<i128>) -> impl Strategy<Value = Tiling> {
    let codes: Vec<i128> =
        Element::all().iter().map(|element| element.code().into()).collect();
    let principles = vec![
        Principle::Vertidub,
        Principle::Sercydub,
        Principle::Serbidub,
        Principle::Ratiodub,
        Principle::Aleadub,
    ];
    (
        prop::collection::vec(prop::sample::select(codes), 1..6),
        copies,
        prop::sample::select(principles),
        any::<u64>(),
    )
        .prop_map(|(elements, copies, principle, seed)| {
            let seed = (!principle.is_fixed()).then_some(seed);
            Tiling::new(&Recipe {
                size: None,
                copies,
                elements,
                principle,
                pattern: None,
                seed: seed.map(Into::into),
                weights: None,
            })
            .unwrap()
        })
}

fn any_picture() -> impl Strategy<Value = Picture> {
    (1..7_usize, 1..7_usize, any::<u64>()).prop_map(|(height, width, bits)| {
        Picture::from_fn([height, width], |row, column| {
            bits >> (row * 7 + column) & 1 == 1
        })
    })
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
        assert_eq!(
            Element::from_fn(|row, column| table.is_black(row, 2 * index + column))
                .code(),
            code
        );
    }
}

#[test]
fn weights_fix_the_counts() {
    let counts = |weights: [i128; 4]| {
        let pattern = Principle::Ratiodub.draw(4, 1.into(), Some(&weights)).unwrap();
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
    assert_eq!(
        recover(tiling.picture(), &Control::default())
            .unwrap()
            .tiling
            .picture(),
        tiling.picture()
    );
}

#[test]
fn a_tied_vote_is_an_error() {
    let mut picture =
        Picture::clone(read_tiling("3 2 21 22 40 SERCYDUB").unwrap().picture());
    picture.paint([0, 0], false);
    picture.paint([0, 6], false);
    assert!(
        recover(&picture, &Control::default())
            .is_err_and(|fault| fault.message.contains("tied"))
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn transforming_the_input_transforms_the_picture(tiling in any_tiling(1..4)) {
        prop_assert_eq!(Picture::clone(tiling.inverted().picture()), tiling.picture().inverted());
        for turn in Turn::all() {
            let written = read_tiling(&tiling.turned(turn).to_string()).unwrap();
            prop_assert_eq!(&**written.picture(), &tiling.picture().moved(Motion::Turn(turn)));
        }
    }

    #[test]
    fn a_slip_is_outvoted(tiling in any_tiling(3..6), row in 0..6_usize, column in 0..6_usize) {
        let mut slipped = Picture::clone(tiling.picture());
        slipped.paint([row, column], !slipped.is_black(row, column));
        let recovered = recover(&slipped, &Control::default()).unwrap().tiling;
        prop_assert_eq!(recovered.picture(), tiling.picture());
        prop_assert!(recovered.size() <= tiling.size());
    }

    #[test]
    fn relate_leaves_as_few_squares_as_brute_force(a in any_picture(), bits in any::<u64>()) {
        let [height, width] = a.size();
        let b = Picture::from_fn(a.size(), |row, column| bits >> (row * 7 + column) & 1 == 1);
        let mut fewest = usize::MAX;
        for (turn, shift) in Turn::all().flat_map(|turn| (0..height * width).map(move |shift| (turn, shift))) {
            let moved = a.moved(Motion::Turn(turn)).moved(Motion::Shift { down: (shift / width) as i128, right: shift as i128 });
            for tried in [moved.inverted(), moved] {
                fewest = fewest.min(tried.differences(&b).map_or(usize::MAX, |unlike| unlike.black_count()));
            }
        }
        let best = relations(&a, &b, &Control::default()).unwrap()[0];
        prop_assert_eq!(best.left_over, fewest);
        prop_assert_eq!(best.apply(&a).differences(&b).unwrap().black_count(), fewest);
    }

    #[test]
    fn outlines_enclose_exactly_the_black_squares(picture in any_picture()) {
        let mut outlines = Vec::new();
        trace::<()>(&picture, |corners| {
            outlines.push(corners.to_vec());
            Ok(())
        }).unwrap();
        let winding = |row: usize, column: usize| -> i32 {
            let sides = outlines.iter().flat_map(|corners| (0..corners.len()).map(|index| (corners[index], corners[(index + 1) % corners.len()])));
            let crossed = sides.filter(|(from, to)| from[0] as usize > column && (from[1].min(to[1])..from[1].max(to[1])).contains(&(row as u32)));
            crossed.map(|(from, to)| if to[1] > from[1] { 1 } else { -1 }).sum()
        };
        let [height, width] = picture.size();
        for (row, column) in (0..height * width).map(|square| (square / width, square % width)) {
            prop_assert_eq!(winding(row, column), i32::from(picture.is_black(row, column)));
        }
    }
}

#[test]
fn islands_that_touch_at_a_corner_have_outlines_of_their_own() {
    let mut sizes = Vec::new();
    trace::<()>(&read_picture("##.\n##.\n..#").unwrap(), |corners| {
        sizes.push(corners.len());
        Ok(())
    })
    .unwrap();
    assert_eq!(sizes, [4, 4]);
}
