#pragma once

/// Which variant keys a `meta.yaml` uses. The job files depend on conda-build's answer, even where
/// that is surprising.

#include "recipe/v0/renderer.hpp"

namespace megabuild::recipe::v0 {

/// Finds the variant keys that a package uses as conda-build does: by cutting the unrendered file
/// into parts and looking for mentions there. This and `mentions.hpp` hold all of that guesswork.
class UsedKeys {
public:
    /// The arguments, and the texts of every page, must outlive this.
    UsedKeys(const Folder& folder, const std::string& source, const Setting& setting);

    /// The keys that set a package's builds apart. It is the page's top level or one of its
    /// outputs.
    variant::Keys of(const Package& package, const Page& page);
    /// The keys used outside `outputs` or in the package's own block.
    variant::Keys at_top_level_of(const Package& package, const Page& page);
    variant::Keys in_whole_file(const Page& page);

    /// Whether a recipe with outputs also makes a package of its top level, because that requires
    /// one of them.
    bool has_implicit_output(const Page& page);

private:
    using Lines = std::vector<std::string_view>;
    enum class Part { own_block, top_level, whole_file };

    /// Line indexes from `begin` to just before `end`.
    struct Span {
        std::size_t begin = 0, end = 0;
    };

    /// What one part of the file mentions.
    struct Findings {
        variant::Keys all, in_requirements;
        bool has_package_section = false;
    };

    /// The file as written, or as selectors left it.
    struct Layout {
        Lines lines;
        std::vector<Span> blocks;
        /// By part and output index.
        std::map<std::pair<Part, std::optional<std::size_t>>, Findings> findings;
    };

    Layout lay_out(std::string_view text) const;
    Layout& layout_of(const Page& page);
    std::vector<std::size_t> lines_in(const Layout& layout, Part part,
                                      std::optional<std::size_t> output) const;
    const Findings& findings(Layout& layout, Part part, std::optional<std::size_t> output);
    variant::Keys used(const Package& package, const Page& page, Part part);
    variant::Keys in_output_script(const Package& package);
    void drop_unlinked(variant::Keys& keys, const variant::Keys& in_requirements,
                       const Package& package) const;

    const Folder& folder_;
    const variant::Config& config_;
    Span outputs_section_;
    Layout written_;
    std::map<const std::string*, Layout> selected_;
    /// By line index. A line that selectors keep reads the same in every variant.
    std::vector<variant::Keys> selector_keys_;
    std::vector<std::optional<variant::Keys>> line_keys_;
    variant::Keys build_script_keys_;
    std::map<std::string, variant::Keys> output_script_keys_;
};

} // namespace megabuild::recipe::v0
