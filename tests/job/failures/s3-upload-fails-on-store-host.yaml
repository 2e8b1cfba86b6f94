source: https://github.com/sillsdev/silnlp/issues/565
torch: "2.7"
replicas:
  - code: 1
    at: 5
    log: |
      step 4990 loss 2.413 lr 3.0e-04
      step 5000 loss 2.396 lr 3.0e-04
      uploading checkpoint 5000
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/opt/conda/lib/python3.10/site-packages/botocore/httpsession.py", line 464, in send
      [rank0]:     urllib_response = conn.urlopen(
      [rank0]: urllib3.exceptions.ProtocolError: ('Connection aborted.', ConnectionResetError(104, 'Connection reset by peer'))
      [rank0]: 
      [rank0]: During handling of the above exception, another exception occurred:
      [rank0]: 
      [rank0]: Traceback (most recent call last):
      [rank0]:   File "/app/train.py", line 120, in <module>
      [rank0]:     push(path, step)
      [rank0]:   File "/app/storage.py", line 33, in push
      [rank0]:     s3.upload_file(path, BUCKET, key)
      [rank0]:   File "/opt/conda/lib/python3.10/site-packages/botocore/httpsession.py", line 503, in send
      [rank0]:     raise ConnectionClosedError(
      [rank0]: botocore.exceptions.ConnectionClosedError: Connection was closed before we received a valid response from endpoint URL: "http://10.42.0.90:9000/ckpt/run7/5000.pt?uploadId=c81f&partNumber=44".
      [rank0]:[W312 09:41:07.418273645 ProcessGroupNCCL.cpp:1476] Warning: WARNING: destroy_process_group() was not called before program exit, which can leak resources. For more info, please see https://pytorch.org/docs/stable/distributed.html#shutdown (function operator())
  - code: 134
    at: 0
    log: |
      step 4990 loss 2.413 lr 3.0e-04
      step 5000 loss 2.396 lr 3.0e-04
      [rank1]:[W312 09:41:07.418344558 TCPStore.cpp:125] [c10d] recvValue failed on SocketImpl(fd=31, addr=[fit-worker-0]:51201, remote=[fit-master-0]:23456): failed to recv, got 0 bytes
      Exception raised from recvBytes at /pytorch/torch/csrc/distributed/c10d/Utils.hpp:678 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::heartbeatMonitor() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      [rank1]:[W312 09:41:07.418344558 ProcessGroupNCCL.cpp:1659] [PG ID 0 PG GUID 0(default_pg) Rank 1] Failed to check the "should dump" flag on TCPStore, (maybe TCPStore server has shut down too early), with error: failed to recv, got 0 bytes
      [rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:2268] [PG ID 0 PG GUID 0(default_pg) Rank 1]  failure detected by watchdog at work sequence id: 8842 PG status: last enqueued work: 8842, last completed work: 8841
      [rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:630] [Rank 1] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:636] [Rank 1] To avoid data inconsistency, we are taking the entire process down.
      [rank1]:[E312 09:41:07.418344558 ProcessGroupNCCL.cpp:1595] [PG ID 0 PG GUID 0(default_pg) Rank 1] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.26.2
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.3.17<40523>
      Exception raised from checkForNCCLErrorsInternal at /pytorch/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:2027 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::WorkNCCL::checkAndSetException() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      terminate called after throwing an instance of 'c10::DistBackendError'
        what():  [PG ID 0 PG GUID 0(default_pg) Rank 1] Process group watchdog thread terminated with exception: NCCL error: remote process exited or there was a network error, NCCL version 2.26.2
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      socketProgress: Connection closed by remote peer 10.42.3.17<40523>
  - log: |
      step 4990 loss 2.413 lr 3.0e-04
      step 5000 loss 2.396 lr 3.0e-04
      [rank2]:[W312 09:41:07.418415471 TCPStore.cpp:125] [c10d] recvValue failed on SocketImpl(fd=31, addr=[fit-worker-1]:51202, remote=[fit-master-0]:23456): failed to recv, got 0 bytes
      Exception raised from recvBytes at /pytorch/torch/csrc/distributed/c10d/Utils.hpp:678 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::heartbeatMonitor() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      [rank2]:[W312 09:41:07.418415471 ProcessGroupNCCL.cpp:1659] [PG ID 0 PG GUID 0(default_pg) Rank 2] Failed to check the "should dump" flag on TCPStore, (maybe TCPStore server has shut down too early), with error: failed to recv, got 0 bytes
      [rank2]:[W312 09:41:07.418415471 TCPStore.cpp:125] [c10d] recvValue failed on SocketImpl(fd=31, addr=[fit-worker-1]:51202, remote=[fit-master-0]:23456): failed to recv, got 0 bytes
      Exception raised from recvBytes at /pytorch/torch/csrc/distributed/c10d/Utils.hpp:678 (most recent call first):
      frame #0: c10::Error::Error(c10::SourceLocation, std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >) + 0x96 (0x7f51c2a6b446 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: c10d::ProcessGroupNCCL::heartbeatMonitor() + 0x11d (0x7f517841c7d2 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cuda.so)
      frame #2: <unknown function> + 0x94ac3 (0x7f51c3894ac3 in /lib/x86_64-linux-gnu/libc.so.6)

      [rank2]:[W312 09:41:07.418415471 ProcessGroupNCCL.cpp:1659] [PG ID 0 PG GUID 0(default_pg) Rank 2] Failed to check the "should dump" flag on TCPStore, (maybe TCPStore server has shut down too early), with error: failed to recv, got 0 bytes
names: master-0
class: Program
says: ['ConnectionClosedError', 'storage\.py']
never: ['frame #', 'should dump']
