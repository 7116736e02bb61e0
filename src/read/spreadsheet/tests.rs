//! Tests of reading XLSX, XLS and ODS workbooks, damaged and oversized ones included.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::date_time::DateTime;
use super::{Sheet, convert, is_spreadsheet, read_sheet};
use crate::base::chance::Chance;
use crate::base::fault::{Code, Result};
use crate::read::{TableOptions, read_table};

/// The same workbook in each format, from tests/sheets/make.py.
const WORKS: [&[u8]; 3] = [
    include_bytes!("../../../tests/sheets/works.xlsx"),
    include_bytes!("../../../tests/sheets/works.xls"),
    include_bytes!("../../../tests/sheets/works.ods"),
];

fn sheet_as_csv(bytes: &[u8], sheet: Option<Sheet>) -> Result<String> {
    read_sheet(bytes, sheet.as_ref(), None).map(|(csv, _)| csv)
}

fn csv(bytes: &[u8]) -> String {
    sheet_as_csv(bytes, None).unwrap()
}

#[track_caller]
fn assert_refused(bytes: &[u8], saying: &str) {
    let fault = sheet_as_csv(bytes, None).unwrap_err();
    assert!(fault.message.contains(saying), "{fault}");
}

/// A copy of a zipped workbook with other content in one part.
fn with_part(workbook: &[u8], name: &str, content: &str) -> Vec<u8> {
    let mut original = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        let part = original.by_index(index).unwrap();
        if part.name_raw() != name.as_bytes() {
            copy.raw_copy_file(part).unwrap();
        }
    }
    copy.start_file(name, SimpleFileOptions::default()).unwrap();
    copy.write_all(content.as_bytes()).unwrap();
    copy.finish().unwrap().into_inner()
}

/// An XLSX file whose first visible sheet has these cells.
fn xlsx(cells: &str) -> Vec<u8> {
    let sheet =
        format!("<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>");
    with_part(WORKS[0], "xl/worksheets/sheet2.xml", &sheet)
}

fn ods(rows: &[String]) -> Vec<u8> {
    let sheet = format!(
        r#"<table:table table:name="A">{}</table:table>"#,
        rows.concat()
    );
    with_part(WORKS[2], "content.xml", &sheet)
}

/// An ODS row that stands `height` times, with a cell that stands `width` times.
fn ods_block(height: u64, width: u64, text: &str) -> String {
    let kind = if text.is_empty() {
        ""
    } else {
        r#"office:value-type="string""#
    };
    format!(
        "<table:table-row table:number-rows-repeated=\"{height}\">\
         <table:table-cell table:number-columns-repeated=\"{width}\" {kind}><text:p>{text}</text:p>\
         </table:table-cell></table:table-row>"
    )
}

fn record(kind: u16, data: &[u8]) -> Vec<u8> {
    [
        &kind.to_le_bytes(),
        &(data.len() as u16).to_le_bytes(),
        data,
    ]
    .concat()
}

/// An XLS file of one sheet, from the records of the workbook and of the sheet.
fn xls(workbook: &[u8], sheet: &[u8]) -> Vec<u8> {
    let start = record(0x0809, &[0, 6, 5, 0]);
    let end = record(0x000a, &[]);
    let entry = |offset: usize| {
        record(
            0x0085,
            &[&(offset as u32).to_le_bytes()[..], b"\0\0\x01\0A"].concat(),
        )
    };
    let entry = entry(start.len() + workbook.len() + entry(0).len() + end.len());

    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    let records = [&start, workbook, &entry, &end, &start, sheet, &end].concat();
    file.create_stream("Workbook").unwrap().write_all(&records).unwrap();
    file.into_inner().into_inner()
}

/// The record of a cell that shows the shared string `index`.
fn xls_cell(row: u16, column: u16, index: u16) -> Vec<u8> {
    record(
        0x00fd,
        &[row, column, 0, index, 0].map(u16::to_le_bytes).concat(),
    )
}

#[test]
fn the_extension_tells_a_spreadsheet() {
    for name in ["a.xlsx", "a.XLSM", "b/a.Xls", "a.ods"] {
        assert!(is_spreadsheet(Path::new(name)), "{name}");
    }
    for name in ["a.csv", "xlsx", "a.xlsx.txt", "-"] {
        assert!(!is_spreadsheet(Path::new(name)), "{name}");
    }
}

#[test]
fn every_format_gives_the_same_text() {
    let wanted = "Title,Year,Share,Sold,Seen\n\
                  Nine,1970,0.3,TRUE,1970-03-01\n\
                  ,,,,\n\
                  \"Café, \"\"late\"\"\",-4,,FALSE,2001-12-31T09:05:00\n\
                  \"two\nlines\",1000000000000,#DIV/0!,,23:59:58\n";
    for workbook in WORKS {
        assert_eq!(csv(workbook), wanted);
    }
}

#[test]
fn a_sheet_is_chosen_by_name_or_number() {
    for workbook in WORKS {
        let read = |sheet| sheet_as_csv(workbook, Some(sheet));
        let puzzle = "1,,,\n,,2,\n,3,,\n,,,4\n";
        assert_eq!(read(Sheet::Named("puzzle".into())).unwrap(), puzzle);
        assert_eq!(read(Sheet::Numbered(4)).unwrap(), puzzle);
        assert_eq!(read(Sheet::Numbered(1)).unwrap(), "secret\n");
        assert_eq!(read(Sheet::Numbered(2)).unwrap(), "");

        let numbers = [0, 5, i128::MIN, i128::MAX].map(Sheet::Numbered);
        for unknown in numbers.into_iter().chain([Sheet::Named("Work".into())]) {
            let fault = read(unknown).unwrap_err();
            assert_eq!(fault.field, Some("sheet"));
            assert_eq!(
                fault.hint,
                "the sheets are 1 \"Hidden\" (hidden), 2 \"Empty\", 3 \"Works\" \
                 and 4 \"Puzzle\""
            );
        }
    }
}

#[test]
fn every_serial_day_follows_the_one_before() {
    let date = |serial: i32| {
        let date_time = DateTime::of_serial(serial.into(), false).unwrap();
        date_time.text(date_time.default_parts())
    };
    let (mut year, mut month, mut day) = (1, 1, 1);
    // Excel starts on 1 January 1900, and its day 60 is a 29 February that never was.
    for serial in (-693_593..100_000).filter(|&serial| serial != 60) {
        if serial == 1 {
            (year, month, day) = (1900, 1, 1);
        }
        assert_eq!(date(serial), format!("{year:04}-{month:02}-{day:02}"));
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let february = 28 + i32::from(is_leap);
        day += 1;
        if day > [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] {
            (year, month, day) = (year + month / 12, month % 12 + 1, 1);
        }
    }
}

#[test]
fn a_formula_without_a_result_is_named() {
    for cell in ["<c r=\"B1\"><f>A1</f></c>", "<c/><c><f>A1</f><v/></c>"] {
        assert_refused(&xlsx(cell), "the formula in cell B1");
    }
    // This workbook asks to be calculated when it is opened, so its 0 is no result.
    assert_refused(&xlsx("<c><f>1+1</f><v>0</v></c>"), "cell A1");
    assert_eq!(
        csv(&xlsx(
            "<c t=\"str\"><f>A2</f><v/></c><c><f>1+1</f><v>2</v></c>"
        )),
        "2\n"
    );

    let row =
        r#"<table:table-row><table:table-cell table:formula="of:=1"/></table:table-row>"#;
    assert_refused(&ods(&[row.into()]), "cell A1");
}

#[test]
fn a_merged_title_is_not_taken_for_the_header_of_one_column() {
    let row = |text| format!(r#"<row><c t="inlineStr"><is><t>{text}</t></is></c></row>"#);
    let rows = ["Catalogue", "Title", "Net", "Golf"].map(row).concat();
    let merges = r#"<mergeCells><mergeCell ref="A1:C1"/></mergeCells>"#;
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData>{merges}</worksheet>");
    let workbook = with_part(WORKS[0], "xl/worksheets/sheet2.xml", &sheet);

    let (text, notes) = read_sheet(&workbook, None, None).unwrap();
    let options = TableOptions { header: None, sheet: Some(&notes) };
    let fault = read_table(&text, options).unwrap_err();
    assert!(fault.hint.contains("`header: 2`"), "{fault}");
}

#[test]
fn cells_come_in_any_order() {
    let cells = r#"<c r="C2"><v>4</v></c><c r="B1"><v>0</v></c><c r="B1"><v>1</v></c>"#;
    assert_eq!(csv(&xlsx(cells)), "1,\n,4\n");
}

#[test]
fn a_password_is_named_as_the_cause() {
    assert_refused(
        include_bytes!("../../../tests/sheets/locked.xlsx"),
        "encrypted",
    );
    for method in [0, 1] {
        assert_refused(
            &xls(&record(0x002f, &[method, 0, 1, 2, 3, 4]), &[]),
            "encrypted",
        );
    }
    let manifest =
        "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>";
    assert_refused(
        &with_part(WORKS[2], "META-INF/manifest.xml", manifest),
        "encrypted",
    );
}

#[test]
fn empty_margins_cost_nothing() {
    assert_eq!(
        csv(&xlsx(r#"<c r="A1"/><c r="XFD1048576"><v>7</v></c>"#)),
        "7\n"
    );
    let margin = ods_block(500_000, 16_384, "");
    assert_eq!(
        csv(&ods(&[margin.clone(), ods_block(2, 2, "x"), margin])),
        "x,x\nx,x\n"
    );
}

#[test]
fn a_far_stray_cell_is_refused() {
    let strings = record(0x00fc, b"\x01\0\0\0\x01\0\0\0\x01\0\0x");
    for workbook in [
        xlsx(r#"<c r="A1"><v>1</v></c><c r="XFD1048576"><v>2</v></c>"#),
        xls(
            &strings,
            &[xls_cell(0, 0, 0), xls_cell(65_535, 255, 0)].concat(),
        ),
        ods(&[
            ods_block(1, 90, "x"),
            ods_block(1_000_000, 1, ""),
            ods_block(1, 1, "x"),
        ]),
        ods(&[ods_block(u64::MAX, u64::MAX, "x")]),
    ] {
        assert_refused(&workbook, "limit on spreadsheet cells");
    }
}

#[test]
fn a_small_file_that_unpacks_to_too_much_is_refused() {
    // The second string has 16,000 characters, and runs on into a second record.
    let start = b"\x02\0\0\0\x02\0\0\0\x01\0\0x\x80\x3e\0";
    let strings = [
        record(0x00fc, &[&start[..], &[b'a'; 8000]].concat()),
        record(0x003c, &[&[0][..], &[b'b'; 8000]].concat()),
    ]
    .concat();
    assert_eq!(csv(&xls(&strings, &xls_cell(0, 0, 1))).len(), 16_001);
    let column: Vec<u8> = (0..60_000).flat_map(|row| xls_cell(row, 0, 1)).collect();

    for workbook in [
        xls(&strings, &column),
        ods(&[ods_block(1000, 1000, &"x".repeat(1000))]),
        ods(&[ods_block(1000, 1000, r#"x<text:s text:c="30000"/>"#)]),
        with_part(WORKS[0], "xl/styles.xml", &"<xf/>".repeat(1_100_000)),
        with_part(WORKS[0], "xl/sharedStrings.xml", &" ".repeat(300_000_001)),
    ] {
        assert_refused(&workbook, "limit on spreadsheet size");
    }
}

/// Calls `convert`, so that a panic is not caught: WebAssembly cannot catch one.
#[test]
fn damage_causes_no_panic() {
    let chance = &mut Chance::new(7);
    for workbook in WORKS {
        assert_refused(&workbook[..workbook.len() / 2], "damaged");
        for _ in 0..1000 {
            let mut bytes = workbook.to_vec();
            for _ in 0..=chance.below(4) {
                bytes[chance.below(workbook.len())] = chance.below(256) as u8;
            }
            if let Err(fault) = convert(&bytes, None, Some(true)) {
                assert!(matches!(fault.code, Code::BadText | Code::Limit), "{fault}");
            }
        }
    }
}
