#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace minitorch {

using Shape = std::vector<std::size_t>;

/// A dense array of doubles in row-major order. Operations on unfitting shapes throw
/// std::invalid_argument.
class Tensor {
public:
    Tensor(std::vector<double> values, Shape shape);

    const Shape& shape() const { return shape_; }
    const std::vector<double>& values() const { return values_; }
    Tensor reshape(Shape shape) const;
    Tensor transpose() const;

private:
    std::vector<double> values_;
    Shape shape_;
};

Tensor add(const Tensor& left, const Tensor& right);
Tensor multiply(const Tensor& left, const Tensor& right);
Tensor relu(const Tensor& input);
double sum(const Tensor& input);
/// Along the last axis.
Tensor softmax(const Tensor& input);
/// The matrix product, through the BLAS that the library was built for.
Tensor matmul(const Tensor& left, const Tensor& right);

bool gpu_available();
/// `add` on the first GPU. Throws std::runtime_error where there is none.
Tensor add_on_gpu(const Tensor& left, const Tensor& right);

std::string version();
std::string blas();
bool built_with_cuda();

} // namespace minitorch
