source: https://github.com/huggingface/datasets/issues/6172
torch: "2.1"
replicas:
  - code: 1
    at: 0
    log: |
      step 2200 loss 2.413 lr 3.0e-04
      step 2210 loss 2.396 lr 3.0e-04
      Traceback (most recent call last):
        File "/app/train.py", line 88, in <module>
          dist.all_reduce(totals)
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2050, in all_reduce
          work.wait()
      RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:525] Read error [10.42.4.26]:21904: Connection reset by peer
  - code: 1
    at: 2
    log: |
      step 2200 loss 2.413 lr 3.0e-04
      step 2210 loss 2.396 lr 3.0e-04
      Traceback (most recent call last):
        File "/app/train.py", line 70, in <module>
          for batch in loader:
        File "/opt/conda/lib/python3.10/site-packages/torch/_utils.py", line 694, in reraise
          raise exception
      requests.exceptions.ConnectionError: Caught ConnectionError in DataLoader worker process 2.
      Original Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/site-packages/urllib3/connectionpool.py", line 537, in _make_request
          response = conn.getresponse()
        File "/opt/conda/lib/python3.10/socket.py", line 705, in readinto
          return self._sock.recv_into(b)
      ConnectionResetError: [Errno 104] Connection reset by peer

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/site-packages/torch/utils/data/_utils/worker.py", line 308, in _worker_loop
          data = fetcher.fetch(index)
        File "/app/stream.py", line 38, in __iter__
          blob = self.http.get(url, timeout=30).content
        File "/opt/conda/lib/python3.10/site-packages/requests/adapters.py", line 501, in send
          raise ConnectionError(err, request=request)
      requests.exceptions.ConnectionError: ('Connection aborted.', ConnectionResetError(104, 'Connection reset by peer'))
  - code: 1
    at: 1
    log: |
      step 2200 loss 2.413 lr 3.0e-04
      step 2210 loss 2.396 lr 3.0e-04
      Traceback (most recent call last):
        File "/app/train.py", line 88, in <module>
          dist.all_reduce(totals)
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2050, in all_reduce
          work.wait()
      RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.42.4.26]:21906
names: worker-0
class: Program
says: ['ConnectionError', 'stream\.py']
never: ['frame #', 'gloo']
