"""Compiles an extension at run time, which needs the headers of torch and of its dependencies."""

import os
import tempfile

import torch
from torch.utils import cpp_extension

# conda's flags would name the prefix's headers, which a user's own compiler does not get.
for name in ("CPPFLAGS", "CXXFLAGS"):
    os.environ.pop(name, None)
with tempfile.TemporaryDirectory() as folder:
    extension = cpp_extension.load_inline(
        "squares",
        "torch::Tensor square(torch::Tensor matrix) { return matrix.mm(matrix); }",
        functions=["square"],
        build_directory=folder,
    )
    assert extension.square(torch.full((2, 2), 3.0)).equal(torch.full((2, 2), 18.0))
