source: https://github.com/Lightning-AI/pytorch-lightning/pull/18218
torch: "2.5"
replicas:
  - code: 137
    at: 0
    log: |
      [rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:1785] [PG ID 0 PG GUID 0(default_pg) Rank 1] Exception (either an error or timeout) detected by watchdog at work: 8842, last enqueued NCCL work: 8842, last completed NCCL work: 8841.
      [rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:630] [Rank 1] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:636] [Rank 1] To avoid data inconsistency, we are taking the entire process down.
      [rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:1595] [PG ID 0 PG GUID 0(default_pg) Rank 1] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.21.5
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.4.26<40523>
      Exception raised from checkForNCCLErrorsInternal at ../torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:2027 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::checkAndSetException() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [PG ID 0 PG GUID 0(default_pg) Rank 1] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.21.5
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.4.26<40523>
      [rank: 1] Child process with PID 96 terminated with code -6. Forcefully terminating all other processes to avoid zombies 🧟
  - code: 137
    at: 3
    log: |
      LOCAL_RANK: 1 - CUDA_VISIBLE_DEVICES: [0,1]
      [rank3]: Traceback (most recent call last):
      [rank3]:   File "/app/fit.py", line 44, in <module>
      [rank3]:     trainer.fit(module, data)
      [rank3]:   File "/opt/conda/lib/python3.10/site-packages/lightning/pytorch/trainer/trainer.py", line 538, in fit
      [rank3]:     call._call_and_handle_interrupt(
      [rank3]:   File "/app/module.py", line 63, in training_step
      [rank3]:     scores = q @ k.transpose(-1, -2)
      [rank3]: torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 6.25 GiB. GPU 1 has a total capacity of 39.39 GiB of which 2.11 GiB is free. Including non-PyTorch memory, this process has 37.27 GiB memory in use. Of the allocated memory 34.80 GiB is allocated by PyTorch, and 1.02 GiB is reserved by PyTorch but unallocated. If reserved but unallocated memory is large try setting PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True to avoid fragmentation.  See documentation for Memory Management  (https://pytorch.org/docs/stable/notes/cuda.html#environment-variables)
      [rank: 3] Child process with PID 97 terminated with code 1. Forcefully terminating all other processes to avoid zombies 🧟
names: worker-0
class: Memory
says: ['CUDA out of memory', 'module\.py']
never: ['frame #', 'closed by (remote )?peer']
