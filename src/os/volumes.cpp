#include "os/volumes.hpp"

namespace megabuild::os {

Path nearest_existing(Path path) {
    std::error_code unreachable;
    while (path.has_relative_path() && !std::filesystem::exists(path, unreachable))
        path = path.parent_path();
    return path;
}

void measure_space(Volume& volume, const Path& path) {
    std::error_code refused;
    const auto space = std::filesystem::space(nearest_existing(path), refused);
    volume.capacity = refused ? 0 : space.capacity;
    volume.free = refused ? 0 : space.available;
}

} // namespace megabuild::os
