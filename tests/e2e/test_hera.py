"""The Hera example under the real Argo controller."""

import runpy

from tests.e2e.cluster import EXAMPLES
from tests.e2e.runs import Run


def test_the_example_is_linted_and_trains(argo):
    text = runpy.run_path(EXAMPLES / "digits_hera.py")["workflow"].to_yaml()
    text = text.replace("example.com/digits:1", argo.image)
    argo.argo("lint", "-", given=text)
    run = Run(argo, text).ends("Succeeded")
    assert float(run.nodes("Pod")["report"]["inputs"]["parameters"][0]["value"]) > 0.9
    assert "rank 2 of 3" in argo.argo("logs", run.name, "-c", "pytorch", "--no-color")
