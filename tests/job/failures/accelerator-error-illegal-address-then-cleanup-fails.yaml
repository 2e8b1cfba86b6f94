source: https://github.com/THUDM/slime/issues/1297
torch: "2.9"
replicas:
  - code: 134
    at: 0
    log: |
      step 50 loss 2.413 lr 3.0e-04
      step 60 loss 2.396 lr 3.0e-04
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:2268] [PG ID 0 PG GUID 0(default_pg) Rank 0]  failure detected by watchdog at work sequence id: 8842 PG status: last enqueued work: 8842, last completed work: 8841
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:630] [Rank 0] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:636] [Rank 0] To avoid data inconsistency, we are taking the entire process down.
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:1595] [PG ID 0 PG GUID 0(default_pg) Rank 0] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.27.5
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.4.26<40312>
      Exception raised from checkForNCCLErrorsInternal at /pytorch/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:2027 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::checkAndSetException() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [PG ID 0 PG GUID 0(default_pg) Rank 0] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.27.5
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.4.26<40312>
  - code: 1
    at: 3
    log: |
      step 50 loss 2.413 lr 3.0e-04
      step 60 loss 2.396 lr 3.0e-04
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/app/train.py", line 66, in main
      [rank1]:     out = model(batch)
      [rank1]:   File "/app/kernels/route.py", line 91, in forward
      [rank1]:     counts = hist.cpu()
      [rank1]: torch.AcceleratorError: CUDA error: an illegal memory access was encountered
      [rank1]: Search for `cudaErrorIllegalAddress' in https://docs.nvidia.com/cuda/cuda-runtime-api/group__CUDART__TYPES.html for more information.
      [rank1]: CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
      [rank1]: For debugging consider passing CUDA_LAUNCH_BLOCKING=1
      [rank1]: Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
      [rank1]: 
      [rank1]: 
      [rank1]: During handling of the above exception, another exception occurred:
      [rank1]: 
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/app/train.py", line 90, in <module>
      [rank1]:     main()
      [rank1]:   File "/app/train.py", line 74, in main
      [rank1]:     torch.cuda.empty_cache()
      [rank1]:   File "/opt/conda/lib/python3.10/site-packages/torch/cuda/memory.py", line 224, in empty_cache
      [rank1]:     torch._C._cuda_emptyCache()
      [rank1]: torch.AcceleratorError: CUDA error: an illegal memory access was encountered
      [rank1]: Search for `cudaErrorIllegalAddress' in https://docs.nvidia.com/cuda/cuda-runtime-api/group__CUDART__TYPES.html for more information.
      [rank1]: CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
      [rank1]: For debugging consider passing CUDA_LAUNCH_BLOCKING=1
      [rank1]: Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
      [rank1]: 
names: worker-0
class: Program
says: ['illegal memory access', 'route\.py|train\.py']
never: ['frame #', 'closed by (remote )?peer']
