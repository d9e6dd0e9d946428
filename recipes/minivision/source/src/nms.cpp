#include "boxes.hpp"
#include "minivision/ops.hpp"

namespace minivision {

at::Tensor nms(const at::Tensor& boxes, const at::Tensor& scores, double threshold) {
    const auto checked = checked_boxes(boxes);
    TORCH_CHECK(scores.dim() == 1 && scores.size(0) == checked.size(0),
                "there must be one score for each box");
    const double* corners = checked.data_ptr<double>();
    const auto order =
        scores.cpu().argsort(/*stable=*/true, /*dim=*/0, /*descending=*/true).contiguous();
    int64_t* indices = order.data_ptr<int64_t>();
    int64_t kept = 0;
    for (int64_t rank = 0; rank < order.size(0); ++rank) {
        const auto hides = [&](int64_t better) {
            return overlap(corners + 4 * better, corners + 4 * indices[rank]) > threshold;
        };
        if (std::none_of(indices, indices + kept, hides)) indices[kept++] = indices[rank];
    }
    return order.slice(0, 0, kept);
}

} // namespace minivision
