#include "spec/build_system.hpp"

namespace megabuild::spec {

const std::vector<BuildSystem>& build_systems() {
    // Ninja joins a jobserver from 1.13.
    static const std::string ninja = "ninja >=1.13";
    static const std::vector<BuildSystem> table{
        {.name = "cmake",
         .module = "megabuild_stage",
         .build_tools = {"cmake", ninja},
         .project_files = {"CMakeLists.txt"},
         .tree_keeps_flags = true},
        {.name = "wheel",
         .module = "megabuild_stage.wheel_stages",
         .class_prefix = "Wheel",
         .build_tools = {"cmake", ninja},
         .host_tools = {"python", "pip"},
         .project_files = {"pyproject.toml", "setup.py"},
         .makes_distribution = true},
    };
    return table;
}

} // namespace megabuild::spec
