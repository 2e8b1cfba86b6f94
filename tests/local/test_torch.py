"""Real torch.distributed, started each way that people start it."""

import json
from pathlib import Path

import pytest
import yaml

from tests.support.jobs import manifest

EXAMPLES = Path(__file__).parents[2] / "examples"
ALL_REDUCE = """
import json, os, torch, torch.distributed as dist
dist.init_process_group("gloo")
dist.barrier()
if str(dist.get_rank()) == os.environ.get("CULPRIT"):
    raise ValueError("bad shard")
total = torch.tensor([dist.get_rank() + 1])
dist.all_reduce(total)
if dist.get_rank() == 0:
    with open(os.environ["TORCHSTEP_OUTPUTS"], "w") as file:
        json.dump({"total": total.item()}, file)
dist.barrier()
dist.destroy_process_group()
"""
TORCHRUN = {"command": ["torchrun", "train.py"]}
HARD_CODED = "torchrun --nproc_per_node=1 --master_addr=fit-master-0 --master_port 23456 train.py"


@pytest.fixture(autouse=True)
def script(tmp_path):
    (tmp_path / "train.py").write_text(ALL_REDUCE)


def test_the_demo_trains(run):
    flow = yaml.safe_load((EXAMPLES / "digits-workflow.yaml").read_text())
    run(flow, "--volume", f"code={EXAMPLES}")
    assert json.loads(run.out.splitlines()[-1])["accuracy"] > 0.9
    assert run.lines("worker-1") == ["rank 2 of 3 trains on 500 images"]


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ({"master": False, "script": ALL_REDUCE}, 3),
        ({"workers": 1, "container": TORCHRUN, "spec": {"nprocPerNode": "2"}}, 10),
        ({"workers": 1, "container": {"command": HARD_CODED.split()}}, 3),
        (
            {
                "master": False,
                "container": TORCHRUN,
                "spec": {"elasticPolicy": {"nProcPerNode": 1}},
            },
            3,
        ),
    ],
    ids=["workers only", "torchrun", "written address", "elastic"],
)
def test_all_reduce(options, total, run):
    run(manifest(policy="Never", **options))
    assert json.loads(run.out.splitlines()[-1]) == {"total": total}


@pytest.mark.parametrize(
    "options",
    [{"script": ALL_REDUCE}, {"container": TORCHRUN, "spec": {"nprocPerNode": "1"}}],
    ids=["plain", "torchrun"],
)
def test_the_summary_names_the_rank_that_crashed(options, run):
    run(manifest(policy="Never", **options), env={"CULPRIT": "2"}, status=1)
    assert "worker-1 failed first: it exited with code 1" in run.err
    assert "ValueError: bad shard" in run.err
    assert "ChildFailedError" not in run.err
