#include "lint/cuda_support.hpp"

#include <map>

namespace megabuild::lint {
namespace {

/// Releases are written as 1209 for 12.9. The limits are those of each one's crt/host_config.h.
struct HostLimits {
    int gcc, clang;
};
const std::map<int, HostLimits> host_limits{
    {1002, {8, 8}},   {1100, {9, 9}},   {1101, {10, 10}}, {1102, {10, 11}}, {1103, {10, 11}},
    {1104, {11, 12}}, {1105, {11, 12}}, {1106, {11, 13}}, {1107, {11, 13}}, {1108, {11, 14}},
    {1200, {12, 14}}, {1201, {12, 15}}, {1202, {12, 15}}, {1203, {12, 16}}, {1204, {13, 17}},
    {1205, {13, 17}}, {1206, {13, 18}}, {1208, {14, 19}}, {1209, {14, 19}}, {1300, {15, 20}},
    {1301, {15, 21}}, {1302, {15, 21}},
};

/// The first release that has an architecture, and the first that no longer does.
struct Lifetime {
    int since = 0, until = 0;
};
const std::map<int, Lifetime> lifetimes{
    {30, {0, 1100}},     {32, {0, 1100}}, {35, {0, 1200}}, {37, {0, 1200}}, {50, {0, 1300}},
    {52, {0, 1300}},     {53, {0, 1300}}, {60, {0, 1300}}, {61, {0, 1300}}, {62, {0, 1300}},
    {70, {0, 1300}},     {72, {0, 1300}}, {80, {1100}},    {86, {1101}},    {87, {1104}},
    {88, {1300}},        {89, {1108}},    {90, {1108}},    {100, {1208}},   {103, {1209}},
    {101, {1208, 1300}}, {110, {1300}},   {120, {1208}},   {121, {1209}},
};

std::optional<int> release_number(const std::string& cuda) {
    const Strings parts = split(cuda, '.');
    if (parts.size() < 2) return std::nullopt;
    const auto major = parse_integer(parts[0]), minor = parse_integer(parts[1]);
    if (!major || !minor || *major > 99 || *minor > 99) return std::nullopt;
    return static_cast<int>(*major * 100 + *minor);
}

std::string release_name(int number) {
    return std::to_string(number / 100) + "." + std::to_string(number % 100);
}

} // namespace

std::optional<int> newest_host_compiler(const std::string& cuda, const std::string& family) {
    const auto limits = host_limits.find(release_number(cuda).value_or(0));
    if (limits == host_limits.end()) return std::nullopt;
    return family == "gcc" ? limits->second.gcc : limits->second.clang;
}

std::string architecture_problem(const std::string& cuda, int architecture) {
    const auto release = release_number(cuda);
    const auto found = lifetimes.find(architecture);
    if (!release || found == lifetimes.end()) return "";
    const auto [since, until] = found->second;
    if (*release < since) return "it came with CUDA " + release_name(since);
    return until > 0 && *release >= until ? "it was dropped in CUDA " + release_name(until) : "";
}

} // namespace megabuild::lint
