# Prepare, train, evaluate: a parameter goes into the training step, and its accuracy comes out.
#   kubectl create configmap digits-code --from-file examples/digits.py
#   argo submit examples/pipeline.yaml -p image=IMAGE
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: pipeline-
spec:
  entrypoint: main
  arguments:
    parameters:
      - {name: image, value: "example.com/digits:1"}
  volumes:
    - name: code
      configMap: {name: digits-code}
  templates:
    - name: main
      steps:
        - - {name: prepare, template: prepare}
        - - name: train
            template: train
            arguments:
              parameters:
                - {name: epochs, value: "{{steps.prepare.outputs.result}}"}
        - - name: evaluate
            template: evaluate
            arguments:
              parameters:
                - {name: accuracy, value: "{{steps.train.outputs.parameters.accuracy}}"}

    - name: prepare
      script:
        image: "{{workflow.parameters.image}}"
        command: [python]
        source: print(45_000 // 1500)  # As many epochs as make 45,000 samples.

    - name: train
      inputs:
        parameters:
          - name: epochs
      outputs:
        parameters:
          - {name: accuracy, valueFrom: {supplied: {}}}
      plugin:
        pytorch:
          metadata:
            name: digits
            annotations:
              torchstep/progress: 'epoch (\d+)/(\d+)'
          spec:
            pytorchReplicaSpecs:
              Master:
                template: &replica
                  spec:
                    containers:
                      - name: pytorch
                        image: "{{workflow.parameters.image}}"
                        command: [python, /code/digits.py]
                        args: [--epochs, "{{inputs.parameters.epochs}}"]
                        volumeMounts:
                          - {name: code, mountPath: /code}
              Worker:
                replicas: 2
                template: *replica

    - name: evaluate
      inputs:
        parameters:
          - name: accuracy
      script:
        image: "{{workflow.parameters.image}}"
        command: [python]
        source: |
          accuracy = float("{{inputs.parameters.accuracy}}")
          assert accuracy > 0.9, accuracy
          print(accuracy)
