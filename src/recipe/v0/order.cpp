#include "recipe/v0/order.hpp"

#include "recipe/conda_functions.hpp"
#include "recipe/order.hpp"

namespace megabuild::recipe::v0 {
namespace {

Graph graph_of(const std::vector<Rendered>& outputs) {
    Graph graph;
    std::map<std::string, std::size_t> places;
    for (const auto& rendered : outputs) {
        const Output& output = rendered.output;
        const auto [place, is_new] = places.try_emplace(output.name, graph.size());
        if (is_new) graph.push_back({output.name, output.position});
        Vertex* vertex = &graph[place->second];
        for (const auto& item : output.host_requirements) vertex->needs.insert(package_name(item));
        for (const auto& item : output.run_requirements) vertex->needs.insert(package_name(item));
        for (const auto& item : output.build_requirements)
            (output.host_requirements.empty() ? vertex->needs : vertex->prefers)
                .insert(package_name(item));
        vertex->needs.erase(output.name);
        vertex->prefers.erase(output.name);
    }
    return graph;
}

} // namespace

void sort_by_dependencies(std::vector<Rendered>& outputs, const std::string& platform) {
    const auto places = places_of(
        order_by_needs(graph_of(outputs), platform,
                       "remove one of these requirements, or move it to run_constrained"));
    std::ranges::stable_sort(
        outputs, {}, [&](const Rendered& rendered) { return places.at(rendered.output.name); });
}

} // namespace megabuild::recipe::v0
