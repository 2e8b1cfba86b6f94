"""A workflow on the real Argo."""

from tests.support.jobs import workflow


class Run:
    def __init__(self, space, body=None, name=None):
        self.space = space
        self.name = name or space.argo("submit", "-o", "name", "-", given=body).strip()
        self.selector = f"workflows.argoproj.io/workflow={self.name},training.kubeflow.org/job-name"
        self.agent = (
            f"workflows.argoproj.io/workflow={self.name},workflows.argoproj.io/component=agent"
        )

    @property
    def status(self):
        return self.space.get("workflow", self.name).get("status", {})

    def nodes(self, kind="Plugin"):
        nodes = self.status.get("nodes", {}).values()
        return {node["displayName"]: node for node in nodes if node["type"] == kind}

    @property
    def node(self):
        return next(iter(self.nodes().values()), {})

    def ends(self, phase):
        self.space.until(lambda: self.status.get("phase") in ("Succeeded", "Failed", "Error"))
        assert self.status["phase"] == phase, self.shown()
        return self

    def shown(self):
        return self.space.argo("get", "--no-color", self.name)

    def trains(self, count):
        self.space.until(lambda: self.node.get("phase") == "Running")
        return self.space.until(
            lambda: len(uids := self.space.running(self.selector)) == count and uids
        )


def flow(body, **options):
    return {**workflow(body, **options), "metadata": {"generateName": "flow-"}}


def script(name, image, text, **fields):
    """An ordinary step."""
    return {
        "name": name,
        "script": {"image": image, "command": ["sh", "-e"], "source": text},
        **fields,
    }


def artifacts_of(node):
    return {each["name"]: each for each in node.get("outputs", {}).get("artifacts", ())}
