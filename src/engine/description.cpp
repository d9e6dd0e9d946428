#include "engine/description.hpp"

#include "base/json.hpp"

namespace megabuild::engine {
namespace {

std::string scalar_text(const json::Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

} // namespace

std::string lines_of(const json::Json& node) {
    std::string lines;
    for (const json::Json values = node.flatten(); const auto& [keys, value] : values.items())
        lines += keys + ": " + scalar_text(value) + "\n";
    return lines;
}

Strings texts_in(const json::Json& node) {
    if (node.is_string()) return {node.get<std::string>()};
    Strings texts;
    if (node.is_structured())
        for (const auto& part : node) std::ranges::move(texts_in(part), std::back_inserter(texts));
    return texts;
}

std::map<std::string, std::string> variant_of(const json::Json& variant) {
    std::map<std::string, std::string> values;
    for (const auto& [key, value] : variant.items()) values[key] = scalar_text(value);
    return values;
}

} // namespace megabuild::engine
