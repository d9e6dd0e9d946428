// Says why a line failed, once `evidence` has chosen it. The explanations of `rules/explain/` see
// only the few messages that become findings. So there can be many, they cost a long log nothing,
// and none can fire on a harmless line.
#pragma once

#include "diagnose/evidence.hpp"

namespace megabuild::diagnose {

class Explainer {
public:
    explicit Explainer(const RuleBook& book) : book_(book) {}

    /// In the words of the first explanation that fits, or else in those of the sighting's rule.
    Finding finding_of(const Sighting& sighting);

private:
    /// One file of explanations.
    struct File {
        explicit File(RuleBook read) : book(std::move(read)), index(book.patterns, book.sifted) {}
        RuleBook book;
        PatternIndex index;
    };

    /// An explanation that fits, with the line that shows it. It lasts until the next is sought.
    struct Fit {
        const Rule* rule = nullptr;
        Captures captures;
        std::size_t line = 0;
    };

    std::optional<Fit> explain(const Sighting& sighting);
    std::optional<Fit> first_fit(const File& file, const Message& message, std::size_t marked);
    /// Whether the tables list what the rule wants known. A group of several words is cut down to
    /// the first that they list.
    bool narrow_to_known(const Rule& rule, Captures& captures);
    /// Whether the group `thing` or `tool` holds a plain word, such as "file" or "command".
    bool takes_word_for_name(const Captures& captures);

    const RuleBook& book_;
    Tables tables_;
    /// `rules/explain/index.yaml`, and some files that it names, each read when it is needed.
    yaml::Node index_;
    std::map<std::string, File> files_;
};

} // namespace megabuild::diagnose
