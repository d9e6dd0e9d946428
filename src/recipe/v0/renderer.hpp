#pragma once

/// Renders `meta.yaml` for each variant, and keeps every result, since most variants give the same
/// text.

#include "jinja/selectors.hpp"
#include "recipe/v0/names.hpp"

namespace megabuild::recipe::v0 {

/// A recipe as one variant sees it. Both parts live as long as the renderer.
struct Page {
    /// After selectors and before Jinja, with the line numbers of the file.
    const std::string& selected_text;
    const Document& document;
};

/// Takes `meta.yaml` through selectors, Jinja and YAML for one platform. Variants that agree share
/// each step.
class Renderer {
public:
    Renderer(const jinja::SelectedText& text, std::string file, const Setting& setting,
             SectionParser& parser);

    /// Keys that `choice` lacks have their first value. Errors name the variant.
    Page render(const variant::Choice& choice);
    /// The variant's `page` again, with a version in each `pin_subpackage`.
    const Document& with_pins(const Page& page, const variant::Choice& choice);
    /// As conda-build first reads a recipe, before it has any configuration. Nothing if the recipe
    /// needs one.
    const Document* render_unconfigured();

    const std::string& selected_text(const variant::Choice& choice);

private:
    struct Selection {
        std::string text;
        /// Parsed on first use.
        std::optional<jinja::Template> parsed;
        /// It may read the name, version or number of its own top level.
        bool reads_top = false;
    };

    Lookup lookup_in(const variant::Choice& choice) const;
    Selection& select(const Lookup& lookup);
    const Document& expand(Selection& selection, const Lookup& lookup);
    const Document& expand_once(const jinja::Template& parsed, const Lookup& lookup,
                                const Document* pinned = nullptr);
    InputError for_variant(const InputError& error, const variant::Choice& choice) const;

    const jinja::SelectedText& text_;
    std::string file_;
    const Setting& setting_;
    SectionParser& parser_;
    Names names_;
    std::shared_ptr<Placeholder> placeholder_ = std::make_shared<Placeholder>();
    /// The latest top level, as a guess at the next one's `PKG_` variables.
    Package top_;
    std::map<std::vector<bool>, Selection> selections_;
    /// By rendered text.
    std::unordered_map<std::string, Document> documents_;
};

} // namespace megabuild::recipe::v0
