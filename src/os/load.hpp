#pragma once

namespace megabuild::os {

/// The time that all of the machine's cores together have spent working, since some fixed moment.
double busy_seconds();

} // namespace megabuild::os
