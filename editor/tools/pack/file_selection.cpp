#include "editor/tools/pack/file_selection.hpp"

#include <algorithm>
#include <fstream>

#include <fnmatch.h>

#include "core/assets/data_references.hpp"
#include "core/assets/folder_listing.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/source.hpp"
#include "core/lua/file_references.hpp"
#include "core/model/text.hpp"
#include "editor/tools/pack/pack_entry.hpp"

namespace loopgraph::pack {
namespace {

bool endsWithAny(std::string_view text, std::initializer_list<std::string_view> ends) {
    return std::ranges::any_of(ends, [&](std::string_view end) { return text.ends_with(end); });
}

bool isCppSource(std::string_view path) {
    return endsWithAny(path, {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx"});
}

bool isDevelopmentFile(std::string_view path) {
    return isCppSource(path) ||
           endsWithAny(path, {".play", ".o", ".a", ".cmake", "CMakeLists.txt", "Makefile"});
}

/// Whether a glob of the user's matches. A folder stands for all that is in it.
bool matchesOption(const std::string& pattern, const std::string& path) {
    std::string glob = fs::path(pattern).lexically_normal();
    if (glob.ends_with('/')) glob.pop_back();
    return path == glob || ::fnmatch(glob.c_str(), path.c_str(), FNM_LEADING_DIR) == 0;
}

constexpr std::size_t longestPath = 255;

std::vector<std::string> stringsOfProgram(const fs::path& program) {
    std::vector<std::string> strings;
    std::ifstream stream(program, std::ios::binary);
    for (std::string text; std::getline(stream, text, '\0');) {
        // A single word is more likely a symbol than a file.
        if (text.size() <= longestPath && text.find_first_of("./") != text.npos) strings.push_back(text);
    }
    return strings;
}

/// The literals outside comments. A tool with a `main` of its own is no part of the game, and gives none.
std::vector<std::string> stringsOfSource(const fs::path& file) {
    std::string text;
    std::getline(std::ifstream(file), text, '\0');
    if (text.find("int main(") != text.npos && text.find("loopgraph") == text.npos) return {};
    std::vector<std::string> strings;
    for (std::size_t at = 0; at < text.size(); at += at < text.size()) {
        const std::string_view rest = std::string_view(text).substr(at);
        if (rest.starts_with("//")) {
            at = text.find('\n', at);
        } else if (rest.starts_with("/*")) {
            at = text.find("*/", at + 2);
        } else if (rest.starts_with("'\"'") || rest.starts_with("\\\"")) {
            ++at;
        } else if (rest.starts_with('"')) {
            const std::size_t start = at + 1;
            at = text.find_first_of("\"\n", start);
            if (at - start <= longestPath) strings.push_back(text.substr(start, at - start));
        }
    }
    return strings;
}

/// The files that the strings of a C++ game name, wholly or in parts. Both the sources and the program are
/// read, since the sources may lie elsewhere, and a compiler turns short strings into instructions.
void addNamedInCpp(const std::set<std::string>& listing, const PackOptions& options,
                   std::map<std::string, std::string>& files) {
    std::set<std::string> strings{""};
    std::set<std::string> endings;
    const auto addString = [&](std::string text) {
        strings.insert(text.erase(0, text.find_first_not_of("./")));
    };
    std::ranges::for_each(stringsOfProgram(options.player), addString);
    for (const std::string& path : listing) {
        if (!isCppSource(path)) continue;
        for (const std::string& text : stringsOfSource(gameFolderOf(options.game) / path)) {
            addString(text);
            if (text.find_first_of("._-") == 0 && hasMediaExtension(text)) endings.insert(text);
        }
    }
    const auto add = [&](const std::string& path, const std::string& reason) {
        if (!isDevelopmentFile(path)) files.emplace(path, reason);
    };
    for (const std::string& path : listing) {
        const std::string folder = fs::path(path).parent_path();
        const bool isInNamedFolder = strings.contains(folder) || strings.contains(folder + '/');
        if (strings.contains(path) || (isInNamedFolder && strings.contains(fs::path(path).filename())))
            add(path, "named in the C++");
        for (const std::string& ending : endings) {
            if (isInNamedFolder && path.ends_with(ending))
                add(path, concat("matches *", ending, " in the C++"));
        }
    }
    for (const std::string& text : strings) {
        std::string glob = globOfFormat(text);
        if (text.find('.') == text.npos) glob += '*';
        const std::size_t wildcard = glob.find('*');
        if (wildcard == glob.npos || wildcard == 0 || (glob.find('/') > wildcard && !hasMediaExtension(glob)))
            continue;
        const std::string start = glob.substr(0, wildcard);
        for (auto path = listing.lower_bound(start); path != listing.end() && path->starts_with(start);
             ++path) {
            if (::fnmatch(glob.c_str(), path->c_str(), FNM_PATHNAME) == 0)
                add(*path, concat("matches ", glob, " in the C++"));
        }
    }
}

/// A name such as `LICENSE-fonts.txt` is not packed, but the user should see that it is not.
bool resemblesLicenceText(const std::string& path) {
    const std::string name = lowerAscii(fs::path(path).filename().native());
    return name.find("licen") != name.npos || name.starts_with("copying") || name.starts_with("credits");
}

}  // namespace

std::set<std::string> listPackableFiles(const PackOptions& options) {
    const fs::path folder = gameFolderOf(options.game);
    std::set<std::string> listing =
        listFiles(folder, [&](const std::string& path) { return !isPack(folder / path); });
    std::erase_if(listing, [&](const std::string& path) {
        std::error_code ignored;
        return path.ends_with(gameFileSuffix) || fs::equivalent(folder / path, options.game, ignored) ||
               fs::equivalent(folder / path, options.player, ignored);
    });
    return listing;
}

std::map<std::string, std::string> filesAskedFor(const std::set<std::string>& listing,
                                                 const PackOptions& options) {
    std::map<std::string, std::string> files;
    if (!options.player.empty()) addNamedInCpp(listing, options, files);
    for (const std::string& pattern : options.include) {
        bool hasMatch = false;
        for (const std::string& path : listing) {
            if (!matchesOption(pattern, path)) continue;
            files.emplace(path, "--include " + pattern);
            hasMatch = true;
        }
        if (hasMatch) continue;
        throw FileError(concat(options.game, ": --include ", cited(pattern),
                               " matches no file in the game's folder. Nothing was written."));
    }
    return files;
}

std::vector<PlannedFile> selectFiles(const Game& game, const GameAssets& assets,
                                     const std::set<std::string>& listing, const PackOptions& options) {
    const fs::path folder = gameFolderOf(options.game);
    std::map<std::string, PlannedFile> files;
    for (const auto& [path, asset] : assets.used) {
        // The pack has the game's own file already, and the player would not know which of two to play.
        if (!path.ends_with(gameFileSuffix)) files[path] = {path, asset.reason, true, asset.isCertain};
    }
    for (const std::string& path : licenceTextsFor(assets, folder))
        files.insert({path, {path, "a licence text", true}});
    for (const std::string& path : listing) {
        const bool isReadable = options.player.empty()
                                    ? hasScripts(game) && (path.ends_with(".lua") || hasDataExtension(path) ||
                                                           isMediaFile(folder / path))
                                    : !isDevelopmentFile(path);
        if (isReadable || resemblesLicenceText(path)) files.insert({path, {path}});
    }

    std::vector<PlannedFile> planned;
    planned.reserve(files.size());
    for (auto& [path, file] : files) {
        for (const std::string& pattern : options.exclude) file.isPacked &= !matchesOption(pattern, path);
        planned.push_back(std::move(file));
    }
    return planned;
}

}  // namespace loopgraph::pack
