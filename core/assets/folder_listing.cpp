#include "core/assets/folder_listing.hpp"

#include <algorithm>
#include <fstream>
#include <vector>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

namespace fs = std::filesystem;

struct FolderWalk {
    void visit(const fs::path& folder, const std::string& prefix) {
        ancestors.push_back(folder);
        std::error_code error;
        for (fs::directory_iterator entry(folder, error); entry != fs::end(entry); entry.increment(error)) {
            const std::string name = entry->path().filename();
            const fs::path real = entry->is_symlink(error) ? fs::canonical(*entry, error) : entry->path();
            if (name.starts_with('.') || !liesIn(real, ancestors.front())) continue;
            if (entry->is_regular_file(error)) {
                files.insert(prefix + name);
            } else if (std::ranges::find(ancestors, real) == ancestors.end() &&
                       !fs::exists(real / "CMakeCache.txt", error) && enters(prefix + name)) {
                visit(real, prefix + name + '/');
            }
        }
        ancestors.pop_back();
    }

    const std::function<bool(const std::string&)>& enters;
    std::vector<fs::path> ancestors;
    std::set<std::string> files;
};

}  // namespace

fs::path gameFolderOf(const std::string& gamePath) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(gamePath, ignored), ignored).parent_path();
}

bool liesIn(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

std::set<std::string> listFiles(const fs::path& folder,
                                const std::function<bool(const std::string&)>& enters) {
    FolderWalk walk{enters};
    walk.visit(folder, "");
    return std::move(walk.files);
}

bool hasImageExtension(std::string_view path) {
    const std::string lower = lowerAscii(path);
    return lower.ends_with(".png") || lower.ends_with(".jpg") || lower.ends_with(".jpeg");
}

bool hasFontExtension(std::string_view path) {
    const std::string lower = lowerAscii(path);
    return lower.ends_with(".ttf") || lower.ends_with(".otf") || lower.ends_with(".ttc");
}

bool hasMediaExtension(std::string_view path) {
    const std::string lower = lowerAscii(path);
    return hasImageExtension(path) || hasFontExtension(path) || lower.ends_with(".wav") ||
           lower.ends_with(".ogg");
}

bool isMediaFile(const fs::path& file) {
    if (hasMediaExtension(file.native())) return true;
    std::string start(4, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start == "\x89PNG" || start.starts_with("\xFF\xD8\xFF") || start == "RIFF" || start == "OggS";
}

}  // namespace loopgraph
