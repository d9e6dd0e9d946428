// Finds which of many plain texts a line holds, in one pass. RE2's filter works out the texts and
// leaves this search to its caller; an RE2::Set of them reads a log at under half the speed.
#pragma once

#include "base/text.hpp"

#include <cstdint>

namespace megabuild::diagnose {

/// Ignores the case of ASCII letters. It may report a word that is absent, but misses none.
class WordFinder {
public:
    /// Words are looked up by this many of their first bytes, so none may be shorter.
    static constexpr std::size_t shortest_word = 4;

    /// `number` is what `find` reports for it.
    void add(std::string word, int number);
    /// Replaces `numbers` with those of the words in the line.
    void find(std::string_view line, std::vector<int>& numbers) const;

private:
    struct Word {
        std::uint32_t last_four;
        std::string folded;
        int number;
    };

    /// By a hash of their first four bytes; bucket 0 stays empty.
    std::vector<std::uint16_t> bucket_of_ = std::vector<std::uint16_t>(1 << 16);
    std::vector<std::vector<Word>> buckets_{1};
};

} // namespace megabuild::diagnose
