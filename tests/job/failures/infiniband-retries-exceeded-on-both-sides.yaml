source: https://github.com/tatsu-lab/stanford_alpaca/issues/207
torch: "2.0"
replicas:
  - code: 134
    at: 1
    log: |
      step 5400 loss 2.413 lr 3.0e-04
      step 5410 loss 2.396 lr 3.0e-04
      [E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      terminate called after throwing an instance of 'std::runtime_error'
        what():  NCCL error: remote process exited or there was a network error, NCCL version 2.14.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      NET/IB : Got completion from peer 10.42.4.26<47001> with error 12, opcode 0, len 0, vendor err 129
  - code: 134
    at: 0
    log: |
      step 5400 loss 2.413 lr 3.0e-04
      step 5410 loss 2.396 lr 3.0e-04
      [E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      terminate called after throwing an instance of 'std::runtime_error'
        what():  NCCL error: remote process exited or there was a network error, NCCL version 2.14.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      NET/IB : Got completion from peer 10.42.3.17<47038> with error 12, opcode 0, len 0, vendor err 129
names: null
class: LostPeer
says: ['NET/IB|remote process exited or there was a network error']
never: ['frame #']
