"""Install the package as users would, outside the checkout, and run the main job with only what it requires."""

import subprocess
import sys
import tempfile
from configparser import ConfigParser
from pathlib import Path

ROOT = Path(__file__).parent.parent
JOB = """
import pandas as pd, streamclust as sc
from streamclust.cli.main import app
wire = sc.newswire()
table = wire.table.sort_values("time")
table[:1000].to_csv("history.csv", index=False)
table[900:].to_csv("news.csv", index=False)
for command in ("cluster history.csv -o out", "update out news.csv", "cluster news.csv --method cbtc -k 8 -o cbtc"):
    app(command.split(), standalone_mode=False)
documents = pd.read_csv("out/documents.csv")
assert len(documents) == 1200 and sc.nmi(documents.label, documents.topic) > 0.8
sc.plot_timeline(sc.load("out")).figure.savefig("timeline.png")
assert len(sc.DynamicNMF(4, window="1mo").fit(wire).topics_) == 4
assert "地震" in sc.CBTC(1).fit(["四川发生地震 rÃ©gimen"]).vocabulary_
"""


def run(*command: object, cwd: Path) -> None:
    subprocess.run([str(part) for part in command], cwd=cwd, check=True, stdout=subprocess.DEVNULL)


def check(scratch: Path, *installs: list[object], interpreter: str = sys.executable) -> None:
    scratch.mkdir()
    python, uv = scratch / "venv" / "bin" / "python", [sys.executable, "-m", "uv", "--quiet"]
    run(*uv, "venv", "--python", interpreter, "venv", cwd=scratch)
    for arguments in installs:
        run(*uv, "pip", "install", "--python", python, *arguments, cwd=scratch)
    run(python.with_name("streamclust"), "--help", cwd=scratch)
    run(python, "-c", JOB, cwd=scratch)
    print(f"The main job runs from {scratch.name}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch, settings = Path(folder), ConfigParser()
        # The wheel is built from the sdist.
        run(sys.executable, "-m", "build", "--outdir", scratch, ROOT, cwd=scratch)
        settings.read(ROOT / "settings.ini")
        lowest = settings["DEFAULT"]["requirements"].replace(">=", "==").split()
        check(scratch / "the wheel, with the lowest versions", [*scratch.glob("*.whl"), *lowest])
        check(scratch / "git", [f"git+{ROOT.as_uri()}"])
        for number, interpreter in enumerate(sys.argv[1:], 1):
            check(
                scratch / f"the wheel, on other Python {number}",
                [*scratch.glob("*.whl")],
                interpreter=interpreter,
            )


if __name__ == "__main__":
    main()
