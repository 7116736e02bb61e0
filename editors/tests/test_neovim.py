import os
import subprocess
from pathlib import Path

EDITORS = Path(__file__).resolve().parent.parent


def test_every_feature_in_neovim(project, tmp_path):
    ran = subprocess.run(
        ["nvim", "--headless", "-n", "-i", "NONE"]
        + ["-u", EDITORS / "neovim/gridlang.lua", "-l", EDITORS / "tests/in_neovim.lua"],
        cwd=project,
        env={**os.environ, "XDG_STATE_HOME": str(tmp_path / "state")},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert ran.stdout == "all done", ran.stderr
