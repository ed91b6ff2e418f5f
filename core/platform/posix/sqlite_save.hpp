#pragma once

#include <memory>

#include "core/platform/save_storage.hpp"

namespace loopgraph {

/// A save as one file, `save.sqlite`. It has no write-ahead log, so between writes that file is all there is.
std::unique_ptr<SaveStorage> openSqliteSave(const SaveLocation& location, SaveStorage::Warn warn);

}  // namespace loopgraph
