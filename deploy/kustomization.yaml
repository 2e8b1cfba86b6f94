# The operator in the namespace torchstep, and the plugin for workflows in the namespace argo.
# `make deploy IMAGE=...` writes operator.yaml and argo.yaml. Kustomize's `images` cannot reach the
# plugin's image, which is text inside a ConfigMap.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - operator.yaml
  - argo.yaml
