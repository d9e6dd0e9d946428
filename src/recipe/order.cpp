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

/// Tracks which vertices wait for no other, along some kinds of edge.
class Readiness {
public:
    Readiness(const Graph& graph, std::initializer_list<std::set<std::string> Vertex::*> edges)
        : is_finished(graph.size()), waits_(graph.size()), followers_(graph.size()) {
        std::map<std::string_view, std::size_t> places;
        for (const auto& vertex : graph) places.emplace(vertex.name, places.size());
        for (std::size_t index = 0; index < graph.size(); ++index) {
            for (const auto kind : edges)
                for (const auto& name : graph[index].*kind)
                    if (const auto earlier = places.find(name); earlier != places.end()) {
                        followers_[earlier->second].push_back(index);
                        ++waits_[index];
                    }
            if (waits_[index] == 0) ready.insert(index);
        }
    }

    void finish(std::size_t index) {
        is_finished[index] = true;
        ready.erase(index);
        for (const std::size_t follower : followers_[index])
            if (--waits_[follower] == 0 && !is_finished[follower]) ready.insert(follower);
    }

    /// By place in the graph.
    std::set<std::size_t> ready;
    std::vector<bool> is_finished;

private:
    std::vector<std::size_t> waits_;
    std::vector<std::vector<std::size_t>> followers_;
};

} // namespace

Strings order_by_needs(const Graph& graph, const std::string& platform, const std::string& hint) {
    Readiness can_start(graph, {&Vertex::needs}),
        has_tools(graph, {&Vertex::needs, &Vertex::prefers});
    Strings names;
    while (!can_start.ready.empty()) {
        const std::size_t next = *(has_tools.ready.empty() ? can_start : has_tools).ready.begin();
        names.push_back(graph[next].name);
        can_start.finish(next);
        has_tools.finish(next);
    }
    if (names.size() == graph.size()) return names;
    Graph waiting;
    for (std::size_t index = 0; index < graph.size(); ++index)
        if (!can_start.is_finished[index]) waiting.push_back(graph[index]);
    throw cycle_in(waiting, platform, hint);
}

std::map<std::string, std::size_t> places_of(const Strings& names) {
    std::map<std::string, std::size_t> places;
    for (const auto& name : names) places.try_emplace(name, places.size());
    return places;
}

} // namespace megabuild::recipe
