#include "core/assets/data_references.hpp"

#include <set>
#include <stdexcept>

#include "core/disk/game_file.hpp"
#include "core/format/data_file.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

void gatherTexts(const Data& data, std::set<std::string>& texts) {
    if (const auto* text = std::get_if<std::string>(&data.value)) texts.insert(*text);
    for (const Data& item : data.items()) gatherTexts(item, texts);
    for (const auto& [name, field] : data.fields()) {
        texts.insert(name);
        gatherTexts(field, texts);
    }
}

}  // namespace

bool hasDataExtension(std::string_view path) {
    const std::string lower = lowerAscii(path);
    return lower.ends_with(".tmx") || lower.ends_with(".tmj") ||
           (lower.ends_with(".json") && !lower.ends_with(gameFileSuffix));
}

std::vector<tiled::MapReference> findDataReferences(const Files& files, const std::string& path) try {
    if (auto references = tiled::referencesOfMapFile(files, path)) return std::move(*references);
    std::set<std::string> texts;
    gatherTexts(readDataFile(files, path), texts);
    std::vector<tiled::MapReference> references;
    references.reserve(texts.size());
    for (const std::string& text : texts) references.push_back({tiled::MapReference::Kind::Text, text});
    return references;
} catch (const std::runtime_error&) {
    return {};
}

}  // namespace loopgraph
