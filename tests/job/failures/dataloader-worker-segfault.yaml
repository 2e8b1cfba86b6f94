source: https://github.com/hpcaitech/Open-Sora/issues/370
torch: "2.2"
replicas:
  - code: 134
    at: 0
    log: |
      step 120 loss 2.413 lr 3.0e-04
      step 130 loss 2.396 lr 3.0e-04
      [rank0]:[E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [rank0]:[E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      [rank0]:[E ProcessGroupNCCL.cpp:1595] [Rank 0] NCCL watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.19.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.4.26<40312>
      Exception raised from checkForNCCLErrorsInternal at ../torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:2027 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::checkAndSetException() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [Rank 0] NCCL watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.19.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.4.26<40312>
  - code: 1
    at: 3
    log: |
      step 120 loss 2.413 lr 3.0e-04
      step 130 loss 2.396 lr 3.0e-04
      ERROR: Unexpected segmentation fault encountered in worker.
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/site-packages/torch/utils/data/dataloader.py", line 1133, in _try_get_data
          data = self._data_queue.get(timeout=timeout)
        File "/opt/conda/lib/python3.10/site-packages/torch/utils/data/_utils/signal_handling.py", line 66, in handler
          _error_if_any_worker_fails()
      RuntimeError: DataLoader worker (pid 418) is killed by signal: Segmentation fault. 

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/app/video.py", line 143, in <module>
          for clips in loader:
        File "/opt/conda/lib/python3.10/site-packages/torch/utils/data/dataloader.py", line 1146, in _try_get_data
          raise RuntimeError(f'DataLoader worker (pid(s) {pids_str}) exited unexpectedly') from e
      RuntimeError: DataLoader worker (pid(s) 418) exited unexpectedly
names: worker-0
class: Program
says: ['(?i)segmentation fault', 'video\.py']
never: ['frame #', '(?i)out of memory', '/dev/shm']
