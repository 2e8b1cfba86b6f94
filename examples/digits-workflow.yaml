# Trains digits.py on three ranks. On a laptop:
#   torchstep run examples/digits-workflow.yaml --volume code=examples
# On a cluster, with an image that has torch and scikit-learn:
#   kubectl create configmap digits-code --from-file examples/digits.py
#   argo submit examples/digits-workflow.yaml -p image=IMAGE
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: digits-
spec:
  entrypoint: train
  arguments:
    parameters:
      - {name: image, value: "example.com/digits:1"}
      - {name: workers, value: "2"}
      - {name: epochs, value: "20"}
  volumes:
    - name: code
      configMap: {name: digits-code}
  templates:
    - name: train
      outputs:
        parameters:
          - {name: accuracy, valueFrom: {supplied: {}}}
      plugin:
        pytorch:
          apiVersion: kubeflow.org/v1
          kind: PyTorchJob
          metadata:
            name: digits
          spec:
            pytorchReplicaSpecs:
              Master:
                replicas: 1
                template: &replica
                  spec:
                    containers:
                      - name: pytorch
                        image: "{{workflow.parameters.image}}"
                        command: [python, /code/digits.py]
                        args: [--epochs, "{{workflow.parameters.epochs}}"]
                        volumeMounts:
                          - {name: code, mountPath: /code}
              Worker:
                replicas: "{{workflow.parameters.workers}}"
                template: *replica
