apiVersion: v1
kind: Namespace
metadata:
  name: torchstep
  labels:
    pod-security.kubernetes.io/enforce: restricted
