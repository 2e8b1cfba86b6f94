source: https://github.com/NVIDIA-NeMo/Speech/issues/14348
torch: "2.6"
replicas:
  - code: 1
    at: 0
    log: |
      [default1]:[rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:2268] [PG ID 0 PG GUID 0(default_pg) Rank 1]  failure detected by watchdog at work sequence id: 8842 PG status: last enqueued work: 8842, last completed work: 8841
      [default1]:[rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:630] [Rank 1] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [default1]:[rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:636] [Rank 1] To avoid data inconsistency, we are taking the entire process down.
      [default1]:[rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:1595] [PG ID 0 PG GUID 0(default_pg) Rank 1] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.21.5
      [default1]:ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      [default1]:Last error:
      [default1]:socketProgress: Connection closed by remote peer 10.42.4.26<40523>
      [default1]:Exception raised from checkForNCCLErrorsInternal at /pytorch/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:2027 (most recent call first):
      [default1]:frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      [default1]:frame #1: c10d::ProcessGroupNCCL::WorkNCCL::checkAndSetException() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      [default1]:frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)
      [default1]:
      [default1]:terminate called after throwing an instance of 'c10::DistBackendError'
      [default1]:  what():  [PG ID 0 PG GUID 0(default_pg) Rank 1] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.21.5
      [default1]:ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      [default1]:Last error:
      [default1]:socketProgress: Connection closed by remote peer 10.42.4.26<40523>
      W0312 09:41:12.204000 1 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 71 closing signal SIGTERM
      W0312 09:41:12.204000 1 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 73 closing signal SIGTERM
      E0312 09:41:12.204000 1 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: -6) local_rank: 1 (pid: 72) of binary: /opt/conda/bin/python
      Traceback (most recent call last):
        File "/opt/conda/bin/torchrun", line 8, in <module>
          sys.exit(main())
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/launcher/api.py", line 264, in launch_agent
          raise ChildFailedError(
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError: 
      ============================================================
      pretrain.py FAILED
      ------------------------------------------------------------
      Failures:
        <NO_OTHER_FAILURES>
      ------------------------------------------------------------
      Root Cause (first observed failure):
      [0]:
        time      : 2025-03-12_09:41:12
        host      : fit-master-0
        rank      : 1 (local_rank: 1)
        exitcode  : -6 (pid: 72)
        error_file: <N/A>
        traceback : Signal 6 (SIGABRT) received by PID 72
      ============================================================
  - code: 1
    at: 5
    log: |
      [default2]:[rank5]: Traceback (most recent call last):
      [default2]:[rank5]:   File "/app/pretrain.py", line 203, in <module>
      [default2]:[rank5]:     pretrain(datasets, build_model, ModelType.encoder_or_decoder, forward_step)
      [default0]:prefetched shard 90
      [default2]:[rank5]:   File "/opt/conda/lib/python3.10/site-packages/megatron/core/distributed/param_and_grad_buffer.py", line 162, in check_grads
      [default2]:[rank5]:     rerun_state_machine.validate_result(
      [default2]:[rank5]:   File "/opt/conda/lib/python3.10/site-packages/megatron/core/rerun_state_machine.py", line 505, in validate_result
      [default1]:prefetched shard 93
      [default2]:[rank5]:     raise RuntimeError(full_message)
      [default2]:[rank5]: RuntimeError: Rank 5, node fit-worker-0, device 2, iteration 412: Unexpected result nan (message='found NaN in local grad norm for bucket #0 in backward pass before data-parallel communication collective')
      W0312 09:41:12.204000 1 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 71 closing signal SIGTERM
      W0312 09:41:12.204000 1 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 72 closing signal SIGTERM
      E0312 09:41:12.204000 1 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: 1) local_rank: 2 (pid: 73) of binary: /opt/conda/bin/python
      Traceback (most recent call last):
        File "/opt/conda/bin/torchrun", line 8, in <module>
          sys.exit(main())
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/launcher/api.py", line 264, in launch_agent
          raise ChildFailedError(
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError: 
      ============================================================
      pretrain.py FAILED
      ------------------------------------------------------------
      Failures:
        <NO_OTHER_FAILURES>
      ------------------------------------------------------------
      Root Cause (first observed failure):
      [0]:
        time      : 2025-03-12_09:41:12
        host      : fit-worker-0
        rank      : 5 (local_rank: 2)
        exitcode  : 1 (pid: 73)
        error_file: <N/A>
        traceback : To enable traceback see: https://pytorch.org/docs/stable/elastic/errors.html
      ============================================================
names: worker-0
class: Program
says: ['found NaN in local grad norm', 'pretrain\.py", line 203|pretrain\.py:203']
never: ['frame #', 'prefetched shard', 'closed by (remote )?peer']
