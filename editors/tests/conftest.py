"""Tries `gridlang lsp` in real editors. They and `gridlang` must be on the PATH."""

import pytest

SCRIPTS = {
    "main.grid": """use "my library é.grid"
squares endless { order: 12, require distinct(rows, columns) }
print   endless.count()
emit "😀 {duoble(2)}" to "out.svg" { width: 3cm }
""",
    "my library é.grid": "# Twice as much.\nlet double(n) = 2 * n\n",
    "more/other.grid": 'use "../my library é.grid"\nprint double(n: 3)\n',
}


@pytest.fixture
def project(tmp_path):
    """Its main script would search for ever, and then write a file."""
    folder = tmp_path / "project"
    (folder / "more").mkdir(parents=True)
    for name, text in SCRIPTS.items():
        (folder / name).write_text(text)
    yield folder

    files = [path for path in folder.rglob("*") if path.is_file()]
    found = {str(path.relative_to(folder)): path.read_text() for path in files}
    assert found == SCRIPTS, "the server writes no file"
