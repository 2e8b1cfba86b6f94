source: https://github.com/mcmingchang/yolox_keypoint_segment/issues/11
torch: "1.13"
replicas:
  - code: 1
    at: 0
    log: |
      step 300 loss 2.413 lr 3.0e-04
      step 310 loss 2.396 lr 3.0e-04
      Traceback (most recent call last):
        File "/app/main.py", line 140, in <module>
          mp.spawn(worker, nprocs=args.gpus, args=(args,))
        File "/opt/conda/lib/python3.10/site-packages/torch/multiprocessing/spawn.py", line 198, in start_processes
          while not context.join():
        File "/opt/conda/lib/python3.10/site-packages/torch/multiprocessing/spawn.py", line 160, in join
          raise ProcessRaisedException(msg, error_index, failed_process.pid)
      torch.multiprocessing.spawn.ProcessRaisedException: 

      -- Process 0 terminated with the following error:
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/site-packages/torch/multiprocessing/spawn.py", line 69, in _wrap
          fn(i, *args)
        File "/app/main.py", line 92, in worker
          dist.all_reduce(count, group=cpu_group)
      RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:598] Connection closed by peer [10.42.4.26]:30177

      /opt/conda/lib/python3.10/multiprocessing/resource_tracker.py:224: UserWarning: resource_tracker: There appear to be 22 leaked semaphore objects to clean up at shutdown
        warnings.warn('resource_tracker: There appear to be %d '
  - code: 1
    at: 2
    log: |
      step 300 loss 2.413 lr 3.0e-04
      step 310 loss 2.396 lr 3.0e-04
      caching epoch 2 in RAM
      Traceback (most recent call last):
        File "/app/main.py", line 140, in <module>
          mp.spawn(worker, nprocs=args.gpus, args=(args,))
        File "/opt/conda/lib/python3.10/site-packages/torch/multiprocessing/spawn.py", line 198, in start_processes
          while not context.join():
        File "/opt/conda/lib/python3.10/site-packages/torch/multiprocessing/spawn.py", line 140, in join
          raise ProcessExitedException(
      torch.multiprocessing.spawn.ProcessExitedException: process 0 terminated with signal SIGKILL
      /opt/conda/lib/python3.10/multiprocessing/resource_tracker.py:224: UserWarning: resource_tracker: There appear to be 22 leaked semaphore objects to clean up at shutdown
        warnings.warn('resource_tracker: There appear to be %d '
names: worker-0
class: Memory
says: ['SIGKILL']
never: ['frame #', 'leaked semaphore', 'closed by (remote )?peer']
