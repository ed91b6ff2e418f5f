#include "core/tiled/map_files.hpp"

#include "core/model/text.hpp"

namespace loopgraph::tiled {

const Element& MapFiles::open(const std::string& path) {
    if (const auto known = parsed_.find(path); known != parsed_.end()) return known->second.root;
    ParsedFile& file =
        parsed_.emplace(path, ParsedFile{Source(path, files_.read(path, mostFileBytes))}).first->second;
    const std::string_view text = file.source.text();
    if (withoutLeadingSpace(text).empty()) file.source.fail(0, "The file is empty.");
    if (withoutLeadingSpace(text).starts_with('<')) {
        budget.charge({"", &file.source}, 2 * text.size());
        return file.root = elementsOfXml(file.source, budget);
    }
    budget.charge({"", &file.source}, 2 * text.size() + JsonTree::mostBytesFor(text));
    return file.root = elementsOfJson(file.source, file.json.emplace(file.source).root(), budget);
}

const Element& MapFiles::follow(const Element& from, std::string_view attribute, std::string_view kind) {
    const std::string path = from.path(attribute);
    if (path == from.source->name()) from.fail("The file includes itself.");
    const Element& root = *placingErrorsAt(from, [&] { return &open(path); });
    if (root.name != kind)
        from.fail(concat("The file ", cited(path), " is not a ", kind == "tileset" ? "tile set" : kind,
                         " of Tiled's."));
    // Tiled never chains these, and a chain could lead back to its start.
    const Element* object = root.child("object");
    const Element& top = kind == "template" && object ? *object : root;
    if (top.has(attribute)) {
        top.fail(top.path(attribute) == path ? "The file includes itself."
                                             : concat("The file includes ", cited(top.text(attribute)),
                                                      ", but only a map may do that."));
    }
    // Each use makes a copy of what the file says.
    budget.charge(from, root.source->text().size());
    return root;
}

}  // namespace loopgraph::tiled
