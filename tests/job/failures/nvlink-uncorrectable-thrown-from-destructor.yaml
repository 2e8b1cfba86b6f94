source: https://github.com/pytorch/pytorch/issues/58155
torch: "1.13"
replicas:
  - code: 134
    at: 0
    log: |
      step 77000 loss 2.413 lr 3.0e-04
      step 77010 loss 2.396 lr 3.0e-04
      [E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      terminate called after throwing an instance of 'std::runtime_error'
        what():  NCCL error: remote process exited or there was a network error, NCCL version 2.14.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      Net : Connection closed by remote peer 10.42.4.26<40312>
  - code: 134
    at: 2
    log: |
      step 77000 loss 2.413 lr 3.0e-04
      step 77010 loss 2.396 lr 3.0e-04
      terminate called after throwing an instance of 'c10::Error'
        what():  CUDA error: uncorrectable NVLink error detected during the execution
      CUDA kernel errors might be asynchronously reported at some other API call,so the stacktrace below might be incorrect.
      For debugging consider passing CUDA_LAUNCH_BLOCKING=1.
      Exception raised from c10_cuda_check_implementation at ../c10/cuda/CUDAException.cpp:31 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: <unknown function> + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: c10d::Reducer::~Reducer() + 0x23a (0x7f517842c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #3: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)
  - code: 134
    at: 1
    log: |
      step 77000 loss 2.413 lr 3.0e-04
      step 77010 loss 2.396 lr 3.0e-04
      [E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      terminate called after throwing an instance of 'std::runtime_error'
        what():  NCCL error: remote process exited or there was a network error, NCCL version 2.14.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      Net : Connection closed by remote peer 10.42.4.26<40734>
names: worker-0
class: Hardware
says: ['uncorrectable NVLink']
never: ['frame #', 'closed by (remote )?peer']
