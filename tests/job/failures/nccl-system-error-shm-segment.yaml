source: https://github.com/pytorch/ci-infra/pull/490
torch: "2.8"
replicas:
  - code: 1
    at: 0
    log: |
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/app/train.py", line 31, in <module>
      [rank0]:     dist.broadcast(seed, src=0)
      [rank0]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2824, in broadcast
      [rank0]:     work = group.broadcast([tensor], opts)
      [rank0]: torch.distributed.DistBackendError: NCCL error in: /pytorch/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:1333, remote process exited or there was a network error, NCCL version 2.27.3
      [rank0]: ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      [rank0]: Last error:
      [rank0]: socketProgress: Connection closed by remote peer 10.42.4.26<35519>
      W0312 09:41:12.204000 1 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 72 closing signal SIGTERM
      E0312 09:41:12.204000 1 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: 1) local_rank: 0 (pid: 71) of binary: /opt/conda/bin/python
      Traceback (most recent call last):
        File "/opt/conda/bin/torchrun", line 8, in <module>
          sys.exit(main())
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/launcher/api.py", line 264, in launch_agent
          raise ChildFailedError(
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError: 
      ============================================================
      train.py FAILED
      ------------------------------------------------------------
      Failures:
        <NO_OTHER_FAILURES>
      ------------------------------------------------------------
      Root Cause (first observed failure):
      [0]:
        time      : 2025-03-12_09:41:12
        host      : fit-master-0
        rank      : 0 (local_rank: 0)
        exitcode  : 1 (pid: 71)
        error_file: <N/A>
        traceback : To enable traceback see: https://pytorch.org/docs/stable/elastic/errors.html
      ============================================================
  - code: 1
    at: 2
    log: |
      [2025-03-12 09:41:07] fit-worker-0:72:140 [1] misc/shmutils.cc:132 NCCL WARN Error while creating shared memory segment /dev/shm/nccl-q7RtZb (size 9637888), error: No space left on device (28)
      [rank3]: Traceback (most recent call last):
      [rank3]:   File "/app/train.py", line 31, in <module>
      [rank3]:     dist.broadcast(seed, src=0)
      [rank3]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2824, in broadcast
      [rank3]:     work = group.broadcast([tensor], opts)
      [rank3]: torch.distributed.DistBackendError: NCCL error in: /pytorch/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:1333, unhandled system error (run with NCCL_DEBUG=INFO for details), NCCL version 2.27.3
      [rank3]: ncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error. 
      [rank3]: Last error:
      [rank3]: Error while creating shared memory segment /dev/shm/nccl-q7RtZb (size 9637888), error: No space left on device (28)
      W0312 09:41:12.204000 1 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 71 closing signal SIGTERM
      E0312 09:41:12.204000 1 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: 1) local_rank: 1 (pid: 72) of binary: /opt/conda/bin/python
      Traceback (most recent call last):
        File "/opt/conda/bin/torchrun", line 8, in <module>
          sys.exit(main())
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/launcher/api.py", line 264, in launch_agent
          raise ChildFailedError(
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError: 
      ============================================================
      train.py FAILED
      ------------------------------------------------------------
      Failures:
        <NO_OTHER_FAILURES>
      ------------------------------------------------------------
      Root Cause (first observed failure):
      [0]:
        time      : 2025-03-12_09:41:12
        host      : fit-worker-0
        rank      : 3 (local_rank: 1)
        exitcode  : 1 (pid: 72)
        error_file: <N/A>
        traceback : To enable traceback see: https://pytorch.org/docs/stable/elastic/errors.html
      ============================================================
names: worker-0
class: Memory
says: ['/dev/shm', 'train\.py", line 31|train\.py:31']
never: ['frame #', 'closed by (remote )?peer']
