#include "graph/recipe_graph.hpp"

#include "graph/siblings.hpp"
#include "plan/selection.hpp"

namespace megabuild::graph {
namespace {

using engine::Output;

const std::string only_build = "build";

std::string key_of(const Output& output) {
    return build_key(output.name, variant::describe(output.variant));
}

bool is_selected(const Variant& variant, const plan::Job& whole, const plan::Job& selected) {
    return std::ranges::none_of(variant, [&](const auto& entry) {
        const auto has_it = [&](const plan::Job& job) {
            const auto values = job.variants.find(entry.first);
            return values != job.variants.end() &&
                   std::ranges::any_of(values->second, [&](const std::string& value) {
                       return same_value(value, entry.second);
                   });
        };
        return has_it(whole) && !has_it(selected);
    });
}

/// A name, with those of the values that tell it from the job's others of that name.
std::string with_varying_values(std::string name, const Variant& variant, const plan::Job& whole) {
    for (const auto& [key, value] : variant) {
        const auto values = whole.variants.find(key);
        if (values == whole.variants.end() ||
            std::set(values->second.begin(), values->second.end()).size() < 2)
            continue;
        name += " " + (key == "python" ? "" : key + "=") + plan::short_value(key, value);
    }
    return name;
}

/// A staging output that reads a key with several values has a tree for each.
std::vector<Output> with_trees_by_variant(std::vector<Output> outputs, const plan::Job& whole) {
    for (auto& output : outputs) {
        Variant values;
        for (const auto& planned : whole.outputs)
            for (const auto& [key, value] : planned.variant)
                if (planned.staging && planned.name == output.tree && output.variant.contains(key))
                    values[key] = output.variant.at(key);
        output.tree = with_varying_values(output.tree, values, whole);
    }
    return outputs;
}

void add_whole_job(Graph& graph, const std::vector<Output>& outputs, bool is_narrowed) {
    Stage build{.id = {.name = only_build}, .kind = StageKind::job};
    Output& all = build.output;
    std::string variants;
    for (const auto& output : outputs) {
        variants += output.name + " " + variant::describe(output.variant) + "\n";
        all.context = output.context;
        all.own.build.text += output.own.build.text;
        for (const auto& file : output.own.build.files) add_once(all.own.build.files, file);
        for (const auto& source : output.own.sources)
            if (std::ranges::count(all.own.sources, source.description,
                                   &engine::Source::description) == 0)
                all.own.sources.push_back(source);
    }
    build.key = build_key(only_build, variants);
    if (!is_narrowed) graph.all_keys = Strings{build.key};
    add_test(graph, add_build(graph, std::move(build)), {});
}

void add_outputs(Graph& graph, const std::vector<Output>& outputs, const plan::Job& whole,
                 bool has_one_output) {
    const Siblings siblings(outputs, {});
    std::map<std::string, int> name_counts;
    const auto add_build_of = [&](Index index, const Indexes& uses) {
        const Output& output = outputs[index];
        std::string name = has_one_output
                               ? only_build
                               : with_varying_values(output.name, siblings.variant(index), whole);
        if (const int count = ++name_counts[name]; count > 1) name += " #" + std::to_string(count);
        return add_build(graph, {.id = {.name = name},
                                 .kind = has_one_output ? StageKind::job : StageKind::output,
                                 .uses = uses,
                                 .key = key_of(output),
                                 .output = output,
                                 .variant = siblings.variant(index)});
    };
    siblings.add_stages(add_build_of, std::bind_front(add_test, std::ref(graph)));
}

} // namespace

Graph recipe_graph(const plan::Job& whole, const plan::Job& selected,
                   const std::vector<Output>& of_engine) {
    const std::vector<Output> rendered = with_trees_by_variant(of_engine, whole);
    Graph graph = empty_graph(whole.name, rendered);
    std::map<std::string, Position> places;
    for (const auto& planned : whole.outputs) places.try_emplace(planned.name, planned.position);
    const Siblings all(rendered, places);
    std::vector<Output> outputs;
    for (Index index = 0; index < rendered.size(); ++index)
        if (is_selected(all.variant(index), whole, selected)) outputs.push_back(rendered[index]);
    if (outputs.empty()) throw Failure("the engine finds no output in the job " + whole.name);
    if (outputs.front().package.empty()) {
        add_whole_job(graph, outputs, outputs.size() < rendered.size());
        return graph;
    }
    graph.all_keys.emplace();
    for (const auto& output : rendered) graph.all_keys->push_back(key_of(output));
    add_outputs(graph, outputs, whole, rendered.size() == 1);
    return graph;
}

} // namespace megabuild::graph
