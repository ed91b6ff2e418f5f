#include "core/model/files.hpp"

#include <stdexcept>

#include "core/model/text.hpp"

namespace loopgraph {

std::string Files::read(std::string_view path, std::size_t mostBytes) const {
    const auto refusal = [&](const auto&... words) {
        return std::runtime_error(concat("The file `", path, "` ", words...));
    };
    switch (look(path)) {
        case Presence::Missing: throw refusal("is not in the game's folder.");
        case Presence::OutsideTheFolder: throw refusal("lies outside the game's folder.");
        case Presence::Found: break;
    }
    std::optional<std::string> bytes = contents(path, mostBytes);
    if (!bytes) throw refusal("is larger than ", mostBytes >> 20U, " MiB.");
    return std::move(*bytes);
}

}  // namespace loopgraph
