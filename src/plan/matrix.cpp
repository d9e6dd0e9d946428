#include "plan/matrix.hpp"

#include "base/parallel.hpp"
#include "plan/noarch_clash.hpp"
#include "plan/split.hpp"

namespace megabuild::plan {
namespace {

std::optional<variant::File> file_of(const recipe::Folder& folder, const std::string& name) {
    const auto found = folder.files.find(name);
    if (found == folder.files.end()) return std::nullopt;
    return variant::File{folder.path_of(name), found->second};
}

variant::Sources sources_of(const Inputs& inputs) {
    const bool is_v1 = inputs.format == recipe::Format::recipe_yaml;
    return {.pinning = inputs.pinning,
            .conda_build_config = file_of(inputs.recipe, "conda_build_config.yaml"),
            .variants = is_v1 ? file_of(inputs.recipe, "variants.yaml") : std::nullopt,
            .migrations = inputs.migrations,
            .takes_flat_zip_keys = !is_v1};
}

/// conda-smithy's test, on the raw text, for switching on the pinning's CUDA keys.
bool mentions_cuda_compiler(const std::string& text) {
    return std::ranges::any_of(split_lines(text), [](std::string_view line) {
        const auto code = line.substr(0, line.find('#'));
        return has_text(code, "compiler('cuda')") || has_text(code, "compiler(\"cuda\")");
    });
}

/// A recipe and its configuration files, parsed once for all targets.
class Planner {
public:
    explicit Planner(const Inputs& inputs)
        : inputs_(inputs), reader_(recipe::open(inputs.recipe, inputs.format)),
          stack_(sources_of(inputs)),
          uses_cuda_(
              mentions_cuda_compiler(inputs.recipe.files.at(recipe::file_name(inputs.format)))) {}

    /// For another thread. The two still share what `setting_for` remembers.
    Planner with_own_reader() const {
        Planner other = *this;
        other.reader_ = recipe::open(inputs_.recipe, inputs_.format);
        return other;
    }

    recipe::Setting setting_for(const Target& target, variant::History* history = nullptr) const {
        auto environment = target.environment;
        environment["BUILD_PLATFORM"] = target.build_platform;
        if (uses_cuda_) environment["CF_CUDA_ENABLED"] = "True";
        return {.config = stack_.on(target.platform, environment, history),
                .target_platform = target.platform,
                .build_platform =
                    inputs_.render_as_native ? target.platform : target.build_platform,
                .environment = environment};
    }

    recipe::Rendering render(const recipe::Setting& setting, const Target& target) const {
        auto rendering = reader_->render(setting);
        if (!target.builds_noarch)
            std::erase_if(rendering.outputs,
                          [](const auto& rendered) { return !rendered.output.noarch.empty(); });
        return rendering;
    }

    /// What an engine sees beside a job file: its own defaults and the recipe's files, but no
    /// pinning or migration.
    variant::Config without_pinning(variant::Config config) const {
        config.values.shared = nullptr;
        std::erase_if(config.values.own, [&](const auto& entry) {
            const std::string& file = entry.second.front().origin.file;
            return (inputs_.pinning && inputs_.pinning->path == file) ||
                   std::ranges::count(inputs_.migrations, file, &variant::File::path) > 0;
        });
        return config;
    }

    std::vector<recipe::Output> outputs_of(const Job& job, const recipe::Setting& planned,
                                           const variant::Config& background) const {
        recipe::Setting setting{.target_platform = job.target.platform,
                                .build_platform = job.target.build_platform,
                                .environment = planned.environment,
                                .resolves_pins = true};
        variant::Config& config = setting.config;
        for (const auto& [key, texts] : job.variants) {
            if (background.extended.contains(key)) continue;
            for (const auto& text : texts)
                config.values.own[key].push_back({text, {}, job.integers.contains({key, text})});
        }
        for (const auto& [key, values] : background.values.own)
            config.values.own.try_emplace(key, 1, values.front());
        for (const auto& keys : job.zip_keys) config.zip_groups.push_back({keys});
        config.pin_run_as_build = background.pin_run_as_build;
        config.extended = background.extended;

        std::vector<recipe::Output> outputs;
        for (auto& rendered : reader_->render(setting).outputs)
            outputs.push_back(std::move(rendered.output));
        return outputs;
    }

private:
    const Inputs& inputs_;
    std::shared_ptr<const recipe::Reader> reader_;
    variant::Stack stack_;
    bool uses_cuda_;
};

/// Where two providers build one platform, both use the files that the later one gives.
std::vector<Target> distinct_targets(const std::vector<Target>& targets) {
    std::vector<Target> distinct;
    for (const auto& target : targets) {
        std::erase_if(distinct,
                      [&](const Target& earlier) { return earlier.platform == target.platform; });
        distinct.push_back(target);
    }
    return distinct;
}

/// Gives each job of a platform an output that has only its name, for each of its packages.
void name_outputs(const recipe::Rendering& rendering, std::vector<Job>& jobs) {
    // Jobs by their values of some keys, so that this stays linear in their number.
    std::map<variant::Keys, std::map<variant::Choice, std::vector<Job*>>> indexes;
    std::set<std::pair<const Job*, std::string_view>> named;
    for (const auto& rendered : rendering.outputs) {
        const recipe::Output& output = rendered.output;
        if (output.staging || jobs.empty()) continue;
        variant::Keys keys;
        for (const auto& [key, _] : jobs.front().splitting_keys)
            if (output.variant.contains(key)) keys.insert(key);
        const auto [index, is_new] = indexes.try_emplace(keys);
        if (is_new)
            for (Job& job : jobs)
                index->second[variant::restricted(job.splitting_keys, keys)].push_back(&job);
        for (Job* job : index->second[variant::restricted(output.variant, keys)])
            if (named.emplace(job, output.name).second)
                job->outputs.push_back({.name = output.name});
    }
}

} // namespace

std::vector<Job> jobs(const Inputs& inputs) {
    const std::vector<Target> targets = distinct_targets(inputs.targets);
    const Planner shared(inputs);
    // A reader remembers what it has parsed, so each thread has its own.
    std::vector<std::optional<Planner>> planners(workers_for(targets.size()));
    planners.front().emplace(shared);
    Turns turns;
    std::vector<recipe::Rendering> renderings(targets.size());
    std::vector<std::vector<Job>> by_target(targets.size());
    in_parallel(targets.size(), [&](std::size_t index, std::size_t worker) {
        recipe::Setting setting;
        turns.take(index, [&] { setting = shared.setting_for(targets[index]); });
        if (!planners[worker]) planners[worker].emplace(shared.with_own_reader());
        const Planner& planner = *planners[worker];
        renderings[index] = planner.render(setting, targets[index]);
        auto& planned = by_target[index] =
            split_into_jobs(renderings[index], setting.config, targets[index], inputs);
        if (!inputs.list_outputs) return name_outputs(renderings[index], planned);
        const variant::Config background = planner.without_pinning(setting.config);
        for (auto& job : planned) job.outputs = planner.outputs_of(job, setting, background);
    });

    std::vector<Job> all;
    NoarchFiles noarch_files;
    for (std::size_t index = 0; index < targets.size(); ++index) {
        noarch_files.add(renderings[index], targets[index].platform);
        std::ranges::move(by_target[index], std::back_inserter(all));
    }
    return all;
}

variant::Config pinning_on(const Inputs& inputs, const std::string& platform) {
    const auto named = std::ranges::find(inputs.targets, platform, &Target::platform);
    auto environment = (named == inputs.targets.end() ? Target() : *named).environment;
    environment["BUILD_PLATFORM"] = platform;
    environment["CF_CUDA_ENABLED"] = "True";
    return variant::Stack({.pinning = inputs.pinning, .migrations = inputs.migrations})
        .on(platform, environment);
}

std::map<std::string, variant::History> histories(const Inputs& inputs) {
    const Planner planner(inputs);
    std::map<std::string, variant::History> all;
    for (const auto& target : distinct_targets(inputs.targets))
        planner.setting_for(target, &all[target.platform]);
    return all;
}

std::vector<TargetRendering> render_in_detail(const Inputs& inputs) {
    const Planner planner(inputs);
    std::vector<TargetRendering> all;
    for (const auto& target : distinct_targets(inputs.targets)) {
        auto setting = planner.setting_for(target);
        setting.resolves_pins = setting.in_detail = true;
        auto rendering = planner.render(setting, target);
        auto& outputs =
            all.emplace_back(TargetRendering{target.platform, std::move(setting.config)}).outputs;
        for (auto& rendered : rendering.outputs) outputs.push_back(std::move(rendered.output));
    }
    return all;
}

std::vector<Explanation> explain(const Inputs& inputs, const std::string& key) {
    const Planner planner(inputs);
    std::vector<Explanation> explanations;
    variant::Keys known;
    for (const auto& target : distinct_targets(inputs.targets)) {
        variant::History history;
        const auto setting = planner.setting_for(target, &history);
        for (const auto& [name, _] : history) known.insert(name);
        auto& explanation =
            explanations.emplace_back(Explanation{.target = target, .history = history[key]});
        if (explanation.history.empty()) continue;

        explanation.values = explanation.history.back().values;
        if (const variant::ZipGroup* group = setting.config.group_of(key)) {
            explanation.zipped_with = group->keys;
            std::erase(explanation.zipped_with, key);
            explanation.zip_position = group->origin;
        }
        const auto rendering = planner.render(setting, target);
        explanation.only_staging_uses_it = rendering.staging_keys.contains(key);
        for (const auto& rendered : rendering.outputs)
            if (const recipe::Output& output = rendered.output; !output.staging)
                add_once(output.variant.contains(key) ? explanation.used_by
                                                      : explanation.not_used_by,
                         output.name);
        for (auto& job : split_into_jobs(rendering, setting.config, target, inputs)) {
            const std::set<std::string> values(job.variants[key].begin(), job.variants[key].end());
            for (const auto& value : values) add_once(explanation.built_values, value);
            explanation.values_in_a_job = std::max(explanation.values_in_a_job, values.size());
            explanation.splits_jobs = job.splitting_keys.contains(key);
        }
    }
    if (!known.contains(key)) {
        const Strings names(known.begin(), known.end());
        throw InputError({}, "no variant key is named '" + key + "'",
                         nearest(key, names) || names.size() < 40 ? suggest(key, names) : "");
    }
    return explanations;
}

} // namespace megabuild::plan
