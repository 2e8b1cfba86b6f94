source: https://github.com/pytorch/pytorch/issues/143471
torch: "2.5"
replicas:
  - code: 1
    at: 0
    log: |
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/multiprocessing/util.py", line 300, in _run_finalizers
          finalizer()
        File "/opt/conda/lib/python3.10/multiprocessing/util.py", line 133, in _remove_temp_dir
          rmtree(tempdir)
        File "/opt/conda/lib/python3.10/shutil.py", line 681, in _rmtree_safe_fd
          os.unlink(entry.name, dir_fd=topfd)
      OSError: [Errno 16] Device or resource busy: '.nfs00000000a41c77e200000b31'
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/multiprocessing/util.py", line 300, in _run_finalizers
          finalizer()
        File "/opt/conda/lib/python3.10/multiprocessing/util.py", line 133, in _remove_temp_dir
          rmtree(tempdir)
        File "/opt/conda/lib/python3.10/shutil.py", line 681, in _rmtree_safe_fd
          os.unlink(entry.name, dir_fd=topfd)
      OSError: [Errno 16] Device or resource busy: '.nfs00000000a41c77e200000b32'
      epoch 2 begins
      step 510 loss 2.413 lr 3.0e-04
      step 520 loss 2.396 lr 3.0e-04
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/app/train.py", line 88, in <module>
      [rank0]:     dist.all_reduce(totals)
      [rank0]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2050, in all_reduce
      [rank0]:     work.wait()
      [rank0]: RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.42.4.26]:21904
  - code: 3
    at: 2
    log: |
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/multiprocessing/util.py", line 300, in _run_finalizers
          finalizer()
        File "/opt/conda/lib/python3.10/multiprocessing/util.py", line 133, in _remove_temp_dir
          rmtree(tempdir)
        File "/opt/conda/lib/python3.10/shutil.py", line 681, in _rmtree_safe_fd
          os.unlink(entry.name, dir_fd=topfd)
      OSError: [Errno 16] Device or resource busy: '.nfs00000000a41c77e200001c07'
      epoch 2 begins
      step 510 loss 2.413 lr 3.0e-04
      step 520 loss 2.396 lr 3.0e-04
      2025-03-12 09:41:06 ERROR guard: loss was not finite for 5 batches in a row, giving up
names: worker-0
class: Program
says: ['loss was not finite']
never: ['frame #', 'resource busy', 'closed by (remote )?peer']
