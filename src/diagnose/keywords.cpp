#include "diagnose/keywords.hpp"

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

void KeywordIndex::add(const Strings& keywords, std::size_t owner) {
    for (std::string keyword : keywords) {
        for (char& letter : keyword) letter |= case_bit;
        std::uint16_t& bucket = bucket_of_[hash_of_start(keyword.data())];
        if (bucket == 0) {
            bucket = static_cast<std::uint16_t>(buckets_.size());
            buckets_.emplace_back();
        }
        const std::uint32_t end = four_folded(keyword.data() + keyword.size() - shortest_keyword);
        buckets_[bucket].push_back({end, std::move(keyword), owner});
    }
}

void KeywordIndex::find(std::string_view line, std::vector<std::size_t>& owners) const {
    owners.clear();
    const std::uint16_t* const bucket_of = bucket_of_.data();
    for (std::size_t at = 0; at + shortest_keyword <= line.size(); ++at) {
        const std::uint16_t bucket = bucket_of[hash_of_start(line.data() + at)];
        if (bucket == 0) [[likely]]
            continue;
        for (const Keyword& keyword : buckets_[bucket]) {
            const std::size_t end = at + keyword.folded.size();
            if (end <= line.size() &&
                four_folded(line.data() + end - shortest_keyword) == keyword.last_four &&
                starts_folded(line.substr(at), keyword.folded) && !has_item(owners, keyword.owner))
                owners.push_back(keyword.owner);
        }
    }
    std::ranges::sort(owners);
}

} // namespace megabuild::diagnose
