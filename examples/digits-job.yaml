# The demo as a plain PyTorchJob, for `torchstep submit` or `kubectl apply`.
# Set the image to one with torch and scikit-learn, and first:
#   kubectl create configmap digits-code --from-file examples/digits.py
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
              image: example.com/digits:1
              command: [python, /code/digits.py, --epochs=20]
              volumeMounts:
                - {name: code, mountPath: /code}
          volumes:
            - name: code
              configMap: {name: digits-code}
    Worker:
      replicas: 2
      template: *replica
