#pragma once

#include <expected>
#include <map>
#include <string>

#include "bivouac/v1/scenario.pb.h"

namespace bivouac {

// A value for every option that the scenario declares. A switch is 0 or 1.
using Options = std::map<std::string, int, std::less<>>;

// The chosen options over the standard ones, or what is wrong with them.
std::expected<Options, std::string> settle_options(const v1::ScenarioInfo& scenario,
                                                   const google::protobuf::Struct& chosen = {});

google::protobuf::Struct options_as_json(const v1::ScenarioInfo& scenario, const Options& options);

}  // namespace bivouac
