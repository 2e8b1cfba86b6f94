"""A blocking Kubernetes client that shares no code with the product's."""

import requests

from tests.support.waiting import eventually

GROUPS = {
    "apis/kubeflow.org/v1": "pytorchjobs tfjobs xgboostjobs jaxjobs paddlejobs mxjobs mpijobs",
    "apis/argoproj.io/v1alpha1": "workflows workflowtasksets workflowtaskresults",
    "apis/rbac.authorization.k8s.io/v1": "roles rolebindings clusterroles clusterrolebindings",
    "apis/apiextensions.k8s.io/v1": "customresourcedefinitions",
    "apis/coordination.k8s.io/v1": "leases",
    "apis/autoscaling/v2": "horizontalpodautoscalers",
    "apis/batch/v1": "jobs",
    "apis/apps/v1": "deployments",
}
ROOTS = {plural: root for root, plurals in GROUPS.items() for plural in plurals.split()}


class Api:
    def __init__(self, url, authority, token, namespace):
        self.url, self.authority, self.namespace = url, str(authority), namespace
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {token}"

    def send(self, method, path, body=None, **query):
        style = "application/merge-patch+json" if method == "PATCH" else "application/json"
        options = {"headers": {"Content-Type": style}, "verify": self.authority, "timeout": 60}
        return self.session.request(method, self.url + path, json=body, params=query, **options)

    def call(self, method, path, body=None, **query):
        response = self.send(method, path, body, **query)
        assert response.ok, response.text
        return response.json()

    def path(self, what):
        """`what` is like `pods`, `pods/NAME`, `pods/NAME/status`, or a whole path."""
        if what.startswith("/"):
            return what
        scope = f"namespaces/{self.namespace}/" if self.namespace else ""
        return f"/{ROOTS.get(what.partition('/')[0], 'api/v1')}/{scope}{what}"

    def get(self, what):
        response = self.send("GET", self.path(what))
        assert response.ok or response.status_code == 404, response.text
        return response.json() if response.ok else None

    def list(self, what, **query):
        return self.call("GET", self.path(what), **query)["items"]

    def names(self, what):
        return sorted(item["metadata"]["name"] for item in self.list(what))

    def create(self, body, **query):
        root = "apis" if "/" in body["apiVersion"] else "api"
        namespace = body["metadata"].get("namespace") or self.namespace
        is_global = body["kind"].startswith(("Cluster", "Custom", "Namespace", "Validating"))
        scope = "" if is_global else f"namespaces/{namespace}/"
        path = f"/{root}/{body['apiVersion']}/{scope}{body['kind'].lower()}s"
        return self.call("POST", path, body, **query)

    def patch(self, what, body):
        return self.call("PATCH", self.path(what), body)

    def delete(self, what, **options):
        return self.call("DELETE", self.path(what), options)

    def create_namespace(self, name, **labels):
        metadata = {"name": name, "labels": labels}
        self.create({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})

    def install_crd(self, crd):
        installed = f"/apis/{crd['apiVersion']}/customresourcedefinitions/{crd['metadata']['name']}"
        if not self.get(installed):
            self.create(crd)
        spec = crd["spec"]
        path = f"/apis/{spec['group']}/{spec['versions'][0]['name']}/{spec['names']['plural']}"
        eventually(lambda: self.send("GET", path).ok)

    def token_of(self, account, **spec):
        answer = self.call("POST", self.path(f"serviceaccounts/{account}/token"), {"spec": spec})
        return answer["status"]["token"]
