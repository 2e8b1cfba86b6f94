"""The package works when installed outside the checkout, without torch."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import torchstep
from tests.support.jobs import manifest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed(source, tmp_path):
    def call(*command, **options):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, **options)

    if source == "wheel":
        call(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    call(sys.executable, "-m", "venv", "--without-pip", "env")
    call(sys.executable, "-m", "pip", "--python", "env", "install", "-q", "--no-compile", package)
    job = json.dumps(manifest(workers=None, script="print('hi')")).encode()
    assert call(tmp_path / "env/bin/torchstep", "run", "-", input=job).stdout == b"master-0 | hi\n"


def test_every_public_name_can_be_imported():
    assert [getattr(torchstep, name).__name__ for name in torchstep.__all__] == torchstep.__all__
