#include "minitorch/tensor.hpp"

#include <cstdio>

/// Checks a product, and that the library is the one for the BLAS named on the command line.
int main(int argc, char** argv) {
    const minitorch::Tensor matrix({1, 2, 3, 4, 5, 6}, {2, 3});
    const bool product_is_right =
        matmul(matrix, matrix.transpose()).values() == std::vector<double>{14, 32, 32, 77};
    std::printf("BLAS %s, product %s\n", minitorch::blas().c_str(),
                product_is_right ? "right" : "wrong");
    return product_is_right && (argc < 2 || minitorch::blas() == argv[1]) ? 0 : 1;
}
