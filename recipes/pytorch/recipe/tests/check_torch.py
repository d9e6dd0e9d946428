"""Checks that torch works, and was built as its variant says. Arguments: platform, BLAS, CUDA."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import torch
from torch.utils import cpp_extension

platform, blas, cuda = sys.argv[1:]
assert torch.backends.mkldnn.is_available() == (platform != "osx-arm64")
assert torch.backends.mkl.is_available() == (blas == "mkl")
assert torch.version.cuda == (None if cuda == "none" else cuda)
assert cuda == "none" or torch.backends.cudnn.is_available()
assert torch.distributed.is_available() or sys.platform == "win32"

matrix = np.arange(1.0, 10.0).reshape(3, 3) + np.eye(3)
assert np.allclose((torch.from_numpy(matrix) @ torch.from_numpy(matrix)).numpy(), matrix @ matrix)
assert np.allclose(torch.linalg.inv(torch.from_numpy(matrix)).numpy() @ matrix, np.eye(3))
# BLAS libraries differ in how they return a complex number.
pair = torch.tensor([1 + 2j, 3j], dtype=torch.complex128)
assert torch.dot(pair, pair) == -12 + 4j

torch.manual_seed(0)
points = torch.randn(64, 2)
model = torch.nn.Sequential(torch.nn.Linear(2, 16), torch.nn.Tanh(), torch.nn.Linear(16, 1))
optimiser = torch.optim.Adam(model.parameters(), lr=0.05)
losses = []
for _ in range(200):
    optimiser.zero_grad()
    loss = torch.nn.functional.mse_loss(model(points), points.prod(dim=1, keepdim=True))
    loss.backward()
    optimiser.step()
    losses.append(loss.item())
assert losses[-1] < losses[0] / 10, losses

assert any(Path(path, "ATen", "ATen.h").exists() for path in cpp_extension.include_paths())
# Two OpenMP runtimes would clash in one of the two orders.
subprocess.run(
    [sys.executable, "-c", "import torch, numpy; torch.ones(999, 999).sum()"], check=True
)
