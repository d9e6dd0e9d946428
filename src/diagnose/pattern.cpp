#include "diagnose/pattern.hpp"

#include "diagnose/keywords.hpp"
#include "diagnose/line_text.hpp"

#include <boost/regex.hpp>

namespace megabuild::diagnose {
namespace {

constexpr std::size_t most_values = 8, longest_value = 1000;

} // namespace

struct Pattern::Compiled {
    boost::regex regex;
};

Pattern::Pattern(const std::string& text, const Position& where) {
    try {
        compiled_ = std::make_shared<Compiled>(Compiled{boost::regex(text)});
    } catch (const boost::regex_error& error) {
        throw InputError(where, std::string("this is not a regular expression: ") + error.what(),
                         "put a backslash before each of ()[]{}.*+?|^$ that stands for itself");
    }
    static const boost::regex group(R"(\(\?<(\w+)>)");
    for (boost::sregex_iterator name(text.begin(), text.end(), group), end; name != end; ++name)
        group_names_.push_back(name->str(1));
    keywords_ = required_keywords(text);
}

std::optional<std::size_t> Pattern::find(std::string_view line, Captures* captures) const {
    boost::cmatch match;
    try {
        if (!boost::regex_search(line.data(), line.data() + line.size(), match, compiled_->regex))
            return std::nullopt;
    } catch (const std::runtime_error&) {
        // Boost gives up on a search that backtracks without end. One odd line must not end the
        // diagnosis.
        return std::nullopt;
    }
    for (const auto& name : group_names_) {
        if (!captures || match[name].length() == 0) continue;
        Strings& values = (*captures)[name];
        std::string value = printable(match.str(name), longest_value);
        if (values.size() < most_values && !has_item(values, value))
            values.push_back(std::move(value));
    }
    return static_cast<std::size_t>(match.position());
}

} // namespace megabuild::diagnose
