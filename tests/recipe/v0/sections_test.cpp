#include "recipe/v0/sections.hpp"

#include <doctest/doctest.h>

namespace {

using namespace megabuild;

/// All that a tree holds, positions included.
std::string with_places(const yaml::Node& node) {
    std::string text = "(" + std::to_string(static_cast<int>(node.kind)) + node.text +
                       (node.quoted ? "'" : "") + "@" + node.position.text();
    for (const auto& item : node.items) text += with_places(item);
    for (const auto& entry : node.entries)
        text += entry.key + "@" + entry.position.text() + with_places(entry.value);
    return text + ")";
}

std::string tree_or_error(const std::function<yaml::Node()>& parse) {
    try {
        return with_places(parse());
    } catch (const InputError& error) {
        return error.report();
    }
}

} // namespace

TEST_CASE("a meta.yaml that is parsed by sections gives the tree of the whole") {
    recipe::v0::SectionParser parser;
    for (const std::string whole : {
             "package:\n  name: a\n\nbuild:\n  script: |+\n    x\n\nabout:\n",
             "outputs:\n  - name: a\n    files:\n    - b\n\n  - test:\n      x: 1\nz:\n",
             "outputs:\n- name: a\n  name: b\n-\n  name: c\n",
             "outputs:\n  - name: a\n    \"script\": b\n  -   name: c\n      x: 1\n",
             "outputs:\n  - name: a\n   stray: 1\n",
             "outputs:\n\nabout: x\n",
             "a: \"open\nb: quote\"\nc: [1,\nd]\n",
             "a: 'never closed\nb: 1\n",
             "a: &one 1\nb: *one\nc: {x: 1}\n<<: {d: 2}\n",
             "a: 1\nb: 2\na: 3\n",
             "a: 1\n---\nb: 2\n",
             "a: 1\n_end_: 2\n",
             "  a: 1\nb: 2\n",
             "a:\n  b:\n    - c >=1,<2 [x] {y}  \n\n    - null\n    - Null\n    - d\n      e\n",
             "a:\n- b: 1\n  c: 2\n- d # e\n- f:g\n- - h\n- \n- 'i'\n- |\n  j\n\n- \nk:\n",
             "a:\n  - \"open\n  - quote\"\n  - [1,\n  - 2]\n",
             "a:\n  - b\n - c\n",
             "a:\n  - b\n  c: 1\n",
             "a:\n    b: 1\n  c: 2\n",
             "a:\n  two\n  lines\nb:\n  c:\n  d: 1\n  d: 2\n",
             "a:\n  b:\n  - c\n  # note\n  - d\t\n  e:\n",
             "a: no line end",
             "",
         })
        // The second time, each known section stands on other lines.
        for (const std::string& text : {whole, "\nfirst: 1\n" + whole}) {
            CAPTURE(text);
            CHECK(tree_or_error([&] { return parser.parse(text, "meta.yaml"); }) ==
                  tree_or_error(
                      [&] { return yaml::parse(text, "meta.yaml", yaml::Duplicates::last_wins); }));
        }
}
