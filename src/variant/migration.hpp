#pragma once

/// conda-forge's migrations, which change a configuration by conda-smithy's rules.

#include "variant/config_file.hpp"

namespace megabuild::variant {

/// A migration's place in the order of application. A missing `migrator_ts` counts as -1.
double timestamp_of(const Layer& migration);

/// Applies one migration. Zipped lists may be left with unequal lengths, since a later one can mend
/// them.
void migrate(Config& config, const Layer& migration);

} // namespace megabuild::variant
