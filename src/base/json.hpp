#pragma once

#include "base/error.hpp"
#include "base/files.hpp"

#include <nlohmann/json.hpp>

/// Reading and writing the JSON files that megabuild and the engines keep. The library is slow to
/// compile, so no other header includes this one.
namespace megabuild::json {

using Json = nlohmann::json;

/// A JSON file's object, or an empty one if the file is missing or holds something else.
inline Json read_object(const Path& file) {
    Json value = std::filesystem::is_regular_file(file)
                     ? Json::parse(read_bytes(file), nullptr, false)
                     : Json();
    return value.is_object() ? value : Json::object();
}

/// Paths and logs may hold bytes that are not UTF-8, which are replaced.
inline std::string text_of(const Json& value, int indent = -1) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// Throws InputError for a file that a later release of megabuild wrote.
inline void refuse_newer_format(const Json& content, int known_version, const Path& file) {
    const Json version = content.value("format_version", Json());
    if (version.is_number() && version > known_version)
        throw InputError({file.string()},
                         "a newer megabuild wrote this file, in format " + version.dump() +
                             "; this one knows format " + std::to_string(known_version),
                         "use the newer megabuild, or another --output-dir");
}

} // namespace megabuild::json
