source: https://github.com/pytorch/pytorch/issues/114097
torch: "2.4"
replicas:
  - code: 1
    at: 0
    log: |
      step 8800 loss 2.413 lr 3.0e-04
      step 8810 loss 2.396 lr 3.0e-04
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/app/train.py", line 88, in <module>
      [rank0]:     dist.all_reduce(totals)
      [rank0]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2050, in all_reduce
      [rank0]:     work.wait()
      [rank0]: RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.42.5.35]:21904
      E0312 09:41:12.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: 1) local_rank: 0 (pid: 71) of binary: /opt/conda/bin/python
      Traceback (most recent call last):
        File "/opt/conda/bin/torchrun", line 8, in <module>
          sys.exit(main())
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/launcher/api.py", line 264, in launch_agent
          raise ChildFailedError(
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError: 
      ============================================================
      train.py FAILED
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
    at: 1
    log: |
      step 8800 loss 2.413 lr 3.0e-04
      step 8810 loss 2.396 lr 3.0e-04
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/app/train.py", line 88, in <module>
      [rank1]:     dist.all_reduce(totals)
      [rank1]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2050, in all_reduce
      [rank1]:     work.wait()
      [rank1]: RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:525] Read error [10.42.5.35]:21905: Connection reset by peer
      E0312 09:41:12.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: 1) local_rank: 0 (pid: 71) of binary: /opt/conda/bin/python
      Traceback (most recent call last):
        File "/opt/conda/bin/torchrun", line 8, in <module>
          sys.exit(main())
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/launcher/api.py", line 264, in launch_agent
          raise ChildFailedError(
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError: 
      ============================================================
      train.py FAILED
      ------------------------------------------------------------
      Failures:
        <NO_OTHER_FAILURES>
      ------------------------------------------------------------
      Root Cause (first observed failure):
      [0]:
        time      : 2025-03-12_09:41:12
        host      : fit-worker-0
        rank      : 1 (local_rank: 0)
        exitcode  : 1 (pid: 71)
        error_file: <N/A>
        traceback : To enable traceback see: https://pytorch.org/docs/stable/elastic/errors.html
      ============================================================
  - code: 1
    at: 3
    log: |
      step 8800 loss 2.413 lr 3.0e-04
      step 8810 loss 2.396 lr 3.0e-04
      W0312 09:41:06.204000 140187342051136 torch/distributed/elastic/agent/server/api.py:688] Received Signals.SIGTERM death signal, shutting down workers
      W0312 09:41:06.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:857] Sending process 71 closing signal SIGTERM
      Traceback (most recent call last):
        File "/opt/conda/bin/torchrun", line 8, in <module>
          sys.exit(main())
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/elastic/agent/server/api.py", line 835, in _invoke_run
          time.sleep(monitor_interval)
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/elastic/multiprocessing/api.py", line 79, in _terminate_process_handler
          raise SignalException(f"Process {os.getpid()} got signal: {sigval}", sigval=sigval)
      torch.distributed.elastic.multiprocessing.api.SignalException: Process 1 got signal: 15
names: worker-1
class: Platform
says: ['SIGTERM|signal: 15']
never: ['frame #', 'closed by (remote )?peer']
