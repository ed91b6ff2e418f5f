#include "core/assets/game_assets.hpp"

#include <algorithm>
#include <climits>
#include <deque>

#include <fnmatch.h>

#include "core/assets/data_references.hpp"
#include "core/assets/folder_listing.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/json_tree.hpp"
#include "core/lua/file_references.hpp"
#include "core/lua/tokenizer.hpp"
#include "core/model/describe.hpp"
#include "core/model/media_files.hpp"
#include "core/model/place.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

namespace fs = std::filesystem;

/// The runs of letters, in lower case: `Level_2b` gives `level` and `b`.
std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> words(1);
    for (const char c : lowerAscii(text)) {
        const bool isLetter = (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80;
        if (isLetter) words.back() += c;
        if (!isLetter && !words.back().empty()) words.emplace_back();
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

bool hasLoadableExtension(std::string_view name) {
    return hasMediaExtension(name) || hasDataExtension(name) || name.ends_with(".lua");
}

bool isLicenceText(std::string_view path) {
    static const std::set<std::string> names{
        "authors", "copying",        "copying.lesser", "copying.lib", "copyright", "credits", "licence",
        "license", "license-apache", "license-mit",    "mit-license", "notice",    "ofl",     "unlicense"};
    const fs::path name = lowerAscii(fs::path(path).filename().native());
    return names.contains(name.extension() == ".txt" || name.extension() == ".md" ? name.stem() : name);
}

/// A name that needs the folder's listing to be resolved.
struct PartialName {
    NamePlace place;
    bool isExpected = false;  ///< It is worth a warning if nothing matches.
    bool isPath = false;      ///< It is also a file's whole path.
    bool hasMatch = false;
};

class AssetSearch {
public:
    AssetSearch(const std::string& gamePath, const Files& files)
        : folder_(gameFolderOf(gamePath)), gameFile_(fs::path(gamePath).filename()), files_(files) {}

    GameAssets run(const Game& game, const std::map<std::string, std::string>& alsoUsed) && {
        for (const Loop& loop : game.loops) addLoop(loop);
        addMediaFields(game);
        if (hasScripts(game) || hasCppBodies(game)) addTextValues(game);
        for (const auto& [path, reason] : alsoUsed) use(path, {reason, false, path.ends_with(".lua")});
        do {
            for (; !unread_.empty(); unread_.pop_front()) {
                const std::string& path = unread_.front();
                assets_.used.at(path).isScript ? readScript(path) : readData(path);
            }
            matchListing();
        } while (!unread_.empty());

        for (const auto& [script, missing] : missingIn_)
            assets_.missing.insert(assets_.missing.end(), missing.begin(), missing.end());
        const auto noteIfMissing = [&](const auto& entry) {
            const auto& [name, partial] = entry;
            if (partial.isExpected && !partial.hasMatch) assets_.missing.push_back({name, partial.place});
        };
        std::ranges::for_each(globs_, noteIfMissing);
        std::ranges::for_each(endings_, noteIfMissing);
        return std::move(assets_);
    }

private:
    /// One that is missing is a problem of the game's, which findProblems() reports.
    void addMediaFields(const Game& game) {
        const auto add = [&](const Place& place, const auto& part) {
            forEachMediaFile(part, [&](const MediaField& field, const std::string& path) {
                if (assets_.used.contains(path) || !exists(path)) return;
                use(path,
                    {concat("the ", field.line > 0 ? "portrait" : field.name, " of ", describe(game, place)),
                     true});
            });
        };
        add({}, game);
        forEachOwner(game, add);
        forEachTransition(game, add);
    }

    void addLoop(const Loop& loop) {
        if (loop.script.empty() && loop.body.empty()) return;
        addWords(loop.id);
        if (exists(loop.script)) use(loop.script, {"the script of " + loop.id, true, true});
        loopScripts_.insert(fs::path(loop.script).lexically_normal());
        if (loop.params.empty()) return;
        const Source params("params", loop.params);
        addParams(JsonTree(params).root(), loop);
    }

    void addParams(JsonValue value, const Loop& loop) {
        if (value.type() == JsonType::List) {
            value.forEachItem([&](JsonValue item) { addParams(item, loop); });
        } else if (value.type() == JsonType::Object) {
            value.forEachField([&](std::string_view name, JsonValue field) {
                addWords(name);
                addParams(field, loop);
            });
        } else if (value.type() == JsonType::Text) {
            const std::string text(value.text());
            const NamePlace place{concat("loop ", loop.id, ", params")};
            addText(text, place);
            // C++ can read any kind of file.
            if (loop.script.empty() && exists(text)) use(text, {"named in " + place.text});
        }
    }

    /// The texts that variables can hold.
    void addTextValues(const Game& game) {
        const auto addInitial = [&](const Variable& variable) {
            if (const auto* text = std::get_if<std::string>(&variable.initial))
                addText(*text, {"variable " + variable.name});
        };
        std::ranges::for_each(game.variables, addInitial);
        for (const Loop& loop : game.loops) std::ranges::for_each(loop.variables, addInitial);
        forEachTransition(game, [&](const Place& place, const Transition& transition) {
            // Expressions quote their texts as Lua does.
            for (const LuaToken& token :
                 tokenizeLua(join(transition.set, "\n") + join(transition.with, "\n"))) {
                if (token.kind == LuaTokenKind::String)
                    addText(token.value, {"a transition of " + ownerAt(game, place).id});
            }
        });
    }

    void readScript(const std::string& script) {
        std::string text;
        try {
            text = files_.read(script, limits::fileBytes);
            text = Source(script, text).text();
        } catch (const std::runtime_error&) {
            // Running or packing the game reports this.
        }
        const FileReferences found = findFileReferences(text);
        if (found.requiresUnknownName && unknownRequire_.empty()) unknownRequire_ = script;
        assets_.names.insert(found.fieldNames.begin(), found.fieldNames.end());
        for (const std::string& key : found.tableKeys) addWords(key);
        missingIn_.erase(script);
        for (const FileReference& reference : found.references) {
            const NamePlace place{concat(script, ":", reference.line), true};
            addWords(reference.name);
            if (reference.isWholeArgument) {
                addLoadedName(reference, script, place);
            } else if (reference.kind != ReferenceKind::Module) {
                reference.isComputed ? addGlob(reference.name, place) : addText(reference.name, place);
            } else if (!wordsOf(reference.name).empty()) {
                const std::string glob = reference.isComputed ? reference.name : globOfFormat(reference.name);
                for (const std::string& path : modulePaths(glob)) addGlob(path, place);
            } else if (unknownRequire_.empty()) {
                unknownRequire_ = script;
            }
        }
    }

    void readData(const std::string& file) {
        using Kind = tiled::MapReference::Kind;
        const bool isCertain = assets_.used.at(file).isCertain;
        missingIn_.erase(file);
        for (const auto& [kind, name, line] : findDataReferences(files_, file)) {
            const NamePlace place{line == 0 ? file : concat(file, ":", line), true};
            const bool isNeeded = kind == Kind::Part || kind == Kind::Image;
            if (kind == Kind::Text) {
                hasLoadableExtension(name) ? addText(name, place) : addWords(name);
            } else if (exists(name)) {
                use(name, {"named in " + file, isCertain && isNeeded, name.ends_with(".lua"), true,
                           kind == Kind::Part});
            } else {
                missingIn_[file].push_back({name, place, isCertain && isNeeded});
            }
        }
    }

    /// A name that goes straight to `require` or a loader.
    void addLoadedName(const FileReference& reference, const std::string& script, const NamePlace& place) {
        const bool isModule = reference.kind == ReferenceKind::Module;
        const bool isCertain = assets_.used.at(script).isCertain;
        const auto paths = isModule ? modulePaths(reference.name) : std::vector{reference.name};
        for (const std::string& path : paths) {
            if (exists(path))
                return use(path, {"named in " + place.text, isCertain, isModule, false,
                                  reference.kind == ReferenceKind::Data});
        }
        // A library often asks for what only other hosts have, as in `if jit then require "ffi" end`.
        const bool isOptional = isModule && reference.isConditional && !loopScripts_.contains(script);
        missingIn_[script].push_back({paths[0], place, isCertain && !isOptional});
    }

    /// A string may also hold a list of files, or a level in JSON or XML.
    void addText(const std::string& text, const NamePlace& place) {
        addName(text, place);
        for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
            end = std::min(text.find_first_of("\n\t\",;=|", start), text.size());
            const std::string_view piece = trimmed(std::string_view(text).substr(start, end - start));
            if (hasLoadableExtension(piece)) addName(std::string(piece), place);
        }
        // As in `name .. "." .. extension`.
        if (text.size() == 3 && hasMediaExtension('.' + text)) addGlob("*." + text, place);
    }

    /// Any string may be a file's path, the end of one, or a format for one.
    void addName(const std::string& text, const NamePlace& place) {
        if (text.size() > PATH_MAX || !texts_.insert(text).second) return;
        addWords(text);
        assets_.names.insert(text);
        const bool isPath = exists(text) && (hasLoadableExtension(text) || isMediaFile(folder_ / text));
        // Only a script's strings and `params` can be rewritten if the file gets another name.
        const bool isFixed = assets_.used.contains(place.text);
        if (isPath) use(text, {"named in " + place.text, false, text.ends_with(".lua"), isFixed});
        const std::string glob = globOfFormat(text);
        if (!isPath && glob != escapeGlob(text)) return addGlob(glob, place);
        if (!hasLoadableExtension(text)) return;

        // Map editors write `../art/tiles.png`, and leave it to the script to resolve.
        std::string ending = fs::path(text).lexically_normal();
        while (ending.starts_with("../")) ending.erase(0, 3);
        if (!isPath && ending.find_first_of("._-/") == 0) return addGlob("*" + glob, place);
        endings_.emplace(ending,
                         PartialName{place, !isPath && !isProse(text) && hasMediaExtension(text), isPath});
    }

    /// A concatenated string counts as a path only if it has an extension or starts with a folder.
    void addGlob(const std::string& glob, const NamePlace& place) {
        const std::string normal = fs::path(glob).lexically_normal();
        const bool startsWithFolder = normal.find('/') < normal.find('*');
        if (glob.size() > PATH_MAX || !(startsWithFolder || hasLoadableExtension(glob))) return;
        const bool isExpected = hasMediaExtension(glob) && !isProse(glob) && wordsOf(glob).size() > 1;
        globs_.emplace(normal, PartialName{place, isExpected});
    }

    bool isProse(std::string_view text) const {
        const std::size_t slash = text.find('/');
        std::error_code ignored;
        return text.find('\n') != text.npos ||
               (text.find(' ') < slash && !fs::is_directory(folder_ / text.substr(0, slash), ignored));
    }

    void addWords(std::string_view text) {
        const std::vector<std::string> words = wordsOf(text);
        if (words.size() <= 2 || !isProse(text)) words_.insert(words.begin(), words.end());
        if (const std::size_t slash = text.find('/'); slash != text.npos)
            words_.emplace(text.substr(0, slash));
    }

    /// Whether the game's strings hold all the words of that name.
    bool spells(std::string_view name) const {
        return std::ranges::all_of(wordsOf(name), [&](const auto& word) { return words_.contains(word); });
    }

    void matchListing() {
        if (globs_.empty() && endings_.empty() && unknownRequire_.empty()) return;
        // The game may lie in a home folder, so only the folders that it names are searched.
        std::set<std::string> listing = listFiles(folder_, [&](const std::string& path) {
            const std::string top = path.substr(0, path.find('/'));
            // `12` may be a level's number, but `2024-05-01` or `1.0` is more likely a backup.
            const bool isNumber = top.size() <= 3 && std::ranges::all_of(top, isDigit);
            return wordsOf(top).empty() ? isNumber || words_.contains(top) : spells(top);
        });
        std::set<std::string> otherGames;
        std::set<std::string> otherScripts;
        for (const std::string& path : listing) {
            if (!path.ends_with(gameFileSuffix)) continue;
            const std::string folder = path.substr(0, path.rfind('/') + 1);
            folder.empty() ? addOtherScripts(path, otherScripts) : void(otherGames.insert(folder));
        }
        for (const std::string& script : otherScripts) listing.erase(script);
        for (const std::string& path : listing) {
            std::string otherGame;
            for (const std::string& folder : otherGames) {
                if (path.starts_with(folder)) otherGame = folder;
            }
            matchFile(path, otherGame);
        }
    }

    /// Another game may share the folder.
    void addOtherScripts(const std::string& gameFile, std::set<std::string>& scripts) const try {
        if (gameFile == gameFile_) return;
        const Game game = loadGame(folder_ / gameFile);
        for (const Loop& loop : game.loops) {
            const std::string script = fs::path(loop.script).lexically_normal();
            if (!loopScripts_.contains(script)) scripts.insert(script);
        }
    } catch (const FileError&) {
        // What cannot be read claims no script.
    }

    /// `otherGame` is the folder of the game that the file belongs to, if that is another.
    void matchFile(const std::string& path, const std::string& otherGame) {
        const bool isScript = path.ends_with(".lua");
        const std::string folder = fs::path(path).parent_path();
        const bool isInNamedFolder = folder.empty() || (!wordsOf(folder).empty() && spells(folder));
        const auto take = [&](const std::string& name, PartialName& partial) {
            const bool isData = hasDataExtension(path) && hasDataExtension(name);
            if (!isScript && !isData && !isMediaFile(folder_ / path)) return;
            partial.hasMatch = true;
            use(path, {concat("matches ", name, " in ", partial.place.text), false, isScript, true});
        };
        for (auto& [glob, partial] : globs_) {
            if (isScript != glob.ends_with(".lua") || !glob.starts_with(escapeGlob(otherGame))) continue;
            if (::fnmatch(glob.c_str(), path.c_str(), isInNamedFolder ? 0 : FNM_PATHNAME) == 0)
                take(glob, partial);
        }
        if (!otherGame.empty()) return;
        for (std::size_t start = 0; start < path.size();
             start = std::min(path.find('/', start), path.size()) + 1) {
            if (!spells(path.substr(0, start))) break;
            for (auto [at, end] = endings_.equal_range(path.substr(start)); at != end; ++at) {
                if (start > 0 || !at->second.isPath) take(at->first, at->second);
            }
        }
        if (!isScript || unknownRequire_.empty()) return;
        const std::string module = path.ends_with("/init.lua") ? folder : path.substr(0, path.size() - 4);
        if (spells(module)) use(path, {"may be required by " + unknownRequire_, false, true, true});
    }

    bool exists(const std::string& path) const { return files_.look(path) == Files::Presence::Found; }

    void use(const std::string& name, const UsedAsset& asset) {
        const auto [entry, isNew] = assets_.used.emplace(fs::path(name).lexically_normal(), asset);
        UsedAsset& known = entry->second;
        const bool isSurer = asset.isCertain && !known.isCertain;
        if (isSurer) known.reason = asset.reason;
        const bool isData = asset.isData || hasDataExtension(name);
        if ((asset.isScript && (isNew || isSurer || !known.isScript)) ||
            (isData && (isNew || isSurer || !known.isData)))
            unread_.push_back(entry->first);
        known.isData |= isData;
        known.isCertain |= asset.isCertain;
        known.isScript |= asset.isScript;
        known.isComputed |= asset.isComputed;
    }

    fs::path folder_;
    std::string gameFile_;
    const Files& files_;
    GameAssets assets_;
    std::deque<std::string> unread_;
    std::set<std::string> loopScripts_;
    std::set<std::string> texts_;
    std::set<std::string> words_;
    std::map<std::string, PartialName> globs_;
    std::multimap<std::string, PartialName> endings_;
    std::string unknownRequire_;  ///< A script that passes `require` a name of which nothing is known.
    std::map<std::string, std::vector<MissingAsset>> missingIn_;
};

}  // namespace

std::vector<std::string> GameAssets::scripts() const {
    std::vector<std::string> paths;
    for (const auto& [path, asset] : used) {
        if (asset.isScript) paths.push_back(path);
    }
    return paths;
}

GameAssets findGameAssets(const Game& game, const std::string& gamePath, const Files& files,
                          const std::map<std::string, std::string>& alsoUsed) {
    return AssetSearch(gamePath, files).run(game, alsoUsed);
}

std::vector<std::string> licenceTextsFor(const GameAssets& assets, const std::string& folder) {
    const auto holdsUsedFile = [&](const std::string& subfolder) {
        const auto next = assets.used.lower_bound(subfolder + '/');
        return next != assets.used.end() && next->first.starts_with(subfolder + '/');
    };
    std::vector<std::string> texts;
    std::ranges::copy_if(listFiles(folder, holdsUsedFile), std::back_inserter(texts), isLicenceText);
    return texts;
}

bool hasScripts(const Game& game) {
    return std::ranges::any_of(game.loops, [](const Loop& loop) { return !loop.script.empty(); });
}

bool hasCppBodies(const Game& game) {
    return std::ranges::any_of(game.loops,
                               [](const Loop& loop) { return loop.script.empty() && !loop.body.empty(); });
}

}  // namespace loopgraph
