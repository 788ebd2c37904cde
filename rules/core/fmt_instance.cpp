#include "rules/core/fmt_instance.hpp"

#ifdef BIVOUAC_FMT_INSTANCE
BIVOUAC_FMT_INSTANCE;
#endif
