source: https://github.com/sgl-project/sglang/issues/3226
torch: "2.5"
replicas:
  - code: 1
    at: 1
    log: |
      [E312 09:41:07.418202732 ProcessGroupGloo.cpp:143] Gloo connectFullMesh failed with [../third_party/gloo/gloo/transport/tcp/pair.cc:144] no error
      Traceback (most recent call last):
        File "/app/train.py", line 27, in <module>
          dist.init_process_group("gloo")
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 1733, in _new_process_group_helper
          backend_class = ProcessGroupGloo(
      RuntimeError: Gloo connectFullMesh failed with [../third_party/gloo/gloo/transport/tcp/pair.cc:144] no error
  - code: 1
    at: 0
    log: |
      [E312 09:41:07.418202732 ProcessGroupGloo.cpp:143] Gloo connectFullMesh failed with [../third_party/gloo/gloo/transport/tcp/pair.cc:144] no error
      Traceback (most recent call last):
        File "/app/train.py", line 27, in <module>
          dist.init_process_group("gloo")
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 1733, in _new_process_group_helper
          backend_class = ProcessGroupGloo(
      RuntimeError: Gloo connectFullMesh failed with [../third_party/gloo/gloo/transport/tcp/pair.cc:144] no error
  - code: 1
    at: 1
    log: |
      [E312 09:41:07.418202732 ProcessGroupGloo.cpp:143] Gloo connectFullMesh failed with [../third_party/gloo/gloo/transport/tcp/pair.cc:144] no error
      Traceback (most recent call last):
        File "/app/train.py", line 27, in <module>
          dist.init_process_group("gloo")
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 1733, in _new_process_group_helper
          backend_class = ProcessGroupGloo(
      RuntimeError: Gloo connectFullMesh failed with [../third_party/gloo/gloo/transport/tcp/pair.cc:144] no error
names: null
class: LostPeer
says: ['connectFullMesh failed']
never: ['frame #']
