#include "ci/runners.hpp"

#include "base/yaml_writer.hpp"

namespace megabuild::ci {
namespace {

constexpr long long hosted_limit_minutes = 360;

struct GithubLabels {
    std::string hosted;
    Strings self_hosted;
};

GithubLabels github_labels(const std::string& platform) {
    static const std::map<std::string, GithubLabels> known{
        {"linux-64", {"ubuntu-latest", {"linux", "x64"}}},
        {"linux-aarch64", {"ubuntu-24.04-arm", {"linux", "ARM64"}}},
        {"osx-64", {"macos-15-intel", {"macOS", "x64"}}},
        {"osx-arm64", {"macos-15", {"macOS", "arm64"}}},
        {"win-64", {"windows-2022", {"windows", "x64"}}},
        {"win-arm64", {"windows-11-arm", {"windows", "ARM64"}}}};
    if (known.contains(platform)) return known.at(platform);
    return platform.starts_with("win") ? known.at("win-64")
                                       : GithubLabels{"ubuntu-latest", {"linux"}};
}

bool names_gpu(const Strings& labels) {
    return has_text(to_lower(join(labels, " ")), "gpu");
}

bool is_hosted_label(const std::string& label) {
    return label.starts_with("ubuntu-") || label.starts_with("windows-") ||
           label.starts_with("macos-");
}

/// Reads labels as conda-forge's runner services expect them.
Runner github_runner(Strings labels, const plan::Job& job) {
    const GithubLabels usual = github_labels(job.target.build_platform);
    if (labels.empty() || labels == Strings{"hosted"} || labels == Strings{"default"})
        labels = {usual.hosted};
    if (has_text(join(labels, " "), "self-hosted@")) {
        labels.insert(labels.end(), usual.self_hosted.begin(), usual.self_hosted.end());
        labels.emplace_back("self-hosted");
    }
    Strings quoted;
    for (const auto& written : labels) {
        std::string label = replace_all(written, "self-hosted@", "");
        if (label.starts_with("namespace-profile-") && has_text(label, "-on-linux-"))
            label += ";container.privileged=true;container.mount-scratch=true";
        std::string text = yaml_text(label);
        if (label.starts_with("cirun-"))
            text.replace(text.size() - 1, 1,
                         "--${{ github.run_id }}-" + yaml_text(job.short_name).substr(1));
        add_once(quoted, text);
    }
    return {"[" + join(quoted, ", ") + "]", names_gpu(labels),
            labels.size() == 1 && is_hosted_label(labels[0])};
}

std::string flow_yaml(const yaml::Node& node) {
    Strings parts;
    for (const auto& item : node.items) parts.push_back(flow_yaml(item));
    for (const auto& entry : node.entries)
        parts.push_back(yaml_text(entry.key) + ": " + flow_yaml(entry.value));
    if (node.is_map()) return "{" + join(parts, ", ") + "}";
    return node.is_sequence() ? "[" + join(parts, ", ") + "]" : yaml_text(node.text);
}

Runner azure_runner(const Strings& name_and_demands, const plan::Job& job, ForgeKeys& forge) {
    if (!name_and_demands.empty()) {
        const Strings demands(name_and_demands.begin() + 1, name_and_demands.end());
        return {flow_yaml(yaml::map({{"name", yaml::string(name_and_demands[0])},
                                     {"demands", yaml::strings(demands)}})),
                names_gpu(name_and_demands)};
    }
    const std::string& platform = job.target.build_platform;
    const yaml::Node& pool = forge.node("azure.settings_" + system_of(platform) + ".pool");
    if (!pool.entries.empty() && pool["vmImage"].text != "$(VMIMAGE)")
        return {flow_yaml(pool), false, pool["name"].is_null()};
    const std::string image = platform.starts_with("win")   ? "windows-2022"
                              : platform == "osx-arm64"     ? "macOS-15-arm64"
                              : platform.starts_with("osx") ? "macOS-15"
                                                            : "ubuntu-latest";
    return {"{vmImage: " + image + "}", false, true};
}

long long timeout_of(const plan::Target& target, ForgeKeys& forge) {
    const bool is_azure = target.provider == "azure";
    if (is_azure && forge.peek("azure.timeout_minutes").is_null())
        return forge.number("azure.settings_" + system_of(target.build_platform) +
                                ".timeoutInMinutes",
                            hosted_limit_minutes);
    const long long minutes =
        forge.number(target.provider + ".timeout_minutes", hosted_limit_minutes);
    return minutes == 0 && !is_azure ? hosted_limit_minutes : minutes;
}

/// The default time budget, in seconds. It leaves time to set up and to upload the handover.
long long budget_within(long long timeout_minutes, bool is_hosted) {
    if (is_hosted && (timeout_minutes == 0 || timeout_minutes > hosted_limit_minutes))
        timeout_minutes = hosted_limit_minutes;
    const long long seconds = timeout_minutes * 60;
    return seconds - std::min(seconds / 4, 30LL * 60);
}

std::string older_free_disk_space(const yaml::Node& value) {
    if (std::ranges::count(value.items, "docker", &yaml::Node::text) > 0) return "max";
    return !value.items.empty() || is_yes(value.text) ? "quick" : "";
}

} // namespace

JobRunners runners_of(const plan::Job& job, const Settings& settings, ForgeKeys& forge) {
    const bool is_azure = job.target.provider == "azure";
    const auto runner = [&](const Strings& labels) {
        return is_azure ? azure_runner(labels, job, forge) : github_runner(labels, job);
    };
    const auto listed = [](const auto& map, const std::string& key) {
        return map.contains(key) ? map.at(key) : Strings();
    };
    Strings labels = listed(settings.runners, job.target.platform);
    if (labels.empty() && !is_azure) labels = listed(job.variants, "github_actions_labels");

    JobRunners runners{.build = runner(labels),
                       .upload = runner({}),
                       .timeout_minutes = timeout_of(job.target, forge)};
    runners.test = runners.build;
    if (!job.cuda_version().empty() && settings.gpu_runners.contains(job.target.platform)) {
        runners.test = runner(settings.gpu_runners.at(job.target.platform));
        runners.test.has_gpu = true;
    }
    runners.time_budget = settings.time_budget;
    if (settings.time_budget == 0 && settings.continuations > 0)
        runners.time_budget = budget_within(runners.timeout_minutes, runners.build.is_hosted);
    return runners;
}

Preparation preparation_of(const plan::Target& target, ForgeKeys& forge) {
    const std::string system = system_of(target.build_platform),
                      azure = "azure.settings_" + system + ".";
    const bool is_azure = target.provider == "azure";
    Preparation result;
    if (is_azure)
        for (const auto& entry : forge.node(azure + "variables").entries)
            result.variables[entry.key] = entry.value.text;
    const auto take_variable = [&](const std::string& name) {
        const auto variable = result.variables.extract(name);
        return variable.empty() ? std::string() : variable.mapped();
    };
    const auto folder = [&](const std::string& key, const std::string& variable) {
        // Feedstocks write Windows paths with doubled backslashes, for conda-smithy.
        const std::string path =
            forge.workflow_setting(key, target).value_or(take_variable(variable));
        return replace_all(path, "\\\\", "\\");
    };
    result.tools_dir = folder("tools_install_dir", "MINIFORGE_HOME");
    result.build_dir = folder("build_workspace_dir", "CONDA_BLD_PATH");
    if (system == "linux")
        result.docker_arguments =
            forge.text("docker.run_args", take_variable("CONDA_FORGE_DOCKER_RUN_ARGS"));

    const auto disk = forge.workflow_setting("free_disk_space", target);
    result.free_disk_space =
        disk ? *disk : older_free_disk_space(forge.node(target.provider + ".free_disk_space"));
    if (!has_item(Strings{"", "skip", "quick", "max"}, result.free_disk_space))
        forge.warn(forge.peek("workflow_settings.free_disk_space"),
                   "free_disk_space should be skip, quick or max, and has no effect");
    if (result.free_disk_space != "quick" && result.free_disk_space != "max")
        result.free_disk_space.clear();

    const bool wants_pagefile = is_yes(take_variable("SET_PAGEFILE"));
    auto pagefile = forge.workflow_setting("pagefile_size", target);
    if (pagefile && !pagefile->empty() && !parse_integer(*pagefile))
        forge.warn(forge.peek("workflow_settings.pagefile_size"),
                   "pagefile_size should be a whole number of GiB, and has no effect");
    if (!pagefile && is_azure && system == "linux")
        pagefile = replace_all(forge.text(azure + "swapfile_size"), "GiB", "");
    if (system != "osx")
        result.pagefile_gib =
            parse_integer(pagefile.value_or(wants_pagefile ? "16" : "")).value_or(0);

    if (!is_azure && system == "win") {
        const auto resize = forge.workflow_setting("resize_partitions", target);
        result.resize_partitions =
            is_yes(resize ? *resize : forge.text("github_actions.resize_win_partitions"));
    }
    const auto store = forge.workflow_setting("store_build_artifacts", target);
    if (const auto word = store ? *store : forge.text(target.provider + ".store_build_artifacts");
        !word.empty())
        result.store_packages = is_yes(word);
    return result;
}

std::string yaml_text(const std::string& text) {
    return yaml::double_quoted(replace_all(text, "${{", "${{ '${{' }}"));
}

std::string system_of(const std::string& platform) {
    return platform.starts_with("osx") ? "osx" : platform.starts_with("win") ? "win" : "linux";
}

} // namespace megabuild::ci
