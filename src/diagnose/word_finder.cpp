#include "diagnose/word_finder.hpp"

#include <cstring>

namespace megabuild::diagnose {
namespace {

/// Setting this bit folds case. It also confuses a few signs, which only costs a needless search.
constexpr char case_bit = 0x20;

std::uint32_t four_folded(const char* text) {
    std::uint32_t bytes = 0;
    std::memcpy(&bytes, text, sizeof bytes);
    return bytes | 0x20202020U;
}

std::size_t hash_of_start(const char* text) {
    return (four_folded(text) * 0x9E3779B1U) >> 16;
}

bool starts_folded(std::string_view text, const std::string& folded) {
    return text.size() >= folded.size() &&
           std::equal(folded.begin(), folded.end(), text.begin(),
                      [](char wanted, char seen) { return wanted == (seen | case_bit); });
}

} // namespace

void WordFinder::add(std::string word, int number) {
    for (char& letter : word) letter |= case_bit;
    std::uint16_t& bucket = bucket_of_[hash_of_start(word.data())];
    if (bucket == 0) {
        bucket = static_cast<std::uint16_t>(buckets_.size());
        buckets_.emplace_back();
    }
    const std::uint32_t end = four_folded(word.data() + word.size() - shortest_word);
    buckets_[bucket].push_back({end, std::move(word), number});
}

void WordFinder::find(std::string_view line, std::vector<int>& numbers) const {
    numbers.clear();
    const std::uint16_t* const bucket_of = bucket_of_.data();
    for (std::size_t at = 0; at + shortest_word <= line.size(); ++at) {
        const std::uint16_t bucket = bucket_of[hash_of_start(line.data() + at)];
        if (bucket == 0) [[likely]]
            continue;
        for (const Word& word : buckets_[bucket]) {
            const std::size_t end = at + word.folded.size();
            if (end <= line.size() &&
                four_folded(line.data() + end - shortest_word) == word.last_four &&
                starts_folded(line.substr(at), word.folded) && !has_item(numbers, word.number))
                numbers.push_back(word.number);
        }
    }
}

} // namespace megabuild::diagnose
