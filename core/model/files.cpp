#include "core/model/files.hpp"

#include <stdexcept>

#include "core/model/text.hpp"

namespace loopgraph {

namespace {

std::string whyAbsent(std::string_view path, Files::Presence presence) {
    if (presence == Files::Presence::Found) return "";
    return concat("The file ", cited(path),
                  presence == Files::Presence::Missing ? " is not in" : " lies outside",
                  " the game's folder.");
}

}  // namespace

std::string Files::read(std::string_view path, std::size_t mostBytes) const {
    if (const std::string fault = whyAbsent(path, look(path)); !fault.empty())
        throw std::runtime_error(fault);
    std::optional<std::string> bytes = contents(path, mostBytes);
    if (!bytes)
        throw std::runtime_error(
            concat("The file ", cited(path), " is larger than ", mostBytes >> 20U, " MiB."));
    return std::move(*bytes);
}

MediaFacts Files::inspect(std::string_view path, MediaKind /*kind*/) const {
    return {whyAbsent(path, look(path))};
}

}  // namespace loopgraph
