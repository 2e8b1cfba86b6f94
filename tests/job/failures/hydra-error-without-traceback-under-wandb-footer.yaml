source: https://github.com/robot-learning-freiburg/PointFlowMatch/issues/7
torch: "2.3"
replicas:
  - code: 1
    at: 4
    log: |
      Initializing distributed: GLOBAL_RANK: 0, MEMBER: 1/2
      Error executing job with overrides: ['trainer.num_nodes=2', 'viz=grid']
      Error in call to target 'proj.viz.SampleGrid':
      TypeError("SampleGrid.__init__() got an unexpected keyword argument 'every'")
      full_key: viz

      Set the environment variable HYDRA_FULL_ERROR=1 for a complete stack trace.
      wandb: 
      wandb: Run history:
      wandb: val_error ▁
      wandb: 
      wandb: Run summary:
      wandb: val_error 0.912
      wandb: 
      wandb: You can sync this run to the cloud by running:
      wandb: wandb sync /out/wandb/offline-run-20250312_094001-k2m9x0qa
      wandb: Find logs at: ./wandb/offline-run-20250312_094001-k2m9x0qa/logs
  - code: 1
    at: 0
    log: |
      Initializing distributed: GLOBAL_RANK: 1, MEMBER: 2/2
      Error executing job with overrides: ['trainer.num_nodes=2', 'viz=grid']
      Traceback (most recent call last):
        File "/app/run.py", line 36, in main
          trainer.fit(model, data)
        File "/opt/conda/lib/python3.10/site-packages/torch/distributed/distributed_c10d.py", line 3690, in barrier
          work.wait()
      RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.42.3.17]:18233

      Set the environment variable HYDRA_FULL_ERROR=1 for a complete stack trace.
names: master-0
class: Program
says: ['unexpected keyword argument ''every''']
never: ['frame #', 'wandb: ', 'closed by (remote )?peer']
