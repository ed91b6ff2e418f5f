#include "core/disk/disk.hpp"

#include <algorithm>
#include <filesystem>

#include "core/model/game.hpp"

namespace loopgraph {

std::string readBytes(const std::string& path) {
    return platform().read(path, limits::fileBytes);
}

Source readSource(const std::string& path) {
    return {path, readBytes(path)};
}

Source readStandardInput() {
    return {"<stdin>", platform().read(std::nullopt, limits::fileBytes)};
}

std::vector<std::string> filesIn(const std::string& folder, std::string_view suffix) {
    std::vector<std::string> paths;
    for (const std::string& name : platform().list(folder)) {
        // Editors and archivers leave hidden files such as `.#castle.play` and `._castle.loops.json`.
        if (name.ends_with(suffix) && !name.starts_with('.'))
            paths.push_back(std::filesystem::path(folder) / name);
    }
    std::ranges::sort(paths);
    return paths;
}

void writeAtomically(const std::string& path, std::string_view bytes) {
    platform().replace(path, bytes);
}

}  // namespace loopgraph
