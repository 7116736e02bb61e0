"""Makes the workbooks in this folder, with writers that are not gridlang's own.

Needs: pip install openpyxl xlwt odfpy msoffcrypto-tool
"""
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
    formats = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm", time: "hh:mm:ss"}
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
write_xlsx(HERE / "puzzle.xlsx", {"Puzzle": PUZZLE})
with open(HERE / "puzzle.xlsx", "rb") as plain, open(HERE / "locked.xlsx", "wb") as out:
    OOXMLFile(plain).encrypt("password", out)
