#pragma once

#include "base/text.hpp"

namespace megabuild::spec {

/// What a value must look like.
struct Shape {
    enum class Kind {
        text,
        count,
        size,
        choice,
        list,
        fields,
        table,
        matrix,
        settings,
        map_or,
        anything
    };

    Kind kind = Kind::text;
    /// The choices, or the names of the fields.
    Strings names;
    /// The shape of each field; of a list's or table's items; or, for `map_or`, of a map and of
    /// anything else.
    std::vector<Shape> parts;
    Strings required;
};

/// Every key of a spec. The parser and the JSON Schema both follow it.
Shape spec_shape();

} // namespace megabuild::spec
