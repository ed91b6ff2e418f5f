#include "core/format/save_file.hpp"

#include "core/format/json_fields.hpp"
#include "core/format/json_writer.hpp"

namespace loopgraph {
namespace {

constexpr std::string_view saveFormat = "loopgraph-save";
constexpr int saveFormatVersion = 1;

}  // namespace

SavedValues readSave(const Source& source) {
    const JsonTree tree(source);
    Fields fields({"", tree.root()}, "A save");
    fields.requireFormat(saveFormat, saveFormatVersion);
    const Field variables = fields.required("variables");
    variables.require(JsonType::Object);
    SavedValues values;
    variables.json.forEachField([&](std::string_view name, JsonValue value) {
        values.emplace(name, Field{name, value}.value());
    });
    return values;
}

std::string writeSave(const SavedValues& values) {
    JsonObject variables;
    for (const auto& [name, value] : values) variables.add(name, toJson(value));
    JsonObject save;
    save.addText("format", saveFormat).add("version", concat(saveFormatVersion));
    return save.add("variables", variables.onLines()).onLines() + '\n';
}

}  // namespace loopgraph
