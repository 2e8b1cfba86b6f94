source: https://github.com/meta-pytorch/torchtune/issues/2676
torch: "2.1"
replicas:
  - code: 137
    at: 2
    log: |
      step 640 loss 2.413 lr 3.0e-04
      step 650 loss 2.396 lr 3.0e-04
      gathering the full state dict on the CPU
  - code: 1
    at: 0
    log: |
      step 640 loss 2.413 lr 3.0e-04
      step 650 loss 2.396 lr 3.0e-04
      [2024-03-12 09:41:12,204] torch.distributed.elastic.rendezvous.dynamic_rendezvous: [WARNING] The node 'fit-worker-0_1_0' has failed to send a keep-alive heartbeat to the rendezvous 'fit' due to an error of type RendezvousConnectionError.
      [2024-03-12 09:41:12,204] torch.distributed.elastic.multiprocessing.api: [WARNING] Sending process 71 closing signal SIGTERM
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/elastic/rendezvous/c10d_rendezvous_backend.py", line 113, in _call_store
          return getattr(self._store, store_op)(*args, **kwargs)
      RuntimeError: Broken pipe

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/opt/conda/bin/torchrun", line 8, in <module>
          sys.exit(main())
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/elastic/agent/server/api.py", line 909, in _invoke_run
          num_nodes_waiting = rdzv_handler.num_nodes_waiting()
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/elastic/rendezvous/c10d_rendezvous_backend.py", line 115, in _call_store
          raise RendezvousConnectionError(
      torch.distributed.elastic.rendezvous.api.RendezvousConnectionError: The connection to the C10d store has failed. See inner exception for details.
  - code: 1
    at: 1
    log: |
      step 640 loss 2.413 lr 3.0e-04
      step 650 loss 2.396 lr 3.0e-04
      [2024-03-12 09:41:12,204] torch.distributed.elastic.rendezvous.dynamic_rendezvous: [WARNING] The node 'fit-worker-1_1_0' has failed to send a keep-alive heartbeat to the rendezvous 'fit' due to an error of type RendezvousConnectionError.
      [2024-03-12 09:41:12,204] torch.distributed.elastic.multiprocessing.api: [WARNING] Sending process 71 closing signal SIGTERM
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/elastic/rendezvous/c10d_rendezvous_backend.py", line 113, in _call_store
          return getattr(self._store, store_op)(*args, **kwargs)
      RuntimeError: Broken pipe

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/opt/conda/bin/torchrun", line 8, in <module>
          sys.exit(main())
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/elastic/agent/server/api.py", line 909, in _invoke_run
          num_nodes_waiting = rdzv_handler.num_nodes_waiting()
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/elastic/rendezvous/c10d_rendezvous_backend.py", line 115, in _call_store
          raise RendezvousConnectionError(
      torch.distributed.elastic.rendezvous.api.RendezvousConnectionError: The connection to the C10d store has failed. See inner exception for details.
names: master-0
class: Memory
says: ['137|SIGKILL']
never: ['frame #', 'RendezvousConnectionError']
