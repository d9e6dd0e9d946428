#include "engine/engine.hpp"

#include "engine/conda_build.hpp"
#include "engine/rattler.hpp"

namespace megabuild::engine {

std::unique_ptr<Engine> open(const Setup& setup, const plan::Job& job) {
    return setup.program.format == recipe::Format::meta_yaml ? open_conda_build(setup, job)
                                                             : open_rattler(setup, job);
}

} // namespace megabuild::engine
