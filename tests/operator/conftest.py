import pytest

from tests.support.operator import LiveJob, Operator, install_operator
from tests.support.waiting import eventually


@pytest.fixture
def idle_operator(control_plane, api):
    operator = Operator(install_operator(control_plane, api), api)
    yield operator
    operator.kill()
    print(operator.log)  # pytest shows it if the test failed.
    assert "Traceback" not in operator.log


@pytest.fixture
def operator(idle_operator):
    return idle_operator.start()


@pytest.fixture
def train(operator, api, kubelet):
    """Apply a job and get its pods running."""

    def start(body):
        job = LiveJob(api, body)
        count = sum(role["replicas"] for role in body["spec"]["pytorchReplicaSpecs"].values())
        pods = job.has_pods(count)
        kubelet.run(*pods)
        eventually(
            lambda: sum(r.get("active", 0) for r in job.status["replicaStatuses"].values()) == count
        )
        return job, pods

    return start
