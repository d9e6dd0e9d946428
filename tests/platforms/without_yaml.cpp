#include "base/yaml.hpp"

/// Takes the parser's place where there is no MinGW build of yaml-cpp, so that the rest of the
/// program can be run.
megabuild::yaml::Node megabuild::yaml::parse(const std::string&, const std::string& file,
                                             Duplicates) {
    throw Failure("this test build of megabuild has no YAML parser, and cannot read " + file);
}
