#include "core/format/save_file.hpp"

#include "core/format/json_fields.hpp"

namespace loopgraph {
namespace {

constexpr std::string_view saveFormat = "loopgraph-save";
constexpr int saveFormatVersion = 1;

}  // namespace

SavedValues readSave(const Source& source) {
    const JsonTree tree(source);
    JsonFields fields({"", tree.root()}, "A save");
    fields.requireFormat(saveFormat, saveFormatVersion);
    return fields.required("variables").values();
}

}  // namespace loopgraph
