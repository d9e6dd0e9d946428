#include "base/units.hpp"

#include "base/text.hpp"

#include <charconv>
#include <cmath>
#include <format>

namespace megabuild {

std::optional<std::uint64_t> parse_size(std::string_view text) {
    double number = 0;
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
    const std::string unit =
        to_lower(trim(text.substr(static_cast<std::size_t>(end - text.data()))));
    if (error != std::errc() || unit.empty()) return std::nullopt;
    const auto power = std::string_view("kmgt").find(unit[0]);
    const std::string ending = unit.substr(1);
    if (power == std::string_view::npos || !has_item(Strings{"", "b", "ib"}, ending))
        return std::nullopt;
    const double bytes =
        number * std::pow(ending == "ib" ? 1024.0 : 1000.0, static_cast<double>(power + 1));
    if (!(bytes > 0 && bytes < 1e18)) return std::nullopt;
    return static_cast<std::uint64_t>(bytes);
}

std::string format_size(std::uint64_t bytes) {
    const auto megabytes = static_cast<double>(bytes) / 1e6;
    return megabytes < 999.5 ? std::format("{:.0f} MB", megabytes)
                             : std::format("{:.1f} GB", megabytes / 1000);
}

std::optional<long long> parse_duration(std::string_view text) {
    long long seconds = 0;
    for (const auto& [unit, length] :
         {std::pair('h', 3600), std::pair('m', 60), std::pair('s', 1)}) {
        const auto end = text.find(unit);
        if (end == std::string_view::npos) continue;
        const auto count = parse_integer(text.substr(0, end));
        if (!count || *count < 0 || *count > 1'000'000) return std::nullopt;
        seconds += *count * length;
        text.remove_prefix(end + 1);
    }
    return text.empty() && seconds > 0 ? std::optional(seconds) : std::nullopt;
}

std::string format_duration(double seconds) {
    const auto whole = std::lround(seconds);
    if (whole < 60) return std::format("{:.1f}s", seconds);
    if (whole < 3600) return std::format("{}m{:02}s", whole / 60, whole % 60);
    return std::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

} // namespace megabuild
