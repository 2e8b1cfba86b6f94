source: https://github.com/zai-org/ChatGLM-6B/issues/1166
torch: "2.0"
replicas:
  - code: 134
    at: 4
    log: |
      step 1990 loss 2.413 lr 3.0e-04
      step 2000 loss 2.396 lr 3.0e-04
      Traceback (most recent call last):
        File "/opt/conda/lib/python3.10/site-packages/torch/serialization.py", line 441, in save
          _save(obj, opened_zipfile, pickle_module, pickle_protocol)
        File "/opt/conda/lib/python3.10/site-packages/torch/serialization.py", line 668, in _save
          zip_file.write_record(name, storage.data_ptr(), num_bytes)
      RuntimeError: [enforce fail at inline_container.cc:471] . PytorchStreamWriter failed writing file data/118: file write failed

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/app/train.py", line 110, in <module>
          snapshot(model, step)
        File "/app/ckpt.py", line 21, in snapshot
          torch.save(state, out / f"{step}.pt")
        File "/opt/conda/lib/python3.10/site-packages/torch/serialization.py", line 291, in __exit__
          self.file_like.write_end_of_file()
      RuntimeError: [enforce fail at inline_container.cc:337] . unexpected pos 734003264 vs 734003152
      terminate called after throwing an instance of 'c10::Error'
        what():  [enforce fail at inline_container.cc:337] . unexpected pos 734003264 vs 734003152
      frame #0: c10::ThrowEnforceNotMet(char const*, int, char const*, std::string const&, void const*) + 0x55 (0x7f9a10e412f5 in /opt/conda/lib/python3.10/site-packages/torch/lib/libc10.so)
      frame #1: caffe2::serialize::PyTorchStreamWriter::writeEndOfFile() + 0x173 (0x7f9a3c2d0f83 in /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cpu.so)
  - code: 1
    at: 0
    log: |
      step 1990 loss 2.413 lr 3.0e-04
      step 2000 loss 2.396 lr 3.0e-04
      Traceback (most recent call last):
        File "/app/train.py", line 88, in <module>
          dist.all_reduce(totals)
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 2050, in all_reduce
          work.wait()
      RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:525] Read error [10.42.3.17]:21905: Connection reset by peer
names: master-0
class: Program
says: ['file write failed|unexpected pos', 'ckpt\.py']
never: ['frame #', 'reset by peer']
