#include "graph/siblings.hpp"

#include <deque>
#include <functional>

namespace megabuild::graph {
namespace {

bool agree(const Variant& left, const Variant& right) {
    return std::ranges::all_of(left, [&](const auto& value) {
        // A noarch output serves every platform.
        return value.first == "target_platform" || !right.contains(value.first) ||
               right.at(value.first) == value.second;
    });
}

/// An output that names itself means an earlier release.
Strings without(Strings names, const std::string& own_name) {
    std::erase(names, own_name);
    return names;
}

} // namespace

Siblings::Siblings(const std::vector<engine::Output>& outputs,
                   const std::map<std::string, Position>& places)
    : outputs_(outputs), to_build_(outputs.size()), is_visited_(outputs.size()) {
    const auto for_each_output = [&](const std::function<void(Index)>& step) {
        for (Index output = 0; output < outputs.size(); ++output) step(output);
    };
    for_each_output([&](Index output) {
        by_name_.emplace(outputs[output].name, output);
        variants_.push_back(outputs[output].variant);
    });
    for_each_output([&](Index output) { add_pinned_values(output); });
    for_each_output([&](Index output) {
        environments_.push_back(installed_by(
            without(outputs[output].needs.build, outputs[output].name), variants_[output], false));
    });
    for_each_output([&](Index output) {
        Indexes path;
        visit(output, path, places);
    });

    // A pin or a run export may name an output that is never installed for the build. The engine
    // wants it first all the same, where that can be.
    for_each_output([&](Index output) {
        const engine::Output& own = outputs[output];
        Indexes wanted = named(without(own.needs.pinned, own.name), variants_[output]);
        for (const auto& [other, how] :
             installed_by(without(own.needs.build, own.name), variants_[output], true))
            wanted.push_back(other);
        for (const Index other : wanted)
            if (other != output && !to_build_[other].contains(output)) require(output, other);
    });

    const std::function<void(Index)> put_in_order = [&](Index output) {
        if (has_item(order_, output)) return;
        for (const Index needed : to_build_[output]) put_in_order(needed);
        order_.push_back(output);
    };
    for_each_output(put_in_order);
}

std::set<Index> Siblings::to_test(Index output) const {
    Strings names = outputs_[output].needs.test;
    names.push_back(outputs_[output].name);
    std::set<Index> all{output};
    for (const auto& [other, how] : installed_by(names, variants_[output], true))
        if (outputs_[other].name != outputs_[output].name) all.insert(other);
    return all;
}

Indexes Siblings::named(const Strings& names, const Variant& variant) const {
    Indexes found;
    for (const auto& name : names)
        for (auto [entry, end] = by_name_.equal_range(name); entry != end; ++entry)
            if (agree(variants_[entry->second], variant)) found.push_back(entry->second);
    return found;
}

Siblings::Installed Siblings::installed_by(const Strings& names, const Variant& variant,
                                           bool with_exports) const {
    Installed installed;
    std::deque<Index> waiting;
    const auto add = [&](const Strings& more, const std::string& how) {
        for (const Index output : named(more, variant))
            if (installed.try_emplace(output, how + outputs_[output].name).second)
                waiting.push_back(output);
    };
    add(names, "");
    for (; !waiting.empty(); waiting.pop_front()) {
        const engine::Output& output = outputs_[waiting.front()];
        const std::string how = installed[waiting.front()] + ", which runs with ";
        add(output.needs.run, how);
        if (!with_exports) continue;
        for (const Index built_with : named(output.needs.build, variant))
            add(outputs_[built_with].needs.exported, how);
    }
    return installed;
}

/// The engine notes an exact pin as a variant key, whose value is the version and the build.
void Siblings::add_pinned_values(Index output) {
    for (const Index other :
         named(without(outputs_[output].needs.pinned, outputs_[output].name), {}))
        for (const auto& [key, value] : outputs_[output].variant)
            if (outputs_[other].package.ends_with("/" + outputs_[other].name + "-" +
                                                  replace_all(value, " ", "-") + ".conda"))
                variants_[output].insert(variants_[other].begin(), variants_[other].end());
}

void Siblings::visit(Index output, Indexes& path, const std::map<std::string, Position>& places) {
    if (is_visited_[output]) return;
    if (const auto start = std::ranges::find(path, output); start != path.end()) {
        Strings steps;
        for (auto step = start; step != path.end(); ++step)
            steps.push_back(outputs_[*step].name + " is built with " +
                            environments_[*step].at(step + 1 == path.end() ? output : step[1]));
        const auto place = places.find(outputs_[output].name);
        throw InputError(place == places.end() ? Position() : place->second,
                         "these outputs need one another in a cycle: " + join(steps, "; "),
                         "remove one of those requirements, or move it to 'run_constraints'");
    }
    path.push_back(output);
    for (const auto& [needed, how] : environments_[output]) {
        visit(needed, path, places);
        to_build_[output].insert(needed);
        to_build_[output].insert(to_build_[needed].begin(), to_build_[needed].end());
    }
    path.pop_back();
    is_visited_[output] = true;
}

void Siblings::require(Index output, Index needed) {
    if (to_build_[output].contains(needed)) return;
    for (Index other = 0; other < outputs_.size(); ++other) {
        if (other != output && !to_build_[other].contains(output)) continue;
        to_build_[other].insert(needed);
        to_build_[other].insert(to_build_[needed].begin(), to_build_[needed].end());
    }
}

void Siblings::add_stages(const AddBuild& add_build, const AddTest& add_test) const {
    std::map<Index, Index> stage_of;
    const auto stages_of = [&](const std::set<Index>& outputs) {
        Indexes stages;
        for (const Index output : outputs) stages.push_back(stage_of.at(output));
        return stages;
    };
    std::vector<std::pair<Index, std::set<Index>>> untested;
    for (const Index output : order_) {
        stage_of[output] = add_build(output, stages_of(to_build_[output]));
        untested.emplace_back(output, to_test(output));
        // A package installs more than any that it needs, so this tests those first.
        std::ranges::stable_sort(untested, {}, [](const auto& test) { return test.second.size(); });
        std::erase_if(untested, [&](const auto& test) {
            const auto is_added = [&](Index needed) { return stage_of.contains(needed); };
            if (!std::ranges::all_of(test.second, is_added)) return false;
            add_test(stage_of.at(test.first), stages_of(test.second));
            return true;
        });
    }
}

} // namespace megabuild::graph
