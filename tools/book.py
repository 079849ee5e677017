"""Build the README and the site from a copy of the chapters, so that no output lands in the repository."""

import os
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).parent.parent
COPY, SITE = ROOT / "build" / "book", ROOT / "_docs"


class Anchor:
    """nbdev's renderer for exported names. The chapters show their code, so a link target is enough."""

    def __init__(self, symbol: object, **_: object) -> None:
        self.name = getattr(symbol, "__name__", "").lower()

    def _repr_markdown_(self) -> str:
        return f"[]{{#{self.name}}}"


class Page(HTMLParser):
    """The link targets that a page offers, and the addresses that it uses."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.targets: set[str | None] = set()
        self.links: list[str] = []
        self.resources: list[str] = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        self.targets.add(values.get("id"))
        if address := values.get("href") or values.get("src"):
            (self.links if tag == "a" else self.resources).append(address)


def broken_links(site: Path) -> list[str]:
    """Links within the site that lead nowhere, and resources that would not load offline."""
    pages = {path.resolve(): Page(path) for path in site.rglob("*.html")}
    broken = []
    for path, page in pages.items():
        for address in page.links + page.resources:
            url = urlsplit(address)
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            if url.scheme or url.netloc:
                works = url.scheme == "data" or address not in page.resources
            else:
                anchored = target not in pages or unquote(url.fragment) in pages[target].targets | {""}
                works = target.exists() and anchored
            if not works:
                broken.append(f"{path.relative_to(site.resolve())}: {address}")
    return broken


def drop_widget_scripts(site: Path) -> None:
    """Quarto loads Jupyter's widget support from the web on any page with a table, and no page needs it."""
    scripts = re.compile(
        r"<script[^>]*/npm/(?:jquery|requirejs)@[^>]*></script>|<script[^>]*>define\('jquery'.*?</script>"
    )
    for path in site.rglob("*.html"):
        path.write_text(scripts.sub("", path.read_text("utf-8")), "utf-8")


def run(*command: str) -> None:
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run(command, cwd=COPY, check=True, env=os.environ | {"PATH": path, "PYTHONPATH": str(ROOT)})


def main(what: str) -> None:
    if not shutil.which("quarto"):  # nbdev would try to install it with sudo
        sys.exit("quarto is not on the PATH: use 'make docs', or install it.")
    shutil.rmtree(COPY, ignore_errors=True)
    for folder in ("nbs", "streamclust"):
        shutil.copytree(ROOT / folder, COPY / folder)
    shutil.copy(ROOT / "pyproject.toml", COPY)
    if what == "readme":
        run(sys.executable, "-c", "from nbdev.quarto import refresh_quarto_yml as refresh; refresh()")
        run("nbdev-readme")
        # The page's links start from nbs/, and the README's from the top of the repository.
        readme = re.sub(
            r"\]\((?:\./)?([\w/]+\.(?:ipynb|png))\)", r"](nbs/\1)", (COPY / "README.md").read_text("utf-8")
        )
        (ROOT / "README.md").write_text(readme, "utf-8")
        return
    run("nbdev-test", "--save")
    run("nbdev-docs", "--n-workers", "1")  # several Quarto processes would race for one style cache
    shutil.rmtree(SITE, ignore_errors=True)
    shutil.copytree(COPY / "_docs", SITE)
    shutil.copytree(ROOT / ".tools" / "node_modules" / "katex" / "dist", SITE / "katex")
    drop_widget_scripts(SITE)
    if broken := broken_links(SITE):
        sys.exit("Broken links:\n" + "\n".join(broken))
    print(f"The site is at {SITE / 'index.html'}")


if __name__ == "__main__":
    main(sys.argv[1])
