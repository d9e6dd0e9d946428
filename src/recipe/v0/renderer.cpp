#include "recipe/v0/renderer.hpp"

#include <tuple>

namespace megabuild::recipe::v0 {
namespace {

auto package_variables(const Package& top) {
    return std::tie(top.name, top.version, top.build_number);
}

auto matrix_facts(const Package& package) {
    return std::tie(package.name, package.skip, package.noarch, package.force_use_keys,
                    package.force_ignore_keys);
}

void require_same_matrix(const Document& first, const Document& second) {
    if (matrix_facts(first.top) != matrix_facts(second.top))
        throw needs_the_source(first.top.position, "this package");
    const auto [left, right] =
        std::ranges::mismatch(first.outputs, second.outputs, {}, matrix_facts, matrix_facts);
    if (left != first.outputs.end()) throw needs_the_source(left->position, "this output");
    if (right != second.outputs.end()) throw needs_the_source(right->position, "this output");
}

} // namespace

Renderer::Renderer(const jinja::SelectedText& text, std::string file, const Setting& setting,
                   SectionParser& parser)
    : text_(text), file_(std::move(file)), setting_(setting), parser_(parser), names_(setting) {}

Page Renderer::render(const variant::Choice& choice) {
    const Lookup lookup = lookup_in(choice);
    try {
        Selection& selection = select(lookup);
        return {selection.text, expand(selection, lookup)};
    } catch (const InputError& error) {
        throw for_variant(error, choice);
    }
}

const Document& Renderer::with_pins(const Page& page, const variant::Choice& choice) {
    const Lookup lookup = lookup_in(choice);
    *placeholder_ = {};
    try {
        const Document& pinned = expand_once(select(lookup).parsed.value(), lookup, &page.document);
        return pinned.outputs.size() == page.document.outputs.size() ? pinned : page.document;
    } catch (const InputError& error) {
        throw for_variant(error, choice);
    }
}

const Document* Renderer::render_unconfigured() {
    static const variant::Keys built_in = {"c_compiler", "cxx_compiler", "fortran_compiler",
                                           "lua",        "numpy",        "perl",
                                           "python",     "r_base",       "target_platform"};
    const Lookup lookup = [&](const std::string& key) {
        return built_in.contains(key) ? setting_.config.value(key, {}) : nullptr;
    };
    try {
        return &expand(select(lookup), lookup);
    } catch (const InputError&) {
        return nullptr;
    }
}

const std::string& Renderer::selected_text(const variant::Choice& choice) {
    try {
        return select(lookup_in(choice)).text;
    } catch (const InputError& error) {
        throw for_variant(error, choice);
    }
}

Lookup Renderer::lookup_in(const variant::Choice& choice) const {
    return [this, &choice](const std::string& key) { return setting_.config.value(key, choice); };
}

Renderer::Selection& Renderer::select(const Lookup& lookup) {
    const auto [entry, is_new] =
        selections_.try_emplace(text_.evaluate(names_.for_selectors(lookup)));
    if (is_new) entry->second.text = text_.apply(entry->first);
    return entry->second;
}

const Document& Renderer::expand(Selection& selection, const Lookup& lookup) {
    if (!selection.parsed) {
        selection.parsed.emplace(selection.text, jinja::Syntax::meta_yaml(), Position{file_, 1});
        const jinja::Names names = selection.parsed->names();
        for (const char* name : {"PKG_NAME", "PKG_VERSION", "PKG_BUILDNUM", "environ"})
            selection.reads_top |= names.contains(name);
    }
    *placeholder_ = {};
    const Document* document = &expand_once(*selection.parsed, lookup);
    if (selection.reads_top && package_variables(document->top) != package_variables(top_)) {
        top_ = document->top;
        document = &expand_once(*selection.parsed, lookup);
    }
    if (placeholder_->was_tested) {
        placeholder_->assumed = false;
        require_same_matrix(*document, expand_once(*selection.parsed, lookup));
    }
    return *document;
}

const Document& Renderer::expand_once(const jinja::Template& parsed, const Lookup& lookup,
                                      const Document* pinned) {
    jinja::Rendering rendering =
        parsed.render_with_lines(names_.for_jinja(lookup, top_, placeholder_, pinned));
    if (const auto known = documents_.find(rendering.text); known != documents_.end())
        return known->second;
    Document document = read_document(rendering, file_, setting_.in_detail, parser_);
    return documents_.emplace(std::move(rendering.text), std::move(document)).first->second;
}

InputError Renderer::for_variant(const InputError& error, const variant::Choice& choice) const {
    variant::Choice varying = choice;
    std::erase_if(varying, [&](const auto& entry) { return !setting_.config.varies(entry.first); });
    const std::string values = varying.empty() ? "" : ", " + variant::describe(varying);
    return {error.position, error.what() + (" (for " + setting_.target_platform + values + ")"),
            error.hint};
}

} // namespace megabuild::recipe::v0
