"""Mend and check the built site, which has to work offline and from disk."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    """The link targets that a page offers, and the addresses that it uses."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.targets: set[str | None] = set()
        self.links: list[str] = []
        self.resources: list[str] = []
        self.undescribed: list[str] = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        self.targets.add(values.get("id"))
        if tag == "img" and not values.get("alt"):
            self.undescribed.append(str(values.get("src")))
        if address := values.get("href") or values.get("src"):
            (self.links if tag == "a" else self.resources).append(address)


def faults(site: Path) -> list[str]:
    """Links that lead nowhere, resources that would not load offline, and images with no alt text."""
    pages = {path.resolve(): Page(path) for path in site.rglob("*.html")}
    broken = []
    for path, page in pages.items():
        broken += [
            f"{path.relative_to(site.resolve())}: no alt text for {image}" for image in page.undescribed
        ]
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


# A page that was opened from disk may load a script, but may not fetch. Later declarations replace Quarto's.
SEARCH = """
async function readSearchData() {
  if (fuseIndex === undefined) {
    const script = Object.assign(document.createElement("script"), { src: offsetURL("search-index.js") });
    await new Promise((loaded) => document.head.append(Object.assign(script, { onload: loaded })));
    fuseIndex = new window.Fuse(window.searchIndex, kFuseIndexOptions);
  }
  return fuseIndex;
}

const searchByScore = fuseSearch;
fuseSearch = async function (query, fuse, options) {
  const name = query.trim().toLowerCase().replace(/^sc\\./, "");
  const names = (entry) => entry.section.toLowerCase().split(/[. ]/).pop() === name.split(/[. ]/).pop();
  const inReference = window.searchIndex.filter((entry) => entry.href.includes("reference.html#") && names(entry));
  const first = inReference.map((entry) => ({ ...entry, text: highlightMatch(query, entry.text) }));
  return [...first, ...(await searchByScore(query, fuse, options)).filter((found) => !first.length || !names(found))];
};
"""
# Quarto indexes only the main headings, and the reference's names are below those.
ENTRY = re.compile(r'<section id="([^"]+)" class="level[34]">\s*<h[34][^>]*>(.*?)</h.*?<p>(.*?)</p>', re.S)


def search_from_disk(site: Path) -> None:
    """Let search work without a server, and put a name's entry in the reference first."""
    index, reference = site / "search.json", "guide/reference.html"
    entries = json.loads(index.read_text("utf-8"))
    for anchor, name, summary in ENTRY.findall((site / reference).read_text("utf-8")):
        address, (name, summary) = (
            f"{reference}#{anchor}",
            (re.sub("<.*?>", "", each) for each in (name, summary)),
        )
        entries.append(
            {"objectID": address, "href": address, "title": "Reference", "section": name, "text": summary}
        )
    (site / "search-index.js").write_text(f"window.searchIndex = {json.dumps(entries)};", "utf-8")
    index.unlink()
    script = site / "site_libs" / "quarto-search" / "quarto-search.js"
    script.write_text(script.read_text("utf-8") + SEARCH, "utf-8")
