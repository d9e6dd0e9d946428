#include "lint/checks.hpp"

#include "lint/architectures.hpp"
#include "lint/cuda_support.hpp"

namespace megabuild::lint {
namespace {

/// "12.9" from "cuda-nvcc_linux-64 =12.9.*".
std::string version_in(const std::string* requirement) {
    const Strings words = requirement ? split_words(*requirement) : Strings{};
    if (words.size() < 2 || words[1].find_first_of("<>,|!") != std::string::npos) return "";
    return replace_all(replace_all(replace_all(words[1], "=", ""), ".*", ""), "*", "");
}

class ToolchainCheck {
public:
    ToolchainCheck(const Subject& subject, const plan::TargetRendering& target,
                   const recipe::Output& output, Findings& findings)
        : subject_(subject), target_(target), output_(output), findings_(findings),
          cuda_(version_in(compiler_in(output, {"cuda-nvcc", "nvcc"}))) {}

    void run() {
        check_stdlib();
        if (cuda_.empty()) return;
        check_host_compiler("gcc", {"gxx"});
        check_host_compiler("clang", {"clangxx"});
        check_architectures();
    }

private:
    void add(Finding finding) {
        finding.platforms = {target_.platform};
        findings_.push_back(std::move(finding));
    }

    void check_stdlib() {
        const Strings compilers = split_words(
            "gcc gxx gfortran clang clangxx flang vs2017 vs2019 vs2022 vs2026 rust go-cgo");
        if (!compiler_in(output_, compilers)) return;
        const std::string* own = target_.config.value("c_stdlib", {});
        if (compiler_in(output_, {"sysroot", "macosx", "vs", "m2w64-sysroot", own ? *own : "c"}))
            return;
        const bool uses_mingw = target_.platform.starts_with("win-") &&
                                compiler_in(output_, {"gcc", "gxx", "gfortran"});
        const Position place = subject_.place_of(
            output_, uses_mingw ? Strings{"m2w64_", "compiler("} : Strings{"compiler("});
        // A compiler that is named outright is there to be wrapped or tested, and not to compile
        // the package.
        if (place.line == output_.position.line) return;
        add({.code = "missing-stdlib",
             .position = place,
             .message =
                 "'" + output_.name +
                 "' has a compiler but no stdlib, so it does not say which systems it runs on",
             .fix = std::string("add stdlib('") + (uses_mingw ? "m2w64_c" : "c") +
                    "') beside the compiler"});
    }

    void check_host_compiler(const std::string& family, const Strings& packages) {
        const std::string version = version_in(compiler_in(output_, packages));
        const auto major = parse_integer(split(version, '.').front());
        const auto newest = newest_host_compiler(cuda_, family);
        if (!major || !newest || *major <= *newest || chooses_host_compiler()) return;
        add({.code = "cuda-host-compiler",
             .severity = Severity::error,
             .position = origin_of("cxx_compiler_version", version),
             .message =
                 "CUDA " + cuda_ + " rejects " + family + " " + version + " as its host compiler",
             .fix =
                 "use " + family + " " + std::to_string(*newest) + " or older with this CUDA" +
                 (subject_.spec ? "; without a pin, the matrix chooses one"
                                : ", by zipping cxx_compiler_version with cuda_compiler_version")});
    }

    /// The recipe may overrule the check, or hand nvcc another compiler.
    bool chooses_host_compiler() const {
        const auto does = [](const TextFile& file) {
            const std::string code = file.code_on(file.all());
            return std::ranges::any_of(
                Strings{"allow-unsupported-compiler", "CUDAHOSTCXX", "CUDA_HOST_COMPILER", "ccbin"},
                [&](const auto& sign) { return has_text(code, sign); });
        };
        return does(subject_.written) || std::ranges::any_of(subject_.scripts, does);
    }

    /// Where the user set a key's value, or else where the recipe asks for CUDA.
    Position origin_of(const std::string& key, const std::string& text) const {
        if (const spec::Spec* spec = subject_.spec) {
            if (!spec->pin(key).is_null()) return spec->pin(key).position;
            const spec::Axis* cuda = spec->matrix.find("cuda");
            return cuda ? cuda->position : spec->position;
        }
        if (target_.config.has(key))
            for (const std::size_t row : target_.config.rows(key, output_.variant)) {
                const variant::Value& value = target_.config.values.at(key)[row];
                if (value.text == text &&
                    std::ranges::count(subject_.configs, value.origin.file, &TextFile::path) > 0)
                    return value.origin;
            }
        return subject_.place_of(output_, {"'cuda')", "\"cuda\")"});
    }

    void check_architectures() {
        for (const auto& [key, value] : output_.variant)
            for (const auto& list : architecture_lists({to_upper(key) + "=" + value}))
                check_list(list, [&](const auto&) { return origin_of(key, value); });
        Strings inline_script;
        for (const auto& text : output_.details.script)
            std::ranges::copy(split_lines(text), back_inserter(inline_script));
        const TextFile* file = script_file();
        const auto in_file =
            file ? architecture_lists(file->lines) : std::vector<ArchitectureList>{};
        for (const auto& list : in_file)
            check_list(list, [&](const auto&) { return file->at(list.line_index); });
        for (const auto& list : architecture_lists(inline_script))
            if (!file || !has_text(file->code_on(file->all()), list.variable + "="))
                check_list(list, [&](const auto& written) {
                    return place_in_recipe(list.variable, written);
                });
    }

    const TextFile* script_file() const {
        const bool on_windows = target_.platform.starts_with("win-");
        const std::string ending = on_windows ? ".bat" : ".sh";
        bool has_commands = false;
        for (const auto& text : output_.details.script) {
            if (const TextFile* file =
                    subject_.script_named(text.ends_with(ending) ? text : text + ending))
                return file;
            has_commands |=
                !has_text(split_words(text + " -").front(), "=") && text != to_upper(text);
        }
        if (has_commands || !output_.details.is_top_level) return nullptr;
        const bool is_bld = on_windows && subject_.inputs.format == recipe::Format::meta_yaml;
        return subject_.script_named((is_bld ? "bld" : "build") + ending);
    }

    Position place_in_recipe(const std::string& variable, const std::string& written) const {
        const TextFile& file = subject_.written;
        const recipe::Outline& outline = subject_.written_outline(output_);
        for (const auto* entry : outline.find_all(variable))
            if (const auto place = file.find(written, entry->lines)) return *place;
        for (const int number : outline.lines)
            if (has_text(file.code_on(number), variable) && has_text(file.code_on(number), written))
                return {file.path, number};
        return subject_.place_of(output_, {variable});
    }

    void check_list(const ArchitectureList& list,
                    const std::function<Position(const std::string&)>& place) {
        for (const auto& [written, number] : list.architectures)
            if (const std::string problem = architecture_problem(cuda_, number); !problem.empty())
                add({.code = "cuda-architecture",
                     .severity = Severity::error,
                     .position = place(written),
                     .message = "CUDA " + cuda_ + " cannot compile for the architecture " +
                                written + ": " + problem,
                     .fix = "give each CUDA version its own " + list.variable});
    }

    const Subject& subject_;
    const plan::TargetRendering& target_;
    const recipe::Output& output_;
    Findings& findings_;
    std::string cuda_;
};

} // namespace

void check_toolchains(const Subject& subject, Findings& findings) {
    for_each_output(subject,
                    [&](const plan::TargetRendering& target, const recipe::Output& output) {
                        ToolchainCheck(subject, target, output, findings).run();
                    });
}

} // namespace megabuild::lint
