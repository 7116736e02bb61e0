"""Makes the workbooks in this folder, with writers that are not gridlang's own.

Needs: pip install openpyxl xlwt odfpy msoffcrypto-tool, and LibreOffice.
"""
import subprocess
import tempfile
from datetime import date, datetime, time
from pathlib import Path

import openpyxl
import xlwt
from msoffcrypto.format.ooxml import OOXMLFile
from odf import opendocument, style, table, text

HERE = Path(__file__).parent
ERROR = "#DIV/0!"
WORKS = [
    [],
    [None, "Title", "Year", "Share", "Sold", "Seen"],
    [None, "Nine", 1970, 0.1 + 0.2, True, date(1970, 3, 1)],
    [],
    [None, 'Café, "late"', -4.0, None, False, datetime(2001, 12, 31, 9, 5)],
    [None, "two\nlines", 10**12, ERROR, None, time(23, 59, 58)],
]
PUZZLE = [[1, None, None, None], [None, None, 2, None], [None, 3, None, None],
          [None, None, None, 4]]


def cells(rows):
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            if value is not None:
                yield row, column, value


def write_xlsx(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        if name == "Hidden":
            sheet.sheet_state = "hidden"
        for row, column, value in cells(rows):
            sheet.cell(row + 1, column + 1, value)
    book.active = len(sheets) - 1
    book.save(path)


def write_xls(path, sheets):
    formats = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name == "Hidden")
        for row, column, value in cells(rows):
            if value == ERROR:
                sheet.row(row).set_cell_error(column, ERROR)
            else:
                shown = xlwt.easyxf(num_format_str=formats.get(type(value), "General"))
                sheet.write(row, column, value, shown)
    book.save(path)


def ods_cell(value):
    if value is None:
        return table.TableCell()
    if isinstance(value, bool):
        return table.TableCell(valuetype="boolean", booleanvalue=str(value).lower())
    if isinstance(value, date):
        return table.TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, time):
        return table.TableCell(valuetype="time", timevalue=value.strftime("PT%HH%MM%SS"))
    if not isinstance(value, str):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string")
    for line in value.split("\n"):
        cell.addElement(text.P(text=line))
    return cell


def write_ods(path, sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    hidden = style.Style(name="hidden", family="table")
    hidden.addElement(style.TableProperties(display="false"))
    book.automaticstyles.addElement(hidden)
    for name, rows in sheets.items():
        sheet = table.Table(name=name)
        if name == "Hidden":
            sheet.setAttribute("stylename", hidden)
        for values in rows:
            row = table.TableRow()
            for value in values:
                row.addElement(ods_cell(value))
            sheet.addElement(row)
        book.spreadsheet.addElement(sheet)
    book.save(path)


SHEETS = {"Hidden": [["secret"]], "Empty": [], "Works": WORKS, "Puzzle": PUZZLE}
write_xlsx(HERE / "works.xlsx", SHEETS)
write_xls(HERE / "works.xls", SHEETS)
write_ods(HERE / "works.ods", SHEETS)
write_xls(HERE / "uncalculated.xls", {"Sums": [[2, xlwt.Formula("A1+1")]]})
write_xlsx(HERE / "puzzle.xlsx", {"Puzzle": PUZZLE})
with open(HERE / "puzzle.xlsx", "rb") as plain, open(HERE / "locked.xlsx", "wb") as out:
    OOXMLFile(plain).encrypt("password", out)


# Each value, its format, and the text that tests/suite/sheets.rs expects in the cell beside it.
FORMATS = [
    (12, "0000", "0012"),
    (-12, "0000;[Red]-0000", "-0012"),
    (12, '"INV-"0000', "0012"),
    (1971.1, "0.00", "1971.10"),
    (1.2345, "0.00", "1.2345"),
    (1.5, "0.0#", "1.5"),
    (1500, "[$€-413] #,##0.00", "1500.00"),
    (1500, "#,##0", "1500"),
    (0.25, "0.000%", "0.25"),
    (1250.5, "0.00E+00", "1250.5"),
    (date(1970, 1, 1), "yyyy", "1970"),
    (date(1971, 3, 1), "mmm yyyy", "1971-03"),
    (date(1971, 3, 1), "mmm-yy", "1971-03"),
    (date(1972, 5, 17), "dd/mm/yyyy", "1972-05-17"),
    (date(1972, 5, 17), "d mmmm", "05-17"),
    (date(1889, 6, 18), "d mmmm yyyy", "1889-06-18"),
    (date(1642, 7, 1), "yyyy", "1642"),
    (datetime(2001, 12, 31, 9, 5, 7), "yyyy-mm-dd", "2001-12-31"),
    (datetime(2001, 12, 31, 9, 5, 7), "d/m/yy h:mm AM/PM", "2001-12-31T09:05"),
    (time(9, 5), "hh:mm", "09:05"),
    (1.5, "[h]:mm:ss", "36:00:00"),
]


def write_catalogue(path):
    book = openpyxl.Workbook()
    book.remove(book.active)

    def sheet(name, rows, *merges):
        made = book.create_sheet(name)
        for row, column, value in cells(rows):
            made.cell(row + 1, column + 1, value)
        for merge in merges:
            made.merge_cells(merge)
        return made

    formats = sheet("Formats", [["Value", "Text"]] + [[value, text] for value, _, text in FORMATS])
    for row, (_, code, _) in enumerate(FORMATS, start=2):
        formats.cell(row, 1).number_format = code

    works = [["No", "Insured", "Title"], [1, 250, "Net"], [2, 300, "Weave"], [3, 90, "Field"]]
    hidden = sheet("Hidden", works)
    hidden.column_dimensions["B"].hidden = True
    hidden.row_dimensions[3].hidden = True

    rows = [[], ["Works"], ["Title", "Year"], ["Net", 1970], ["Weave"], ["Field", 1971], [], ["Ten"]]
    sheet("Merged", rows, "A2:B2", "B4:B5", "A6:A7", "B6:B7")
    rows = [[], [], ["No", "Size"], [None, "High", "Wide"], [1, 1.125, "1.125"]]
    sheet("Two rows", rows, "A3:A4", "B3:C3")
    sheet("Titled", [["Puzzle 1"]] + PUZZLE, "A1:D1")
    sheet("Merged grid", PUZZLE, "A1:B1")
    sheet("Errors", [["L1", "2 10 21 40 VERTIDUB"], ["L2", "=1/0"], ["L3", '=""']])
    book.save(path)


# LibreOffice saves it as each kind, with the results of its formulas.
with tempfile.TemporaryDirectory() as folder:
    source = Path(folder) / "catalogue.xlsx"
    write_catalogue(source)
    for kind in ["xlsx", "xls", "ods"]:
        convert = ["soffice", "--headless", "--convert-to", kind, "--outdir", HERE, source]
        subprocess.run(convert, check=True)
