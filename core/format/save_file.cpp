#include "core/format/save_file.hpp"

#include "core/format/json_fields.hpp"
#include "core/model/text.hpp"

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

std::string writeSave(const SavedValues& variables) {
    std::string fields;
    for (const auto& [name, value] : variables)
        fields += concat(fields.empty() ? "" : ",", jsonString(name), ":", toJson(value));
    return concat(R"({"format":")", saveFormat, R"(","version":)", saveFormatVersion, R"(,"variables":{)",
                  fields, "}}");
}

}  // namespace loopgraph
