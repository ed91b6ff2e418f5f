#pragma once

#include <memory>
#include <string>

#include "core/platform/save_storage.hpp"

namespace loopgraph::page {

/// A save in one file. A browser writes one item of its storage whole or not at all, but not several.
std::unique_ptr<SaveStorage> openPageSave(std::string path);

}  // namespace loopgraph::page
