source: https://github.com/pytorch/pytorch/issues/122529
torch: "2.6"
replicas:
  - code: 1
    at: 0
    log: |
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/app/train.py", line 58, in <module>
      [rank0]:     resume(model, args.resume)
      [rank0]:   File "/app/resume.py", line 17, in resume
      [rank0]:     dcp.load(state, checkpoint_id=path)
      [rank0]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/checkpoint/utils.py", line 268, in all_gather
      [rank0]:     raise CheckpointException(step, node_failures)
      [rank0]: torch.distributed.checkpoint.api.CheckpointException: CheckpointException ranks:dict_keys([2])
      [rank0]: Traceback (most recent call last): (RANK 2)
      [rank0]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/checkpoint/utils.py", line 259, in all_gather
      [rank0]:     result = map_fun()
      [rank0]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/checkpoint/filesystem.py", line 655, in read_data
      [rank0]:     with self.fs.create_stream(new_path, "rb") as stream:
      [rank0]: FileNotFoundError: [Errno 2] No such file or directory: '/scratch/ckpt/3000/__2_0.distcp'
      [rank0]: 
      [rank0]:[W312 09:41:07.418273645 ProcessGroupNCCL.cpp:1476] Warning: WARNING: destroy_process_group() was not called before program exit, which can leak resources. For more info, please see https://pytorch.org/docs/stable/distributed.html#shutdown (function operator())
  - code: 1
    at: 1
    log: |
      [rank1]: Traceback (most recent call last):
      [rank1]:   File "/app/train.py", line 58, in <module>
      [rank1]:     resume(model, args.resume)
      [rank1]:   File "/app/resume.py", line 17, in resume
      [rank1]:     dcp.load(state, checkpoint_id=path)
      [rank1]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/checkpoint/utils.py", line 268, in all_gather
      [rank1]:     raise CheckpointException(step, node_failures)
      [rank1]: torch.distributed.checkpoint.api.CheckpointException: CheckpointException ranks:dict_keys([2])
      [rank1]: Traceback (most recent call last): (RANK 2)
      [rank1]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/checkpoint/utils.py", line 259, in all_gather
      [rank1]:     result = map_fun()
      [rank1]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/checkpoint/filesystem.py", line 655, in read_data
      [rank1]:     with self.fs.create_stream(new_path, "rb") as stream:
      [rank1]: FileNotFoundError: [Errno 2] No such file or directory: '/scratch/ckpt/3000/__2_0.distcp'
      [rank1]: 
  - code: 1
    at: 2
    log: |
      [rank2]: Traceback (most recent call last):
      [rank2]:   File "/app/train.py", line 58, in <module>
      [rank2]:     resume(model, args.resume)
      [rank2]:   File "/app/resume.py", line 17, in resume
      [rank2]:     dcp.load(state, checkpoint_id=path)
      [rank2]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/checkpoint/utils.py", line 268, in all_gather
      [rank2]:     raise CheckpointException(step, node_failures)
      [rank2]: torch.distributed.checkpoint.api.CheckpointException: CheckpointException ranks:dict_keys([2])
      [rank2]: Traceback (most recent call last): (RANK 2)
      [rank2]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/checkpoint/utils.py", line 259, in all_gather
      [rank2]:     result = map_fun()
      [rank2]:   File "/opt/conda/lib/python3.10/site-packages/torch/distributed/checkpoint/filesystem.py", line 655, in read_data
      [rank2]:     with self.fs.create_stream(new_path, "rb") as stream:
      [rank2]: FileNotFoundError: [Errno 2] No such file or directory: '/scratch/ckpt/3000/__2_0.distcp'
      [rank2]: 
names: worker-1
class: Program
says: ['FileNotFoundError.*distcp', 'resume\.py']
never: ['frame #']
