source: https://github.com/facebookresearch/detectron2/issues/5121
torch: "1.13"
replicas:
  - log: |
      epoch 3 done, evaluating 41000 images
      eval 9000/41000
      eval 18000/41000
  - code: 1
    at: 0
    log: |
      epoch 3 done, waiting for evaluation
      Traceback (most recent call last):
        File "/app/train.py", line 102, in <module>
          dist.barrier()
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 3152, in barrier
          work.wait()
      RuntimeError: [../third_party/gloo/gloo/transport/tcp/unbound_buffer.cc:81] Timed out waiting 1800000ms for recv operation to complete
  - code: 1
    at: 0
    log: |
      epoch 3 done, waiting for evaluation
      Traceback (most recent call last):
        File "/app/train.py", line 102, in <module>
          dist.barrier()
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 3152, in barrier
          work.wait()
      RuntimeError: [../third_party/gloo/gloo/transport/tcp/unbound_buffer.cc:136] Timed out waiting 1800000ms for send operation to complete
  - code: 1
    at: 1
    log: |
      epoch 3 done, waiting for evaluation
      Traceback (most recent call last):
        File "/app/train.py", line 102, in <module>
          dist.barrier()
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 3152, in barrier
          work.wait()
      RuntimeError: [../third_party/gloo/gloo/transport/tcp/unbound_buffer.cc:81] Timed out waiting 1800000ms for recv operation to complete
names: master-0
class: Program
says: ['Timed out waiting 1800000ms']
never: ['frame #']
