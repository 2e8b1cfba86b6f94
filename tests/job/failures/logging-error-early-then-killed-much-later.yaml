source: https://github.com/Plachtaa/VITS-fast-fine-tuning/issues/323
torch: "2.2"
replicas:
  - code: 1
    at: 0
    log: |
      --- Logging error ---
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/logging/__init__.py", line 1103, in emit
          stream.write(msg + self.terminator)
      UnicodeEncodeError: 'ascii' codec can't encode character '\u2192' in position 38: ordinal not in range(128)
      Call stack:
        File "/app/train.py", line 39, in <module>
          log.info(banner)
      Message: 'resize 512 \u2192 224'
      Arguments: ()
      step 10 loss 2.413 lr 3.0e-04
      step 20 loss 2.396 lr 3.0e-04
      step 30 loss 2.379 lr 3.0e-04
      step 40 loss 2.362 lr 3.0e-04
      step 50 loss 2.345 lr 3.0e-04
      step 60 loss 2.328 lr 3.0e-04
      Traceback (most recent call last):
        File "/app/train.py", line 88, in <module>
          dist.all_reduce(totals)
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2050, in all_reduce
          work.wait()
      RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.42.4.26]:21904
  - code: 137
    at: 1
    log: |
      --- Logging error ---
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/logging/__init__.py", line 1103, in emit
          stream.write(msg + self.terminator)
      UnicodeEncodeError: 'ascii' codec can't encode character '\u2192' in position 38: ordinal not in range(128)
      Call stack:
        File "/app/train.py", line 39, in <module>
          log.info(banner)
      Message: 'resize 512 \u2192 224'
      Arguments: ()
      step 10 loss 2.413 lr 3.0e-04
      step 20 loss 2.396 lr 3.0e-04
      step 30 loss 2.379 lr 3.0e-04
      step 40 loss 2.362 lr 3.0e-04
      step 50 loss 2.345 lr 3.0e-04
      step 60 loss 2.328 lr 3.0e-04
      building the nearest-neighbour index
names: worker-0
class: Memory
says: ['137|SIGKILL']
never: ['frame #', 'UnicodeEncodeError', 'closed by (remote )?peer']
