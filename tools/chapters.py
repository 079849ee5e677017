"""Run chapters, and keep the outputs of those that readers open without running them."""

import base64
import hashlib
import io
import multiprocessing
import re
import sys
import tempfile
from pathlib import Path

import nbformat
from nbdev.clean import nbdev_clean
from nbdev.test import test_nb
from PIL import Image

BOOK = Path(__file__).parent.parent / "nbs"
WITH_OUTPUTS = ("guide", "results")
# Importing these takes longer than most chapters do, so it is done once, and each chapter gets a fork.
PRELOADED = ["tools.chapters", "fastcore.test", "matplotlib.pyplot", "streamclust.models.persistence"]
COLOURS = 64  # of a committed figure; a quarter of the bytes, and it looks the same


def chapters(book: Path = BOOK, parts: tuple[str, ...] = ("**",)) -> list[Path]:
    found = (path for part in parts for path in book.glob(f"{part}/*.ipynb"))
    return sorted(path for path in found if ".ipynb_checkpoints" not in path.parts)


def _execute(chapter: Path, save: bool, log: Path) -> None:
    with log.open("w", encoding="utf-8") as sys.__stderr__:
        passed = test_nb(chapter, skip_flags=["notest"], force_flags=[], save=save)[0]
    sys.exit(not passed)


def failure(chapter: Path, save: bool = False) -> str | None:
    """Run a chapter in a process of its own, and give its traceback if it fails."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    with tempfile.TemporaryDirectory() as scratch:
        (log := Path(scratch, "log")).touch()
        process = context.Process(target=_execute, args=(chapter, save, log))
        process.start()
        process.join()
        return (
            f"{chapter} exited with {process.exitcode}\n{log.read_text('utf-8')}"
            if process.exitcode
            else None
        )


def tidy(chapter: Path) -> None:
    """Take out of an executed chapter what belongs to this machine: progress lines and temporary paths."""
    notebook = nbformat.read(chapter, 4)
    scratch = re.compile(re.escape(tempfile.gettempdir()) + r"/tmp\w+/")
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
            for output in cell.outputs:
                if "text" in output:
                    output.text = scratch.sub("", output.text)
    nbformat.write(notebook, chapter)


def fingerprint(chapter: Path) -> str:
    """A hash of what a chapter's outputs are drawn from: its code, and the tables that it names."""
    code = "\n".join(cell.source for cell in nbformat.read(chapter, 4).cells if cell.cell_type == "code")
    tables = [
        table.read_text("utf-8") for table in sorted(chapter.parent.glob("*.csv")) if table.stem in code
    ]
    return hashlib.sha256("\n".join([code, *tables]).encode()).hexdigest()[:16]


def _smaller(picture: str) -> str:
    image, buffer = Image.open(io.BytesIO(base64.b64decode(picture))), io.BytesIO()
    image.convert("RGB").quantize(COLOURS, Image.Quantize.FASTOCTREE).save(buffer, "png", optimize=True)
    return base64.b64encode(buffer.getvalue()).decode()


def keep_outputs(executed: Path, chapter: Path) -> None:
    """Copy the outputs of an executed copy into the chapter itself."""
    notebook = nbformat.read(chapter, 4)
    for cell, done in zip(notebook.cells, nbformat.read(executed, 4).cells, strict=True):
        if cell.cell_type == "code":
            cell.outputs = done.outputs
            for data in (output.data for output in cell.outputs if "image/png" in output.get("data", {})):
                data["image/png"] = _smaller(data["image/png"])
    notebook.metadata["doc"] = {"outputs_of": fingerprint(chapter)}
    nbformat.write(notebook, chapter)


def clean() -> None:
    for chapter in chapters():
        nbdev_clean.__wrapped__(str(chapter), clear_all=chapter.parent.name not in WITH_OUTPUTS)
