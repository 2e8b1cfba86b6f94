source: https://github.com/haotian-liu/LLaVA/issues/683
torch: "2.6"
replicas:
  - code: 1
    at: 0
    log: |
      Traceback (most recent call last):
        File "/app/train.py", line 27, in <module>
          dist.init_process_group("nccl", timeout=timedelta(seconds=60))
      torch.distributed.DistStoreError: Timed out after 61 seconds waiting for clients. 2/3 clients joined.
  - log: |
      joining the process group
  - code: 1
    at: 2
    log: |
      Traceback (most recent call last):
        File "/app/train.py", line 25, in <module>
          torch.cuda.set_device(local_rank)
        File "/opt/conda/lib/python3.10/site-packages/torch/cuda/__init__.py", line 319, in _lazy_init
          torch._C._cuda_init()
      RuntimeError: Unexpected error from cudaGetDeviceCount(). Did you run some cuda functions before calling NumCudaDevices() that might have already set an error? Error 802: system not yet initialized
      syncing logs before exit
names: worker-1
class: Hardware
says: ['Error 802', 'train\.py']
never: ['frame #', 'waiting for clients']
