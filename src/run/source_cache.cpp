#include "run/source_cache.hpp"

#include "base/hash.hpp"
#include "os/folders.hpp"

namespace megabuild::run {

void drop_outdated_sources(const std::vector<engine::Source>& sources, state::Inputs& inputs,
                           const engine::Engine& engine, const Path& notes) {
    using Kind = engine::Source::Kind;
    const auto drop = [&](Kind kind) { os::remove_folder(engine.source_cache(kind)); };
    state::Manifest fetched = state::read_manifest(notes);
    for (const auto& source : sources) {
        if (source.kind == Kind::download && !source.has_checksum) drop(source.kind);
        if (source.kind != Kind::git) continue;
        const std::string name = inputs.location(source) + " " + source.revision;
        const std::string now = sha256(inputs.revision(source));
        if (fetched[name] == now) continue;
        drop(source.kind);
        fetched[name] = now;
        state::write_manifest(notes, fetched);
    }
}

} // namespace megabuild::run
