#include "core/tiled/map_references.hpp"

#include <set>
#include <utility>

#include "core/tiled/map_files.hpp"

namespace loopgraph::tiled {
namespace {

struct ReferenceSearch {
    using Kind = MapReference::Kind;

    void visit(const Element& element) {
        const std::string& name = element.name;
        if ((name == "tileset" || name == "image") && element.has("source"))
            add(name == "image" ? Kind::Image : Kind::Part, element.path("source"), element);
        if (name == "object" && element.has("template")) add(Kind::Part, element.path("template"), element);
        if (name == "object" || name == "tile") {
            for (const char* key : {"type", "class"})
                add(Kind::Text, std::string(element.text(key)), element);
        }
        if ((name == "property" || name == "item") && element.has("value")) {
            if (element.text("type") == "file") add(Kind::File, element.path("value"), element);
            if (!element.has("type") || element.text("type") == "string")
                add(Kind::Text, std::string(element.text("value")), element);
        }
        for (const Element& child : element.children) visit(child);
    }

    void add(Kind kind, const std::string& name, const Element& element) {
        if (name.empty() || !known.emplace(kind, name).second) return;
        const bool needsLine = (kind == Kind::Part || kind == Kind::Image) &&
                               files.look(name) != Files::Presence::Found && linesLeft-- > 0;
        found.push_back({kind, name, needsLine ? element.line() : 0});
    }

    const Files& files;
    int linesLeft = 20;  // Each takes a pass over the file.
    std::set<std::pair<Kind, std::string>> known{};
    std::vector<MapReference> found{};
};

}  // namespace

std::optional<std::vector<MapReference>> referencesOfMapFile(const Files& files, const std::string& path) {
    MapFiles mapFiles(files);
    const Element& root = mapFiles.open(path);
    if (root.name != "map" && root.name != "tileset" && root.name != "template") return std::nullopt;
    ReferenceSearch search{files};
    search.visit(root);
    return std::move(search.found);
}

}  // namespace loopgraph::tiled
