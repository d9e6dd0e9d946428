"""Checks the installed package against plain Python.

Arguments: the BLAS and CUDA that it should be built for.
"""

import math
import random
import sys

import minitorch

blas, cuda = sys.argv[1:]
assert (minitorch.blas, minitorch.built_with_cuda) == (blas, cuda != "none")

generator = random.Random(1)
left = [[generator.randint(-9, 9) for _ in range(7)] for _ in range(5)]
right = [[generator.randint(-9, 9) for _ in range(3)] for _ in range(7)]
expected = [sum(row[k] * right[k][column] for k in range(7)) for row in left for column in range(3)]
product = minitorch.matrix(left) @ minitorch.matrix(right)
assert (product.shape, product.values) == ([5, 3], expected)
assert (product + product * product).relu().values == [
    max(value + value * value, 0) for value in expected
]
assert math.isclose(product.softmax().sum(), 5)

if minitorch.gpu_available():
    assert product.add_on_gpu(product).values == [2 * value for value in expected]
else:
    print("skipped the CUDA kernel: there is no GPU")
