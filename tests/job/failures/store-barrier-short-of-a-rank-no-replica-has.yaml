source: https://github.com/facebookresearch/metaseq/issues/52
torch: "1.13"
replicas:
  - code: 1
    at: 1
    log: |
      INFO:torch.distributed.distributed_c10d:Waiting in store based barrier to initialize process group for rank: 0, key: store_based_barrier_key:1 (world_size=4, worker_count=3, timeout=0:30:00)
      INFO:torch.distributed.distributed_c10d:Waiting in store based barrier to initialize process group for rank: 0, key: store_based_barrier_key:1 (world_size=4, worker_count=3, timeout=0:30:00)
      INFO:torch.distributed.distributed_c10d:Waiting in store based barrier to initialize process group for rank: 0, key: store_based_barrier_key:1 (world_size=4, worker_count=3, timeout=0:30:00)
      Traceback (most recent call last):
        File "/app/train.py", line 27, in <module>
          dist.init_process_group("nccl")
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 333, in _store_based_barrier
          raise RuntimeError(
      RuntimeError: Timed out initializing process group in store based barrier on rank: 0, for key: store_based_barrier_key:1 (world_size=4, worker_count=3, timeout=0:30:00)
  - code: 1
    at: 0
    log: |
      INFO:torch.distributed.distributed_c10d:Waiting in store based barrier to initialize process group for rank: 1, key: store_based_barrier_key:1 (world_size=4, worker_count=3, timeout=0:30:00)
      INFO:torch.distributed.distributed_c10d:Waiting in store based barrier to initialize process group for rank: 1, key: store_based_barrier_key:1 (world_size=4, worker_count=3, timeout=0:30:00)
      INFO:torch.distributed.distributed_c10d:Waiting in store based barrier to initialize process group for rank: 1, key: store_based_barrier_key:1 (world_size=4, worker_count=3, timeout=0:30:00)
      Traceback (most recent call last):
        File "/app/train.py", line 27, in <module>
          dist.init_process_group("nccl")
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 333, in _store_based_barrier
          raise RuntimeError(
      RuntimeError: Timed out initializing process group in store based barrier on rank: 1, for key: store_based_barrier_key:1 (world_size=4, worker_count=3, timeout=0:30:00)
  - code: 1
    at: 0
    log: |
      INFO:torch.distributed.distributed_c10d:Waiting in store based barrier to initialize process group for rank: 2, key: store_based_barrier_key:1 (world_size=4, worker_count=3, timeout=0:30:00)
      INFO:torch.distributed.distributed_c10d:Waiting in store based barrier to initialize process group for rank: 2, key: store_based_barrier_key:1 (world_size=4, worker_count=3, timeout=0:30:00)
      INFO:torch.distributed.distributed_c10d:Waiting in store based barrier to initialize process group for rank: 2, key: store_based_barrier_key:1 (world_size=4, worker_count=3, timeout=0:30:00)
      Traceback (most recent call last):
        File "/app/train.py", line 27, in <module>
          dist.init_process_group("nccl")
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 333, in _store_based_barrier
          raise RuntimeError(
      RuntimeError: Timed out initializing process group in store based barrier on rank: 2, for key: store_based_barrier_key:1 (world_size=4, worker_count=3, timeout=0:30:00)
names: null
class: LostPeer
says: ['store based barrier']
never: ['frame #']
