# PIPELINE DEFINITION
# Name: training-job
# Description: Runs a training job from its manifest, or from an image, a command and options.
# Inputs:
#    args: list
#    command: list
#    container: dict
#    cpu: str
#    env: dict
#    gpus: int [Default: 0.0]
#    image: str
#    labels: dict
#    manifest: str
#    memory: str
#    mounts: dict
#    name: str
#    orphan_timeout: int [Default: 600.0]
#    pod: dict
#    replicas: int [Default: 1.0]
#    restarts: int [Default: 0.0]
#    run_policy: dict
#    settings: dict
# Outputs:
#    job_name: str
#    metrics: system.Metrics
#    results: dict
components:
  comp-training-job:
    executorLabel: exec-training-job
    inputDefinitions:
      parameters:
        args:
          isOptional: true
          parameterType: LIST
        command:
          isOptional: true
          parameterType: LIST
        container:
          isOptional: true
          parameterType: STRUCT
        cpu:
          isOptional: true
          parameterType: STRING
        env:
          isOptional: true
          parameterType: STRUCT
        gpus:
          defaultValue: 0.0
          isOptional: true
          parameterType: NUMBER_INTEGER
        image:
          isOptional: true
          parameterType: STRING
        labels:
          isOptional: true
          parameterType: STRUCT
        manifest:
          isOptional: true
          parameterType: STRING
        memory:
          isOptional: true
          parameterType: STRING
        mounts:
          isOptional: true
          parameterType: STRUCT
        name:
          isOptional: true
          parameterType: STRING
        orphan_timeout:
          defaultValue: 600.0
          isOptional: true
          parameterType: NUMBER_INTEGER
        pod:
          isOptional: true
          parameterType: STRUCT
        replicas:
          defaultValue: 1.0
          isOptional: true
          parameterType: NUMBER_INTEGER
        restarts:
          defaultValue: 0.0
          isOptional: true
          parameterType: NUMBER_INTEGER
        run_policy:
          isOptional: true
          parameterType: STRUCT
        settings:
          isOptional: true
          parameterType: STRUCT
    outputDefinitions:
      artifacts:
        metrics:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
      parameters:
        job_name:
          parameterType: STRING
        results:
          parameterType: STRUCT
deploymentSpec:
  executors:
    exec-training-job:
      container:
        command:
        - python3
        - -m
        - torchstep.kfp
        - --executor-input
        - '{{$}}'
        - --like
        - kfp.dsl.executor_main
        image: torchstep:0.1.0
pipelineInfo:
  name: training-job
root:
  dag:
    outputs:
      artifacts:
        metrics:
          artifactSelectors:
          - outputArtifactKey: metrics
            producerSubtask: training-job
      parameters:
        job_name:
          valueFromParameter:
            outputParameterKey: job_name
            producerSubtask: training-job
        results:
          valueFromParameter:
            outputParameterKey: results
            producerSubtask: training-job
    tasks:
      training-job:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-training-job
        inputs:
          parameters:
            args:
              componentInputParameter: args
            command:
              componentInputParameter: command
            container:
              componentInputParameter: container
            cpu:
              componentInputParameter: cpu
            env:
              componentInputParameter: env
            gpus:
              componentInputParameter: gpus
            image:
              componentInputParameter: image
            labels:
              componentInputParameter: labels
            manifest:
              componentInputParameter: manifest
            memory:
              componentInputParameter: memory
            mounts:
              componentInputParameter: mounts
            name:
              componentInputParameter: name
            orphan_timeout:
              componentInputParameter: orphan_timeout
            pod:
              componentInputParameter: pod
            replicas:
              componentInputParameter: replicas
            restarts:
              componentInputParameter: restarts
            run_policy:
              componentInputParameter: run_policy
            settings:
              componentInputParameter: settings
        taskInfo:
          name: training-job
  inputDefinitions:
    parameters:
      args:
        isOptional: true
        parameterType: LIST
      command:
        isOptional: true
        parameterType: LIST
      container:
        isOptional: true
        parameterType: STRUCT
      cpu:
        isOptional: true
        parameterType: STRING
      env:
        isOptional: true
        parameterType: STRUCT
      gpus:
        defaultValue: 0.0
        isOptional: true
        parameterType: NUMBER_INTEGER
      image:
        isOptional: true
        parameterType: STRING
      labels:
        isOptional: true
        parameterType: STRUCT
      manifest:
        isOptional: true
        parameterType: STRING
      memory:
        isOptional: true
        parameterType: STRING
      mounts:
        isOptional: true
        parameterType: STRUCT
      name:
        isOptional: true
        parameterType: STRING
      orphan_timeout:
        defaultValue: 600.0
        isOptional: true
        parameterType: NUMBER_INTEGER
      pod:
        isOptional: true
        parameterType: STRUCT
      replicas:
        defaultValue: 1.0
        isOptional: true
        parameterType: NUMBER_INTEGER
      restarts:
        defaultValue: 0.0
        isOptional: true
        parameterType: NUMBER_INTEGER
      run_policy:
        isOptional: true
        parameterType: STRUCT
      settings:
        isOptional: true
        parameterType: STRUCT
  outputDefinitions:
    artifacts:
      metrics:
        artifactType:
          schemaTitle: system.Metrics
          schemaVersion: 0.0.1
    parameters:
      job_name:
        parameterType: STRING
      results:
        parameterType: STRUCT
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
