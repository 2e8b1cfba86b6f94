source: https://github.com/pytorch/pytorch/issues/108158
torch: "2.4"
replicas:
  - code: 1
    at: 0
    log: |
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/app/train.py", line 35, in <module>
      [rank0]:     index = open_index(args.data)
      [rank0]: BlockingIOError: [Errno 11] Resource temporarily unavailable: '/data/index.lock'
      E0312 09:20:03.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:833] failed (exitcode: 1) local_rank: 0 (pid: 40) of binary: /opt/conda/bin/python
      I0312 09:20:03.204000 140187342051136 torch/distributed/elastic/agent/server/api.py:844] [default] Worker group FAILED. 1/1 attempts left; will restart worker group
      step 10 loss 2.413 lr 3.0e-04
      step 20 loss 2.396 lr 3.0e-04
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/app/train.py", line 88, in <module>
      [rank0]:     dist.all_reduce(totals)
      [rank0]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2050, in all_reduce
      [rank0]:     work.wait()
      [rank0]: RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.42.4.26]:21904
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
    at: 3
    log: |
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/app/train.py", line 88, in <module>
      [rank1]:     dist.all_reduce(totals)
      [rank1]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2050, in all_reduce
      [rank1]:     work.wait()
      [rank1]: RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:525] Read error [10.42.3.17]:21905: Connection reset by peer
      E0312 09:20:03.204000 140187342051136 torch/distributed/elastic/multiprocessing/api.py:833] failed (exitcode: 1) local_rank: 0 (pid: 40) of binary: /opt/conda/bin/python
      I0312 09:20:03.204000 140187342051136 torch/distributed/elastic/agent/server/api.py:844] [default] Worker group FAILED. 1/1 attempts left; will restart worker group
      step 10 loss 2.413 lr 3.0e-04
      step 20 loss 2.396 lr 3.0e-04
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/app/train.py", line 71, in <module>
      [rank1]:     batch = encode(rows)
      [rank1]:   File "/app/text.py", line 19, in encode
      [rank1]:     ids = [vocab(row["caption"]) for row in rows]
      [rank1]: KeyError: 'caption'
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
names: worker-0
class: Program
says: ['KeyError: ''caption''', 'text\.py']
never: ['frame #', 'BlockingIOError']
