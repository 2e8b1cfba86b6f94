- id: torchstep-lint
  name: torchstep lint
  description: Check Kubeflow training jobs, alone or inside workflows.
  entry: torchstep lint
  language: python
  types: [yaml]
