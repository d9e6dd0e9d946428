#pragma once

#include "recipe/reader.hpp"

#include <functional>

/// What the functions that recipes call return. Each reader binds them to its own argument names.
namespace megabuild::recipe {

/// A variant key's value, or null. A reader can record the keys that are asked for.
using Lookup = std::function<const std::string*(const std::string& key)>;

/// `compiler('c')`, such as "gcc_linux-64 14.*".
std::string compiler(const std::string& language, const std::string& platform, const Lookup& lookup,
                     Format format);
/// `stdlib('c')`, such as "sysroot_linux-64 2.17.*".
std::string stdlib(const std::string& language, const std::string& platform, const Lookup& lookup,
                   Format format);
/// `cdt('mesa')`, such as "mesa-conda-x86_64".
std::string cdt(const std::string& package, const std::string& platform, const Lookup& lookup);

/// The range of `pin_subpackage` and `pin_compatible`, such as ">=1.2.3,<2.0a0". A bound is a
/// pattern like "x.x", a version, or empty for none.
std::string pinned_range(const std::string& version, const std::string& lower_bound,
                         const std::string& upper_bound);

/// `match(python, ">=3.12")`, where the value may go on with `.*` and a build string.
bool match(const std::string& value, const std::string& spec);

/// The package that a requirement such as "conda-forge::numpy >=2" names.
std::string package_name(std::string_view requirement);

} // namespace megabuild::recipe
