"""Draw the README's picture from the demo."""

from pathlib import Path

import streamclust as sc

axes = sc.plot_timeline(sc.StreamClustering().fit(sc.state_of_the_union()))
axes.set_title("Topics of the State of the Union addresses, found with no settings")
axes.figure.set_size_inches(9, 5.5)
axes.figure.savefig(Path(__file__).parent.parent / "nbs" / "demo.png", dpi=100)
