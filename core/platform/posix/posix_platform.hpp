#pragma once

#include "core/platform/platform.hpp"

namespace loopgraph {

Platform& posixPlatform();

}  // namespace loopgraph
