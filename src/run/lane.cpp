#include "run/lane.hpp"

#include "engine/engine.hpp"

namespace megabuild::run {

Path Lane::real(const Path& seen) const {
    if (is_main()) return seen;
    return workspace_->lanes() / std::to_string(number_) /
           seen.lexically_relative(workspace_->root);
}

Path Lane::build_folder() const {
    return engine::build_folder(engine());
}

Path Lane::temp() const {
    return workspace_->temp() / ("compile" + (is_main() ? "" : std::to_string(number_)));
}

std::vector<os::Swap> Lane::swaps() const {
    std::vector<os::Swap> swaps;
    if (is_main()) return swaps;
    for (const Path& seen : {workspace_->engine(), workspace_->current(), workspace_->sources()}) {
        std::filesystem::create_directories(seen);
        std::filesystem::create_directories(real(seen));
        swaps.push_back({real(seen), seen});
    }
    return swaps;
}

} // namespace megabuild::run
