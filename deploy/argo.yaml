apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: torchstep-controller
  namespace: argo
  labels:
    app.kubernetes.io/part-of: torchstep
rules:
- apiGroups:
  - argoproj.io
  resources:
  - workflowtasksets/status
  verbs:
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: torchstep-controller
  namespace: argo
  labels:
    app.kubernetes.io/part-of: torchstep
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: torchstep-controller
subjects:
- kind: ServiceAccount
  name: argo
  namespace: argo
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pytorch-executor-plugin
  namespace: argo
  labels:
    app.kubernetes.io/part-of: torchstep
---
apiVersion: v1
kind: Secret
metadata:
  name: pytorch-executor-plugin.service-account-token
  namespace: argo
  labels:
    app.kubernetes.io/part-of: torchstep
  annotations:
    kubernetes.io/service-account.name: pytorch-executor-plugin
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: torchstep-workflows
  namespace: argo
  labels:
    app.kubernetes.io/part-of: torchstep
rules:
- apiGroups:
  - argoproj.io
  resources:
  - workflows
  verbs:
  - get
  - list
  - patch
  - watch
- apiGroups:
  - argoproj.io
  resources:
  - workflowtasksets
  verbs:
  - list
  - watch
- apiGroups:
  - argoproj.io
  resources:
  - workflowtasksets/status
  verbs:
  - patch
- apiGroups:
  - argoproj.io
  resources:
  - workflowtaskresults
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - create
  - get
- apiGroups:
  - ""
  resources:
  - services
  verbs:
  - create
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: torchstep-workflows
  namespace: argo
  labels:
    app.kubernetes.io/part-of: torchstep
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: torchstep-workflows
subjects:
- kind: ServiceAccount
  name: pytorch-executor-plugin
  namespace: argo
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: torchstep-jobs-argo
  namespace: argo
  labels:
    app.kubernetes.io/part-of: torchstep
rules:
- apiGroups:
  - kubeflow.org
  resources:
  - pytorchjobs
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - delete
  - list
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - pods/log
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: torchstep-jobs-argo
  namespace: argo
  labels:
    app.kubernetes.io/part-of: torchstep
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: torchstep-jobs-argo
subjects:
- kind: ServiceAccount
  name: pytorch-executor-plugin
  namespace: argo
---
apiVersion: v1
kind: Secret
metadata:
  name: default.service-account-token
  namespace: argo
  labels:
    app.kubernetes.io/part-of: torchstep
  annotations:
    kubernetes.io/service-account.name: default
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: torchstep-agent-default
  namespace: argo
  labels:
    app.kubernetes.io/part-of: torchstep
rules:
- apiGroups:
  - argoproj.io
  resources:
  - workflowtasksets
  verbs:
  - list
  - watch
- apiGroups:
  - argoproj.io
  resources:
  - workflowtasksets/status
  verbs:
  - patch
- apiGroups:
  - argoproj.io
  resources:
  - workflowtaskresults
  verbs:
  - create
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: torchstep-agent-default
  namespace: argo
  labels:
    app.kubernetes.io/part-of: torchstep
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: torchstep-agent-default
subjects:
- kind: ServiceAccount
  name: default
  namespace: argo
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: pytorch-executor-plugin
  namespace: argo
  labels:
    app.kubernetes.io/part-of: torchstep
    workflows.argoproj.io/configmap-type: ExecutorPlugin
data:
  sidecar.automountServiceAccountToken: "true"
  sidecar.container: |
    name: pytorch-executor-plugin
    image: torchstep:0.1.0
    command:
    - torchstep
    - argo-plugin
    env:
    - name: TORCHSTEP_WORKFLOW
      valueFrom:
        fieldRef:
          fieldPath: metadata.labels['workflows.argoproj.io/workflow']
    ports:
    - containerPort: 3008
    livenessProbe:
      exec:
        command:
        - torchstep
        - check-plugin
      periodSeconds: 20
      timeoutSeconds: 15
      failureThreshold: 3
      terminationGracePeriodSeconds: 5
    resources:
      requests:
        cpu: 50m
        memory: 384Mi
        ephemeral-storage: 256Mi
      limits:
        cpu: '1'
        memory: 384Mi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
      runAsNonRoot: true
      runAsUser: 8737
      seccompProfile:
        type: RuntimeDefault
