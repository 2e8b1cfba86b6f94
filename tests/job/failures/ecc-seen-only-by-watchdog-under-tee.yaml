source: https://github.com/pytorch/pytorch/issues/113128
torch: "2.4"
replicas:
  - code: 1
    at: 0
    log: |
      [default0]:[rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:1785] [PG 0 (default_pg) Rank 0] Exception (either an error or timeout) detected by watchdog at work: 8842, last enqueued NCCL work: 8842, last completed NCCL work: 8841.
      [default0]:[rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:630] [Rank 0] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [default0]:[rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:636] [Rank 0] To avoid data inconsistency, we are taking the entire process down.
      [default0]:[rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:1595] [PG 0 (default_pg) Rank 0] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.20.5
      [default0]:ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      [default0]:Last error:
      [default0]:socketProgress: Connection closed by remote peer 10.42.4.26<40312>
      [default0]:Exception raised from checkForNCCLErrorsInternal at ../torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:2027 (most recent call first):
      [default0]:frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      [default0]:frame #1: c10d::ProcessGroupNCCL::WorkNCCL::checkAndSetException() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      [default0]:frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)
      [default0]:
      [default0]:terminate called after throwing an instance of 'c10::DistBackendError'
      [default0]:  what():  [PG 0 (default_pg) Rank 0] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.20.5
      [default0]:ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      [default0]:Last error:
      [default0]:socketProgress: Connection closed by remote peer 10.42.4.26<40312>
      W0312 09:41:12.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 72 closing signal SIGTERM
      E0312 09:41:12.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: -6) local_rank: 0 (pid: 71) of binary: /opt/conda/bin/python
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
        exitcode  : -6 (pid: 71)
        error_file: <N/A>
        traceback : Signal 6 (SIGABRT) received by PID 71
      ============================================================
  - code: 1
    at: 4
    log: |
      [default0]:step 1500 loss 2.413 lr 3.0e-04
      [default0]:step 1510 loss 2.396 lr 3.0e-04
      [default1]:[rank3]:[E312 09:41:07.418486384 ProcessGroupNCCL.cpp:1515] [PG 0 (default_pg) Rank 3] Process group watchdog thread terminated with exception: CUDA error: uncorrectable ECC error encountered
      [default1]:CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
      [default1]:For debugging consider passing CUDA_LAUNCH_BLOCKING=1
      [default1]:Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
      [default1]:
      [default1]:Exception raised from c10_cuda_check_implementation at ../c10/cuda/CUDAException.cpp:43 (most recent call first):
      [default1]:frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      [default1]:frame #1: c10d::ProcessGroupNCCL::WorkNCCL::finishedGPUExecutionInternal() const + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      [default1]:frame #2: c10d::ProcessGroupNCCL::WorkNCCL::isCompleted() + 0x23a (0x7f517842c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      [default1]:frame #3: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)
      [default1]:
      W0312 09:41:12.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 71 closing signal SIGTERM
      E0312 09:41:12.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: -6) local_rank: 1 (pid: 72) of binary: /opt/conda/bin/python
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
        exitcode  : -6 (pid: 72)
        error_file: <N/A>
        traceback : Signal 6 (SIGABRT) received by PID 72
      ============================================================
names: worker-0
class: Hardware
says: ['uncorrectable ECC']
never: ['frame #', 'closed by (remote )?peer']
