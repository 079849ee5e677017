"""Build the README and the site from a copy of the chapters."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tools.chapters import WITH_OUTPUTS, chapters, clean, failure, keep_outputs, tidy
from tools.site import drop_widget_scripts, faults, search_from_disk

ROOT = Path(__file__).parent.parent
COPY, SITE = ROOT / "build" / "book", ROOT / "_docs"


class Anchor:
    """nbdev's renderer for exported names. The chapters show their code, so a link target is enough."""

    def __init__(self, symbol: object, **_: object) -> None:
        self.name = getattr(symbol, "__name__", "").lower()

    def _repr_markdown_(self) -> str:
        return f"[]{{#{self.name}}}"


def run(*command: str) -> None:
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run(command, cwd=COPY, check=True, env=os.environ | {"PATH": path, "PYTHONPATH": str(ROOT)})


def fresh_copy() -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    for folder in ("nbs", "streamclust"):
        shutil.copytree(ROOT / folder, COPY / folder)
    shutil.copy(ROOT / "pyproject.toml", COPY)


def execute(copies: list[Path]) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if failures := list(filter(None, pool.map(partial(failure, save=True), copies))):
            sys.exit("\n".join(failures))
    for copy in copies:
        tidy(copy)


def outputs() -> None:
    fresh_copy()
    execute(copies := chapters(COPY / "nbs", WITH_OUTPUTS))
    for copy in copies:
        keep_outputs(copy, ROOT / copy.relative_to(COPY))
    clean()


def readme() -> None:
    fresh_copy()
    run(sys.executable, "-c", "from nbdev.quarto import refresh_quarto_yml as refresh; refresh()")
    run("nbdev-readme")
    # The page's links start from nbs/, and the README's from the top of the repository.
    text = (COPY / "README.md").read_text("utf-8")
    (ROOT / "README.md").write_text(
        re.sub(r"\]\((?:\./)?([\w/]+\.(?:ipynb|png))\)", r"](nbs/\1)", text), "utf-8"
    )


def site() -> None:
    fresh_copy()
    execute(chapters(COPY / "nbs"))
    run("nbdev-docs", "--n-workers", "1")  # several Quarto processes would race for one style cache
    shutil.rmtree(SITE, ignore_errors=True)
    shutil.copytree(COPY / "_docs", SITE)
    shutil.copytree(ROOT / ".tools" / "node_modules" / "katex" / "dist", SITE / "katex")
    drop_widget_scripts(SITE)
    search_from_disk(SITE)
    if found := faults(SITE):
        sys.exit("The site has faults:\n" + "\n".join(found))
    print(f"The site is at {SITE / 'index.html'}")


if __name__ == "__main__":
    if sys.argv[1] in ("readme", "site") and not shutil.which("quarto"):  # nbdev would install it with sudo
        sys.exit("quarto is not on the PATH: use 'make docs', or install it.")
    {"clean": clean, "outputs": outputs, "readme": readme, "site": site}[sys.argv[1]]()
