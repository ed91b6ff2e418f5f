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
    const JsonField variables = fields.required("variables");
    variables.require(JsonType::Object);
    SavedValues values;
    variables.json.forEachField([&](std::string_view name, JsonValue value) {
        values.emplace(name, JsonField{name, value}.value());
    });
    return values;
}

}  // namespace loopgraph
