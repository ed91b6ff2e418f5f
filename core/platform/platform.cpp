#include "core/platform/platform.hpp"

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

Platform* replacementPlatform = nullptr;

}  // namespace

Platform& platform() {
    return replacementPlatform ? *replacementPlatform : systemPlatform();
}

void replacePlatform(Platform* replacement) {
    replacementPlatform = replacement;
}

std::string unusedPath(const std::string& start, std::string_view end) {
    // An unreachable path ends the search too, as every path in its folder may be so.
    int number = 1;
    while (platform().status(concat(start, number, end)).kind > FileKind::Unreachable) ++number;
    return concat(start, number, end);
}

}  // namespace loopgraph
