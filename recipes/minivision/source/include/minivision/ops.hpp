#pragma once

#include <ATen/core/Tensor.h>

/// Boxes are the rows (x1, y1, x2, y2) of an N-by-4 tensor on the CPU.
namespace minivision {

/// The intersection over union of each pair, as an N-by-M tensor of doubles.
at::Tensor box_iou(const at::Tensor& first, const at::Tensor& second);

/// The indices, best score first, of the boxes that overlap no better kept box by more than
/// `threshold`.
at::Tensor nms(const at::Tensor& boxes, const at::Tensor& scores, double threshold);

} // namespace minivision
