#include "diagnose/word_finder.hpp"

#include <array>
#include <cstring>
#include <limits>

namespace megabuild::diagnose {
namespace {

/// Setting this bit folds case. It also confuses a few signs, which only costs a needless search.
constexpr char case_bit = 0x20;
constexpr std::size_t piece_length = 4, longest_word = 255;
constexpr int above_any_letters = 1000;

std::uint32_t folded_piece(const char* text) {
    std::uint32_t bytes = 0;
    std::memcpy(&bytes, text, sizeof bytes);
    return bytes | 0x20202020U;
}

/// Of 18 bits.
std::uint32_t hash_of(std::uint32_t piece) {
    return (piece * 0x9E3779B1U) >> 14;
}

/// Roughly how often each folded byte occurs in a log, which is mostly paths and flags.
constexpr auto commonness = [] {
    std::array<int, 256> scores{};
    constexpr std::string_view commonest_first = "eritonc/ausld-p.mb\x7Fhgf ";
    for (std::size_t rank = 0; rank < commonest_first.size(); ++rank)
        scores[static_cast<unsigned char>(commonest_first[rank])] =
            static_cast<int>(commonest_first.size() - rank);
    return scores;
}();

/// Whether either piece of these five letters is part of a word that most lines of a log hold.
bool is_everywhere(std::string_view letters) {
    constexpr std::string_view common = "/building /work/ /include/ error: warning: cmakefiles";
    return has_text(common, letters.substr(0, piece_length)) || has_text(common, letters.substr(1));
}

std::size_t rarest_place(std::string_view folded) {
    std::pair<int, std::size_t> rarest{std::numeric_limits<int>::max(), 0};
    for (std::size_t place = 0; place + WordFinder::shortest_word <= folded.size(); ++place) {
        const std::string_view letters = folded.substr(place, WordFinder::shortest_word);
        int score = 0;
        for (const char letter : letters) score += commonness[static_cast<unsigned char>(letter)];
        if (score < rarest.first && is_everywhere(letters)) score += above_any_letters;
        rarest = std::min(rarest, {score, place});
    }
    return rarest.second;
}

} // namespace

void WordFinder::add(std::string_view word, std::size_t number) {
    const std::size_t start = letters_.size();
    for (const char letter : word.substr(0, longest_word))
        letters_ += static_cast<char>(letter | case_bit);
    const std::string_view folded = std::string_view(letters_).substr(start);
    const std::size_t rarest = rarest_place(folded);
    for (const std::size_t offset : {rarest, rarest + 1}) {
        const std::uint32_t piece = folded_piece(&folded[offset]), hash = hash_of(piece);
        entries_.push_back({piece, first_entry_[hash / 4], static_cast<std::uint32_t>(start),
                            static_cast<std::uint32_t>(number), static_cast<std::uint8_t>(offset),
                            static_cast<std::uint8_t>(folded.size())});
        first_entry_[hash / 4] = static_cast<std::uint32_t>(entries_.size() - 1);
        is_used_[hash / 64] |= std::uint64_t{1} << hash % 64;
    }
}

void WordFinder::find(std::string_view line, std::vector<std::size_t>& numbers) const {
    const std::uint64_t* const is_used = is_used_.data();
    const auto is_same = [](char wanted, char seen) { return wanted == (seen | case_bit); };
    for (std::size_t at = 0; at + piece_length <= line.size(); at += 2) {
        const std::uint32_t piece = folded_piece(line.data() + at), hash = hash_of(piece);
        if ((is_used[hash / 64] >> hash % 64 & 1) == 0) [[likely]]
            continue;
        for (auto index = first_entry_[hash / 4]; index != 0; index = entries_[index].next) {
            const Entry& entry = entries_[index];
            const char* const word = letters_.data() + entry.start;
            if (entry.piece == piece && entry.offset <= at &&
                at - entry.offset + entry.length <= line.size() &&
                std::equal(word, word + entry.length, line.data() + at - entry.offset, is_same) &&
                !has_item(numbers, entry.number))
                numbers.push_back(entry.number);
        }
    }
}

} // namespace megabuild::diagnose
