source: https://github.com/MIC-DKFZ/nnUNet/issues/2162
torch: "2.2"
replicas:
  - code: 134
    at: 0
    log: |
      step 10 loss 2.413 lr 3.0e-04
      step 20 loss 2.396 lr 3.0e-04
      [rank0]:[E ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=164, OpType=ALLREDUCE, NumelIn=6553600, NumelOut=6553600, Timeout(ms)=600000) ran for 600031 milliseconds before timing out.
      [rank0]:[E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [rank0]:[E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      [rank0]:[E ProcessGroupNCCL.cpp:1595] [Rank 0] NCCL watchdog thread terminated with exception: [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=164, OpType=ALLREDUCE, NumelIn=6553600, NumelOut=6553600, Timeout(ms)=600000) ran for 600031 milliseconds before timing out.
      Exception raised from checkTimeout at ../torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:618 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::watchdogHandler() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [Rank 0] NCCL watchdog thread terminated with exception: [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=164, OpType=ALLREDUCE, NumelIn=6553600, NumelOut=6553600, Timeout(ms)=600000) ran for 600031 milliseconds before timing out.
  - log: |
      step 10 loss 2.413 lr 3.0e-04
      step 20 loss 2.396 lr 3.0e-04
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/multiprocessing/queues.py", line 244, in _feed
          obj = _ForkingPickler.dumps(obj)
        File "/opt/conda/lib/python3.10/site-packages/torch/multiprocessing/reductions.py", line 568, in reduce_storage
          fd, size = storage._share_fd_cpu_()
        File "/opt/conda/lib/python3.10/site-packages/torch/storage.py", line 374, in _share_fd_cpu_
          return super()._share_fd_cpu_(*args, **kwargs)
      RuntimeError: unable to write to file </torch_311_2918840371_6>: No space left on device (28)
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/multiprocessing/queues.py", line 244, in _feed
          obj = _ForkingPickler.dumps(obj)
        File "/opt/conda/lib/python3.10/site-packages/torch/multiprocessing/reductions.py", line 568, in reduce_storage
          fd, size = storage._share_fd_cpu_()
        File "/opt/conda/lib/python3.10/site-packages/torch/storage.py", line 374, in _share_fd_cpu_
          return super()._share_fd_cpu_(*args, **kwargs)
      RuntimeError: unable to write to file </torch_314_2918840371_6>: No space left on device (28)
  - code: 134
    at: 1
    log: |
      step 10 loss 2.413 lr 3.0e-04
      step 20 loss 2.396 lr 3.0e-04
      [rank2]:[E ProcessGroupNCCL.cpp:616] [Rank 2] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=164, OpType=ALLREDUCE, NumelIn=6553600, NumelOut=6553600, Timeout(ms)=600000) ran for 600057 milliseconds before timing out.
      [rank2]:[E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [rank2]:[E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      [rank2]:[E ProcessGroupNCCL.cpp:1595] [Rank 2] NCCL watchdog thread terminated with exception: [Rank 2] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=164, OpType=ALLREDUCE, NumelIn=6553600, NumelOut=6553600, Timeout(ms)=600000) ran for 600057 milliseconds before timing out.
      Exception raised from checkTimeout at ../torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:618 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::string) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::watchdogHandler() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [Rank 2] NCCL watchdog thread terminated with exception: [Rank 2] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=164, OpType=ALLREDUCE, NumelIn=6553600, NumelOut=6553600, Timeout(ms)=600000) ran for 600057 milliseconds before timing out.
names: worker-0
class: Memory
says: ['unable to write to file </torch_']
never: ['frame #']
