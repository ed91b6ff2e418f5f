#include "editor/tools/pack/game_files.hpp"

#include <algorithm>
#include <fstream>

#include "core/disk/game_file.hpp"
#include "core/format/source.hpp"
#include "core/model/text.hpp"
#include "editor/tools/pack/mentions.hpp"
#include "editor/tools/pack/pack.hpp"

namespace loopgraph::pack {
namespace {

using Words = std::initializer_list<std::string_view>;

bool startsWithAny(std::string_view text, Words starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

bool endsWithAny(std::string_view text, Words ends) {
    return std::ranges::any_of(ends, [&](std::string_view end) { return text.ends_with(end); });
}

bool isForDevelopers(const std::string& name) {
    return endsWithAny(name, {gameFileSuffix, ".play", ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp",
                              ".hxx", ".o", ".a", ".cmake", "~", ".bak", ".orig", ".swp"}) ||
           startsWithAny(name, {"cmake", "makefile", "compile_commands.json"});
}

/// The player knows images and sounds by their first bytes, whatever they are called.
bool startsAsMedia(const fs::path& file) {
    std::string start(4, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return startsWithAny(start, {"\x89PNG", "\xFF\xD8\xFF", "RIFF", "OggS"});
}

class Sorter {
public:
    Sorter(const fs::path& top, Reach reach, const std::set<fs::path>& unwanted)
        : top_(top), reach_(reach), unwanted_(unwanted) {}

    void sort(const fs::path& folder, const std::string& prefix) {
        std::error_code error;
        const fs::directory_iterator entries(folder, error);
        if (error) {
            throw FileError(concat(folder.native(), ": Cannot read the folder: ", error.message(),
                                   ". Nothing was written."));
        }
        entered_.push_back(folder);
        for (const fs::directory_entry& entry : entries) sortEntry(entry.path(), prefix);
        entered_.pop_back();
    }

    GameFiles files;

private:
    void sortEntry(const fs::path& entry, const std::string& prefix) {
        const std::string name = entry.filename();
        const std::string path = prefix + name;
        std::error_code error;
        const fs::path real = fs::canonical(entry, error);
        if (name.starts_with('.') || unwanted_.contains(real)) return;
        if (!error && !liesIn(real, top_)) {
            (reach_ == Reach::Nothing ? files.leftOut : files.strayLinks).insert(path);
        } else if (!fs::is_directory(real, error)) {
            const bool isPacked = fs::is_regular_file(real, error) && wants(real, lowerAscii(name));
            (isPacked ? files.packed : files.leftOut).insert(path);
        } else if (enters(real)) {
            sort(real, path + '/');
        } else {
            files.leftOut.insert(path + '/');
        }
    }

    bool enters(const fs::path& folder) const {
        std::error_code ignored;
        const bool isCircle = std::ranges::find(entered_, folder) != entered_.end();
        return reach_ != Reach::Nothing && !isCircle && !isPack(folder) &&
               !fs::exists(folder / "CMakeCache.txt", ignored);
    }

    bool wants(const fs::path& file, const std::string& name) const {
        if (isForDevelopers(name)) return false;
        if (reach_ == Reach::Anything) return true;
        if (reach_ == Reach::ScriptsAndMedia &&
            (name.ends_with(".lua") || isImageOrSound(name) || startsAsMedia(file))) {
            return true;
        }
        return startsWithAny(name, {"licen", "copying", "copyright", "credits", "authors", "notice"}) &&
               (name.find('.') == name.npos || endsWithAny(name, {".txt", ".md"}));
    }

    const fs::path& top_;
    Reach reach_;
    const std::set<fs::path>& unwanted_;
    std::vector<fs::path> entered_;
};

}  // namespace

bool hasScripts(const Game& game) {
    for (const Loop& loop : game.loops) {
        if (!loop.script.empty()) return true;
    }
    return false;
}

bool hasBodies(const Game& game) {
    for (const Loop& loop : game.loops) {
        if (loop.script.empty() && !loop.body.empty()) return true;
    }
    return false;
}

GameFiles sortFiles(const fs::path& folder, Reach reach, const std::set<fs::path>& unwanted) {
    Sorter sorter(folder, reach, unwanted);
    sorter.sort(folder, "");
    return std::move(sorter.files);
}

}  // namespace loopgraph::pack
