#include "recipe/order.hpp"

namespace megabuild::recipe {
namespace {

const Vertex* first_among(const Graph& graph, const std::set<std::string>& names) {
    const auto found = std::ranges::find_if(
        graph, [&](const Vertex& vertex) { return names.contains(vertex.name); });
    return found == graph.end() ? nullptr : &*found;
}

/// The error for a graph in which every vertex needs another, and which so has a cycle.
InputError cycle_in(const Graph& graph, const std::string& platform, const std::string& hint) {
    Strings path;
    const Vertex* vertex = &graph.front();
    for (; !has_item(path, vertex->name); vertex = first_among(graph, vertex->needs))
        path.push_back(vertex->name);
    path.erase(path.begin(), std::ranges::find(path, vertex->name));
    path.push_back(vertex->name);
    return {vertex->position,
            "outputs need one another in a cycle: " + join(path, " -> ") + " (for " + platform +
                ")",
            hint};
}

} // namespace

Strings order_by_needs(Graph waiting, const std::string& platform, const std::string& hint) {
    const auto can_start = [&](const Vertex& vertex) {
        return !first_among(waiting, vertex.needs);
    };
    const auto has_tools = [&](const Vertex& vertex) {
        return can_start(vertex) && !first_among(waiting, vertex.prefers);
    };
    Strings names;
    while (!waiting.empty()) {
        auto next = std::ranges::find_if(waiting, has_tools);
        if (next == waiting.end()) next = std::ranges::find_if(waiting, can_start);
        if (next == waiting.end()) throw cycle_in(waiting, platform, hint);
        names.push_back(next->name);
        waiting.erase(next);
    }
    return names;
}

} // namespace megabuild::recipe
