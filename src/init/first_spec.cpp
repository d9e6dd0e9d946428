#include "init/first_spec.hpp"

#include "base/yaml_writer.hpp"
#include "variant/version.hpp"

#include <map>

namespace megabuild::init {
namespace {

using yaml::map;
using yaml::Node;
using yaml::string;
using yaml::strings;

/// conda-forge's name for what `find_package` looks for.
const std::map<std::string, std::string> host_packages{{"boost", "libboost-devel"},
                                                       {"eigen3", "eigen"},
                                                       {"fmt", "fmt"},
                                                       {"hdf5", "hdf5"},
                                                       {"nlohmann_json", "nlohmann_json"},
                                                       {"png", "libpng"},
                                                       {"jpeg", "libjpeg-turbo"},
                                                       {"spdlog", "spdlog"},
                                                       {"tbb", "tbb-devel"},
                                                       {"torch", "libtorch"},
                                                       {"yaml-cpp", "yaml-cpp"},
                                                       {"zlib", "zlib"}};
const Strings blas_packages{"blas", "cblas", "lapack", "mkl", "openblas"},
    cuda_packages{"cuda", "cudatoolkit"}, binding_libraries{"pybind11", "nanobind", "numpy"},
    needing_nothing{"threads",      "openmp",     "git",       "python",  "python3",
                    "pythoninterp", "pythonlibs", "pkgconfig", "doxygen", "protobuf"};

std::string conda_name(const std::string& name) {
    std::string result = to_lower(name);
    std::ranges::replace_if(
        result,
        [](char letter) {
            return !has_text("abcdefghijklmnopqrstuvwxyz0123456789_.", {&letter, 1});
        },
        '-');
    return result.substr(std::min(result.find_first_not_of("-."), result.size()));
}

/// conda's form of a Python requirement such as "Scikit_Build_Core[pyproject]>=0.9". Empty for one
/// with an environment marker or an address.
std::string conda_requirement(const std::string& requirement) {
    if (has_text(requirement, ";") || has_text(requirement, "@")) return "";
    const auto versions = requirement.find_first_of("<>=!~");
    std::string name = conda_name(
        std::string(trim(requirement.substr(0, std::min(versions, requirement.find('['))))));
    if (name == "torch") name = "pytorch";
    if (name == "scikit_build_core") name = "scikit-build-core";
    if (name == "cmake" || name == "ninja" || name == "wheel") return "";
    return versions == std::string::npos
               ? name
               : name + " " + replace_all(requirement.substr(versions), " ", "");
}

bool mentions(const std::string& name, const Strings& words) {
    return std::ranges::any_of(
        words, [&](const std::string& word) { return has_text("_" + to_upper(name), word); });
}

/// Inverts `value` for an option with a negative name, such as DISABLE_CUDA.
std::string in_sense_of(const std::string& option, const std::string& value) {
    if (!mentions(option, {"_NO_", "_DISABLE_", "_SKIP_", "_WITHOUT_"})) return value;
    return value == "ON" ? "OFF" : value == "OFF" ? "ON" : replace_all(value, "!=", "==");
}

class Author {
public:
    explicit Author(const Survey& facts)
        : facts_(facts), is_wheel_(!facts.backend.empty() && !facts.wheel_is_separate),
          has_python_(!facts.backend.empty() || facts.has_python_module ||
                      finds(binding_libraries)),
          has_cuda_(finds(cuda_packages) || has_item(facts.languages, "cuda")) {}

    FirstSpec write(const std::string& source) {
        const std::string name = conda_name(facts_.name);
        const bool has_version =
            !facts_.version.empty() &&
            facts_.version.find_first_not_of("0123456789.abcdeoprstv+") == std::string::npos;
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
            {"source", map({{"path", string(source)}})},
            {"about", about()},
            {"matrix", matrix()},
            {"presets", strings(finds({"protobuf"}) ? Strings{"protobuf"} : Strings())},
            {"build", build()},
            {"requirements", map({{"host", strings(shared_requirements())}})},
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
        const bool cuda_is_optional = !options({"CUDA", "GPU"}, "").empty();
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
    std::vector<yaml::Entry> options(const Strings& words, const std::string& value) const {
        std::vector<yaml::Entry> defines;
        for (const auto& option : facts_.options)
            if (mentions(option, words) && (words == extras_ || !mentions(option, extras_)))
                defines.push_back({option, string(in_sense_of(option, value))});
        return defines;
    }

    Node build() {
        auto defines = options(extras_, "OFF");
        if (has_cuda_)
            std::ranges::copy(options({"CUDA", "GPU"}, R"(${{ cuda != "none" }})"),
                              std::back_inserter(defines));
        Strings languages = facts_.languages;
        std::erase_if(languages, [](const std::string& name) {
            return name != "c" && name != "cxx" && name != "fortran";
        });
        const bool is_usual = has_item(languages, "cxx") && !has_item(languages, "fortran");
        return map({{"system", string(is_wheel_ ? "wheel" : "cmake")},
                    {"languages", strings(is_usual ? Strings() : languages)},
                    {"defines", map(defines)}});
    }

    /// With no option to turn the bindings off, the core stage builds them too.
    bool core_needs_python() const {
        return is_wheel_ ||
               (has_python_ && !facts_.wheel_is_separate && options(python_words_, "").empty());
    }

    Strings python_requirements() const {
        Strings names;
        const auto add = [&](const std::string& spec) {
            const auto has_name = [&](const std::string& known) {
                return split(known, ' ')[0] == split(spec, ' ')[0];
            };
            if (!spec.empty() && std::ranges::none_of(names, has_name)) names.push_back(spec);
        };
        if (!facts_.backend.empty())
            for (const auto& requirement : facts_.build_requirements)
                add(conda_requirement(requirement));
        add(facts_.backend);
        for (const auto& library : binding_libraries) add(finds({library}) ? library : "");
        add(finds({"torch"}) ? "pytorch" : "");
        return names;
    }

    Strings shared_requirements() {
        Strings names = core_needs_python() ? python_requirements() : Strings(), unknown;
        if (core_needs_python() && !is_wheel_) names.insert(names.begin(), "python");
        for (const auto& package : facts_.packages) {
            const auto is_in = [&](const Strings& list) { return has_item(list, package); };
            if (host_packages.contains(package))
                names.push_back(host_packages.at(package));
            else if (!is_in(blas_packages) && !is_in(cuda_packages) && !is_in(binding_libraries) &&
                     !is_in(needing_nothing) && package != to_lower(facts_.name) &&
                     !has_text(package, "${"))
                unknown.push_back(package);
        }
        if (!unknown.empty())
            to_do("build", "add to 'requirements.host' whichever of these the build needs: " +
                               join(unknown, ", "));
        return names;
    }

    Strings components(bool of_python) const {
        Strings names = facts_.components;
        const auto is_of_python = [&](const std::string& name) {
            return mentions(name, python_words_);
        };
        if (is_wheel_ || std::ranges::none_of(names, is_of_python) ||
            std::ranges::all_of(names, is_of_python))
            return {};
        std::erase_if(names,
                      [&](const std::string& name) { return is_of_python(name) != of_python; });
        return names;
    }

    Node core() {
        if (facts_.languages.empty())
            to_do("build", "there is no CMake project, and so no core to compile once");
        else if (!facts_.installs_files && !is_wheel_)
            to_do("build", "the project needs install() rules");
        else if (is_wheel_ && !facts_.has_shared_library)
            to_do("build",
                  "the wheel must install the core as a shared library, and none was seen");
        if (is_wheel_) {
            comments_["build"] += std::string(comments_["build"].empty() ? "" : "\n# ") +
                                  "The wheel's libraries, and its programs, headers and CMake "
                                  "files, become the core's package.";
            return {};
        }
        const bool installs_module = core_needs_python() && components(false).empty();
        return map(
            {{"defines", map(options(python_words_, "OFF"))},
             {"component", strings(components(false))},
             {"files", strings(installs_module ? Strings{"!**/site-packages"} : Strings())}});
    }

    Node bindings() {
        const bool is_separate = facts_.wheel_is_separate, by_cmake = !is_wheel_ && !is_separate;
        auto defines = by_cmake ? options(python_words_, "ON") : std::vector<yaml::Entry>();
        if (by_cmake)
            for (const auto& variable : facts_.site_variables)
                defines.push_back({variable, string("$SP_DIR")});
        Strings run;
        for (const auto& requirement : facts_.run_requirements)
            if (const auto spec = conda_requirement(requirement); !spec.empty())
                run.push_back(spec);
            else
                to_do("bindings",
                      "add to 'bindings.requirements.run' where it applies: " + requirement);
        if (facts_.imports.empty())
            to_do("bindings", "name the module to test in 'bindings.imports'");
        return map(
            {{"system", is_separate ? string("wheel") : Node()},
             {"against", string(is_separate ? "installed" : "tree")},
             {"defines", map(defines)},
             {"component", strings(components(true))},
             {"requirements",
              map({{"host", strings(core_needs_python() ? Strings() : python_requirements())},
                   {"run", strings(run)}})},
             {"imports", strings(facts_.imports)}});
    }

    const Strings extras_{"_TEST", "UNITTEST", "_EXAMPLE", "_BENCHMARK", "_DOC"},
        python_words_{"PYTHON", "BINDING", "PYBIND"};
    const Survey& facts_;
    const bool is_wheel_, has_python_, has_cuda_;
    std::map<std::string, std::string> comments_;
    Strings left_to_do_;
};

} // namespace

FirstSpec first_spec(const Survey& facts, const std::string& source) {
    return Author(facts).write(source);
}

} // namespace megabuild::init
