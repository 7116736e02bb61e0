import os
import shutil
import time
from pathlib import Path

import pexpect
import pyte

EDITORS = Path(__file__).resolve().parent.parent


def test_errors_fixes_help_and_definitions_in_helix(project, tmp_path):
    shutil.copytree(EDITORS / "helix", tmp_path / "config/helix")
    folders = {f"XDG_{name.upper()}_HOME": str(tmp_path / name) for name in ["config", "cache"]}
    helix = pexpect.spawn(
        "hx",
        ["main.grid:4:11"],
        cwd=project,
        env={**os.environ, **folders, "TERM": "xterm-256color"},
        dimensions=(30, 120),
    )
    screen = pyte.Screen(120, 30)
    # Helix asks the terminal about itself, in ways that pyte does not know.
    screen.report_device_status = screen.select_graphic_rendition = lambda *_, **__: None
    terminal = pyte.ByteStream(screen)

    def press(keys, awaited, gone=None):
        helix.send(keys)
        deadline = time.monotonic() + 30
        while awaited not in (shown := "\n".join(screen.display)) or gone and gone in shown:
            assert time.monotonic() < deadline, f"no {awaited} in\n{shown}"
            try:
                terminal.feed(helix.read_nonblocking(65536, timeout=0.1))
            except pexpect.TIMEOUT:
                pass

    try:
        press("", "did you mean `double`?")
        press(" a", "Change to `double`")
        press("\r", "{double(2)}", gone="did you mean")
        press("/double\r; k", "Twice as much")
        press("gd", "let double(n) = 2 * n", gone="squares endless")
    finally:
        helix.terminate(force=True)
