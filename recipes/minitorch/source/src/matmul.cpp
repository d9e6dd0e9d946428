#include "minitorch/config.hpp"
#include "minitorch/tensor.hpp"

#if MINITORCH_USE_MKL
#include <mkl_cblas.h>
#else
#include <cblas.h>
#endif

#include <stdexcept>

namespace minitorch {

Tensor matmul(const Tensor& left, const Tensor& right) {
    if (left.shape().size() != 2 || right.shape().size() != 2 ||
        left.shape()[1] != right.shape()[0])
        throw std::invalid_argument("matmul needs an m-by-k and a k-by-n matrix");
    const Shape shape{left.shape()[0], right.shape()[1]};
    const int m = static_cast<int>(shape[0]), n = static_cast<int>(shape[1]),
              k = static_cast<int>(left.shape()[1]);
    std::vector<double> result(shape[0] * shape[1]);
    if (m > 0 && n > 0 && k > 0)
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1.0, left.values().data(),
                    k, right.values().data(), n, 0.0, result.data(), n);
    return {std::move(result), shape};
}

} // namespace minitorch
