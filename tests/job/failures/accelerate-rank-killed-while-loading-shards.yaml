source: https://github.com/OpenBMB/MiniCPM-V/issues/312
torch: "2.3"
replicas:
  - code: 1
    at: 0
    log: |
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/app/tune.py", line 52, in <module>
      [rank0]:     dist.all_reduce(ready, group=cpu_group)
      [rank0]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2050, in all_reduce
      [rank0]:     work.wait()
      [rank0]: RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.42.4.26]:21904
      W0312 09:41:12.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 72 closing signal SIGTERM
      E0312 09:41:12.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: 1) local_rank: 0 (pid: 71) of binary: /opt/conda/bin/python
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
        exitcode  : 1 (pid: 71)
        error_file: <N/A>
        traceback : To enable traceback see: https://pytorch.org/docs/stable/elastic/errors.html
      ============================================================
  - code: 1
    at: 4
    log: |
      Loading checkpoint shards:  60%|██████    | 9/15 [01:48<01:12, 12.04s/it]W0312 09:41:12.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 71 closing signal SIGTERM
      E0312 09:41:12.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: -9) local_rank: 1 (pid: 72) of binary: /opt/conda/bin/python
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
        host      : fit-worker-0
        rank      : 3 (local_rank: 1)
        exitcode  : -9 (pid: 72)
        error_file: <N/A>
        traceback : Signal 9 (SIGKILL) received by PID 72
      ============================================================
names: worker-0
class: Memory
says: ['SIGKILL']
never: ['frame #', 'closed by (remote )?peer']
