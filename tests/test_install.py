"""What a first run does, with and without a place to keep compiled code."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import streamclust as sc

JOB = "import streamclust as sc; print(sc.__file__, sc.kleinberg([0, 9, 0], [20, 20, 20]).start[0])"


@pytest.mark.parametrize("writable", [True, False])
def test_kernels_compile_once_where_they_can_be_kept(tmp_path, writable):
    package = tmp_path / "streamclust"
    shutil.copytree(Path(sc.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    if not writable:  # a file in each cache folder's place stops even root
        for module in package.rglob("*.py"):
            module.with_name("__pycache__").touch()
    settings = {name: value for name, value in os.environ.items() if not name.startswith(("NUMBA_", "XDG_"))}
    for first in (True, False):
        command, nowhere = [sys.executable, "-c", JOB], settings | {"HOME": os.devnull}
        done = subprocess.run(command, cwd=tmp_path, env=nowhere, capture_output=True, text=True)
        assert done.stdout.split() == [str(package / "__init__.py"), "1"], done.stderr
        assert ("Compiling" in done.stderr) == (first or not writable)


def test_kernels_can_run_as_plain_python():
    job = "import streamclust as sc; print(sc.StreamClustering(4).fit(sc.newswire(80)).labels_.tolist())"
    settings = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    done = subprocess.run([sys.executable, "-c", job], env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert sc.nmi(json.loads(done.stdout), sc.StreamClustering(4).fit_predict(sc.newswire(80))) > 0.95
