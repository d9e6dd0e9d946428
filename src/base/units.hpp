#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Sizes and durations, as people write and read them.
namespace megabuild {

/// The bytes in a size such as "60GB", "1.5 GiB" or "512M".
std::optional<std::uint64_t> parse_size(std::string_view text);
/// "840 MB", "1.5 GB".
std::string format_size(std::uint64_t bytes);
/// The seconds in a duration such as "5h30m", "90m" or "45s".
std::optional<long long> parse_duration(std::string_view text);
/// "4.2s", "3m07s", "5h30m".
std::string format_duration(double seconds);

} // namespace megabuild
