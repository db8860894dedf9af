// Comes first in every file of the sanitizer build.
//
// Under ASan the headers of Abseil and protobuf change the layout of hash tables, and poison the
// spare room of containers, cords and arenas. The prebuilt libraries do neither, so the two halves
// would disagree about every object that they share. All of that hangs on this one macro.
#pragma once

#include <absl/base/config.h>

#undef ABSL_HAVE_ADDRESS_SANITIZER
