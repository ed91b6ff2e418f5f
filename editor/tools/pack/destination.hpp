#pragma once

#include "editor/tools/pack/pack.hpp"
#include "editor/tools/pack/pack_entry.hpp"

namespace loopgraph::pack {

[[noreturn]] void refuseOutput(const PackOptions& options, std::string_view cause);

bool isPackFolder(const std::string& folder);

void requireFreeFolder(const PackOptions& options);

/// Writes beside the folder and then renames, so that it is either as it was or wholly new.
/// `afterEach` gets the share that is written, and may throw.
void writeFolder(const PackEntries& entries, const PackOptions& options,
                 const std::function<void(double)>& afterEach);

std::uintmax_t sizeOf(const PackEntries& entries);

}  // namespace loopgraph::pack
