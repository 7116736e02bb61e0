//! Makes the simulated photographs in examples/struycken/photographs again. No. 7 has two
//! changed squares, and no. 12 has glare.

#[allow(dead_code, reason = "nothing stands in front here")]
#[path = "../suite/support/obstruction.rs"]
mod obstruction;
#[path = "../suite/support/photograph.rs"]
mod photograph;
#[allow(dead_code, reason = "only its dice are needed here")]
#[path = "../suite/support/simulate.rs"]
mod simulate;

use std::path::Path;

use gridlang::Tiling;
use photograph::{Scene, photograph};
use simulate::Dice;

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/struycken");
    let works = std::fs::read_to_string(folder.join("works.csv")).unwrap();
    for (number, row) in (1..).zip(works.lines().skip(1)) {
        let dice = &mut Dice::new(number);
        let scene = Scene {
            pitch: 5.0,
            frame: dice.between(90.0, 160.0),
            degrees: dice.between(-8.0, 8.0),
            glare: (number == 12).then_some(([0.7, 0.3], 0.1)),
            ..Scene::random(dice)
        };
        let changed: &[_] = if number == 7 {
            &[[20, 31], [21, 31]]
        } else {
            &[]
        };
        let tiling: Tiling = row.rsplit(',').next().unwrap().parse().unwrap();
        let path = folder.join(format!("photographs/{number}.jpg"));
        let mut file = std::fs::File::create(path).unwrap();
        let mut encoder =
            image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, 45);
        encoder
            .encode_image(&photograph(&scene, &tiling, changed, dice))
            .unwrap();
    }
}
