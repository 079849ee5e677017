"""Every chapter runs from top to bottom, with its inline assertions."""

import subprocess
import sys
from pathlib import Path

import pytest

BOOK = Path(__file__).parent.parent / "nbs"
CHAPTERS = sorted(path for path in BOOK.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: str(path.relative_to(BOOK)))
def test_chapter(chapter):
    result = subprocess.run(
        [Path(sys.executable).parent / "nbdev-test", chapter], capture_output=True, text=True
    )
    assert result.returncode == 0 and "Success" in result.stdout, result.stdout + result.stderr
