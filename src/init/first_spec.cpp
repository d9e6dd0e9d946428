#include "init/first_spec.hpp"

#include "base/yaml_writer.hpp"
#include "init/conda_names.hpp"
#include "init/python_requirement.hpp"
#include "init/script_commands.hpp"
#include "init/versions.hpp"
#include "variant/version.hpp"

#include <map>

namespace megabuild::init {
namespace {

using yaml::map;
using yaml::Node;
using yaml::string;
using yaml::strings;

const Strings blas_packages{"blas", "cblas", "lapack", "mkl", "openblas"},
    cuda_packages{"cuda", "cudatoolkit"},
    binding_libraries{"pybind11", "nanobind", "numpy", "cython"},
    needing_nothing{"threads",      "openmp",     "git",       "python", "python3",
                    "pythoninterp", "pythonlibs", "pkgconfig", "doxygen"};

bool mentions(const std::string& name, const Strings& words) {
    return std::ranges::any_of(words, [&](const std::string& word) {
        return has_text("_" + replace_all(to_upper(name), "-", "_"), word);
    });
}

enum class Setting { off, on, with_cuda };

/// An option with a negative name, such as DISABLE_CUDA, gets the opposite.
std::string value_for(const Option& option, Setting setting) {
    const bool is_negative = mentions(option.name, {"_NO_", "_DISABLE_", "_SKIP_", "_WITHOUT_"});
    if (setting != Setting::with_cuda)
        return (setting == Setting::on) != is_negative ? option.on : option.off;
    const std::string condition = is_negative ? R"(cuda == "none")" : R"(cuda != "none")";
    if (option.on != "enabled") return "${{ " + condition + " }}";
    return R"(${{ "enabled" if )" + condition + R"( else "disabled" }})";
}

Node string_if_any(const std::string& text) {
    return text.empty() ? Node() : string(text);
}

class Author {
public:
    explicit Author(const Survey& facts)
        : facts_(facts), is_wheel_(!facts.backend.empty() && !facts.wheel_is_separate),
          has_python_(!facts.backend.empty() || facts.has_python_module ||
                      finds(binding_libraries)),
          has_cuda_(finds(cuda_packages) || has_item(facts.languages, "cuda")),
          has_core_(!is_wheel_ || facts.has_shared_library),
          script_(is_wheel_ ? ScriptCommands() : script_commands(facts)) {}

    FirstSpec write() {
        const std::string name = conda_name(facts_.name);
        const bool has_version = is_release_version(facts_.version);
        if (name.empty()) to_do("name", "name the package");
        if (!has_version) to_do("version", "fill in the version");
        if (facts_.license.empty() || facts_.license_file.empty())
            to_do("about", "fill in 'license' and 'license_file'");
        comments_["source"] = "For a release, write its url and sha256 in place of the path.";
        comments_["matrix"] =
            "Each platform, CUDA and BLAS is a job, which compiles the core once for all Pythons.";
        const Node root = map({
            {"schema_version", yaml::plain("1")},
            {"name", string(name.empty() ? "project" : name)},
            {"version", string(has_version ? facts_.version : "0")},
            {"source", map({{"path", string(facts_.layout.source)}})},
            {"about", about()},
            {"matrix", matrix()},
            {"presets", strings(uses("protobuf") ? Strings{"protobuf"} : Strings())},
            {"build", build()},
            {"requirements", map({{"build", strings(tools())}, {"host", shared_requirements()}})},
            {"core", core()},
            {"bindings", has_python_ ? bindings() : Node()},
        });
        return {"# Written by `megabuild init`, and yours to edit. `megabuild matrix` shows what "
                "it gives.\n" +
                    yaml::write(root, comments_).text,
                left_to_do_};
    }

private:
    bool finds(const Strings& names) const {
        return std::ranges::any_of(
            names, [&](const std::string& name) { return facts_.packages.contains(name); });
    }

    bool uses(const std::string& package) const {
        return facts_.packages.contains(package) && !facts_.unused_packages.contains(package);
    }

    void to_do(const std::string& key, const std::string& task) {
        std::string& comment = comments_[key];
        comment += (comment.empty() ? "TODO: " : "; ") + replace_all(task, "\n", " ");
        left_to_do_.push_back(task);
    }

    Node about() const {
        std::vector<yaml::Entry> entries{{"summary", string(facts_.summary)},
                                         {"homepage", string(facts_.homepage)},
                                         {"license", string(facts_.license)},
                                         {"license_file", string(facts_.license_file)}};
        std::erase_if(entries, [](const yaml::Entry& entry) {
            return entry.value.text.empty() && entry.key != "summary";
        });
        if (facts_.summary.empty()) entries[0].value.text = facts_.name;
        return map(entries);
    }

    Strings pythons() {
        const Strings usual{"3.11", "3.12", "3.13", "3.14"};
        const std::string allowed = replace_all(facts_.python_versions, " ", "");
        Strings kept;
        try {
            for (const auto& python : usual)
                if (allowed.empty() || variant::version_matches(python + ".99", allowed))
                    kept.push_back(python);
        } catch (const InputError&) {
            kept.clear();
        }
        if (kept.empty())
            to_do("build", "list in 'matrix.python' the versions that fit " + allowed);
        return kept.empty() ? usual : kept;
    }

    Node matrix() {
        const bool cuda_is_optional = !options(cuda_words(), Setting::on).empty();
        if (has_cuda_ && !cuda_is_optional)
            to_do("build", "if CUDA is optional, add 'none' to 'matrix.cuda', with the define that "
                           "turns it off");
        const Strings cuda = cuda_is_optional ? Strings{"none", "12.9"} : Strings{"12.9"};
        return map({{"platform", strings({"linux-64"})},
                    {"python", strings(has_python_ ? pythons() : Strings())},
                    {"cuda", strings(has_cuda_ ? cuda : Strings())},
                    {"blas", strings(finds(blas_packages) ? Strings{"generic"} : Strings())}});
    }

    /// The project's options that have one of these words in their names. Options for tests and
    /// other extras count only when `words` asks for those.
    std::vector<yaml::Entry> options(const Strings& words, Setting setting) const {
        std::vector<yaml::Entry> defines;
        for (const auto& option : facts_.options)
            if (mentions(option.name, words) &&
                (words == extras_ || !mentions(option.name, extras_)))
                defines.push_back({option.name, string(value_for(option, setting))});
        return defines;
    }

    /// Beside an option for CUDA, one for "GPU" means another kind, such as OpenCL.
    Strings cuda_words() const { return {options({"CUDA"}, Setting::on).empty() ? "GPU" : "CUDA"}; }

    std::string system() const {
        if (is_wheel_) return "wheel";
        if (!script_.commands.empty()) return "script";
        return facts_.layout.system == System::meson ? "meson" : "cmake";
    }

    Node build() {
        auto defines = options(extras_, Setting::off);
        if (has_cuda_)
            std::ranges::copy(options(cuda_words(), Setting::with_cuda),
                              std::back_inserter(defines));
        std::vector<yaml::Entry> variables;
        // As a variable it also reaches the CMake that a setup.py or a sub-build starts.
        if (facts_.needs_old_cmake)
            variables.push_back({"CMAKE_POLICY_VERSION_MINIMUM", string("3.5")});
        if (facts_.version_is_from_git)
            variables.push_back({"SETUPTOOLS_SCM_PRETEND_VERSION", string("$PKG_VERSION")});
        Strings languages = facts_.languages;
        std::erase_if(languages, [](const std::string& name) {
            return !has_item(Strings{"c", "cxx", "fortran", "rust"}, name);
        });
        const bool is_usual = has_item(languages, "cxx") && !has_item(languages, "fortran") &&
                              !has_item(languages, "rust");
        if (!script_.task.empty()) to_do("build", script_.task);
        // Bindings that are a wheel of their own take nothing of the core's build.
        const bool is_shared = !facts_.wheel_is_separate;
        return map({{"system", string(system())},
                    {"languages", strings(is_usual ? Strings() : languages)},
                    {"source_dir", string_if_any(is_wheel_   ? facts_.layout.python_folder
                                                 : is_shared ? facts_.layout.core_folder
                                                             : "")},
                    {"defines", map(defines)},
                    {"env", map(variables)},
                    {"script", strings(is_shared ? script_.commands : Strings())}});
    }

    Strings tools() const {
        Strings names = facts_.tools;
        for (const auto& tool : script_.tools) add_once(names, tool);
        return names;
    }

    /// With no option to turn the bindings off, the core stage builds them too.
    bool core_needs_python() const {
        return is_wheel_ || (has_python_ && !facts_.wheel_is_separate &&
                             options(python_words_, Setting::on).empty());
    }

    /// Those that apply somewhere. Each that cannot be said becomes a task for the list `key`.
    std::vector<PythonRequirement> converted(const Strings& written, const std::string& key) {
        std::vector<PythonRequirement> requirements;
        for (const auto& text : written)
            if (const auto requirement = python_requirement(text); !requirement)
                to_do("bindings", "add to '" + key + "' where it applies: " + text);
            else if (requirement->condition != "false")
                requirements.push_back(*requirement);
        return requirements;
    }

    /// What the Python part is built with, worked out once.
    const std::vector<PythonRequirement>& python_tools() {
        if (python_tools_) return *python_tools_;
        auto all = converted(facts_.backend.empty() ? Strings() : facts_.build_requirements,
                             "requirements.host");
        std::erase_if(all, [](const PythonRequirement& tool) {
            return has_item(Strings{"cmake", "ninja", "wheel"}, tool.name);
        });
        Strings implied{facts_.backend, finds({"torch"}) ? "pytorch" : ""};
        for (const auto& library : binding_libraries)
            if (finds({library})) implied.push_back(library);
        for (const auto& name : implied)
            if (!name.empty() && std::ranges::count(all, name, &PythonRequirement::name) == 0)
                all.push_back({name});
        return python_tools_.emplace(std::move(all));
    }

    static bool differs_by_python(const PythonRequirement& requirement) {
        return has_text(requirement.condition, "python");
    }

    Node shared_requirements() {
        Node list = strings(core_needs_python() && !is_wheel_ ? Strings{"python"} : Strings());
        const auto add = [&](const Node& item) {
            if (!item.is_scalar() || !has_item(yaml::texts_of(list.items), item.text))
                list.items.push_back(item);
        };
        // The core cannot depend on which Python it is built with, so it takes any version of
        // such a tool, and the bindings narrow that.
        for (const auto& tool : core_needs_python() ? python_tools() : no_requirements_)
            if (!differs_by_python(tool) || has_core_)
                add(differs_by_python(tool) ? string(tool.name) : tool.item());
        Strings unknown;
        for (const auto& package : facts_.packages) {
            const auto is_in = [&](const Strings& names) { return has_item(names, package); };
            const std::string known =
                package == "protobuf" ? "libprotobuf" : library_package(package);
            if (is_in(blas_packages) || is_in(cuda_packages) || is_in(binding_libraries) ||
                is_in(needing_nothing) || package == to_lower(facts_.name) ||
                has_text(package, "${"))
                continue;
            if (!uses(package)) {
                if (!known.empty())
                    to_do("build", "decide whether to build with conda-forge's " + known +
                                       ", which is left out because " +
                                       facts_.unused_packages.at(package));
            } else if (known.empty()) {
                unknown.push_back(package);
            } else if (package != "protobuf") {
                add(string(known));
            }
        }
        if (!unknown.empty())
            to_do("build", "add whichever of these the build needs to 'requirements', a library "
                           "under 'host' and a program under 'build': " +
                               join(unknown, ", "));
        return list;
    }

    Strings components(bool of_python) const {
        Strings names = facts_.components;
        const auto is_of_python = [&](const std::string& name) {
            return mentions(name, python_words_);
        };
        if (is_wheel_ || facts_.wheel_is_separate || std::ranges::none_of(names, is_of_python) ||
            std::ranges::all_of(names, is_of_python))
            return {};
        std::erase_if(names,
                      [&](const std::string& name) { return is_of_python(name) != of_python; });
        return names;
    }

    Node core() {
        if (!has_core_) return yaml::plain("false");
        if (is_wheel_) {
            comments_["build"] += std::string(comments_["build"].empty() ? "" : "\n# ") +
                                  "The wheel's libraries, and its programs, headers and CMake "
                                  "files, become the core's package.";
            return {};
        }
        if (!facts_.installs_files && script_.commands.empty())
            to_do("build", system() == "meson" ? "the project's targets need 'install: true'"
                                               : "the project needs install() rules");
        const bool installs_module = core_needs_python() && components(false).empty(),
                   is_separate = facts_.wheel_is_separate;
        // Without bindings, a project that is known to be programs needs no `lib` before its name.
        const bool is_programs = !has_python_ && !facts_.programs.empty();
        std::vector<Node> tests;
        if (!facts_.programs.empty())
            tests.push_back(map({{"package_contents", map({{"bin", strings(facts_.programs)}})}}));
        return map({{"name", string_if_any(is_programs ? conda_name(facts_.name) : "")},
                    {"source_dir", string_if_any(is_separate ? facts_.layout.core_folder : "")},
                    {"script", strings(is_separate ? script_.commands : Strings())},
                    {"defines", map(options(python_words_, Setting::off))},
                    {"component", strings(components(false))},
                    {"files", strings(installs_module ? Strings{"!**/site-packages"} : Strings())},
                    {"tests", yaml::sequence(tests)}});
    }

    Node bindings() {
        const bool is_separate = facts_.wheel_is_separate, in_tree = !is_wheel_ && !is_separate;
        auto defines = in_tree ? options(python_words_, Setting::on) : std::vector<yaml::Entry>();
        if (in_tree)
            for (const auto& variable : facts_.site_variables)
                defines.push_back({variable, string("$SP_DIR")});
        Node host = strings({}), run = strings({});
        for (const auto& tool : python_tools())
            if (!core_needs_python() || differs_by_python(tool)) host.items.push_back(tool.item());
        for (const auto& needed : converted(facts_.run_requirements, "bindings.requirements.run"))
            run.items.push_back(needed.item());
        if (facts_.imports.empty())
            to_do("bindings", "name the module to test in 'bindings.imports'");
        const std::string folder = is_separate ? facts_.layout.python_folder : "";
        if (!folder.empty())
            to_do("bindings", "check that the build in " + folder +
                                  "/ links to the installed core, and compiles no copy of it");
        const bool asks_pkg_config = is_separate && facts_.wheel_uses_pkg_config;
        return map({{"system", is_separate ? string("wheel") : Node()},
                    {"against", has_core_ ? string(is_separate ? "installed" : "tree") : Node()},
                    {"source_dir", string_if_any(folder)},
                    {"defines", map(defines)},
                    {"component", strings(components(true))},
                    {"requirements",
                     map({{"build", strings(asks_pkg_config ? Strings{"pkg-config"} : Strings())},
                          {"host", host},
                          {"run", run}})},
                    {"imports", strings(facts_.imports)}});
    }

    const Strings extras_{"_TEST", "UNITTEST", "_EXAMPLE", "_BENCHMARK", "_DOC"},
        python_words_{"PYTHON", "BINDING", "PYBIND"};
    const Survey& facts_;
    const bool is_wheel_, has_python_, has_cuda_, has_core_;
    const ScriptCommands script_;
    const std::vector<PythonRequirement> no_requirements_;
    std::optional<std::vector<PythonRequirement>> python_tools_;
    std::map<std::string, std::string> comments_;
    Strings left_to_do_;
};

} // namespace

FirstSpec first_spec(const Survey& facts) {
    return Author(facts).write();
}

} // namespace megabuild::init
