#pragma once

#include "os/process.hpp"
#include "state/inputs.hpp"

namespace megabuild::run {

/// What a stage left where it stopped: the engine's folders, and a record of its script. All of it
/// lies in the engine's build folder, which is emptied before any compile.
class Scene {
public:
    explicit Scene(const Path& build_folder) : folder_(build_folder / "scene") {}

    /// Names a stage together with all that it receives.
    static std::string label_of(const graph::Stage& stage, const graph::Graph& graph,
                                state::Inputs& inputs);

    /// For before the stage runs.
    void begin(const std::string& label) const;
    /// A script that stops writes here its folder and then each NAME=VALUE, each ended by a zero
    /// byte. It then makes an empty file of this name with ".whole" added.
    Path record() const { return folder_ / "record"; }
    bool is_recorded() const;
    bool is_of(const std::string& label) const;
    /// Keeps in the record only the names of the variables that came from us, such as secrets.
    void forget_our_variables() const;
    /// The script's folder and variables, with no program.
    os::Command command() const;
    /// Nobody can enter it again.
    void close() const;

    /// For the sources as they were before anyone entered.
    Path originals() const { return folder_ / "originals"; }
    /// For any other file that must last as long as the scene.
    Path file(const std::string& name) const { return folder_ / name; }

private:
    Path folder_;
};

/// Replaces each file that has other hard links by a copy. The engines link packages from a cache,
/// where an edit would reach every later build.
void unshare_files(const Path& folder);

} // namespace megabuild::run
