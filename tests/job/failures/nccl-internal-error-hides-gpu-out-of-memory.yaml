source: https://github.com/NVIDIA/nccl/issues/962
torch: "2.1"
replicas:
  - code: 1
    at: 0
    log: |
      Traceback (most recent call last):
        File "/app/score.py", line 48, in <module>
          dist.all_gather_object(results, mine)
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2808, in all_gather
          work = default_pg.allgather([tensor_list], [tensor])
      torch.distributed.DistBackendError: NCCL error in: ../torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:1333, remote process exited or there was a network error, NCCL version 2.18.1
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.4.26<38871>
  - code: 1
    at: 2
    log: |
      fit-worker-0:7:93 [0] include/alloc.h:178 NCCL WARN Cuda failure 'out of memory'

      fit-worker-0:7:93 [0] include/alloc.h:185 NCCL WARN Failed to CUDA calloc 10485760 bytes

      fit-worker-0:7:93 [0] proxy.cc:1518 NCCL WARN [Proxy Service 1] Failed to execute operation Setup from rank 1, retcode 1

      fit-worker-0:7:90 [0] misc/socket.cc:49 NCCL WARN socketProgress: Connection closed by remote peer fit-worker-0<44105>

      fit-worker-0:7:90 [0] proxy.cc:1143 NCCL WARN Socket recv failed while polling for opId=0x7f20c81a4e30
      Traceback (most recent call last):
        File "/app/score.py", line 48, in <module>
          dist.all_gather_object(results, mine)
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2808, in all_gather
          work = default_pg.allgather([tensor_list], [tensor])
      torch.distributed.DistBackendError: NCCL error in: ../torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:1333, internal error - please report this issue to the NCCL developers, NCCL version 2.18.1
      ncclInternalError: Internal check failed.
      Last error:
      Socket recv failed while polling for opId=0x7f20c81a4e30
names: worker-0
class: Memory
says: ['out of memory|Failed to CUDA calloc', 'score\.py']
never: ['frame #']
