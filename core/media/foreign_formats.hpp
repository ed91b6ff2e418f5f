#pragma once

#include <string_view>

namespace loopgraph {

/// Throws, if the bytes begin as a common format that no decoder here reads: "is an MP3 sound. " and then the
/// advice. Such a file is not damaged, and often has the extension of another format.
void refuseForeignFormat(std::string_view bytes, std::string_view advice);

}  // namespace loopgraph
