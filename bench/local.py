"""`torchstep run` beside torchrun, on the same four-rank scripts, taking turns."""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.support.jobs import manifest

BIN = Path(sys.executable).parent
RANKS, ROUNDS = 4, 5
CRASH = """
import os, time
if os.environ["RANK"] != "2":
    time.sleep(60)
time.sleep(0.5 + os.urandom(1)[0] / 2560)  # Not in step with anyone's polling.
with open("crashed", "w") as file:
    file.write(repr(time.time()))
os._exit(1)
"""
CHATTER = "for n in range(100_000): print(f'step {n} loss 0.1234 lr 0.001 tokens/s 48211')"
WORK = [
    ("Start and finish four ranks that do nothing", "", [], 0, 6),
    ("From one rank's crash to exit", CRASH, [], 0, 4),
    ("Relay 400,000 prefixed log lines", CHATTER, ["--tee=3", "--log-dir=logs"], 400_000, 4),
]


def timed(command, folder, script, lines):
    began = time.time()
    with open(folder / "out", "wb") as out:
        done = subprocess.run(command, cwd=folder, stdout=out, stderr=subprocess.DEVNULL)
    ended = time.time()
    assert bool(done.returncode) == (script is CRASH), command
    assert (folder / "out").read_bytes().count(b"tokens") == lines
    return ended - (float((folder / "crashed").read_text()) if script is CRASH else began)


def measure(folder):
    container = {"command": [sys.executable, "work.py"]}
    body = manifest(workers=RANKS - 1, policy="Never", container=container)
    (folder / "job.json").write_text(json.dumps(body))
    for title, script, options, lines, goal in WORK:
        (folder / "work.py").write_text(script)
        torchrun = [
            BIN / "torchrun",
            "--standalone",
            f"--nproc-per-node={RANKS}",
            *options,
            "work.py",
        ]
        commands = (torchrun, [BIN / "torchstep", "run", "job.json"])
        rounds = [[timed(c, folder, script, lines) for c in commands] for _ in range(ROUNDS)]
        peer, ours = map(median, zip(*rounds, strict=True))
        yield title, f"{peer:.3f} s", f"{ours:.3f} s", f"{peer / ours:.1f}x faster", f"{goal}x"
