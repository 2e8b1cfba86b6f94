# Rank 2 crashes, and the other ranks fail for want of it. The summary names the right one.
#   torchstep run examples/bad-shard.yaml
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: bad-shard
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      restartPolicy: Never
      template: &replica
        spec:
          containers:
            - name: pytorch
              image: example.com/digits:1
              command:
                - python
                - -c
                - |
                  import torch, torch.distributed as dist
                  dist.init_process_group("gloo")
                  dist.barrier()
                  if dist.get_rank() == 2:
                      raise ValueError("shard 17 is empty")
                  dist.all_reduce(torch.ones(1))
    Worker:
      replicas: 2
      restartPolicy: Never
      template: *replica
