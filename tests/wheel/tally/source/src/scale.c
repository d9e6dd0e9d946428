#include <tally/tally.h>

#include "configured.h"
#include "generated.h"

long tally_scale(void) { return CONFIGURED * GENERATED * SCALE; }
