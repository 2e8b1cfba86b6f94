source: https://github.com/axolotl-ai-cloud/axolotl/issues/1473
torch: "2.1"
replicas:
  - code: 134
    at: 0
    log: |
      step 930 loss 2.413 lr 3.0e-04
      step 940 loss 2.396 lr 3.0e-04
      [E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      [E ProcessGroupNCCL.cpp:1595] [Rank 0] NCCL watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.18.1
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.5.35<40312>
      terminate called after throwing an instance of 'std::runtime_error'
        what():  [Rank 0] NCCL watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.18.1
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.5.35<40312>
  - log: |
      step 930 loss 2.413 lr 3.0e-04
      step 940 loss 2.396 lr 3.0e-04
  - code: 134
    at: 1
    log: |
      step 930 loss 2.413 lr 3.0e-04
      step 940 loss 2.396 lr 3.0e-04
      [E ProcessGroupNCCL.cpp:916] [Rank 2] NCCL watchdog thread terminated with exception: CUDA error: an illegal memory access was encountered
      CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
      For debugging consider passing CUDA_LAUNCH_BLOCKING=1.
      Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.

      Exception raised from c10_cuda_check_implementation at ../c10/cuda/CUDAException.cpp:43 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::finishedGPUExecutionInternal() const + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: c10d::ProcessGroupNCCL::WorkNCCL::isCompleted() + 0x23a (0x7f517842c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #3: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'std::runtime_error'
        what():  [Rank 2] NCCL watchdog thread terminated with exception: CUDA error: an illegal memory access was encountered
      CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
      For debugging consider passing CUDA_LAUNCH_BLOCKING=1.
      Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.

      Exception raised from c10_cuda_check_implementation at ../c10/cuda/CUDAException.cpp:43 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::finishedGPUExecutionInternal() const + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: c10d::ProcessGroupNCCL::WorkNCCL::isCompleted() + 0x23a (0x7f517842c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #3: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)
names: worker-1
class: Program
says: ['illegal memory access']
never: ['frame #', 'closed by (remote )?peer']
