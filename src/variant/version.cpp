#include "variant/version.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace megabuild::variant {
namespace {

constexpr std::string_view digits = "0123456789";

/// A run of digits or of letters. The members are in the order of comparison.
struct Run {
    enum class Rank { dev, word, number, post };

    Rank rank = Rank::number;
    /// Numbers have no leading zeros, so the longer is the larger, however many digits they have.
    std::size_t digit_count = 0;
    std::string text;

    auto operator<=>(const Run&) const = default;
};

using Component = std::vector<Run>;

struct Version {
    /// The epoch comes first.
    std::vector<Component> release;
    std::vector<Component> local;
};

Component parse_component(std::string_view text) {
    Component runs;
    while (!text.empty()) {
        const bool is_number = digits.find(text.front()) != std::string_view::npos;
        const auto run =
            text.substr(0, is_number ? text.find_first_not_of(digits) : text.find_first_of(digits));
        text.remove_prefix(run.size());
        if (is_number) {
            const auto significant = run.substr(std::min(run.find_first_not_of('0'), run.size()));
            runs.push_back({Run::Rank::number, significant.size(), std::string(significant)});
            continue;
        }
        if (runs.empty()) runs.emplace_back();
        const auto rank = run == "dev"    ? Run::Rank::dev
                          : run == "post" ? Run::Rank::post
                                          : Run::Rank::word;
        runs.push_back({rank, 0, std::string(run)});
    }
    return runs;
}

Strings component_texts(std::string_view text) {
    // A final underscore is a letter, as in OpenSSL's 1.1_.
    const bool has_suffix = text.ends_with('_');
    if (has_suffix) text.remove_suffix(1);
    Strings parts = split(replace_all(replace_all(text, "_", "."), "-", "."), '.');
    if (has_suffix) parts.back() += '_';
    return parts;
}

Version parse_version(std::string_view written) {
    const std::string lowered = to_lower(trim(written));
    std::string_view text = lowered, epoch = "0";
    if (const auto mark = text.find('!'); mark != std::string_view::npos) {
        epoch = text.substr(0, mark);
        text.remove_prefix(mark + 1);
    }
    Version version{.release = {parse_component(epoch)}};
    const auto plus = text.find('+');
    for (const auto& part : component_texts(text.substr(0, plus)))
        version.release.push_back(parse_component(part));
    if (plus != std::string_view::npos)
        for (const auto& part : component_texts(text.substr(plus + 1)))
            version.local.push_back(parse_component(part));
    return version;
}

std::weak_ordering compare(const Run& left, const Run& right) {
    return left <=> right;
}

/// The shorter side is filled with zeros.
template <class Item>
std::weak_ordering compare(const std::vector<Item>& left, const std::vector<Item>& right) {
    const Item zero{};
    for (std::size_t index = 0; index < std::max(left.size(), right.size()); ++index) {
        const auto order = compare(index < left.size() ? left[index] : zero,
                                   index < right.size() ? right[index] : zero);
        if (order != 0) return order;
    }
    return std::weak_ordering::equivalent;
}

bool has_prefix(std::string_view version, std::string_view prefix) {
    auto whole = parse_version(version).release;
    const auto start = parse_version(prefix).release;
    whole.resize(start.size());
    whole.back().resize(start.back().size());
    return compare(whole, start) == 0;
}

/// Reads `a,b|c` with parentheses, where `,` binds more tightly than `|`.
class SpecMatcher {
public:
    SpecMatcher(std::string_view version, std::string_view spec)
        : version_(version), spec_(spec), rest_(spec) {}

    bool matches() {
        const bool result = alternatives(0);
        if (!trim(rest_).empty()) refuse();
        return result;
    }

private:
    [[noreturn]] void refuse() const {
        throw InputError({}, "'" + std::string(spec_) + "' is not a version spec",
                         "write one like \">=3.10,<3.13\"");
    }

    bool take(char letter) {
        rest_ = trim(rest_);
        if (!rest_.starts_with(letter)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    bool alternatives(int depth) {
        bool any = false;
        do {
            bool all = true;
            do all &= term(depth);
            while (take(','));
            any |= all;
        } while (take('|'));
        return any;
    }

    bool term(int depth) {
        if (!take('(')) {
            const auto text = rest_.substr(0, rest_.find_first_of(",|)"));
            rest_.remove_prefix(text.size());
            return constraint(trim(text));
        }
        if (depth > 50) refuse();
        const bool result = alternatives(depth + 1);
        if (!take(')')) refuse();
        return result;
    }

    bool constraint(std::string_view text) const {
        if (text == "*") return true;
        const auto relation = text.substr(0, text.find_first_not_of("<>=!~"));
        auto bound = trim(text.substr(relation.size()));
        const bool has_star = bound.ends_with('*');
        while (bound.ends_with('*') || (has_star && bound.ends_with('.'))) bound.remove_suffix(1);
        if (!is_version(bound)) refuse();

        const auto order = compare_versions(version_, bound);
        const bool equal = has_star ? has_prefix(version_, bound) : order == 0;
        if (relation.empty() || relation == "==") return equal;
        if (relation == "!=") return !equal;
        if (relation == "=") return has_prefix(version_, bound);
        if (relation == "~=")
            return order >= 0 && has_prefix(version_, bound.substr(0, bound.rfind('.')));
        if (relation == "<") return order < 0;
        if (relation == "<=") return order <= 0;
        if (relation == ">") return order > 0;
        if (relation != ">=") refuse();
        return order >= 0;
    }

    std::string_view version_, spec_, rest_;
};

} // namespace

bool is_version(std::string_view text) {
    const std::string lowered = to_lower(trim(text));
    if (lowered.find_first_not_of("*.+!_-0123456789abcdefghijklmnopqrstuvwxyz") !=
        std::string::npos)
        return false;
    if (has_text(lowered, "-") && has_text(lowered, "_")) return false;
    return !has_item(component_texts(lowered), "");
}

std::weak_ordering compare_versions(std::string_view left, std::string_view right) {
    const Version first = parse_version(left), second = parse_version(right);
    const auto order = compare(first.release, second.release);
    return order != 0 ? order : compare(first.local, second.local);
}

bool version_matches(std::string_view version, std::string_view spec) {
    return SpecMatcher(version, spec).matches();
}

} // namespace megabuild::variant
