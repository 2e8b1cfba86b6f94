apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pytorchjobs.kubeflow.org
spec:
  group: kubeflow.org
  scope: Namespaced
  names:
    kind: PyTorchJob
    plural: pytorchjobs
    singular: pytorchjob
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            type: object
            properties:
              elasticPolicy:
                type: object
                properties:
                  maxReplicas:
                    type: integer
                    format: int32
                    minimum: 1
                  maxRestarts:
                    type: integer
                    format: int32
                    minimum: 0
                  metrics:
                    type: array
                    items:
                      type: object
                      required:
                      - type
                      properties:
                        containerResource:
                          type: object
                          required:
                          - name
                          - target
                          - container
                          properties:
                            container:
                              type: string
                            name:
                              type: string
                            target:
                              type: object
                              required:
                              - type
                              properties:
                                averageUtilization:
                                  type: integer
                                  format: int32
                                averageValue:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                type:
                                  type: string
                                value:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                        external:
                          type: object
                          required:
                          - metric
                          - target
                          properties:
                            metric:
                              type: object
                              required:
                              - name
                              properties:
                                name:
                                  type: string
                                selector:
                                  type: object
                                  properties:
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            type: array
                                            items:
                                              type: string
                                    matchLabels:
                                      type: object
                                      additionalProperties:
                                        type: string
                            target:
                              type: object
                              required:
                              - type
                              properties:
                                averageUtilization:
                                  type: integer
                                  format: int32
                                averageValue:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                type:
                                  type: string
                                value:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                        object:
                          type: object
                          required:
                          - describedObject
                          - target
                          - metric
                          properties:
                            describedObject:
                              type: object
                              required:
                              - kind
                              - name
                              properties:
                                apiVersion:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                            metric:
                              type: object
                              required:
                              - name
                              properties:
                                name:
                                  type: string
                                selector:
                                  type: object
                                  properties:
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            type: array
                                            items:
                                              type: string
                                    matchLabels:
                                      type: object
                                      additionalProperties:
                                        type: string
                            target:
                              type: object
                              required:
                              - type
                              properties:
                                averageUtilization:
                                  type: integer
                                  format: int32
                                averageValue:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                type:
                                  type: string
                                value:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                        pods:
                          type: object
                          required:
                          - metric
                          - target
                          properties:
                            metric:
                              type: object
                              required:
                              - name
                              properties:
                                name:
                                  type: string
                                selector:
                                  type: object
                                  properties:
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - key
                                        - operator
                                        properties:
                                          key:
                                            type: string
                                          operator:
                                            type: string
                                          values:
                                            type: array
                                            items:
                                              type: string
                                    matchLabels:
                                      type: object
                                      additionalProperties:
                                        type: string
                            target:
                              type: object
                              required:
                              - type
                              properties:
                                averageUtilization:
                                  type: integer
                                  format: int32
                                averageValue:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                type:
                                  type: string
                                value:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                        resource:
                          type: object
                          required:
                          - name
                          - target
                          properties:
                            name:
                              type: string
                            target:
                              type: object
                              required:
                              - type
                              properties:
                                averageUtilization:
                                  type: integer
                                  format: int32
                                averageValue:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                type:
                                  type: string
                                value:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                        type:
                          type: string
                  minReplicas:
                    type: integer
                    format: int32
                    minimum: 1
                  nProcPerNode:
                    type: integer
                    format: int32
                    minimum: 1
                  rdzvBackend:
                    type: string
                  rdzvConf:
                    type: array
                    items:
                      type: object
                      properties:
                        key:
                          type: string
                        value:
                          type: string
                  rdzvHost:
                    type: string
                  rdzvId:
                    type: string
                  rdzvPort:
                    type: integer
                    format: int32
                    minimum: 0
                  standalone:
                    type: boolean
              nprocPerNode:
                type: string
              pytorchReplicaSpecs:
                type: object
                additionalProperties:
                  type: object
                  properties:
                    replicas:
                      type: integer
                      format: int32
                      minimum: 1
                    restartPolicy:
                      type: string
                      enum:
                      - Always
                      - OnFailure
                      - Never
                      - ExitCode
                    template:
                      type: object
                      properties:
                        metadata:
                          type: object
                          properties:
                            annotations:
                              type: object
                              additionalProperties:
                                type: string
                            finalizers:
                              type: array
                              items:
                                type: string
                            labels:
                              type: object
                              additionalProperties:
                                type: string
                            name:
                              type: string
                            namespace:
                              type: string
                        spec:
                          type: object
                          required:
                          - containers
                          properties:
                            activeDeadlineSeconds:
                              type: integer
                            affinity:
                              type: object
                              properties:
                                nodeAffinity:
                                  type: object
                                  properties:
                                    preferredDuringSchedulingIgnoredDuringExecution:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - weight
                                        - preference
                                        properties:
                                          preference:
                                            type: object
                                            properties:
                                              matchExpressions:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - key
                                                  - operator
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      type: array
                                                      items:
                                                        type: string
                                              matchFields:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - key
                                                  - operator
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      type: array
                                                      items:
                                                        type: string
                                          weight:
                                            type: integer
                                            format: int32
                                    requiredDuringSchedulingIgnoredDuringExecution:
                                      type: object
                                      required:
                                      - nodeSelectorTerms
                                      properties:
                                        nodeSelectorTerms:
                                          type: array
                                          items:
                                            type: object
                                            properties:
                                              matchExpressions:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - key
                                                  - operator
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      type: array
                                                      items:
                                                        type: string
                                              matchFields:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - key
                                                  - operator
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      type: array
                                                      items:
                                                        type: string
                                podAffinity:
                                  type: object
                                  properties:
                                    preferredDuringSchedulingIgnoredDuringExecution:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - weight
                                        - podAffinityTerm
                                        properties:
                                          podAffinityTerm:
                                            type: object
                                            required:
                                            - topologyKey
                                            properties:
                                              labelSelector:
                                                type: object
                                                properties:
                                                  matchExpressions:
                                                    type: array
                                                    items:
                                                      type: object
                                                      required:
                                                      - key
                                                      - operator
                                                      properties:
                                                        key:
                                                          type: string
                                                        operator:
                                                          type: string
                                                        values:
                                                          type: array
                                                          items:
                                                            type: string
                                                  matchLabels:
                                                    type: object
                                                    additionalProperties:
                                                      type: string
                                              matchLabelKeys:
                                                type: array
                                                items:
                                                  type: string
                                              mismatchLabelKeys:
                                                type: array
                                                items:
                                                  type: string
                                              namespaceSelector:
                                                type: object
                                                properties:
                                                  matchExpressions:
                                                    type: array
                                                    items:
                                                      type: object
                                                      required:
                                                      - key
                                                      - operator
                                                      properties:
                                                        key:
                                                          type: string
                                                        operator:
                                                          type: string
                                                        values:
                                                          type: array
                                                          items:
                                                            type: string
                                                  matchLabels:
                                                    type: object
                                                    additionalProperties:
                                                      type: string
                                              namespaces:
                                                type: array
                                                items:
                                                  type: string
                                              topologyKey:
                                                type: string
                                          weight:
                                            type: integer
                                            format: int32
                                    requiredDuringSchedulingIgnoredDuringExecution:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - topologyKey
                                        properties:
                                          labelSelector:
                                            type: object
                                            properties:
                                              matchExpressions:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - key
                                                  - operator
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      type: array
                                                      items:
                                                        type: string
                                              matchLabels:
                                                type: object
                                                additionalProperties:
                                                  type: string
                                          matchLabelKeys:
                                            type: array
                                            items:
                                              type: string
                                          mismatchLabelKeys:
                                            type: array
                                            items:
                                              type: string
                                          namespaceSelector:
                                            type: object
                                            properties:
                                              matchExpressions:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - key
                                                  - operator
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      type: array
                                                      items:
                                                        type: string
                                              matchLabels:
                                                type: object
                                                additionalProperties:
                                                  type: string
                                          namespaces:
                                            type: array
                                            items:
                                              type: string
                                          topologyKey:
                                            type: string
                                podAntiAffinity:
                                  type: object
                                  properties:
                                    preferredDuringSchedulingIgnoredDuringExecution:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - weight
                                        - podAffinityTerm
                                        properties:
                                          podAffinityTerm:
                                            type: object
                                            required:
                                            - topologyKey
                                            properties:
                                              labelSelector:
                                                type: object
                                                properties:
                                                  matchExpressions:
                                                    type: array
                                                    items:
                                                      type: object
                                                      required:
                                                      - key
                                                      - operator
                                                      properties:
                                                        key:
                                                          type: string
                                                        operator:
                                                          type: string
                                                        values:
                                                          type: array
                                                          items:
                                                            type: string
                                                  matchLabels:
                                                    type: object
                                                    additionalProperties:
                                                      type: string
                                              matchLabelKeys:
                                                type: array
                                                items:
                                                  type: string
                                              mismatchLabelKeys:
                                                type: array
                                                items:
                                                  type: string
                                              namespaceSelector:
                                                type: object
                                                properties:
                                                  matchExpressions:
                                                    type: array
                                                    items:
                                                      type: object
                                                      required:
                                                      - key
                                                      - operator
                                                      properties:
                                                        key:
                                                          type: string
                                                        operator:
                                                          type: string
                                                        values:
                                                          type: array
                                                          items:
                                                            type: string
                                                  matchLabels:
                                                    type: object
                                                    additionalProperties:
                                                      type: string
                                              namespaces:
                                                type: array
                                                items:
                                                  type: string
                                              topologyKey:
                                                type: string
                                          weight:
                                            type: integer
                                            format: int32
                                    requiredDuringSchedulingIgnoredDuringExecution:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                        - topologyKey
                                        properties:
                                          labelSelector:
                                            type: object
                                            properties:
                                              matchExpressions:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - key
                                                  - operator
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      type: array
                                                      items:
                                                        type: string
                                              matchLabels:
                                                type: object
                                                additionalProperties:
                                                  type: string
                                          matchLabelKeys:
                                            type: array
                                            items:
                                              type: string
                                          mismatchLabelKeys:
                                            type: array
                                            items:
                                              type: string
                                          namespaceSelector:
                                            type: object
                                            properties:
                                              matchExpressions:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - key
                                                  - operator
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      type: array
                                                      items:
                                                        type: string
                                              matchLabels:
                                                type: object
                                                additionalProperties:
                                                  type: string
                                          namespaces:
                                            type: array
                                            items:
                                              type: string
                                          topologyKey:
                                            type: string
                            automountServiceAccountToken:
                              type: boolean
                            containers:
                              type: array
                              items:
                                type: object
                                required:
                                - name
                                - image
                                properties:
                                  args:
                                    type: array
                                    items:
                                      type: string
                                  command:
                                    type: array
                                    items:
                                      type: string
                                  env:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - name
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          type: string
                                        valueFrom:
                                          type: object
                                          properties:
                                            configMapKeyRef:
                                              type: object
                                              required:
                                              - key
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                            fieldRef:
                                              type: object
                                              required:
                                              - fieldPath
                                              properties:
                                                apiVersion:
                                                  type: string
                                                fieldPath:
                                                  type: string
                                            fileKeyRef:
                                              type: object
                                              required:
                                              - volumeName
                                              - path
                                              - key
                                              properties:
                                                key:
                                                  type: string
                                                optional:
                                                  type: boolean
                                                path:
                                                  type: string
                                                volumeName:
                                                  type: string
                                            resourceFieldRef:
                                              type: object
                                              required:
                                              - resource
                                              properties:
                                                containerName:
                                                  type: string
                                                divisor:
                                                  anyOf:
                                                  - type: integer
                                                  - type: string
                                                  x-kubernetes-int-or-string: true
                                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                                resource:
                                                  type: string
                                            secretKeyRef:
                                              type: object
                                              required:
                                              - key
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                  envFrom:
                                    type: array
                                    items:
                                      type: object
                                      properties:
                                        configMapRef:
                                          type: object
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                        prefix:
                                          type: string
                                        secretRef:
                                          type: object
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                  image:
                                    type: string
                                  imagePullPolicy:
                                    type: string
                                  lifecycle:
                                    type: object
                                    properties:
                                      postStart:
                                        type: object
                                        properties:
                                          exec:
                                            type: object
                                            properties:
                                              command:
                                                type: array
                                                items:
                                                  type: string
                                          httpGet:
                                            type: object
                                            required:
                                            - port
                                            properties:
                                              host:
                                                type: string
                                              httpHeaders:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - name
                                                  - value
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      type: string
                                              path:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                              scheme:
                                                type: string
                                          sleep:
                                            type: object
                                            required:
                                            - seconds
                                            properties:
                                              seconds:
                                                type: integer
                                          tcpSocket:
                                            type: object
                                            required:
                                            - port
                                            properties:
                                              host:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                      preStop:
                                        type: object
                                        properties:
                                          exec:
                                            type: object
                                            properties:
                                              command:
                                                type: array
                                                items:
                                                  type: string
                                          httpGet:
                                            type: object
                                            required:
                                            - port
                                            properties:
                                              host:
                                                type: string
                                              httpHeaders:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - name
                                                  - value
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      type: string
                                              path:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                              scheme:
                                                type: string
                                          sleep:
                                            type: object
                                            required:
                                            - seconds
                                            properties:
                                              seconds:
                                                type: integer
                                          tcpSocket:
                                            type: object
                                            required:
                                            - port
                                            properties:
                                              host:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                      stopSignal:
                                        type: string
                                  livenessProbe:
                                    type: object
                                    properties:
                                      exec:
                                        type: object
                                        properties:
                                          command:
                                            type: array
                                            items:
                                              type: string
                                      failureThreshold:
                                        type: integer
                                        format: int32
                                      grpc:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          port:
                                            type: integer
                                            format: int32
                                          service:
                                            type: string
                                      httpGet:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            type: array
                                            items:
                                              type: object
                                              required:
                                              - name
                                              - value
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          scheme:
                                            type: string
                                      initialDelaySeconds:
                                        type: integer
                                        format: int32
                                      periodSeconds:
                                        type: integer
                                        format: int32
                                      successThreshold:
                                        type: integer
                                        format: int32
                                      tcpSocket:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        format: int32
                                  name:
                                    type: string
                                  ports:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - containerPort
                                      properties:
                                        containerPort:
                                          type: integer
                                          format: int32
                                        hostIP:
                                          type: string
                                        hostPort:
                                          type: integer
                                          format: int32
                                        name:
                                          type: string
                                        protocol:
                                          type: string
                                  readinessProbe:
                                    type: object
                                    properties:
                                      exec:
                                        type: object
                                        properties:
                                          command:
                                            type: array
                                            items:
                                              type: string
                                      failureThreshold:
                                        type: integer
                                        format: int32
                                      grpc:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          port:
                                            type: integer
                                            format: int32
                                          service:
                                            type: string
                                      httpGet:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            type: array
                                            items:
                                              type: object
                                              required:
                                              - name
                                              - value
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          scheme:
                                            type: string
                                      initialDelaySeconds:
                                        type: integer
                                        format: int32
                                      periodSeconds:
                                        type: integer
                                        format: int32
                                      successThreshold:
                                        type: integer
                                        format: int32
                                      tcpSocket:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        format: int32
                                  resizePolicy:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - resourceName
                                      - restartPolicy
                                      properties:
                                        resourceName:
                                          type: string
                                        restartPolicy:
                                          type: string
                                  resources:
                                    type: object
                                    properties:
                                      claims:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                          - name
                                          properties:
                                            name:
                                              type: string
                                            request:
                                              type: string
                                      limits:
                                        type: object
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                      requests:
                                        type: object
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                  restartPolicy:
                                    type: string
                                  restartPolicyRules:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - action
                                      properties:
                                        action:
                                          type: string
                                        exitCodes:
                                          type: object
                                          required:
                                          - operator
                                          properties:
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              items:
                                                type: integer
                                                format: int32
                                  securityContext:
                                    type: object
                                    properties:
                                      allowPrivilegeEscalation:
                                        type: boolean
                                      appArmorProfile:
                                        type: object
                                        required:
                                        - type
                                        properties:
                                          localhostProfile:
                                            type: string
                                          type:
                                            type: string
                                      capabilities:
                                        type: object
                                        properties:
                                          add:
                                            type: array
                                            items:
                                              type: string
                                          drop:
                                            type: array
                                            items:
                                              type: string
                                      privileged:
                                        type: boolean
                                      procMount:
                                        type: string
                                      readOnlyRootFilesystem:
                                        type: boolean
                                      runAsGroup:
                                        type: integer
                                      runAsNonRoot:
                                        type: boolean
                                      runAsUser:
                                        type: integer
                                      seLinuxOptions:
                                        type: object
                                        properties:
                                          level:
                                            type: string
                                          role:
                                            type: string
                                          type:
                                            type: string
                                          user:
                                            type: string
                                      seccompProfile:
                                        type: object
                                        required:
                                        - type
                                        properties:
                                          localhostProfile:
                                            type: string
                                          type:
                                            type: string
                                      windowsOptions:
                                        type: object
                                        properties:
                                          gmsaCredentialSpec:
                                            type: string
                                          gmsaCredentialSpecName:
                                            type: string
                                          hostProcess:
                                            type: boolean
                                          runAsUserName:
                                            type: string
                                  startupProbe:
                                    type: object
                                    properties:
                                      exec:
                                        type: object
                                        properties:
                                          command:
                                            type: array
                                            items:
                                              type: string
                                      failureThreshold:
                                        type: integer
                                        format: int32
                                      grpc:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          port:
                                            type: integer
                                            format: int32
                                          service:
                                            type: string
                                      httpGet:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            type: array
                                            items:
                                              type: object
                                              required:
                                              - name
                                              - value
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          scheme:
                                            type: string
                                      initialDelaySeconds:
                                        type: integer
                                        format: int32
                                      periodSeconds:
                                        type: integer
                                        format: int32
                                      successThreshold:
                                        type: integer
                                        format: int32
                                      tcpSocket:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        format: int32
                                  stdin:
                                    type: boolean
                                  stdinOnce:
                                    type: boolean
                                  terminationMessagePath:
                                    type: string
                                  terminationMessagePolicy:
                                    type: string
                                  tty:
                                    type: boolean
                                  volumeDevices:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - name
                                      - devicePath
                                      properties:
                                        devicePath:
                                          type: string
                                        name:
                                          type: string
                                  volumeMounts:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - name
                                      - mountPath
                                      properties:
                                        mountPath:
                                          type: string
                                        mountPropagation:
                                          type: string
                                        name:
                                          type: string
                                        readOnly:
                                          type: boolean
                                        recursiveReadOnly:
                                          type: string
                                        subPath:
                                          type: string
                                        subPathExpr:
                                          type: string
                                  workingDir:
                                    type: string
                              maxItems: 100
                              x-kubernetes-validations:
                              - rule: self.exists(c, c.name == 'pytorch')
                                message: one container must be named pytorch
                            dnsConfig:
                              type: object
                              properties:
                                nameservers:
                                  type: array
                                  items:
                                    type: string
                                options:
                                  type: array
                                  items:
                                    type: object
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        type: string
                                searches:
                                  type: array
                                  items:
                                    type: string
                            dnsPolicy:
                              type: string
                            enableServiceLinks:
                              type: boolean
                            ephemeralContainers:
                              type: array
                              items:
                                type: object
                                required:
                                - name
                                properties:
                                  args:
                                    type: array
                                    items:
                                      type: string
                                  command:
                                    type: array
                                    items:
                                      type: string
                                  env:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - name
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          type: string
                                        valueFrom:
                                          type: object
                                          properties:
                                            configMapKeyRef:
                                              type: object
                                              required:
                                              - key
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                            fieldRef:
                                              type: object
                                              required:
                                              - fieldPath
                                              properties:
                                                apiVersion:
                                                  type: string
                                                fieldPath:
                                                  type: string
                                            fileKeyRef:
                                              type: object
                                              required:
                                              - volumeName
                                              - path
                                              - key
                                              properties:
                                                key:
                                                  type: string
                                                optional:
                                                  type: boolean
                                                path:
                                                  type: string
                                                volumeName:
                                                  type: string
                                            resourceFieldRef:
                                              type: object
                                              required:
                                              - resource
                                              properties:
                                                containerName:
                                                  type: string
                                                divisor:
                                                  anyOf:
                                                  - type: integer
                                                  - type: string
                                                  x-kubernetes-int-or-string: true
                                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                                resource:
                                                  type: string
                                            secretKeyRef:
                                              type: object
                                              required:
                                              - key
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                  envFrom:
                                    type: array
                                    items:
                                      type: object
                                      properties:
                                        configMapRef:
                                          type: object
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                        prefix:
                                          type: string
                                        secretRef:
                                          type: object
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                  image:
                                    type: string
                                  imagePullPolicy:
                                    type: string
                                  lifecycle:
                                    type: object
                                    properties:
                                      postStart:
                                        type: object
                                        properties:
                                          exec:
                                            type: object
                                            properties:
                                              command:
                                                type: array
                                                items:
                                                  type: string
                                          httpGet:
                                            type: object
                                            required:
                                            - port
                                            properties:
                                              host:
                                                type: string
                                              httpHeaders:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - name
                                                  - value
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      type: string
                                              path:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                              scheme:
                                                type: string
                                          sleep:
                                            type: object
                                            required:
                                            - seconds
                                            properties:
                                              seconds:
                                                type: integer
                                          tcpSocket:
                                            type: object
                                            required:
                                            - port
                                            properties:
                                              host:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                      preStop:
                                        type: object
                                        properties:
                                          exec:
                                            type: object
                                            properties:
                                              command:
                                                type: array
                                                items:
                                                  type: string
                                          httpGet:
                                            type: object
                                            required:
                                            - port
                                            properties:
                                              host:
                                                type: string
                                              httpHeaders:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - name
                                                  - value
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      type: string
                                              path:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                              scheme:
                                                type: string
                                          sleep:
                                            type: object
                                            required:
                                            - seconds
                                            properties:
                                              seconds:
                                                type: integer
                                          tcpSocket:
                                            type: object
                                            required:
                                            - port
                                            properties:
                                              host:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                      stopSignal:
                                        type: string
                                  livenessProbe:
                                    type: object
                                    properties:
                                      exec:
                                        type: object
                                        properties:
                                          command:
                                            type: array
                                            items:
                                              type: string
                                      failureThreshold:
                                        type: integer
                                        format: int32
                                      grpc:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          port:
                                            type: integer
                                            format: int32
                                          service:
                                            type: string
                                      httpGet:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            type: array
                                            items:
                                              type: object
                                              required:
                                              - name
                                              - value
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          scheme:
                                            type: string
                                      initialDelaySeconds:
                                        type: integer
                                        format: int32
                                      periodSeconds:
                                        type: integer
                                        format: int32
                                      successThreshold:
                                        type: integer
                                        format: int32
                                      tcpSocket:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        format: int32
                                  name:
                                    type: string
                                  ports:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - containerPort
                                      properties:
                                        containerPort:
                                          type: integer
                                          format: int32
                                        hostIP:
                                          type: string
                                        hostPort:
                                          type: integer
                                          format: int32
                                        name:
                                          type: string
                                        protocol:
                                          type: string
                                  readinessProbe:
                                    type: object
                                    properties:
                                      exec:
                                        type: object
                                        properties:
                                          command:
                                            type: array
                                            items:
                                              type: string
                                      failureThreshold:
                                        type: integer
                                        format: int32
                                      grpc:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          port:
                                            type: integer
                                            format: int32
                                          service:
                                            type: string
                                      httpGet:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            type: array
                                            items:
                                              type: object
                                              required:
                                              - name
                                              - value
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          scheme:
                                            type: string
                                      initialDelaySeconds:
                                        type: integer
                                        format: int32
                                      periodSeconds:
                                        type: integer
                                        format: int32
                                      successThreshold:
                                        type: integer
                                        format: int32
                                      tcpSocket:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        format: int32
                                  resizePolicy:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - resourceName
                                      - restartPolicy
                                      properties:
                                        resourceName:
                                          type: string
                                        restartPolicy:
                                          type: string
                                  resources:
                                    type: object
                                    properties:
                                      claims:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                          - name
                                          properties:
                                            name:
                                              type: string
                                            request:
                                              type: string
                                      limits:
                                        type: object
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                      requests:
                                        type: object
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                  restartPolicy:
                                    type: string
                                  restartPolicyRules:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - action
                                      properties:
                                        action:
                                          type: string
                                        exitCodes:
                                          type: object
                                          required:
                                          - operator
                                          properties:
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              items:
                                                type: integer
                                                format: int32
                                  securityContext:
                                    type: object
                                    properties:
                                      allowPrivilegeEscalation:
                                        type: boolean
                                      appArmorProfile:
                                        type: object
                                        required:
                                        - type
                                        properties:
                                          localhostProfile:
                                            type: string
                                          type:
                                            type: string
                                      capabilities:
                                        type: object
                                        properties:
                                          add:
                                            type: array
                                            items:
                                              type: string
                                          drop:
                                            type: array
                                            items:
                                              type: string
                                      privileged:
                                        type: boolean
                                      procMount:
                                        type: string
                                      readOnlyRootFilesystem:
                                        type: boolean
                                      runAsGroup:
                                        type: integer
                                      runAsNonRoot:
                                        type: boolean
                                      runAsUser:
                                        type: integer
                                      seLinuxOptions:
                                        type: object
                                        properties:
                                          level:
                                            type: string
                                          role:
                                            type: string
                                          type:
                                            type: string
                                          user:
                                            type: string
                                      seccompProfile:
                                        type: object
                                        required:
                                        - type
                                        properties:
                                          localhostProfile:
                                            type: string
                                          type:
                                            type: string
                                      windowsOptions:
                                        type: object
                                        properties:
                                          gmsaCredentialSpec:
                                            type: string
                                          gmsaCredentialSpecName:
                                            type: string
                                          hostProcess:
                                            type: boolean
                                          runAsUserName:
                                            type: string
                                  startupProbe:
                                    type: object
                                    properties:
                                      exec:
                                        type: object
                                        properties:
                                          command:
                                            type: array
                                            items:
                                              type: string
                                      failureThreshold:
                                        type: integer
                                        format: int32
                                      grpc:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          port:
                                            type: integer
                                            format: int32
                                          service:
                                            type: string
                                      httpGet:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            type: array
                                            items:
                                              type: object
                                              required:
                                              - name
                                              - value
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          scheme:
                                            type: string
                                      initialDelaySeconds:
                                        type: integer
                                        format: int32
                                      periodSeconds:
                                        type: integer
                                        format: int32
                                      successThreshold:
                                        type: integer
                                        format: int32
                                      tcpSocket:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        format: int32
                                  stdin:
                                    type: boolean
                                  stdinOnce:
                                    type: boolean
                                  targetContainerName:
                                    type: string
                                  terminationMessagePath:
                                    type: string
                                  terminationMessagePolicy:
                                    type: string
                                  tty:
                                    type: boolean
                                  volumeDevices:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - name
                                      - devicePath
                                      properties:
                                        devicePath:
                                          type: string
                                        name:
                                          type: string
                                  volumeMounts:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - name
                                      - mountPath
                                      properties:
                                        mountPath:
                                          type: string
                                        mountPropagation:
                                          type: string
                                        name:
                                          type: string
                                        readOnly:
                                          type: boolean
                                        recursiveReadOnly:
                                          type: string
                                        subPath:
                                          type: string
                                        subPathExpr:
                                          type: string
                                  workingDir:
                                    type: string
                            hostAliases:
                              type: array
                              items:
                                type: object
                                required:
                                - ip
                                properties:
                                  hostnames:
                                    type: array
                                    items:
                                      type: string
                                  ip:
                                    type: string
                            hostIPC:
                              type: boolean
                            hostNetwork:
                              type: boolean
                            hostPID:
                              type: boolean
                            hostUsers:
                              type: boolean
                            hostname:
                              type: string
                            hostnameOverride:
                              type: string
                            imagePullSecrets:
                              type: array
                              items:
                                type: object
                                properties:
                                  name:
                                    type: string
                            initContainers:
                              type: array
                              items:
                                type: object
                                required:
                                - name
                                properties:
                                  args:
                                    type: array
                                    items:
                                      type: string
                                  command:
                                    type: array
                                    items:
                                      type: string
                                  env:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - name
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          type: string
                                        valueFrom:
                                          type: object
                                          properties:
                                            configMapKeyRef:
                                              type: object
                                              required:
                                              - key
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                            fieldRef:
                                              type: object
                                              required:
                                              - fieldPath
                                              properties:
                                                apiVersion:
                                                  type: string
                                                fieldPath:
                                                  type: string
                                            fileKeyRef:
                                              type: object
                                              required:
                                              - volumeName
                                              - path
                                              - key
                                              properties:
                                                key:
                                                  type: string
                                                optional:
                                                  type: boolean
                                                path:
                                                  type: string
                                                volumeName:
                                                  type: string
                                            resourceFieldRef:
                                              type: object
                                              required:
                                              - resource
                                              properties:
                                                containerName:
                                                  type: string
                                                divisor:
                                                  anyOf:
                                                  - type: integer
                                                  - type: string
                                                  x-kubernetes-int-or-string: true
                                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                                resource:
                                                  type: string
                                            secretKeyRef:
                                              type: object
                                              required:
                                              - key
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                  envFrom:
                                    type: array
                                    items:
                                      type: object
                                      properties:
                                        configMapRef:
                                          type: object
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                        prefix:
                                          type: string
                                        secretRef:
                                          type: object
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                  image:
                                    type: string
                                  imagePullPolicy:
                                    type: string
                                  lifecycle:
                                    type: object
                                    properties:
                                      postStart:
                                        type: object
                                        properties:
                                          exec:
                                            type: object
                                            properties:
                                              command:
                                                type: array
                                                items:
                                                  type: string
                                          httpGet:
                                            type: object
                                            required:
                                            - port
                                            properties:
                                              host:
                                                type: string
                                              httpHeaders:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - name
                                                  - value
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      type: string
                                              path:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                              scheme:
                                                type: string
                                          sleep:
                                            type: object
                                            required:
                                            - seconds
                                            properties:
                                              seconds:
                                                type: integer
                                          tcpSocket:
                                            type: object
                                            required:
                                            - port
                                            properties:
                                              host:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                      preStop:
                                        type: object
                                        properties:
                                          exec:
                                            type: object
                                            properties:
                                              command:
                                                type: array
                                                items:
                                                  type: string
                                          httpGet:
                                            type: object
                                            required:
                                            - port
                                            properties:
                                              host:
                                                type: string
                                              httpHeaders:
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                  - name
                                                  - value
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      type: string
                                              path:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                              scheme:
                                                type: string
                                          sleep:
                                            type: object
                                            required:
                                            - seconds
                                            properties:
                                              seconds:
                                                type: integer
                                          tcpSocket:
                                            type: object
                                            required:
                                            - port
                                            properties:
                                              host:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                      stopSignal:
                                        type: string
                                  livenessProbe:
                                    type: object
                                    properties:
                                      exec:
                                        type: object
                                        properties:
                                          command:
                                            type: array
                                            items:
                                              type: string
                                      failureThreshold:
                                        type: integer
                                        format: int32
                                      grpc:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          port:
                                            type: integer
                                            format: int32
                                          service:
                                            type: string
                                      httpGet:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            type: array
                                            items:
                                              type: object
                                              required:
                                              - name
                                              - value
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          scheme:
                                            type: string
                                      initialDelaySeconds:
                                        type: integer
                                        format: int32
                                      periodSeconds:
                                        type: integer
                                        format: int32
                                      successThreshold:
                                        type: integer
                                        format: int32
                                      tcpSocket:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        format: int32
                                  name:
                                    type: string
                                  ports:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - containerPort
                                      properties:
                                        containerPort:
                                          type: integer
                                          format: int32
                                        hostIP:
                                          type: string
                                        hostPort:
                                          type: integer
                                          format: int32
                                        name:
                                          type: string
                                        protocol:
                                          type: string
                                  readinessProbe:
                                    type: object
                                    properties:
                                      exec:
                                        type: object
                                        properties:
                                          command:
                                            type: array
                                            items:
                                              type: string
                                      failureThreshold:
                                        type: integer
                                        format: int32
                                      grpc:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          port:
                                            type: integer
                                            format: int32
                                          service:
                                            type: string
                                      httpGet:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            type: array
                                            items:
                                              type: object
                                              required:
                                              - name
                                              - value
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          scheme:
                                            type: string
                                      initialDelaySeconds:
                                        type: integer
                                        format: int32
                                      periodSeconds:
                                        type: integer
                                        format: int32
                                      successThreshold:
                                        type: integer
                                        format: int32
                                      tcpSocket:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        format: int32
                                  resizePolicy:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - resourceName
                                      - restartPolicy
                                      properties:
                                        resourceName:
                                          type: string
                                        restartPolicy:
                                          type: string
                                  resources:
                                    type: object
                                    properties:
                                      claims:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                          - name
                                          properties:
                                            name:
                                              type: string
                                            request:
                                              type: string
                                      limits:
                                        type: object
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                      requests:
                                        type: object
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                  restartPolicy:
                                    type: string
                                  restartPolicyRules:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - action
                                      properties:
                                        action:
                                          type: string
                                        exitCodes:
                                          type: object
                                          required:
                                          - operator
                                          properties:
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              items:
                                                type: integer
                                                format: int32
                                  securityContext:
                                    type: object
                                    properties:
                                      allowPrivilegeEscalation:
                                        type: boolean
                                      appArmorProfile:
                                        type: object
                                        required:
                                        - type
                                        properties:
                                          localhostProfile:
                                            type: string
                                          type:
                                            type: string
                                      capabilities:
                                        type: object
                                        properties:
                                          add:
                                            type: array
                                            items:
                                              type: string
                                          drop:
                                            type: array
                                            items:
                                              type: string
                                      privileged:
                                        type: boolean
                                      procMount:
                                        type: string
                                      readOnlyRootFilesystem:
                                        type: boolean
                                      runAsGroup:
                                        type: integer
                                      runAsNonRoot:
                                        type: boolean
                                      runAsUser:
                                        type: integer
                                      seLinuxOptions:
                                        type: object
                                        properties:
                                          level:
                                            type: string
                                          role:
                                            type: string
                                          type:
                                            type: string
                                          user:
                                            type: string
                                      seccompProfile:
                                        type: object
                                        required:
                                        - type
                                        properties:
                                          localhostProfile:
                                            type: string
                                          type:
                                            type: string
                                      windowsOptions:
                                        type: object
                                        properties:
                                          gmsaCredentialSpec:
                                            type: string
                                          gmsaCredentialSpecName:
                                            type: string
                                          hostProcess:
                                            type: boolean
                                          runAsUserName:
                                            type: string
                                  startupProbe:
                                    type: object
                                    properties:
                                      exec:
                                        type: object
                                        properties:
                                          command:
                                            type: array
                                            items:
                                              type: string
                                      failureThreshold:
                                        type: integer
                                        format: int32
                                      grpc:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          port:
                                            type: integer
                                            format: int32
                                          service:
                                            type: string
                                      httpGet:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            type: array
                                            items:
                                              type: object
                                              required:
                                              - name
                                              - value
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                          scheme:
                                            type: string
                                      initialDelaySeconds:
                                        type: integer
                                        format: int32
                                      periodSeconds:
                                        type: integer
                                        format: int32
                                      successThreshold:
                                        type: integer
                                        format: int32
                                      tcpSocket:
                                        type: object
                                        required:
                                        - port
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        format: int32
                                  stdin:
                                    type: boolean
                                  stdinOnce:
                                    type: boolean
                                  terminationMessagePath:
                                    type: string
                                  terminationMessagePolicy:
                                    type: string
                                  tty:
                                    type: boolean
                                  volumeDevices:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - name
                                      - devicePath
                                      properties:
                                        devicePath:
                                          type: string
                                        name:
                                          type: string
                                  volumeMounts:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                      - name
                                      - mountPath
                                      properties:
                                        mountPath:
                                          type: string
                                        mountPropagation:
                                          type: string
                                        name:
                                          type: string
                                        readOnly:
                                          type: boolean
                                        recursiveReadOnly:
                                          type: string
                                        subPath:
                                          type: string
                                        subPathExpr:
                                          type: string
                                  workingDir:
                                    type: string
                            nodeName:
                              type: string
                            nodeSelector:
                              type: object
                              additionalProperties:
                                type: string
                            os:
                              type: object
                              required:
                              - name
                              properties:
                                name:
                                  type: string
                            overhead:
                              type: object
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                x-kubernetes-int-or-string: true
                                pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                            preemptionPolicy:
                              type: string
                            priority:
                              type: integer
                              format: int32
                            priorityClassName:
                              type: string
                            readinessGates:
                              type: array
                              items:
                                type: object
                                required:
                                - conditionType
                                properties:
                                  conditionType:
                                    type: string
                            resourceClaims:
                              type: array
                              items:
                                type: object
                                required:
                                - name
                                properties:
                                  name:
                                    type: string
                                  resourceClaimName:
                                    type: string
                                  resourceClaimTemplateName:
                                    type: string
                            resources:
                              type: object
                              properties:
                                claims:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                    - name
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        type: string
                                limits:
                                  type: object
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                requests:
                                  type: object
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                            restartPolicy:
                              type: string
                            runtimeClassName:
                              type: string
                            schedulerName:
                              type: string
                            schedulingGates:
                              type: array
                              items:
                                type: object
                                required:
                                - name
                                properties:
                                  name:
                                    type: string
                            securityContext:
                              type: object
                              properties:
                                appArmorProfile:
                                  type: object
                                  required:
                                  - type
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                fsGroup:
                                  type: integer
                                fsGroupChangePolicy:
                                  type: string
                                runAsGroup:
                                  type: integer
                                runAsNonRoot:
                                  type: boolean
                                runAsUser:
                                  type: integer
                                seLinuxChangePolicy:
                                  type: string
                                seLinuxOptions:
                                  type: object
                                  properties:
                                    level:
                                      type: string
                                    role:
                                      type: string
                                    type:
                                      type: string
                                    user:
                                      type: string
                                seccompProfile:
                                  type: object
                                  required:
                                  - type
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                supplementalGroups:
                                  type: array
                                  items:
                                    type: integer
                                supplementalGroupsPolicy:
                                  type: string
                                sysctls:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                    - name
                                    - value
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        type: string
                                windowsOptions:
                                  type: object
                                  properties:
                                    gmsaCredentialSpec:
                                      type: string
                                    gmsaCredentialSpecName:
                                      type: string
                                    hostProcess:
                                      type: boolean
                                    runAsUserName:
                                      type: string
                            serviceAccount:
                              type: string
                            serviceAccountName:
                              type: string
                            setHostnameAsFQDN:
                              type: boolean
                            shareProcessNamespace:
                              type: boolean
                            subdomain:
                              type: string
                            terminationGracePeriodSeconds:
                              type: integer
                            tolerations:
                              type: array
                              items:
                                type: object
                                properties:
                                  effect:
                                    type: string
                                  key:
                                    type: string
                                  operator:
                                    type: string
                                  tolerationSeconds:
                                    type: integer
                                  value:
                                    type: string
                            topologySpreadConstraints:
                              type: array
                              items:
                                type: object
                                required:
                                - maxSkew
                                - topologyKey
                                - whenUnsatisfiable
                                properties:
                                  labelSelector:
                                    type: object
                                    properties:
                                      matchExpressions:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                          - key
                                          - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  matchLabelKeys:
                                    type: array
                                    items:
                                      type: string
                                  maxSkew:
                                    type: integer
                                    format: int32
                                  minDomains:
                                    type: integer
                                    format: int32
                                  nodeAffinityPolicy:
                                    type: string
                                  nodeTaintsPolicy:
                                    type: string
                                  topologyKey:
                                    type: string
                                  whenUnsatisfiable:
                                    type: string
                            volumes:
                              type: array
                              items:
                                type: object
                                required:
                                - name
                                properties:
                                  awsElasticBlockStore:
                                    type: object
                                    required:
                                    - volumeID
                                    properties:
                                      fsType:
                                        type: string
                                      partition:
                                        type: integer
                                        format: int32
                                      readOnly:
                                        type: boolean
                                      volumeID:
                                        type: string
                                  azureDisk:
                                    type: object
                                    required:
                                    - diskName
                                    - diskURI
                                    properties:
                                      cachingMode:
                                        type: string
                                      diskName:
                                        type: string
                                      diskURI:
                                        type: string
                                      fsType:
                                        type: string
                                      kind:
                                        type: string
                                      readOnly:
                                        type: boolean
                                  azureFile:
                                    type: object
                                    required:
                                    - secretName
                                    - shareName
                                    properties:
                                      readOnly:
                                        type: boolean
                                      secretName:
                                        type: string
                                      shareName:
                                        type: string
                                  cephfs:
                                    type: object
                                    required:
                                    - monitors
                                    properties:
                                      monitors:
                                        type: array
                                        items:
                                          type: string
                                      path:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      secretFile:
                                        type: string
                                      secretRef:
                                        type: object
                                        properties:
                                          name:
                                            type: string
                                      user:
                                        type: string
                                  cinder:
                                    type: object
                                    required:
                                    - volumeID
                                    properties:
                                      fsType:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      secretRef:
                                        type: object
                                        properties:
                                          name:
                                            type: string
                                      volumeID:
                                        type: string
                                  configMap:
                                    type: object
                                    properties:
                                      defaultMode:
                                        type: integer
                                        format: int32
                                      items:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                          - key
                                          - path
                                          properties:
                                            key:
                                              type: string
                                            mode:
                                              type: integer
                                              format: int32
                                            path:
                                              type: string
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                  csi:
                                    type: object
                                    required:
                                    - driver
                                    properties:
                                      driver:
                                        type: string
                                      fsType:
                                        type: string
                                      nodePublishSecretRef:
                                        type: object
                                        properties:
                                          name:
                                            type: string
                                      readOnly:
                                        type: boolean
                                      volumeAttributes:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  downwardAPI:
                                    type: object
                                    properties:
                                      defaultMode:
                                        type: integer
                                        format: int32
                                      items:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                          - path
                                          properties:
                                            fieldRef:
                                              type: object
                                              required:
                                              - fieldPath
                                              properties:
                                                apiVersion:
                                                  type: string
                                                fieldPath:
                                                  type: string
                                            mode:
                                              type: integer
                                              format: int32
                                            path:
                                              type: string
                                            resourceFieldRef:
                                              type: object
                                              required:
                                              - resource
                                              properties:
                                                containerName:
                                                  type: string
                                                divisor:
                                                  anyOf:
                                                  - type: integer
                                                  - type: string
                                                  x-kubernetes-int-or-string: true
                                                  pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                                resource:
                                                  type: string
                                  emptyDir:
                                    type: object
                                    properties:
                                      medium:
                                        type: string
                                      sizeLimit:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        x-kubernetes-int-or-string: true
                                        pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                  ephemeral:
                                    type: object
                                    properties:
                                      volumeClaimTemplate:
                                        type: object
                                        required:
                                        - spec
                                        properties:
                                          metadata:
                                            type: object
                                            properties:
                                              annotations:
                                                type: object
                                                additionalProperties:
                                                  type: string
                                              finalizers:
                                                type: array
                                                items:
                                                  type: string
                                              labels:
                                                type: object
                                                additionalProperties:
                                                  type: string
                                              name:
                                                type: string
                                              namespace:
                                                type: string
                                          spec:
                                            type: object
                                            properties:
                                              accessModes:
                                                type: array
                                                items:
                                                  type: string
                                                  enum:
                                                  - ReadOnlyMany
                                                  - ReadWriteMany
                                                  - ReadWriteOnce
                                                  - ReadWriteOncePod
                                              dataSource:
                                                type: object
                                                required:
                                                - kind
                                                - name
                                                properties:
                                                  apiGroup:
                                                    type: string
                                                  kind:
                                                    type: string
                                                  name:
                                                    type: string
                                              dataSourceRef:
                                                type: object
                                                required:
                                                - kind
                                                - name
                                                properties:
                                                  apiGroup:
                                                    type: string
                                                  kind:
                                                    type: string
                                                  name:
                                                    type: string
                                                  namespace:
                                                    type: string
                                              resources:
                                                type: object
                                                properties:
                                                  limits:
                                                    type: object
                                                    additionalProperties:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      x-kubernetes-int-or-string: true
                                                      pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                                  requests:
                                                    type: object
                                                    additionalProperties:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      x-kubernetes-int-or-string: true
                                                      pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                              selector:
                                                type: object
                                                properties:
                                                  matchExpressions:
                                                    type: array
                                                    items:
                                                      type: object
                                                      required:
                                                      - key
                                                      - operator
                                                      properties:
                                                        key:
                                                          type: string
                                                        operator:
                                                          type: string
                                                        values:
                                                          type: array
                                                          items:
                                                            type: string
                                                  matchLabels:
                                                    type: object
                                                    additionalProperties:
                                                      type: string
                                              storageClassName:
                                                type: string
                                              volumeAttributesClassName:
                                                type: string
                                              volumeMode:
                                                type: string
                                              volumeName:
                                                type: string
                                  fc:
                                    type: object
                                    properties:
                                      fsType:
                                        type: string
                                      lun:
                                        type: integer
                                        format: int32
                                      readOnly:
                                        type: boolean
                                      targetWWNs:
                                        type: array
                                        items:
                                          type: string
                                      wwids:
                                        type: array
                                        items:
                                          type: string
                                  flexVolume:
                                    type: object
                                    required:
                                    - driver
                                    properties:
                                      driver:
                                        type: string
                                      fsType:
                                        type: string
                                      options:
                                        type: object
                                        additionalProperties:
                                          type: string
                                      readOnly:
                                        type: boolean
                                      secretRef:
                                        type: object
                                        properties:
                                          name:
                                            type: string
                                  flocker:
                                    type: object
                                    properties:
                                      datasetName:
                                        type: string
                                      datasetUUID:
                                        type: string
                                  gcePersistentDisk:
                                    type: object
                                    required:
                                    - pdName
                                    properties:
                                      fsType:
                                        type: string
                                      partition:
                                        type: integer
                                        format: int32
                                      pdName:
                                        type: string
                                      readOnly:
                                        type: boolean
                                  gitRepo:
                                    type: object
                                    required:
                                    - repository
                                    properties:
                                      directory:
                                        type: string
                                      repository:
                                        type: string
                                      revision:
                                        type: string
                                  glusterfs:
                                    type: object
                                    required:
                                    - endpoints
                                    - path
                                    properties:
                                      endpoints:
                                        type: string
                                      path:
                                        type: string
                                      readOnly:
                                        type: boolean
                                  hostPath:
                                    type: object
                                    required:
                                    - path
                                    properties:
                                      path:
                                        type: string
                                      type:
                                        type: string
                                  image:
                                    type: object
                                    properties:
                                      pullPolicy:
                                        type: string
                                      reference:
                                        type: string
                                  iscsi:
                                    type: object
                                    required:
                                    - targetPortal
                                    - iqn
                                    - lun
                                    properties:
                                      chapAuthDiscovery:
                                        type: boolean
                                      chapAuthSession:
                                        type: boolean
                                      fsType:
                                        type: string
                                      initiatorName:
                                        type: string
                                      iqn:
                                        type: string
                                      iscsiInterface:
                                        type: string
                                      lun:
                                        type: integer
                                        format: int32
                                      portals:
                                        type: array
                                        items:
                                          type: string
                                      readOnly:
                                        type: boolean
                                      secretRef:
                                        type: object
                                        properties:
                                          name:
                                            type: string
                                      targetPortal:
                                        type: string
                                  name:
                                    type: string
                                  nfs:
                                    type: object
                                    required:
                                    - server
                                    - path
                                    properties:
                                      path:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      server:
                                        type: string
                                  persistentVolumeClaim:
                                    type: object
                                    required:
                                    - claimName
                                    properties:
                                      claimName:
                                        type: string
                                      readOnly:
                                        type: boolean
                                  photonPersistentDisk:
                                    type: object
                                    required:
                                    - pdID
                                    properties:
                                      fsType:
                                        type: string
                                      pdID:
                                        type: string
                                  portworxVolume:
                                    type: object
                                    required:
                                    - volumeID
                                    properties:
                                      fsType:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      volumeID:
                                        type: string
                                  projected:
                                    type: object
                                    properties:
                                      defaultMode:
                                        type: integer
                                        format: int32
                                      sources:
                                        type: array
                                        items:
                                          type: object
                                          properties:
                                            clusterTrustBundle:
                                              type: object
                                              required:
                                              - path
                                              properties:
                                                labelSelector:
                                                  type: object
                                                  properties:
                                                    matchExpressions:
                                                      type: array
                                                      items:
                                                        type: object
                                                        required:
                                                        - key
                                                        - operator
                                                        properties:
                                                          key:
                                                            type: string
                                                          operator:
                                                            type: string
                                                          values:
                                                            type: array
                                                            items:
                                                              type: string
                                                    matchLabels:
                                                      type: object
                                                      additionalProperties:
                                                        type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                                path:
                                                  type: string
                                                signerName:
                                                  type: string
                                            configMap:
                                              type: object
                                              properties:
                                                items:
                                                  type: array
                                                  items:
                                                    type: object
                                                    required:
                                                    - key
                                                    - path
                                                    properties:
                                                      key:
                                                        type: string
                                                      mode:
                                                        type: integer
                                                        format: int32
                                                      path:
                                                        type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                            downwardAPI:
                                              type: object
                                              properties:
                                                items:
                                                  type: array
                                                  items:
                                                    type: object
                                                    required:
                                                    - path
                                                    properties:
                                                      fieldRef:
                                                        type: object
                                                        required:
                                                        - fieldPath
                                                        properties:
                                                          apiVersion:
                                                            type: string
                                                          fieldPath:
                                                            type: string
                                                      mode:
                                                        type: integer
                                                        format: int32
                                                      path:
                                                        type: string
                                                      resourceFieldRef:
                                                        type: object
                                                        required:
                                                        - resource
                                                        properties:
                                                          containerName:
                                                            type: string
                                                          divisor:
                                                            anyOf:
                                                            - type: integer
                                                            - type: string
                                                            x-kubernetes-int-or-string: true
                                                            pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                                                          resource:
                                                            type: string
                                            podCertificate:
                                              type: object
                                              required:
                                              - signerName
                                              - keyType
                                              properties:
                                                certificateChainPath:
                                                  type: string
                                                credentialBundlePath:
                                                  type: string
                                                keyPath:
                                                  type: string
                                                keyType:
                                                  type: string
                                                maxExpirationSeconds:
                                                  type: integer
                                                  format: int32
                                                signerName:
                                                  type: string
                                            secret:
                                              type: object
                                              properties:
                                                items:
                                                  type: array
                                                  items:
                                                    type: object
                                                    required:
                                                    - key
                                                    - path
                                                    properties:
                                                      key:
                                                        type: string
                                                      mode:
                                                        type: integer
                                                        format: int32
                                                      path:
                                                        type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                            serviceAccountToken:
                                              type: object
                                              required:
                                              - path
                                              properties:
                                                audience:
                                                  type: string
                                                expirationSeconds:
                                                  type: integer
                                                path:
                                                  type: string
                                  quobyte:
                                    type: object
                                    required:
                                    - registry
                                    - volume
                                    properties:
                                      group:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      registry:
                                        type: string
                                      tenant:
                                        type: string
                                      user:
                                        type: string
                                      volume:
                                        type: string
                                  rbd:
                                    type: object
                                    required:
                                    - monitors
                                    - image
                                    properties:
                                      fsType:
                                        type: string
                                      image:
                                        type: string
                                      keyring:
                                        type: string
                                      monitors:
                                        type: array
                                        items:
                                          type: string
                                      pool:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      secretRef:
                                        type: object
                                        properties:
                                          name:
                                            type: string
                                      user:
                                        type: string
                                  scaleIO:
                                    type: object
                                    required:
                                    - gateway
                                    - system
                                    - secretRef
                                    properties:
                                      fsType:
                                        type: string
                                      gateway:
                                        type: string
                                      protectionDomain:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      secretRef:
                                        type: object
                                        properties:
                                          name:
                                            type: string
                                      sslEnabled:
                                        type: boolean
                                      storageMode:
                                        type: string
                                      storagePool:
                                        type: string
                                      system:
                                        type: string
                                      volumeName:
                                        type: string
                                  secret:
                                    type: object
                                    properties:
                                      defaultMode:
                                        type: integer
                                        format: int32
                                      items:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                          - key
                                          - path
                                          properties:
                                            key:
                                              type: string
                                            mode:
                                              type: integer
                                              format: int32
                                            path:
                                              type: string
                                      optional:
                                        type: boolean
                                      secretName:
                                        type: string
                                  storageos:
                                    type: object
                                    properties:
                                      fsType:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      secretRef:
                                        type: object
                                        properties:
                                          name:
                                            type: string
                                      volumeName:
                                        type: string
                                      volumeNamespace:
                                        type: string
                                  vsphereVolume:
                                    type: object
                                    required:
                                    - volumePath
                                    properties:
                                      fsType:
                                        type: string
                                      storagePolicyID:
                                        type: string
                                      storagePolicyName:
                                        type: string
                                      volumePath:
                                        type: string
                      required:
                      - spec
                  required:
                  - template
                maxProperties: 2
                x-kubernetes-validations:
                - rule: self.all(r, r in ['Master', 'Worker'])
                  message: the roles are Master and Worker
                - rule: size(self) > 0
                  message: a job needs a Master or a Worker
                - rule: '!(''Master'' in self) || !has(self.Master.replicas) || self.Master.replicas == 1'
                  message: a job has one Master
              runPolicy:
                type: object
                properties:
                  activeDeadlineSeconds:
                    type: integer
                    minimum: 0
                  backoffLimit:
                    type: integer
                    format: int32
                    minimum: 0
                  cleanPodPolicy:
                    type: string
                    enum:
                    - None
                    - Running
                    - All
                  managedBy:
                    type: string
                    enum:
                    - kubeflow.org/training-operator
                    - kueue.x-k8s.io/multikueue
                  schedulingPolicy:
                    type: object
                    properties:
                      minAvailable:
                        type: integer
                        format: int32
                        minimum: 0
                      minResources:
                        type: object
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$
                      priorityClass:
                        type: string
                      queue:
                        type: string
                        x-kubernetes-validations:
                        - rule: self == oldSelf
                          message: queue is immutable
                      scheduleTimeoutSeconds:
                        type: integer
                        format: int32
                        minimum: 0
                  suspend:
                    type: boolean
                    default: false
                  ttlSecondsAfterFinished:
                    type: integer
                    format: int32
                    minimum: 0
            required:
            - pytorchReplicaSpecs
            x-kubernetes-validations:
            - rule: '(has(self.runPolicy) && has(self.runPolicy.managedBy) ? self.runPolicy.managedBy : '''') == (has(oldSelf.runPolicy) && has(oldSelf.runPolicy.managedBy) ? oldSelf.runPolicy.managedBy : '''')'
              message: managedBy is immutable
            - rule: '!has(self.elasticPolicy) || ''Worker'' in self.pytorchReplicaSpecs'
              message: an elastic job needs Workers
            - rule: '!has(self.nprocPerNode) || !has(self.elasticPolicy) || !has(self.elasticPolicy.nProcPerNode)'
              message: elasticPolicy.nProcPerNode cannot accompany nprocPerNode
          status:
            type: object
            properties:
              completionTime:
                type: string
                format: date-time
              conditions:
                type: array
                items:
                  type: object
                  properties:
                    lastTransitionTime:
                      type: string
                      format: date-time
                    lastUpdateTime:
                      type: string
                      format: date-time
                    message:
                      type: string
                    reason:
                      type: string
                    status:
                      type: string
                    type:
                      type: string
                  required:
                  - type
                  - status
              lastReconcileTime:
                type: string
                format: date-time
              replicaStatuses:
                type: object
                additionalProperties:
                  type: object
                  properties:
                    active:
                      type: integer
                      format: int32
                      minimum: 0
                    failed:
                      type: integer
                      format: int32
                      minimum: 0
                    selector:
                      type: string
                    succeeded:
                      type: integer
                      format: int32
                      minimum: 0
              startTime:
                type: string
                format: date-time
        required:
        - spec
        x-kubernetes-validations:
        - rule: size(self.metadata.name) <= 63 && self.metadata.name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')
          message: the name must be a DNS-1035 label of at most 63 characters
    subresources:
      status: {}
      scale:
        specReplicasPath: .spec.pytorchReplicaSpecs.Worker.replicas
        statusReplicasPath: .status.replicaStatuses.Worker.active
        labelSelectorPath: .status.replicaStatuses.Worker.selector
    additionalPrinterColumns:
    - name: State
      type: string
      jsonPath: .status.conditions[-1:].type
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: torchstep-operator
  namespace: torchstep
  labels:
    app.kubernetes.io/part-of: torchstep
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: torchstep-operator
  labels:
    app.kubernetes.io/part-of: torchstep
rules:
- apiGroups:
  - argoproj.io
  resources:
  - workflowtaskresults
  verbs:
  - list
  - watch
- apiGroups:
  - kubeflow.org
  resources:
  - pytorchjobs
  verbs:
  - delete
  - list
  - patch
  - watch
- apiGroups:
  - kubeflow.org
  resources:
  - pytorchjobs/status
  verbs:
  - patch
- apiGroups:
  - kubeflow.org
  resources:
  - pytorchjobs/finalizers
  verbs:
  - update
- apiGroups:
  - ""
  resources:
  - pods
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
  - pods/log
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - pods/proxy
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - services
  verbs:
  - create
  - delete
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - list
  - watch
- apiGroups:
  - autoscaling
  resources:
  - horizontalpodautoscalers
  verbs:
  - create
  - delete
  - get
  - list
  - patch
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: torchstep-operator
  labels:
    app.kubernetes.io/part-of: torchstep
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: torchstep-operator
subjects:
- kind: ServiceAccount
  name: torchstep-operator
  namespace: torchstep
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: torchstep-operator-lease
  namespace: torchstep
  labels:
    app.kubernetes.io/part-of: torchstep
rules:
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - get
  - patch
  resourceNames:
  - torchstep-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: torchstep-operator-lease
  namespace: torchstep
  labels:
    app.kubernetes.io/part-of: torchstep
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: torchstep-operator-lease
subjects:
- kind: ServiceAccount
  name: torchstep-operator
  namespace: torchstep
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: torchstep-operator
  namespace: torchstep
  labels:
    app.kubernetes.io/part-of: torchstep
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: torchstep-operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: torchstep-operator
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      serviceAccountName: torchstep-operator
      containers:
      - name: operator
        image: torchstep:0.1.0
        command:
        - torchstep
        - operator
        args:
        - --address=0.0.0.0
        - --port=8080
        ports:
        - name: metrics
          containerPort: 8080
        livenessProbe:
          httpGet:
            path: /healthz
            port: metrics
          timeoutSeconds: 10
        readinessProbe:
          httpGet:
            path: /readyz
            port: metrics
          timeoutSeconds: 10
        resources:
          requests:
            cpu: 100m
            memory: 192Mi
          limits:
            memory: 1Gi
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
