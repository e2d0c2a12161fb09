// Options that several conversions have.
#ifndef CAIRN_CONVERSIONS_OPTIONS_H
#define CAIRN_CONVERSIONS_OPTIONS_H

#include "cairn/pass.h"

// A permission that no rule needs, so the pass obeys either value.
#define ROLLBACK_OPTION(offset)                                                                    \
  {"allow-pattern-rollback",                                                                       \
   CN_OPTION_BOOL,                                                                                 \
   (offset),                                                                                       \
   "true",                                                                                         \
   "Whether changes may be undone. None ever is, so both values give one result",                  \
   nullptr}

#endif
