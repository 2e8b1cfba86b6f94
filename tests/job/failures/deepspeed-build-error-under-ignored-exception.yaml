source: https://github.com/deepspeedai/Megatron-DeepSpeed/issues/333
torch: "2.1"
replicas:
  - code: 250
    at: 0
    log: |
      [E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      [E ProcessGroupNCCL.cpp:1595] [Rank 0] NCCL watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.18.1
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.4.26<40312>
      terminate called after throwing an instance of 'std::runtime_error'
        what():  [Rank 0] NCCL watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.18.1
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.4.26<40312>
      [2024-03-12 09:41:15,310] [INFO] [launch.py:315:sigkill_handler] Killing subprocess 204
      [2024-03-12 09:41:15,311] [ERROR] [launch.py:321:sigkill_handler] ['/opt/conda/bin/python', '-u', 'sft.py', '--local_rank=0', '--deepspeed', 'conf/offload.json'] exits with return code = -6
  - code: 1
    at: 2
    log: |
      FAILED: cpu_adam.so 
      /usr/bin/ld: cannot find -lcurand: No such file or directory
      collect2: error: ld returned 1 exit status
      ninja: build stopped: subcommand failed.
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/site-packages/torch/utils/cpp_extension.py", line 2100, in _run_ninja_build
          subprocess.run(
      subprocess.CalledProcessError: Command '['ninja', '-v']' returned non-zero exit status 1.

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/app/sft.py", line 61, in <module>
          engine, opt, _, _ = deepspeed.initialize(args=args, model=model)
        File "/opt/conda/lib/python3.10/site-packages/deepspeed/ops/adam/cpu_adam.py", line 94, in __init__
          self.ds_opt_adam = CPUAdamBuilder().load()
        File "/opt/conda/lib/python3.10/site-packages/torch/utils/cpp_extension.py", line 2116, in _run_ninja_build
          raise RuntimeError(message) from e
      RuntimeError: Error building extension 'cpu_adam'
      Exception ignored in: <function DeepSpeedCPUAdam.__del__ at 0x7f6b0c95d1b0>
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/site-packages/deepspeed/ops/adam/cpu_adam.py", line 102, in __del__
          self.ds_opt_adam.destroy_adam(self.opt_id)
      AttributeError: 'DeepSpeedCPUAdam' object has no attribute 'ds_opt_adam'
      [2024-03-12 09:41:15,310] [INFO] [launch.py:315:sigkill_handler] Killing subprocess 204
      [2024-03-12 09:41:15,311] [ERROR] [launch.py:321:sigkill_handler] ['/opt/conda/bin/python', '-u', 'sft.py', '--local_rank=0', '--deepspeed', 'conf/offload.json'] exits with return code = 1
names: worker-0
class: Program
says: ['Error building extension ''cpu_adam''', 'sft\.py", line 61|sft\.py:61']
never: ['frame #', 'has no attribute']
