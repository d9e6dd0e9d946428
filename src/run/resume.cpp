#include "run/resume.hpp"

namespace megabuild::run {
namespace {

class Comparison {
public:
    Comparison(const JobRecipe& recipe, JobInputs& inputs,
               const std::vector<recipe::Output>& selected, Context& context)
        : recipe_(recipe), inputs_(inputs), selected_(selected), context_(context) {}

    Needs run() {
        const auto tree = context_.journal.trees.find(tree_key(recipe_));
        const std::string never =
            context_.journal.was_damaged ? "the journal was damaged" : "not built yet";
        const bool has_tree = tree != context_.journal.trees.end();
        needs_.tree = has_tree ? inputs_.tree_difference(tree->second.inputs) : never;
        if (context_.settings.rebuild) needs_.tree = "--rebuild";
        if (needs_.tree.empty()) {
            for (const auto& output : selected_)
                reason(output) = package_difference(output, tree->second);
            if (context_.settings.refresh) compare_solves(tree->second);
        }
        if (needs_.tree.empty() && needs_the_tree() &&
            !rattler::tree_is_whole(context_.workspace.engine(), tree->second.folder))
            needs_.tree = "its build tree is gone";
        if (needs_.tree.empty()) return with_suites_of_new_bindings();
        for (const auto& output : selected_)
            reason(output) = has_tree ? "the core is rebuilt" : never;
        reason(recipe_.core()) = needs_.tree;
        return needs_;
    }

private:
    std::string& reason(const recipe::Output& output) {
        return needs_.packages[recipe_.package(output)];
    }

    bool is_bindings(const recipe::Output& output) const {
        return recipe_.spec.package_named(output.name).role == spec::Role::bindings;
    }

    Needs with_suites_of_new_bindings() {
        const auto& spec = recipe_.spec;
        for (const auto& suite : selected_)
            for (const auto& bindings : selected_)
                if (spec.package_named(suite.name).role == spec::Role::suite &&
                    is_bindings(bindings) && !reason(bindings).empty() &&
                    spec::combination_of(spec, suite) == spec::combination_of(spec, bindings))
                    reason(suite) = "its bindings are rebuilt";
        return needs_;
    }

    bool needs_the_tree() {
        return !reason(recipe_.core()).empty() ||
               std::ranges::any_of(selected_, [&](const recipe::Output& output) {
                   return recipe_.spec.package_named(output.name).in_tree && is_bindings(output) &&
                          !reason(output).empty();
               });
    }

    std::string package_difference(const recipe::Output& output, const TreeRecord& tree) {
        const auto record = context_.journal.packages.find(recipe_.package(output));
        if (record == context_.journal.packages.end()) return "not built yet";
        if (record->second.tree_id != tree.id) return "the core was rebuilt";
        if (auto changed = difference(record->second.inputs, inputs_.of_package(output));
            !changed.empty())
            return changed;
        return context_.channel.find(record->first) ? "" : "its package is gone or damaged";
    }

    void compare_solves(const TreeRecord& tree) {
        std::vector<recipe::Output> finished;
        for (const auto& output : selected_)
            if (is_bindings(output) && reason(output).empty()) finished.push_back(output);
        if (!context_.channel.find(recipe_.package(recipe_.core()))) {
            for (const auto& output : finished) reason(output) = "the core's package is gone";
            finished.clear();
        }
        const auto solves = solve(finished, tree);
        needs_.tree = difference(tree.watched, solves.at("core"));
        for (const auto& output : finished) {
            const auto found = solves.find(recipe_.package(output));
            reason(output) =
                found == solves.end()
                    ? "its requirements no longer solve"
                    : difference(context_.journal.packages.at(found->first).watched, found->second);
        }
    }

    /// One solve that fails takes the others with it, so each is then tried alone.
    std::map<std::string, Solve> solve(const std::vector<recipe::Output>& finished,
                                       const TreeRecord& tree) const {
        if (auto all = try_solve(finished, tree); !all.empty()) return all;
        std::map<std::string, Solve> solves;
        try {
            solves = recipe_.solve({}, tree);
        } catch (const Failure& error) {
            throw Failure("cannot tell whether the dependencies of " + recipe_.name +
                          " changed:\n" + error.what() +
                          "\n  hint: --no-refresh trusts the finished stages as they are");
        }
        for (const auto& output : finished) solves.merge(try_solve({output}, tree));
        return solves;
    }

    std::map<std::string, Solve> try_solve(const std::vector<recipe::Output>& finished,
                                           const TreeRecord& tree) const {
        try {
            return recipe_.solve(finished, tree);
        } catch (const Failure&) {
            return {};
        }
    }

    const JobRecipe& recipe_;
    JobInputs& inputs_;
    const std::vector<recipe::Output>& selected_;
    Context& context_;
    Needs needs_;
};

} // namespace

Needs find_needs(const JobRecipe& recipe, JobInputs& inputs,
                 const std::vector<recipe::Output>& selected, Context& context) {
    return Comparison(recipe, inputs, selected, context).run();
}

std::string tree_key(const JobRecipe& recipe) {
    return recipe.spec.name + "/" + recipe.name;
}

} // namespace megabuild::run
