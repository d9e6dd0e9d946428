#include "minitorch/tensor.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace minitorch {

double sum(const Tensor& input) {
    return std::accumulate(input.values().begin(), input.values().end(), 0.0);
}

Tensor softmax(const Tensor& input) {
    std::vector<double> result = input.values();
    const auto width =
        static_cast<std::ptrdiff_t>(input.shape().empty() ? 1 : input.shape().back());
    for (auto row = result.begin(); row != result.end(); row += width) {
        // Subtracting the largest value keeps exp from overflowing.
        const double largest = *std::max_element(row, row + width);
        std::for_each(row, row + width, [&](double& value) { value = std::exp(value - largest); });
        const double total = std::accumulate(row, row + width, 0.0);
        std::for_each(row, row + width, [&](double& value) { value /= total; });
    }
    return {std::move(result), input.shape()};
}

} // namespace minitorch
