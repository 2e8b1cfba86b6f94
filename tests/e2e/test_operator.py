import json
import os

import pytest
from kubeflow.training import TrainingClient

from tests.support.jobs import PEER_ERROR


def test_the_demo_trains_across_three_pods(ours):
    ours.apply(ours.example("digits-job.yaml"))
    assert ours.ending("digits")["type"] == "Succeeded"
    assert (
        json.loads(ours.torchstep("status", "digits", "-o", "json").stdout)["results"]["accuracy"]
        > 0.9
    )
    ours.until(lambda: [p["status"]["phase"] for p in ours.pods().values()] == ["Succeeded"] * 3)


def test_deleting_a_pod_restarts_the_gang_and_still_succeeds(ours):
    text = ours.example("digits-job.yaml").replace("--epochs=20", "--epochs=150")
    ours.apply(text.replace("name: digits\n", "name: again\n", 1))
    ours.until(lambda: "epoch 5/" in ours.kubectl("logs", "again-master-0"))
    first = ours.running()
    ours.kubectl("delete", "pod", "again-worker-1", "--wait=false", "--grace-period=1")
    assert ours.ending("again")["type"] == "Succeeded"
    pods = ours.pods("training.kubeflow.org/job-name=again").values()
    assert len(first) == len(pods) == 3
    assert not first & {pod["metadata"]["uid"] for pod in pods}


def test_an_elastic_job_trains(ours):
    job = ours.demo_job()
    roles = job["spec"]["pytorchReplicaSpecs"]
    del roles["Master"]
    roles["Worker"]["template"]["spec"]["containers"][0]["command"][0] = "torchrun"
    job["metadata"]["name"], job["spec"]["elasticPolicy"] = "elastic", {"nProcPerNode": 1}
    assert (
        json.loads(ours.torchstep("submit", "-", given=job).stdout.splitlines()[-1])["accuracy"]
        > 0.9
    )


def test_a_failed_jobs_survivors_stop_and_keep_their_logs(ours):
    script = 'echo "rank $RANK"; test $RANK = 1 && sleep 3 && exit 7; sleep 600'
    ours.apply(ours.job(script, "broken", policy="Never"))
    assert "broken-worker-0 failed first: it exited with code 7" in ours.ending("broken")["message"]
    ours.until(lambda: not ours.running())
    assert sorted(ours.torchstep("logs", "broken").stdout.splitlines()) == [
        "master-0 | rank 0",
        "worker-0 | rank 1",
        "worker-1 | rank 2",
    ]


def test_the_published_sdk_creates_waits_reads_and_deletes(ours):
    client = TrainingClient(config_file=os.environ["KUBECONFIG"], namespace=ours.name)
    client.create_job(name="sdk", base_image=ours.image, num_workers=2, train_func=announce)
    client.wait_for_job_conditions("sdk", wait_timeout=240, polling_interval=1)
    logs, _ = client.get_job_logs("sdk")
    assert "rank 0 says hello" in logs["sdk-master-0"]
    client.delete_job("sdk")
    ours.until(lambda: not ours.pods("training.kubeflow.org/job-name=sdk"))


def announce():
    import os

    print(f"rank {os.environ['RANK']} says hello")


@pytest.mark.parametrize("restart", ["gang", "in-place"])
def test_a_culprit_that_is_slow_to_exit_is_read_from_its_log(restart, ours):
    script = f"""if [ $RANK = 0 ]; then sleep 3; echo '{PEER_ERROR}'; exit 1; fi
echo '[rank1]: Traceback (most recent call last):'; echo '[rank1]: KeyError: 3'; sleep 600"""
    ours.apply(ours.job(script, restart, workers=1, settings={"restart": restart}, backoffLimit=0))
    message = ours.ending(restart)["message"]
    assert "worker-0 failed first: it printed a fatal error" in message
    assert "That was rank 1, on node " in message
