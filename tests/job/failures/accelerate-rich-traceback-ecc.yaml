source: https://github.com/huggingface/accelerate/issues/1192
torch: "1.13"
replicas:
  - code: 1
    at: 0
    log: |
      [E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      terminate called after throwing an instance of 'std::runtime_error'
        what():  NCCL error: remote process exited or there was a network error, NCCL version 2.14.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      Net : Connection closed by remote peer 10.42.4.26<40312>
      ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -6) local_rank: 0 (pid: 71) of binary: /opt/conda/bin/python
      Traceback (most recent call last):
        File "/opt/conda/bin/accelerate", line 8, in <module>
          sys.exit(main())
        File "/opt/conda/lib/python3.10/site-packages/accelerate/commands/launch.py", line 734, in multi_gpu_launcher
          distrib_run.run(args)
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/launcher/api.py", line 264, in launch_agent
          raise ChildFailedError(
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError: 
      ============================================================
      tune.py FAILED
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
    at: 3
    log: |
      ╭───────────────────── Traceback (most recent call last) ──────────────────────╮
      │ /app/tune.py:164 in <module>                                                 │
      │                                                                              │
      │   163 if __name__ == "__main__":                                             │
      │ ❱ 164 │   main()                                                             │
      │                                                                              │
      │ /app/tune.py:118 in main                                                     │
      │                                                                              │
      │   117 │   │   for batch in loader:                                           │
      │ ❱ 118 │   │   │   running += loss.item()                                     │
      │   119 │   │   │   optimizer.step()                                           │
      ╰──────────────────────────────────────────────────────────────────────────────╯
      RuntimeError: CUDA error: uncorrectable ECC error encountered
      CUDA kernel errors might be asynchronously reported at some other API call,so the stacktrace below might be incorrect.
      For debugging consider passing CUDA_LAUNCH_BLOCKING=1.
      [09:41:12] ERROR    failed (exitcode: 1) local_rank: 0 (pid: 88) of   api.py:673
                          binary: /opt/conda/bin/python
      ╭───────────────────── Traceback (most recent call last) ──────────────────────╮
      │ /opt/conda/bin/accelerate:8 in <module>                                      │
      │                                                                              │
      │ ❱ 8 │   sys.exit(main())                                                     │
      ╰──────────────────────────────────────────────────────────────────────────────╯
      ChildFailedError: 
      ============================================================
      tune.py FAILED
      ------------------------------------------------------------
      Root Cause (first observed failure):
      [0]:
        rank      : 1 (local_rank: 0)
        exitcode  : 1 (pid: 88)
      ============================================================
names: worker-0
class: Hardware
says: ['uncorrectable ECC', 'tune\.py:1(18|64)']
never: ['frame #', 'closed by (remote )?peer']
