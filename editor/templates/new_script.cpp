#include "editor/templates/new_script.hpp"

#include <cstdio>
#include <filesystem>

#include "core/format/source.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view hooks =
#include "embedded/new_script.lua"
    ;
constexpr std::string_view annotations =
#include "embedded/loopgraph.lua"
    ;
constexpr std::string_view serverSettings =
#include "embedded/luarc.json"
    ;

[[noreturn]] void failToWrite(const std::string& path, int cause) {
    throw FileError(concat(path, ": Cannot write the file: ", std::generic_category().message(cause), "."));
}

}  // namespace

NewScript::NewScript(const std::string& gamePath, std::string_view loopId) : name_(concat(loopId, ".lua")) {
    const fs::path folder = fs::path(gamePath).parent_path();
    path_ = folder / name_;
    constexpr std::string_view mark = "LOOP_ID";
    try {
        if (!create(path_, std::string(hooks).replace(hooks.find(mark), mark.size(), loopId)))
            throw FileError(concat(path_, ": It is there already, so nothing was written."));
        const fs::path library = folder / ".loopgraph";
        std::error_code ignored;  // Writing in it will say what is wrong.
        if (fs::create_directory(library, ignored)) made_.push_back(library);
        create(library / "loopgraph.lua", annotations);
        create(folder / ".luarc.json", serverSettings);
    } catch (...) {
        takeBack();
        throw;
    }
}

bool NewScript::create(const std::string& path, std::string_view text) {
    std::FILE* file = std::fopen(path.c_str(), "wx");
    if (!file && errno == EEXIST) return false;
    if (!file) failToWrite(path, errno);
    made_.push_back(path);
    const bool isWritten = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (std::fclose(file) != 0 || !isWritten) failToWrite(path, errno);
    return true;
}

void NewScript::takeBack() {
    for (; !made_.empty(); made_.pop_back()) std::remove(made_.back().c_str());
}

}  // namespace loopgraph
