#include "editor/tools/templates/new_script.hpp"

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr std::string_view scriptTemplate =
#include "embedded/new_script.lua"
    ;
constexpr std::string_view annotations =
#include "embedded/loopgraph.lua"
    ;
constexpr std::string_view serverSettings =
#include "embedded/luarc.json"
    ;

}  // namespace

void addLuaScript(NewFiles& files, const std::filesystem::path& folder, std::string_view loopId) {
    constexpr std::string_view mark = "LOOP_ID";
    files.create(folder / concat(loopId, ".lua"),
                 std::string(scriptTemplate).replace(scriptTemplate.find(mark), mark.size(), loopId));
    files.createIfMissing(folder / ".loopgraph/loopgraph.lua", annotations);
    files.createIfMissing(folder / ".luarc.json", serverSettings);
}

}  // namespace loopgraph
