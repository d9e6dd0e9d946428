#include "boxes.hpp"
#include "minivision/ops.hpp"

namespace minivision {

at::Tensor box_iou(const at::Tensor& first, const at::Tensor& second) {
    const auto rows = checked_boxes(first), columns = checked_boxes(second);
    auto result = rows.new_empty({rows.size(0), columns.size(0)});
    double* cell = result.data_ptr<double>();
    for (int64_t row = 0; row < rows.size(0); ++row)
        for (int64_t column = 0; column < columns.size(0); ++column)
            *cell++ =
                overlap(rows.data_ptr<double>() + 4 * row, columns.data_ptr<double>() + 4 * column);
    return result;
}

} // namespace minivision
