"""Trains a small classifier on scikit-learn's handwritten digits with DistributedDataParallel.

The data is by E. Alpaydin and C. Kaynak (UCI Machine Learning Repository, CC BY 4.0). Nothing here
imports torchstep: the ranks arrive as variables, and the results leave as a file.
"""

import argparse
import json
import os
from pathlib import Path

import torch
import torch.distributed as dist
from sklearn.datasets import load_digits
from torch import nn

HELD_OUT = 297


def load_data():
    images, labels = load_digits(return_X_y=True)
    order = torch.randperm(len(labels), generator=torch.Generator().manual_seed(0))
    images = torch.tensor(images, dtype=torch.float32)[order] / 16
    labels = torch.tensor(labels)[order]
    return (images[HELD_OUT:], labels[HELD_OUT:]), (images[:HELD_OUT], labels[:HELD_OUT])


def save(path, epoch, network, optimizer):
    unfinished = path.with_suffix(".new")
    torch.save([epoch, network.state_dict(), optimizer.state_dict()], unfinished)
    unfinished.replace(path)


def resume(path, network, optimizer):
    """Returns how many epochs are done. Only rank 0 has the file, so it tells the rest."""
    found = [torch.load(path) if dist.get_rank() == 0 and path and path.exists() else None]
    dist.broadcast_object_list(found)
    if found[0] is None:
        return 0
    epoch, weights, moments = found[0]
    network.load_state_dict(weights)
    optimizer.load_state_dict(moments)
    print(f"resumes after epoch {epoch}")
    return epoch


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=20)
    parser.add_argument("--learning-rate", type=float, default=0.01)
    parser.add_argument("--checkpoint", type=Path, help="where rank 0 saves, and resumes from")
    args = parser.parse_args()

    torch.set_num_threads(1)
    torch.manual_seed(0)
    dist.init_process_group("gloo")
    rank, world_size = dist.get_rank(), dist.get_world_size()

    training, (test_images, test_labels) = load_data()
    dataset = torch.utils.data.TensorDataset(*training)
    sampler = torch.utils.data.DistributedSampler(dataset)
    loader = torch.utils.data.DataLoader(dataset, batch_size=50, sampler=sampler)
    network = nn.Sequential(nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 10))
    model = nn.parallel.DistributedDataParallel(network)
    optimizer = torch.optim.Adam(model.parameters(), lr=args.learning_rate)
    print(f"rank {rank} of {world_size} trains on {len(sampler)} images")

    for epoch in range(resume(args.checkpoint, network, optimizer) + 1, args.epochs + 1):
        sampler.set_epoch(epoch)
        for images, labels in loader:
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(images), labels)
            loss.backward()
            optimizer.step()
        if rank == 0 and args.checkpoint:
            save(args.checkpoint, epoch, network, optimizer)
        if rank == 0 and epoch % 5 == 0:
            print(f"epoch {epoch}/{args.epochs} loss {loss.item():.3f}")

    if rank == 0:
        accuracy = (network(test_images).argmax(1) == test_labels).float().mean().item()
        if path := os.environ.get("TORCHSTEP_OUTPUTS"):
            Path(path).write_text(json.dumps({"accuracy": round(accuracy, 4)}))
    dist.barrier()
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
