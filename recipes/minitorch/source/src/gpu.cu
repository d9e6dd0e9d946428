#include "minitorch/tensor.hpp"

#include <cuda_runtime.h>

#include <memory>
#include <stdexcept>

namespace minitorch {
namespace {

using DeviceValues = std::unique_ptr<double, cudaError_t (*)(void*)>;

void check(cudaError_t status) {
    if (status != cudaSuccess)
        throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

DeviceValues upload(const std::vector<double>& values) {
    double* memory = nullptr;
    check(cudaMalloc(&memory, values.size() * sizeof(double)));
    DeviceValues owned(memory, cudaFree);
    check(
        cudaMemcpy(memory, values.data(), values.size() * sizeof(double), cudaMemcpyHostToDevice));
    return owned;
}

__global__ void add_in_place(double* left, const double* right, std::size_t size) {
    const std::size_t index = static_cast<std::size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    if (index < size) left[index] += right[index];
}

} // namespace

bool gpu_available() {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

Tensor add_on_gpu(const Tensor& left, const Tensor& right) {
    if (left.shape() != right.shape()) throw std::invalid_argument("the shapes differ");
    constexpr unsigned threads = 256;
    std::vector<double> result(left.values().size());
    const auto sums = upload(left.values()), addends = upload(right.values());
    const auto blocks = static_cast<unsigned>(result.size() / threads + 1);
    add_in_place<<<blocks, threads>>>(sums.get(), addends.get(), result.size());
    check(cudaGetLastError());
    check(cudaMemcpy(result.data(), sums.get(), result.size() * sizeof(double),
                     cudaMemcpyDeviceToHost));
    return {std::move(result), left.shape()};
}

} // namespace minitorch
