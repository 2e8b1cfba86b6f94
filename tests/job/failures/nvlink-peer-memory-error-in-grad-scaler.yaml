source: https://github.com/ultralytics/ultralytics/issues/24536
torch: "2.7"
replicas:
  - code: 134
    at: 0
    log: |
      step 900 loss 2.413 lr 3.0e-04
      step 910 loss 2.396 lr 3.0e-04
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:2268] [PG ID 0 PG GUID 0(default_pg) Rank 0]  failure detected by watchdog at work sequence id: 8842 PG status: last enqueued work: 8842, last completed work: 8841
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:630] [Rank 0] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:636] [Rank 0] To avoid data inconsistency, we are taking the entire process down.
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:1595] [PG ID 0 PG GUID 0(default_pg) Rank 0] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.26.2
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.5.35<40312>
      Exception raised from checkForNCCLErrorsInternal at /pytorch/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:2027 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::checkAndSetException() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [PG ID 0 PG GUID 0(default_pg) Rank 0] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.26.2
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.5.35<40312>
  - log: |
      step 900 loss 2.413 lr 3.0e-04
      step 910 loss 2.396 lr 3.0e-04
  - code: 1
    at: 4
    log: |
      step 900 loss 2.413 lr 3.0e-04
      step 910 loss 2.396 lr 3.0e-04
      [rank2]: Traceback (most recent call last):
      [rank2]:   File "/app/detect.py", line 131, in <module>
      [rank2]:     fit(cfg)
      [rank2]:   File "/app/detect.py", line 97, in fit
      [rank2]:     scaler.step(optimizer)
      [rank2]:   File "/opt/conda/lib/python3.10/site-packages/torch/amp/grad_scaler.py", line 461, in step
      [rank2]:     retval = self._maybe_opt_step(optimizer, optimizer_state, *args, **kwargs)
      [rank2]: RuntimeError: CUDA error: Invalid access of peer GPU memory over nvlink or a hardware error
      [rank2]: CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
      [rank2]: For debugging consider passing CUDA_LAUNCH_BLOCKING=1
      [rank2]: Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
      [rank2]: 
names: worker-1
class: Hardware
says: ['Invalid access of peer GPU memory', 'detect\.py']
never: ['frame #', 'closed by (remote )?peer']
