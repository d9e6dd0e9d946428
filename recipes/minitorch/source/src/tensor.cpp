#include "minitorch/tensor.hpp"

#include <stdexcept>

namespace minitorch {

Tensor::Tensor(std::vector<double> values, Shape shape)
    : values_(std::move(values)), shape_(std::move(shape)) {
    std::size_t size = 1;
    for (const auto extent : shape_) size *= extent;
    if (size != values_.size())
        throw std::invalid_argument("the shape does not fit the number of values");
}

Tensor Tensor::reshape(Shape shape) const {
    return {values_, std::move(shape)};
}

Tensor Tensor::transpose() const {
    if (shape_.size() != 2) throw std::invalid_argument("transpose needs a matrix");
    const std::size_t rows = shape_[0], columns = shape_[1];
    std::vector<double> result(values_.size());
    for (std::size_t row = 0; row < rows; ++row)
        for (std::size_t column = 0; column < columns; ++column)
            result[column * rows + row] = values_[row * columns + column];
    return {std::move(result), {columns, rows}};
}

} // namespace minitorch
