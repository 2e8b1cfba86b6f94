source: https://github.com/NVIDIA/nccl/issues/861
torch: "2.0"
replicas:
  - code: 1
    at: 0
    log: |
      Traceback (most recent call last):
        File "/app/train.py", line 27, in <module>
          dist.init_process_group("nccl", timeout=timedelta(seconds=30))
      RuntimeError: Timed out initializing process group in store based barrier on rank: 0, for key: store_based_barrier_key:1 (world_size=3, worker_count=2, timeout=0:00:30)
  - code: 1
    at: 2
    log: |
      /opt/conda/lib/python3.10/site-packages/torch/cuda/__init__.py:546: UserWarning: Can't initialize NVML
        warnings.warn("Can't initialize NVML")
      Traceback (most recent call last):
        File "/app/train.py", line 27, in <module>
          dist.init_process_group("nccl", timeout=timedelta(seconds=30))
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 1009, in _new_process_group_helper
          backend_class = ProcessGroupNCCL(backend_prefix_store, group_rank, group_size, pg_options)
      RuntimeError: ProcessGroupNCCL is only supported with GPUs, no GPUs found!
      syncing logs before exit
  - log: |
      joining the process group
names: worker-0
class: Hardware
says: ['no GPUs found', 'train\.py']
never: ['frame #', 'store based barrier']
