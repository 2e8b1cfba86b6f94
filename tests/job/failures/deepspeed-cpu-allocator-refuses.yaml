source: https://github.com/OpenGVLab/LLaMA-Adapter/issues/152
torch: "2.2"
replicas:
  - code: 250
    at: 0
    log: |
      [rank0]:[E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [rank0]:[E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      [rank0]:[E ProcessGroupNCCL.cpp:1595] [Rank 0] NCCL watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.19.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.5.35<40312>
      Exception raised from checkForNCCLErrorsInternal at ../torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:2027 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::checkAndSetException() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [Rank 0] NCCL watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.19.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.5.35<40312>
      [2024-03-12 09:41:15,310] [INFO] [launch.py:315:sigkill_handler] Killing subprocess 204
      [2024-03-12 09:41:15,311] [ERROR] [launch.py:321:sigkill_handler] ['/opt/conda/bin/python', '-u', 'sft.py', '--local_rank=0', '--deepspeed', 'conf/offload.json'] exits with return code = -6
  - code: 250
    at: 1
    log: |
      [rank1]:[E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [rank1]:[E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      [rank1]:[E ProcessGroupNCCL.cpp:1595] [Rank 1] NCCL watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.19.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.5.35<40523>
      Exception raised from checkForNCCLErrorsInternal at ../torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:2027 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::checkAndSetException() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [Rank 1] NCCL watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.19.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.5.35<40523>
      [2024-03-12 09:41:15,310] [INFO] [launch.py:315:sigkill_handler] Killing subprocess 204
      [2024-03-12 09:41:15,311] [ERROR] [launch.py:321:sigkill_handler] ['/opt/conda/bin/python', '-u', 'sft.py', '--local_rank=0', '--deepspeed', 'conf/offload.json'] exits with return code = -6
  - code: 1
    at: 3
    log: |
      Traceback (most recent call last):
        File "/app/sft.py", line 44, in <module>
          table = pack(examples)
        File "/app/packing.py", line 29, in pack
          out = torch.zeros(rows, max_len, dtype=torch.long)
      RuntimeError: [enforce fail at alloc_cpu.cpp:117] err == 0. DefaultCPUAllocator: can't allocate memory: you tried to allocate 53687091200 bytes. Error code 12 (Cannot allocate memory)
      [2024-03-12 09:41:15,310] [INFO] [launch.py:315:sigkill_handler] Killing subprocess 204
      [2024-03-12 09:41:15,311] [ERROR] [launch.py:321:sigkill_handler] ['/opt/conda/bin/python', '-u', 'sft.py', '--local_rank=0', '--deepspeed', 'conf/offload.json'] exits with return code = 1
names: worker-1
class: Memory
says: ['can''t allocate memory', 'packing\.py']
never: ['frame #', 'closed by (remote )?peer']
