source: https://github.com/huggingface/datasets/issues/7440
torch: "2.6"
replicas:
  - code: 1
    at: 1
    log: |
      step 700 loss 2.413 lr 3.0e-04
      step 710 loss 2.396 lr 3.0e-04
      step 720 loss 2.379 lr 3.0e-04
      step 730 loss 2.362 lr 3.0e-04
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/app/train.py", line 88, in <module>
      [rank0]:     dist.all_reduce(totals)
      [rank0]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2050, in all_reduce
      [rank0]:     work.wait()
      [rank0]: RuntimeError: [/pytorch/third_party/gloo/gloo/transport/tcp/pair.cc:525] Read error [10.42.4.26]:21904: Connection reset by peer
  - code: 1
    at: 0
    log: |
      step 100 loss 2.413 lr 3.0e-04
      '(ReadTimeoutError("HTTPSConnectionPool(host='10.42.0.80', port=443): Read timed out. (read timeout=10)"), '(Request ID: 0c1d77e2-41aa-4f0b-9d35-6be20a7c91f1)')' thrown while requesting GET https://10.42.0.80/datasets/corpus/resolve/main/part-0031.parquet
      Retrying in 1s [Retry 1/5].
      '(ReadTimeoutError("HTTPSConnectionPool(host='10.42.0.80', port=443): Read timed out. (read timeout=10)"), '(Request ID: 0c1d77e2-41aa-4f0b-9d35-6be20a7c91f2)')' thrown while requesting GET https://10.42.0.80/datasets/corpus/resolve/main/part-0031.parquet
      Retrying in 2s [Retry 2/5].
      step 700 loss 2.413 lr 3.0e-04
      step 710 loss 2.396 lr 3.0e-04
      step 720 loss 2.379 lr 3.0e-04
      step 730 loss 2.362 lr 3.0e-04
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/app/train.py", line 88, in <module>
      [rank1]:     dist.all_reduce(totals)
      [rank1]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2050, in all_reduce
      [rank1]:     work.wait()
      [rank1]: RuntimeError: [/pytorch/third_party/gloo/gloo/transport/tcp/pair.cc:525] Read error [10.42.3.17]:21905: Connection reset by peer
names: null
class: LostPeer
says: ['Connection reset by peer']
never: ['frame #', 'ReadTimeoutError']
