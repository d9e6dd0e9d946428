#pragma once

/// A package's file is NAME-VERSION-BUILD, which conda splits at the last two dashes. These checks
/// refuse, before any build, a part that an engine would refuse or that conda could not read back.
/// Each throws InputError at `where`.

#include "base/error.hpp"

namespace megabuild::recipe {

void check_package_name(const std::string& name, const Position& where);
void check_package_version(const std::string& version, const Position& where);
void check_build_string(const std::string& text, const Position& where);

} // namespace megabuild::recipe
