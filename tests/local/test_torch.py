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


FAULTY = """
import os, signal, sys, torch, torch.distributed as dist, torch.multiprocessing as mp

def train(local_rank):
    rank = int(os.environ["RANK"]) * (1 if "LOCAL_RANK" in os.environ else 2) + local_rank
    dist.init_process_group("gloo", rank=rank, world_size=4)
    dist.barrier()
    if rank == int(sys.argv[1]):
        os.kill(os.getpid(), signal.SIGKILL) if sys.argv[2] == "kill" else {}["shard"]
    dist.all_reduce(torch.ones(1))

if __name__ == "__main__":
    train(0) if "LOCAL_RANK" in os.environ else mp.spawn(train, nprocs=2)
"""


@pytest.mark.parametrize(
    ("launcher", "rank", "fault", "words"),
    [
        (["torchrun", "--nproc-per-node=2", "--tee=3"], 3, "raise", "KeyError: 'shard'"),
        (["python"], 2, "kill", "local rank 0 was killed by SIGKILL"),
    ],
    ids=["torchrun", "spawn"],
)
def test_a_launchers_own_failure_does_not_hide_its_ranks(
    launcher, rank, fault, words, run, tmp_path
):
    (tmp_path / "fit.py").write_text(FAULTY)
    command = [*launcher, "fit.py", str(rank), fault]
    run(manifest(workers=1, policy="Never", container={"command": command}), status=1)
    assert "failed. worker-0 failed first" in run.err
    assert words in run.err
