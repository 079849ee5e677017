"""Every chapter runs from top to bottom, with its inline assertions."""

import nbformat
import pytest

from tools.chapters import BOOK, WITH_OUTPUTS, chapters, failure, fingerprint


def name(path):
    return str(path.relative_to(BOOK))


@pytest.mark.parametrize("chapter", chapters(), ids=name)
def test_chapter(chapter):
    if traceback := failure(chapter):
        pytest.fail(traceback, pytrace=False)


def test_a_false_assertion_fails_its_chapter(tmp_path):
    cells = [nbformat.v4.new_code_cell("assert 1 == 2, 'as it should'")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "false.ipynb")
    assert "as it should" in failure(tmp_path / "false.ipynb")


@pytest.mark.parametrize("chapter", chapters(parts=WITH_OUTPUTS), ids=name)
def test_committed_outputs_are_current(chapter):
    recorded = nbformat.read(chapter, 4).metadata.get("doc", {}).get("outputs_of")
    assert recorded == fingerprint(chapter), "run 'make outputs'"
