source: https://github.com/qualcomm/aimet/issues/1685
torch: "2.0"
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
      Traceback (most recent call last):
        File "/app/main.py", line 140, in <module>
          mp.spawn(worker, nprocs=args.gpus, args=(args,))
        File "/opt/conda/lib/python3.10/site-packages/torch/multiprocessing/spawn.py", line 198, in start_processes
          while not context.join():
        File "/opt/conda/lib/python3.10/site-packages/torch/multiprocessing/spawn.py", line 140, in join
          raise ProcessExitedException(
      torch.multiprocessing.spawn.ProcessExitedException: process 0 terminated with signal SIGABRT
  - code: 1
    at: 3
    log: |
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
        File "/app/main.py", line 81, in worker
          for images, labels in loader:
        File "/opt/conda/lib/python3.10/site-packages/torch/_utils.py", line 694, in reraise
          raise exception
      OSError: Caught OSError in DataLoader worker process 5.
      Original Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/site-packages/torch/utils/data/_utils/worker.py", line 308, in _worker_loop
          data = fetcher.fetch(index)
        File "/app/photos.py", line 44, in __getitem__
          img = Image.open(path).convert("RGB")
        File "/opt/conda/lib/python3.10/site-packages/PIL/ImageFile.py", line 254, in load
          raise OSError(msg)
      OSError: image file is truncated (27 bytes not processed)
names: worker-0
class: Program
says: ['image file is truncated', 'photos\.py']
never: ['frame #', 'SIGABRT']
