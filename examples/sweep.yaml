# One training job per learning rate, with a retry after an out-of-memory kill, then the best one.
#   kubectl create configmap digits-code --from-file examples/digits.py
#   argo submit examples/sweep.yaml -p image=IMAGE
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: sweep-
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
        - - name: train
            template: train
            withItems: ["0.0001", "0.01"]
            arguments:
              parameters:
                - {name: rate, value: "{{item}}"}
        - - name: best
            template: best
            arguments:
              parameters:
                - {name: results, value: "{{steps.train.outputs.result}}"}

    - name: train
      inputs:
        parameters:
          - name: rate
      retryStrategy:
        limit: 1
        expression: asInt(lastRetry.exitCode) == 137
      plugin:
        pytorch:
          metadata:
            name: digits
          spec:
            pytorchReplicaSpecs:
              Master:
                restartPolicy: Never
                template: &replica
                  spec:
                    containers:
                      - name: pytorch
                        image: "{{workflow.parameters.image}}"
                        command: [python, /code/digits.py]
                        args: [--learning-rate, "{{inputs.parameters.rate}}"]
                        volumeMounts:
                          - {name: code, mountPath: /code}
              Worker:
                restartPolicy: Never
                template: *replica

    - name: best
      inputs:
        parameters:
          - name: results
      script:
        image: "{{workflow.parameters.image}}"
        command: [python]
        env:
          - {name: RESULTS, value: "{{inputs.parameters.results}}"}
        source: |
          import json, os
          results = json.loads(os.environ["RESULTS"])
          print(json.dumps(max(results, key=lambda result: result["accuracy"])))
