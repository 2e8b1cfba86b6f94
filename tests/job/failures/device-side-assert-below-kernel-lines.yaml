source: https://github.com/huggingface/trl/issues/1995
torch: "2.4"
replicas:
  - code: 134
    at: 0
    log: |
      step 70 loss 2.413 lr 3.0e-04
      step 80 loss 2.396 lr 3.0e-04
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:1785] [PG 0 (default_pg) Rank 0] Exception (either an error or timeout) detected by watchdog at work: 8842, last enqueued NCCL work: 8842, last completed NCCL work: 8841.
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:630] [Rank 0] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:636] [Rank 0] To avoid data inconsistency, we are taking the entire process down.
      [rank0]:[E312 09:41:07.418273645 ProcessGroupNCCL.cpp:1595] [PG 0 (default_pg) Rank 0] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.20.5
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.5.35<40312>
      Exception raised from checkForNCCLErrorsInternal at ../torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:2027 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::checkAndSetException() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [PG 0 (default_pg) Rank 0] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.20.5
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.5.35<40312>
  - code: 134
    at: 1
    log: |
      step 70 loss 2.413 lr 3.0e-04
      step 80 loss 2.396 lr 3.0e-04
      [rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:1785] [PG 0 (default_pg) Rank 1] Exception (either an error or timeout) detected by watchdog at work: 8842, last enqueued NCCL work: 8842, last completed NCCL work: 8841.
      [rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:630] [Rank 1] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:636] [Rank 1] To avoid data inconsistency, we are taking the entire process down.
      [rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:1595] [PG 0 (default_pg) Rank 1] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.20.5
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.5.35<40523>
      Exception raised from checkForNCCLErrorsInternal at ../torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:2027 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::checkAndSetException() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [PG 0 (default_pg) Rank 1] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.20.5
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.5.35<40523>
  - code: 134
    at: 3
    log: |2
       12%|█▏        | 84/700 [03:10<23:14,  2.26s/it]../aten/src/ATen/native/cuda/Indexing.cu:1284: indexSelectLargeIndex: block: [207,0,0], thread: [32,0,0] Assertion `srcIndex < srcSelectDimSize` failed.
      ../aten/src/ATen/native/cuda/Indexing.cu:1284: indexSelectLargeIndex: block: [207,0,0], thread: [33,0,0] Assertion `srcIndex < srcSelectDimSize` failed.
      ../aten/src/ATen/native/cuda/Indexing.cu:1284: indexSelectLargeIndex: block: [207,0,0], thread: [34,0,0] Assertion `srcIndex < srcSelectDimSize` failed.
      ../aten/src/ATen/native/cuda/Indexing.cu:1284: indexSelectLargeIndex: block: [207,0,0], thread: [35,0,0] Assertion `srcIndex < srcSelectDimSize` failed.
      ../aten/src/ATen/native/cuda/Indexing.cu:1284: indexSelectLargeIndex: block: [207,0,0], thread: [36,0,0] Assertion `srcIndex < srcSelectDimSize` failed.
      ../aten/src/ATen/native/cuda/Indexing.cu:1284: indexSelectLargeIndex: block: [207,0,0], thread: [37,0,0] Assertion `srcIndex < srcSelectDimSize` failed.
      ../aten/src/ATen/native/cuda/Indexing.cu:1284: indexSelectLargeIndex: block: [207,0,0], thread: [38,0,0] Assertion `srcIndex < srcSelectDimSize` failed.
      [rank2]: Traceback (most recent call last):
      [rank2]:   File "/app/train.py", line 77, in <module>
      [rank2]:     logits = model(tokens)
      [rank2]:   File "/app/model.py", line 52, in forward
      [rank2]:     x = self.tok(tokens) + self.pos(positions)
      [rank2]: RuntimeError: CUDA error: device-side assert triggered
      [rank2]: CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
      [rank2]: For debugging consider passing CUDA_LAUNCH_BLOCKING=1
      [rank2]: Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
      [rank2]: 
      [rank2]:[E312 09:41:07.418415471 ProcessGroupNCCL.cpp:1515] [PG 0 (default_pg) Rank 2] Process group watchdog thread terminated with exception: CUDA error: device-side assert triggered
      CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
      For debugging consider passing CUDA_LAUNCH_BLOCKING=1
      Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.

      Exception raised from c10_cuda_check_implementation at ../c10/cuda/CUDAException.cpp:43 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::finishedGPUExecutionInternal() const + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: c10d::ProcessGroupNCCL::WorkNCCL::isCompleted() + 0x23a (0x7f517842c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #3: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)
names: worker-1
class: Program
says: ['device-side assert|srcIndex < srcSelectDimSize', 'model\.py']
never: ['frame #', 'closed by (remote )?peer']
