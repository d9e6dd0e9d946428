#include "cli/placing.hpp"

#include "base/log.hpp"
#include "base/paths.hpp"
#include "base/units.hpp"
#include "cli/output.hpp"
#include "cli/windows_advice.hpp"
#include "os/folders.hpp"
#include "os/process.hpp"
#include "place/marks.hpp"
#include "run/rattler.hpp"
#include "spec/local_files.hpp"

namespace megabuild::cli {
namespace {

namespace fs = std::filesystem;
using place::Part;

const std::string guessed = "a guess", used_last = "used last";
constexpr std::uint64_t guessed_need = 5'000'000'000;

/// 0 if neither the flag nor the spec gives it.
std::uint64_t size_from(const std::string& flag, const std::string& given,
                        std::uint64_t in_spec = 0) {
    if (given.empty()) return in_spec;
    if (const auto size = parse_size(given)) return *size;
    throw InputError({}, flag + ": '" + given + "' is not a size",
                     "write one such as 16GB or 512MiB");
}

std::vector<Path> folders_of(const place::History& history) {
    std::vector<Path> folders;
    for (const auto& [part, folder] : history.made) folders.push_back(folder);
    return folders;
}

place::Sizes peaks_of(const run::Stages& stages, const run::Context& context) {
    const run::Workspace& workspace = context.workspace;
    place::Sizes peaks{{Part::package_cache, context.peak_packages},
                       {Part::temp, 0},
                       {Part::cache, os::disk_use(workspace.cache)},
                       {Part::output, os::disk_use(workspace.output)}};
    for (const auto& stage : stages) {
        auto& peak = peaks[stage.is_test() ? Part::temp : Part::build_root];
        peak = std::max(peak, stage.measured.peak_disk);
    }
    // A stage works beside its core's tree. The other jobs' trees can go if they have to.
    std::uint64_t largest_tree = 0;
    for (const auto& tree : run::rattler::trees(workspace.engine()))
        largest_tree = std::max(largest_tree,
                                os::disk_use(run::rattler::tree_cache(workspace.engine()) / tree));
    peaks[Part::build_root] += largest_tree;
    return peaks;
}

} // namespace

Placing::Placing(const MachineOptions& options, const Path& folder,
                 const std::optional<spec::Spec>& spec)
    : feedstock(place::real_folder(folder)),
      name(spec ? spec->name : spec::value_tag(feedstock.filename().string())), history(feedstock),
      disks(folders_of(history)) {
    const auto spec_resources = spec ? spec->resources : spec::Resources();
    count_jobs(options, spec_resources);
    ask_for_folders(options);
    choose_folders(options, spec_resources);
    for (const Strings* more : {&placement.warnings, &job_count.warnings})
        warnings.insert(warnings.end(), more->begin(), more->end());
    if (os::is_windows && !placement.choices.empty())
        std::ranges::copy(windows_advice(*this, spec), std::back_inserter(warnings));
    for (const auto& warning : warnings) log::warn(warning);
}

void Placing::count_jobs(const MachineOptions& options, const spec::Resources& spec_resources) {
    const std::uint64_t given = size_from("--memory", options.memory);
    memory_is_given_ = given > 0;
    job_request = {.cores = os::core_count(),
                   .memory = given > 0 ? given : machine_memory.available,
                   .compile_memory = spec_resources.compile_memory,
                   .link_memory = spec_resources.link_memory,
                   .jobs = options.jobs};
    resources =
        std::to_string(job_request.compile_memory) + " " + std::to_string(job_request.link_memory);
    if (history.learnt_with_resources != resources) history.learnt_job_memory = 0;
    job_request.learnt_memory = history.learnt_job_memory;
    job_count = place::count_jobs(job_request);
}

void Placing::ask_for_folders(const MachineOptions& options) {
    request.name = name;
    auto variables = os::environment_variables();
    const std::map<Part, std::string> flags{{Part::build_root, options.build_root},
                                            {Part::temp, options.temp_dir},
                                            {Part::cache, options.cache_dir},
                                            {Part::output, options.output_dir}};
    for (const auto& facts : place::parts) {
        if (flags.contains(facts.part) && !flags.at(facts.part).empty())
            request.named[facts.part] = {place::real_folder(flags.at(facts.part)), facts.flag,
                                         true};
        else if (!variables[facts.variable].empty())
            request.named[facts.part] = {place::real_folder(variables[facts.variable]),
                                         facts.variable, true};
    }

    const bool has_candidates = !options.candidates.empty();
    request.sites = has_candidates
                        ? disks.sites_in({options.candidates.begin(), options.candidates.end()})
                        : disks.sites();
    for (const auto& [part, folder] : history.last) {
        const auto holds_it = [&](const place::Offer& site) {
            return is_within(site.folder, folder);
        };
        std::error_code unreachable;
        if (fs::is_directory(folder, unreachable) &&
            (!has_candidates || std::ranges::any_of(request.sites, holds_it)))
            request.preferred[part].push_back({folder, used_last, has_candidates});
    }
    const Path home = place::real_folder(os::user_cache_folder());
    if (!has_candidates && os::is_windows)
        request.sites.push_back({home / "b", "the user's cache"});
    if (!has_candidates && !os::is_windows) {
        request.preferred[Part::build_root].push_back(
            {place::real_folder(home / "build"), "the user's cache"});
        request.preferred[Part::cache].push_back(
            {place::real_folder(home / "sccache" / name), "the user's cache"});
    }
    request.preferred[Part::package_cache] = {
        {place::real_folder(os::usual_package_cache()), "rattler-build's own"}};
    if (request.named.contains(Part::output)) return;
    auto& outputs = request.preferred[Part::output];
    outputs.push_back({place::real_folder(feedstock / "output"), "in the feedstock", true});
    // Another output folder would mean building everything again.
    for (const auto& output : outputs)
        if (fs::exists(output.folder / ".megabuild"))
            request.named.try_emplace(Part::output, output.folder, "holds earlier packages");
}

void Placing::choose_folders(const MachineOptions& options, const spec::Resources& spec_resources) {
    if (const auto need = size_from("--need", options.need, spec_resources.disk)) {
        need_source = options.need.empty() ? "resources.disk" : "--need";
        request.need = place::split_need(need);
    } else if (!history.measured.empty()) {
        need_source = "the last run";
        for (const auto& [part, peak] : history.measured) request.need[part] = peak + peak / 5;
    } else {
        need_source = guessed;
        request.need = place::split_need(guessed_need);
    }
    placement = place::choose(request, disks);
    if (need_source != guessed || (placement.fits && placement.warnings.empty())) return;
    // A guess may steer the choice, but is no ground for a refusal or a warning.
    request.need = place::split_need(0);
    placement = place::choose(request, disks);
}

bool Placing::has_room() const {
    return placement.fits ||
           (request.named.contains(Part::build_root) && !placement.choices.empty());
}

std::vector<Strings> Placing::volume_rows() {
    std::vector<place::Offer> offers = request.preferred[Part::build_root];
    if (request.named.contains(Part::build_root)) offers = {request.named.at(Part::build_root)};
    offers.insert(offers.end(), request.sites.begin(), request.sites.end());
    std::vector<Strings> rows{{"VOLUME", "SIZE", "FREE", "NEED", "BUILD ROOT", "NOTE"}};
    std::set<Path> listed;
    for (const auto& offer : offers) {
        const os::Volume volume = disks.volume_of(offer.folder);
        if (!listed.insert(volume.mount).second) continue;
        std::uint64_t placed = 0;
        for (const auto& [part, choice] : placement.choices)
            placed += choice.volume.mount == volume.mount ? choice.need : 0;
        const bool is_used = has_room() && placed > 0;
        const std::uint64_t for_root =
            request.need.at(Part::build_root) + request.need.at(Part::package_cache);
        std::string note = is_used ? "used" : place::objection(Part::build_root, offer, disks);
        if (note.empty() && volume.free < for_root) note = "too small";
        if (note.empty() && !has_room()) note = "too small for all parts";
        const auto size = [&](std::uint64_t bytes) {
            return volume.capacity == 0 ? "?" : format_size(bytes);
        };
        rows.push_back({volume.mount.string(), size(volume.capacity), size(volume.free),
                        format_size(is_used      ? placed
                                    : has_room() ? 0
                                                 : place::total_of(request.need)),
                        offer.folder.string(), note});
    }
    return rows;
}

void Placing::require_room() {
    if (has_room()) return;
    throw Failure("no volume has room for this build, which needs " +
                  format_size(place::total_of(request.need)) + " by " + need_source + "\n\n" +
                  table(volume_rows()) +
                  "\n  hint: free some space ('megabuild clean' may), name a folder with "
                  "--build-root, or correct the "
                  "need with --need");
}

place::Variables Placing::variables() const {
    auto all = place::variables_for(placement.folders());
    if (const auto own = os::environment_variables()["CONDA_PKGS_DIRS"]; !own.empty())
        all["CONDA_PKGS_DIRS"] = own;
    return all;
}

run::Workspace Placing::workspace(const std::string& project) {
    if (placement.choices.empty()) require_room();
    run::Workspace folders(project, feedstock, placement.folders());
    if (!fs::exists(folders.journal())) require_room();
    return folders;
}

void Placing::move_into(run::Workspace& workspace) {
    workspace.open([](const Path& folder) {
        log::note("Waiting for another megabuild, which is using " + folder.string());
    });
    if (has_room()) settle({{Part::build_root, workspace.root}, {Part::temp, workspace.temp_home}});
    for (const auto& [part, choice] : placement.choices)
        if (choice.why.starts_with("the roomiest") ||
            (part == Part::output && is_within(workspace.root.parent_path(), choice.folder)))
            log::note(std::string("The ") + place::facts_of(part).title + " is " +
                      choice.folder.string() + "; 'megabuild place' says why");
    // Each stage gets a temp folder of its own.
    for (const char* variable : {"CONDA_BLD_PATH", "CONDA_PKGS_DIRS", "RATTLER_CACHE_DIR"})
        os::set_environment_variable(variable, variables().at(variable));
}

void Placing::settle(const place::Folders& marked) {
    const auto folders = placement.folders();
    history.made.insert(marked.begin(), marked.end());
    for (const Part part : {Part::cache, Part::package_cache}) {
        const Path& folder = folders.at(part);
        if (part == Part::package_cache && !is_within(folders.at(Part::build_root), folder))
            continue;
        if (fs::exists(folder) && !place::marked_for(folder)) continue;
        place::claim_folder(folder, feedstock);
        history.made.emplace(part, folder);
    }
    for (const Part part : {Part::build_root, Part::cache}) history.last[part] = folders.at(part);
    if (!request.named.contains(Part::output))
        history.last[Part::output] = folders.at(Part::output);
    save_history();
}

void Placing::apply_to(run::Settings& settings) const {
    settings.jobs = job_count.jobs;
    settings.links = job_request.link_memory > 0 ? job_count.links : 0;
    settings.slots_per_link = job_count.slots_per_link;
    if (memory_is_given_) settings.memory_limit = job_request.memory;
    settings.build_root_need = need_source == guessed ? 0 : request.need.at(Part::build_root);
}

void Placing::learn_from(const run::Stages& stages, const run::Context& context) {
    const auto still_short = [](const run::Stage& stage) {
        return diagnose::ran_out_of_memory(stage.findings);
    };
    const bool fewer_jobs_helped =
        context.settings.jobs < job_count.jobs && std::ranges::none_of(stages, still_short);
    if (fewer_jobs_helped) {
        history.learnt_job_memory =
            place::job_memory_for(context.settings.jobs, job_request.memory);
        history.learnt_with_resources = resources;
    }
    // A run that compiled no core, or did not finish, has not seen the peak.
    const auto compiled_core = [](const run::Stage& stage) {
        return stage.state == run::State::done && (stage.kind == "core" || stage.kind == "job");
    };
    const bool saw_peak = std::ranges::any_of(stages, compiled_core) &&
                          std::ranges::all_of(stages, &run::Stage::succeeded);
    if (saw_peak) history.measured = peaks_of(stages, context);
    if (fewer_jobs_helped || saw_peak) save_history();
}

void Placing::save_history() const {
    try {
        history.save();
    } catch (const Failure& failure) {
        log::warn(std::string(failure.what()) + "; the next run will not know this one's places");
    }
}

} // namespace megabuild::cli
