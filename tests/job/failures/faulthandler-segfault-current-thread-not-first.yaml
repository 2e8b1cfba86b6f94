source: https://github.com/pytorch/pytorch/issues/182279
torch: "2.8"
replicas:
  - code: 134
    at: 0
    log: |
      step 480 loss 2.413 lr 3.0e-04
      step 490 loss 2.396 lr 3.0e-04
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:2268] [PG ID 0 PG GUID 0(default_pg) Rank 0]  failure detected by watchdog at work sequence id: 8842 PG status: last enqueued work: 8842, last completed work: 8841
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:630] [Rank 0] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:636] [Rank 0] To avoid data inconsistency, we are taking the entire process down.
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:1595] [PG ID 0 PG GUID 0(default_pg) Rank 0] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.27.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.4.26<40312>
      Exception raised from checkForNCCLErrorsInternal at /pytorch/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:2027 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::checkAndSetException() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [PG ID 0 PG GUID 0(default_pg) Rank 0] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.27.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.4.26<40312>
  - code: 139
    at: 2
    log: |
      step 480 loss 2.413 lr 3.0e-04
      step 490 loss 2.396 lr 3.0e-04
      Fatal Python error: Segmentation fault

      Thread 0x00007f3a117fe640 (most recent call first):
        <no Python frame>

      Thread 0x00007f3a5d3ff640 (most recent call first):
        File "/opt/conda/lib/python3.10/threading.py", line 324 in wait
        File "/opt/conda/lib/python3.10/site-packages/tqdm/_monitor.py", line 60 in run
        File "/opt/conda/lib/python3.10/threading.py", line 973 in _bootstrap

      Current thread 0x00007f3c90b1a740 (most recent call first):
        File "/app/ops/voxelize.py", line 57 in forward
        File "/opt/conda/lib/python3.10/site-packages/torch/nn/modules/module.py", line 1784 in _call_impl
        File "/app/train.py", line 79 in <module>

      Extension modules: numpy._core._multiarray_umath, numpy.linalg._umath_linalg, torch._C, torch._C._dynamo.autograd_compiler, torch._C._dynamo.eval_frame, torch._C._fft, torch._C._linalg, torch._C._nn, yaml._yaml (total: 9)
names: worker-0
class: Program
says: ['Segmentation fault|SIGSEGV', 'voxelize\.py']
never: ['frame #', 'Extension modules', '_monitor\.py']
