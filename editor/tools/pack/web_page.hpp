#pragma once

#include "editor/tools/pack/pack.hpp"

// A pack for the web: one page, or a zip with that page. What fails throws FileError.

namespace loopgraph::pack {

/// Whether writeWebPage() has made that file.
bool isWebPack(const std::string& path);

/// Throws now what writeWebPage() would throw about its options.
void requireFreeWebOutput(const PackOptions& options);

/// Gives the size of the file.
std::size_t writeWebPage(const PackPlan& plan, const PackOptions& options);

}  // namespace loopgraph::pack
