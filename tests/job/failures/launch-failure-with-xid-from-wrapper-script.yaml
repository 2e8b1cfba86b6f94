source: https://github.com/pytorch/pytorch/issues/74235
torch: "2.0"
replicas:
  - code: 134
    at: 0
    log: |
      step 3100 loss 2.413 lr 3.0e-04
      step 3110 loss 2.396 lr 3.0e-04
      [E ProcessGroupNCCL.cpp:630] Some NCCL operations have failed or timed out. Due to the asynchronous nature of CUDA kernels, subsequent GPU operations might run on corrupted/incomplete data.
      [E ProcessGroupNCCL.cpp:636] To avoid data inconsistency, we are taking the entire process down.
      terminate called after throwing an instance of 'std::runtime_error'
        what():  NCCL error: remote process exited or there was a network error, NCCL version 2.14.3
      ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.
      Last error:
      Net : Connection closed by remote peer 10.42.4.26<40312>
  - code: 1
    at: 3
    log: |
      step 3100 loss 2.413 lr 3.0e-04
      step 3110 loss 2.396 lr 3.0e-04
      Traceback (most recent call last):
        File "/app/train.py", line 83, in <module>
          loss.backward()
        File "/opt/conda/lib/python3.10/site-packages/torch/_tensor.py", line 487, in backward
          torch.autograd.backward(
      RuntimeError: CUDA error: unspecified launch failure
      CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
      For debugging consider passing CUDA_LAUNCH_BLOCKING=1.
      Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.

      entrypoint: training exited with 1, collecting diagnostics
      Unable to determine the device handle for GPU0000:4B:00.0: Unknown Error
      [912044.310277] NVRM: Xid (PCI:0000:4b:00): 79, pid='<unknown>', name=<unknown>, GPU has fallen off the bus.
      entrypoint: done
names: worker-0
class: Hardware
says: ['unspecified launch failure|fallen off the bus', 'train\.py']
never: ['frame #', 'closed by (remote )?peer']
