#pragma once

#include "base/text.hpp"

#include <cstdint>

/// Hundreds of regular expressions are too slow for every line. Each is tried only where one of its
/// keywords stands.
namespace megabuild::diagnose {

constexpr std::size_t shortest_keyword = 4;

/// Plain texts of which every match of a valid regular expression holds one. Empty if none is long
/// enough.
Strings required_keywords(std::string_view regex);

/// Finds many keywords in one pass, ignoring case. It may report one that is absent, but misses
/// none.
class KeywordIndex {
public:
    void add(const Strings& keywords, std::size_t owner);
    /// Replaces `owners` with those whose keywords the line holds, in ascending order.
    void find(std::string_view line, std::vector<std::size_t>& owners) const;

private:
    struct Keyword {
        std::uint32_t last_four;
        std::string folded;
        std::size_t owner;
    };

    /// By a hash of their first four bytes; bucket 0 stays empty.
    std::vector<std::uint16_t> bucket_of_ = std::vector<std::uint16_t>(1 << 16);
    std::vector<std::vector<Keyword>> buckets_{1};
};

} // namespace megabuild::diagnose
