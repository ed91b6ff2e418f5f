#include "core/assets/asset_transfer.hpp"

#include <filesystem>

#include "core/format/source.hpp"
#include "core/lua/file_references.hpp"
#include "core/model/media_files.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

/// Gives each file a number: 1 keeps its name, and 2 turns `shop.lua` into `shop_2.lua`.
class AssetRenamer {
public:
    AssetRenamer(const GameAssets& assets, const Files& source, const Files& target)
        : assets_(assets), source_(source), target_(target) {
        for (const auto& [path, asset] : assets.used) numbers_[path] = 1;
        // A new name changes the scripts that use it, which may then clash in their turn.
        for (bool hasChanged = true; hasChanged;) {
            hasChanged = false;
            for (auto& [path, number] : numbers_) {
                for (; canRename(path) && clashes(path); hasChanged = true) ++number;
            }
        }
    }

    /// Any text that is no file's path stays as it is.
    std::string renamed(const std::string& name) const {
        const auto entry = numbers_.find(std::filesystem::path(name).lexically_normal());
        if (entry == numbers_.end() || entry->second == 1) return name;
        const std::string extension = std::filesystem::path(name).extension();
        return concat(name.substr(0, name.size() - extension.size()), "_", entry->second, extension);
    }

    std::string bytesOf(const std::string& path) const {
        std::string bytes = source_.read(path, limits::fileBytes);
        if (!assets_.used.at(path).isScript) return bytes;
        const std::string text(Source(path, bytes).text());
        std::string rewritten;
        std::size_t copied = 0;
        for (const FileReference& reference : findFileReferences(text).references) {
            const std::string name = renamedIn(reference);
            if (name == reference.name) continue;
            rewritten += text.substr(copied, reference.offset - copied) + jsonString(name);
            copied = reference.offset + reference.length;
        }
        return copied == 0 ? bytes : rewritten + text.substr(copied);
    }

    bool clashes(const std::string& path) const {
        const std::string name = renamed(path);
        if (name != path && numbers_.contains(name)) return true;
        // `require` would find `lib.lua` before `lib/init.lua`.
        if (name.ends_with("/init.lua") && isInTarget(name.substr(0, name.rfind('/')) + ".lua")) return true;
        return isInTarget(name) && target_.read(name, limits::fileBytes) != bytesOf(path);
    }

    bool isInTarget(const std::string& path) const { return target_.look(path) == Files::Presence::Found; }

private:
    bool canRename(const std::string& path) const {
        return !assets_.used.at(path).isComputed && !path.ends_with("/init.lua");
    }

    std::string renamedIn(const FileReference& reference) const {
        if (reference.isComputed) return reference.name;
        if (reference.kind != ReferenceKind::Module || reference.name.ends_with(".lua"))
            return renamed(reference.name);
        const std::string path = modulePaths(reference.name).front();
        const std::string newPath = renamed(path);
        return reference.name + newPath.substr(path.rfind('.'), newPath.size() - path.size());
    }

    const GameAssets& assets_;
    const Files& source_;
    const Files& target_;
    std::map<std::string, int> numbers_;
};

}  // namespace

AssetTransfer planAssetTransfer(Game& clip, const GameAssets& assets, const Files& source,
                                const Files& target) {
    const AssetRenamer renamer(assets, source, target);
    AssetTransfer transfer;
    for (const auto& [path, asset] : assets.used) {
        const std::string name = renamer.renamed(path);
        if (renamer.clashes(path)) transfer.clashes.push_back(path);
        if (!renamer.isInTarget(name)) transfer.newFiles[name] = renamer.bytesOf(path);
    }
    const auto renameMedia = [&](auto& owner) {
        const auto rename = [&](const MediaField& /*field*/, std::string& path) {
            path = renamer.renamed(path);
        };
        forEachMediaFile(owner, rename);
        for (Transition& transition : owner.transitions) forEachMediaFile(transition, rename);
    };
    clip.groups.updateAll(renameMedia);
    clip.loops.updateAll([&](Loop& loop) {
        renameMedia(loop);
        // A script that the source lacks must not become one of the target's.
        if (!assets.used.contains(std::filesystem::path(loop.script).lexically_normal()) &&
            renamer.isInTarget(loop.script)) {
            transfer.clashes.push_back(loop.script);
        }
        loop.script = renamer.renamed(loop.script);
        for (const std::string& text : assets.names) {
            const std::string before = jsonString(text);
            const std::string after = jsonString(renamer.renamed(text));
            for (std::size_t at = 0; before != after && (at = loop.params.find(before, at)) != before.npos;)
                loop.params.replace(at, before.size(), after);
        }
    });
    return transfer;
}

}  // namespace loopgraph
