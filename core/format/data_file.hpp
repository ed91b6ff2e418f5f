#pragma once

#include <string_view>

#include "core/format/json_tree.hpp"
#include "core/model/files.hpp"
#include "loopgraph/data.hpp"

namespace loopgraph {

/// A number without a point or an exponent is whole, if it fits.
Data dataOf(JsonValue value);

/// Implements Services::readJson(). An error in the file is a FileError with its place.
Data readDataFile(const Files& files, std::string_view path);

}  // namespace loopgraph
