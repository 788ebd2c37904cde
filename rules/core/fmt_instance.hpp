#pragma once

#include <fmt/format.h>

// fmt 9 would compile its whole formatter again in every unit that logs or joins. Later versions do this themselves.
#if FMT_VERSION >= 90100 && FMT_VERSION < 100000
#define BIVOUAC_FMT_INSTANCE                                                                                  \
  template void fmt::detail::vformat_to<char>(fmt::detail::buffer<char>&, fmt::string_view, fmt::format_args, \
                                              fmt::detail::locale_ref)
extern BIVOUAC_FMT_INSTANCE;
#endif
