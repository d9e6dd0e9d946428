#pragma once

#include <ATen/core/Tensor.h>

#include <algorithm>

namespace minivision {

inline at::Tensor checked_boxes(const at::Tensor& boxes) {
    TORCH_CHECK(boxes.dim() == 2 && boxes.size(1) == 4, "boxes must have the shape (N, 4), not ",
                boxes.sizes());
    return boxes.to(at::kCPU, at::kDouble).contiguous();
}

inline double overlap(const double* a, const double* b) {
    const double width = std::max(0.0, std::min(a[2], b[2]) - std::max(a[0], b[0]));
    const double height = std::max(0.0, std::min(a[3], b[3]) - std::max(a[1], b[1]));
    const double both = width * height;
    const double either = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - both;
    return either > 0 ? both / either : 0;
}

} // namespace minivision
