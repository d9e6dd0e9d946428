// What a name in a log belongs to: the package of a header, a library, a symbol, a program or a
// Python module, and the header of a standard name. The facts are in `rules/tables/`.
#pragma once

#include "base/yaml.hpp"

#include <map>

namespace megabuild::diagnose {

/// Reads each table when it is first asked.
class Tables {
public:
    /// The key under which the table lists the name, or empty. An entry that ends in `*` stands for
    /// every name that starts so. Throws jinja::Error if there is no such table.
    std::string look_up(const std::string& table, std::string_view name);

private:
    std::map<std::string, yaml::Node> read_;
};

} // namespace megabuild::diagnose
