#include "diagnose/tables.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "diagnose/pattern.hpp"
#include "jinja/value.hpp"

namespace megabuild::diagnose {
namespace {

/// A table lists "ssl" for -lssl, libssl.so.3, libssl-dev and SSL_LIBRARY.
std::string plain_name(const std::string& table, std::string_view name) {
    if (table == "library") {
        static const Pattern trimmings(
            R"(^.*[/\\]|^-l|^lib|\.(?:so|a|lib|dll|dylib|pc)\b.*|-dev(?:el)?$|::.*|[ <>=].*|)"
            R"(_(?:librar|include|root|dir).*|[-_.]\d[\d.]*$)");
        return trimmings.erased_from(trimmings.erased_from(to_lower(name)));
    }
    if (table == "tool") {
        static const Pattern trimmings(R"(^.*[/\\]|\.exe$|_executable$|-\d[\d.]*$)");
        return trimmings.erased_from(to_lower(name));
    }
    if (table == "word") return to_lower(name);
    return table == "header" ? replace_all(name, "\\", "/") : std::string(name);
}

bool is_listed(const std::string& list, const std::string& name) {
    return std::ranges::any_of(split_words(list), [&](std::string_view entry) {
        return entry.ends_with('*') ? name.starts_with(entry.substr(0, entry.size() - 1))
                                    : name == entry;
    });
}

} // namespace

std::string Tables::look_up(const std::string& table, std::string_view name) {
    if (!read_.contains(table)) {
        const std::string path = "rules/tables/" + table + ".yaml";
        const auto file = embedded_files().find(path);
        if (file == embedded_files().end()) throw jinja::Error("there is no table '" + table + "'");
        read_[table] = yaml::parse(std::string(file->second), path);
    }
    const std::string wanted = plain_name(table, name);
    for (const auto& entry : read_[table].entries)
        if (is_listed(entry.value.text, wanted)) return entry.key;
    return "";
}

} // namespace megabuild::diagnose
