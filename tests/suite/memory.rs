//! What lies within the limits on size answers, or is refused by name, in bounded memory.

use crate::support::{Folder, Ran};
use flate2::{Compress, Compression, FlushCompress};

/// The caps are far below the promised 3 GB, so that small and quick cases show a fault.
fn run_within(megabytes: usize, folder: &Folder, script: &str) -> Ran {
    let kilobytes = 1000 * megabytes;
    let line = format!("ulimit -d {kilobytes}; $G run a.grid --threads 1");
    folder.write("a.grid", script).shell(&line)
}

#[test]
fn a_deep_search_over_many_values_keeps_little_for_each_choice() {
    let distinct = "squares(order: 22, values: 1..484, require: distinct(cells))";
    let script = format!("print {distinct}.count(limit: 1)");
    assert_eq!(run_within(110, &Folder::new(), &script).ok(), "1\n");
}

#[test]
fn a_listing_does_not_hold_every_value_of_every_cell() {
    let script = "print cubes(order: 7, values: 1..4096).first().at(7, 7, 7)";
    assert_eq!(run_within(110, &Folder::new(), script).ok(), "1\n");
}

#[test]
fn values_that_were_put_off_are_listed_in_their_turn() {
    let script = "let listed = squares(order: 2, values: 1..200, require: sum(201, rows))
        print [[s.at(1, 1), s.at(2, 1)] for s in listed] ==
            [[a, b] for a in 1..200 for b in 1..200]";
    assert_eq!(crate::support::run(script).ok(), "true\n");
}

/// A 256 x 256 sudoku whose first cells are these, and whose others are blank.
fn sparse_sudoku(first_cells: &[usize]) -> Folder {
    let mut cells = first_cells.to_vec();
    cells.resize(256 * 256, 0);
    let row =
        |row: &[usize]| row.iter().map(|cell| format!("{cell} ")).collect::<String>();
    let rows: Vec<String> = cells.chunks(256).map(row).collect();

    let folder = Folder::new();
    folder.write("puzzle.txt", rows.join("\n"));
    folder
}

#[test]
fn a_sudoku_with_too_many_candidates_is_refused_before_it_is_encoded() {
    let script = "print unique(sudoku(read(\"puzzle.txt\")))";
    run_within(200, &sparse_sudoku(&[]), script)
        .fails(3, "limit on the sudoku solver's memory");
}

#[test]
fn a_plain_contradiction_is_found_among_any_number_of_candidates() {
    // The first row lacks only 256, which the last column has already.
    let mut cells: Vec<usize> = (1..256).collect();
    cells.resize(2 * 256 - 1, 0);
    cells.push(256);

    let script = "print solutions(sudoku(read(\"puzzle.txt\"))).count()";
    assert_eq!(run_within(200, &sparse_sudoku(&cells), script).ok(), "0\n");
}

/// A zlib stream that unpacks to about so many megabytes of zeros.
fn packed_zeros(megabytes: usize) -> Vec<u8> {
    let mut packer = Compress::new(Compression::best(), true);
    let mut pack_a_megabyte = || {
        let mut packed = Vec::with_capacity(1 << 16);
        packer
            .compress_vec(&vec![0; 1 << 20], &mut packed, FlushCompress::Full)
            .unwrap();
        packed
    };
    // After a full flush a block stands alone, so it can be repeated.
    let first = pack_a_megabyte();
    [first, pack_a_megabyte().repeat(megabytes)].concat()
}

#[test]
fn what_a_png_packs_beside_its_pixels_is_not_unpacked() {
    let folder = Folder::new();
    let work = "tiling(\"4 2 0 0 32 34 SERCYDUB\")";
    folder
        .run(&format!("emit {work} to \"a.png\" {{ width: 160px }}"))
        .ok();
    let image = image::open(folder.path("a.png")).unwrap().into_luma8();

    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, 160, 160).write_header().unwrap();
    let zeros = packed_zeros(1000);
    for (chunk, opening) in [
        (png::chunk::iCCP, &b"name\0\0"[..]),
        (png::chunk::zTXt, b"name\0\0"),
        (png::chunk::iTXt, b"name\0\x01\0\0\0"),
    ] {
        writer.write_chunk(chunk, &[opening, &zeros].concat()).unwrap();
    }
    writer.write_image_data(&image).unwrap();
    writer.finish().unwrap();

    folder.write("a.png", file);
    let corners = "[[0, 0], [160, 0], [160, 160], [0, 160]]";
    let script = format!("check scan(\"a.png\", corners: {corners}) == {work}");
    run_within(200, &folder, &script).ok();
}

#[test]
fn an_image_of_a_few_endless_rows_is_refused() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 37_000_000, 4);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_depth(png::BitDepth::Sixteen);
    let mut writer = encoder.write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &packed_zeros(1200)).unwrap();
    drop(writer);

    let folder = Folder::new();
    folder.write("a.png", file);
    run_within(200, &folder, "print scan(\"a.png\")")
        .fails(3, "limit on the side of a scan");
}

#[test]
fn a_run_is_refused_before_it_passes_its_limit() {
    let folder = Folder::new();
    let at_once = "print 1\nprint (sudoku(box: 64) + 1).shape";
    let list = "[sudoku(box: 8) for n in 1..4000]";
    let by_degrees =
        format!("print 1\nlet all = [{list}, {list}, {list}, {list}, {list}]");
    for script in [at_once, &by_degrees] {
        folder.write("a.grid", script);
        folder
            .shell("ulimit -d 400000; $G run a.grid --memory-limit 0.04")
            .fails(3, "limit on a run's memory: 40,000,000 bytes")
            .fails(3, "a.grid:2:");
        run_within(130, &folder, script).fails(3, "the system's limit on memory");
    }
}

#[test]
fn memory_that_is_given_back_is_not_counted() {
    let folder = Folder::new();
    folder.write("a.grid", "for n in 1..10000 { let s = sudoku(box: 8) }");
    folder.gridlang(&["run", "a.grid", "--memory-limit", "0.02"]).ok();
}
