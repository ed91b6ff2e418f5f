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

NewScript::NewScript(const std::string& gamePath, std::string_view loopId) : name_(concat(loopId, ".lua")) {
    const std::filesystem::path folder = std::filesystem::path(gamePath).parent_path();
    path_ = folder / name_;
    constexpr std::string_view mark = "LOOP_ID";
    files_.create(path_, std::string(scriptTemplate).replace(scriptTemplate.find(mark), mark.size(), loopId));
    files_.createIfMissing(folder / ".loopgraph/loopgraph.lua", annotations);
    files_.createIfMissing(folder / ".luarc.json", serverSettings);
}

}  // namespace loopgraph
