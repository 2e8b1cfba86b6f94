# Prepare a data set, train on it with code that is not in the image, and evaluate the checkpoint.
#   argo submit examples/pipeline.yaml -p image=IMAGE
# IMAGE needs only torch and scikit-learn, and Argo needs a default artifact repository.
# The digits are by E. Alpaydin and C. Kaynak (UCI Machine Learning Repository, CC BY 4.0).
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: pipeline-
spec:
  entrypoint: main
  archiveLogs: true
  arguments:
    parameters:
      - {name: image, value: "example.com/digits:1"}
      - {name: epochs, value: "30"}
  templates:
    - name: main
      steps:
        - - {name: prepare, template: prepare}
        - - name: train
            template: train
            arguments:
              artifacts:
                - {name: data, from: "{{steps.prepare.outputs.artifacts.data}}", subPath: train.npz}
        - - name: evaluate
            template: evaluate
            arguments:
              artifacts:
                - {name: data, from: "{{steps.prepare.outputs.artifacts.data}}", subPath: test.npz}
                - {name: checkpoint, from: "{{steps.train.outputs.artifacts.checkpoint}}"}

    - name: prepare
      outputs:
        artifacts:
          - {name: data, path: /tmp/data, archive: {none: {}}}
      script:
        image: "{{workflow.parameters.image}}"
        command: [python]
        source: |
          import os, numpy
          from sklearn.datasets import load_digits

          images, labels = load_digits(return_X_y=True)
          order = numpy.random.default_rng(0).permutation(len(labels))
          os.makedirs("/tmp/data")
          for name, rows in ("test", order[:297]), ("train", order[297:]):
              numpy.savez(f"/tmp/data/{name}", images=images[rows] / 16, labels=labels[rows])

    - name: train
      inputs:
        artifacts:
          - {name: data, path: /data/train.npz}
          - name: code  # A git artifact works in the same way.
            path: /code/train.py
            raw:
              data: |
                import json, os, sys
                import numpy, torch
                import torch.distributed as dist
                import torch.distributed.checkpoint as dcp
                from torch import nn

                data, checkpoint, epochs = numpy.load(sys.argv[1]), sys.argv[2], int(sys.argv[3])
                torch.set_num_threads(1)
                torch.manual_seed(0)
                dist.init_process_group("gloo")
                rank, size = dist.get_rank(), dist.get_world_size()
                images = torch.tensor(data["images"][rank::size], dtype=torch.float32)
                labels = torch.tensor(data["labels"][rank::size])
                print(f"rank {rank} of {size} trains on {len(labels)} images")

                network = nn.Sequential(nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 10))
                model = nn.parallel.DistributedDataParallel(network)
                optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
                for epoch in range(1, epochs + 1):
                    for batch in torch.randperm(len(labels)).chunk(10):
                        optimizer.zero_grad()
                        loss = nn.functional.cross_entropy(model(images[batch]), labels[batch])
                        loss.backward()
                        optimizer.step()
                    if rank == 0:
                        print(f"epoch {epoch}/{epochs} loss {loss.item():.3f}")

                # Each rank writes its share of the tensors, to a folder in its own pod.
                dcp.save(network.state_dict(), checkpoint_id=checkpoint)
                if rank == 0:
                    with open(os.environ["TORCHSTEP_OUTPUTS"], "w") as file:
                        json.dump({"loss": round(loss.item(), 4)}, file)
                dist.destroy_process_group()
      outputs:
        parameters:
          - {name: loss, valueFrom: {supplied: {}}}
        artifacts:
          - {name: checkpoint, path: /tmp/checkpoint}
      plugin:
        pytorch:
          metadata:
            name: digits
            annotations:
              torchstep/progress: 'epoch (\d+)/(\d+)'
          spec:
            pytorchReplicaSpecs:
              Master:
                template: &replica
                  spec:
                    containers:
                      - name: pytorch
                        image: "{{workflow.parameters.image}}"
                        command: [python, /code/train.py]
                        args: [/data/train.npz, /tmp/checkpoint, "{{workflow.parameters.epochs}}"]
              Worker:
                replicas: 2
                template: *replica

    - name: evaluate
      inputs:
        artifacts:
          - {name: data, path: /data/test.npz}
          - {name: checkpoint, path: /checkpoint}
      outputs:
        parameters:
          - {name: accuracy, valueFrom: {path: /tmp/accuracy}}
      script:
        image: "{{workflow.parameters.image}}"
        command: [python]
        source: |
          import pathlib, numpy, torch
          import torch.distributed.checkpoint as dcp
          from torch import nn

          network = nn.Sequential(nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 10))
          dcp.load(network.state_dict(), checkpoint_id="/checkpoint", no_dist=True)
          data = numpy.load("/data/test.npz")
          guesses = network(torch.tensor(data["images"], dtype=torch.float32)).argmax(1)
          accuracy = (guesses.numpy() == data["labels"]).mean()
          assert accuracy > 0.9, accuracy
          pathlib.Path("/tmp/accuracy").write_text(f"{accuracy:.4f}")
