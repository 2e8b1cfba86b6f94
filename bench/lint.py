"""`torchstep lint` beside a process that only parses the same files."""

import subprocess
import sys
import time
from statistics import median

import yaml

from tests.support.jobs import manifest

PARSE = "import sys, yaml\nfor f in sys.argv[1:]: yaml.load(open(f), yaml.CSafeLoader)"


def timed(*arguments):
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - began


def measure(folder):
    container = {
        "command": ["torchrun", "train.py", "--epochs=3"],
        "env": [{"name": "NCCL_DEBUG", "value": "INFO"}],
        "resources": {"limits": {"nvidia.com/gpu": 2, "memory": "8Gi"}},
    }
    files = [folder / f"job-{number}.yaml" for number in range(1000)]
    for file in files:
        file.write_text(yaml.safe_dump(manifest(file.stem, container=container)))
    for title, some, goal in (("One file", files[:1], 0.4), ("1,000 files", files, 3)):
        commands = (("-c", PARSE), ("-m", "torchstep", "lint"))
        rounds = [[timed(*command, *some) for command in commands] for _ in range(3)]
        floor, ours = map(median, zip(*rounds, strict=True))
        yield (
            title,
            f"{floor:.2f} s",
            f"{ours:.2f} s",
            f"{ours / floor:.1f}x the floor",
            f"{goal} s",
        )
