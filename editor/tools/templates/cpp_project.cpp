#include "editor/tools/templates/cpp_project.hpp"

#include "core/disk/disk.hpp"
#include "core/disk/install_prefix.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view buildFile =
#include "embedded/CMakeLists.txt.in"
    ;
constexpr std::string_view mainFile =
#include "embedded/main.cpp.in"
    ;

struct Sources {
    std::string_view header;
    std::string_view source;
};

constexpr Sources hooks{
#include "embedded/loop.hpp.in"
    ,
#include "embedded/loop.cpp.in"
};
constexpr Sources stage{
#include "embedded/stage.hpp.in"
    ,
#include "embedded/stage.cpp.in"
};

/// `boss_fight` gives `BossFightLoop`, which no macro and no name of the libraries is.
std::string classOf(std::string_view name) {
    std::string words;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool startsWord = (i == 0 || name[i - 1] == '_') && name[i] >= 'a' && name[i] <= 'z';
        if (name[i] != '_') words += startsWord ? static_cast<char>(name[i] - 'a' + 'A') : name[i];
    }
    return words.empty() || isDigit(words[0]) ? concat("Loop", words) : concat(words, "Loop");
}

std::string filledIn(std::string_view pattern, std::string_view mark, std::string_view value) {
    std::string text(pattern);
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size())
        text.replace(at, mark.size(), value);
    return text;
}

/// For find_package(), where this program lies outside the places that it searches anyway.
std::string hint() {
    const std::string prefix = installPrefix();
    if (prefix.empty() || prefix == "/usr" || prefix == "/usr/local") return "";
    return concat(" HINTS \"", escapeWithBackslash(prefix, R"(\"$)"), "\"");
}

}  // namespace

bool isCppKeyword(std::string_view name) {
    constexpr std::string_view keywords =
        " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
        " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
        " constinit continue decltype default delete do double dynamic_cast else enum explicit export extern"
        " false float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr"
        " operator or or_eq private protected public register reinterpret_cast requires return short signed"
        " sizeof static static_assert static_cast struct switch template this thread_local throw true try"
        " typedef typeid typename union unsigned using virtual void volatile wchar_t while xor xor_eq ";
    return keywords.find(concat(" ", name, " ")) != std::string_view::npos;
}

bool hasCppProject(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / "src/main.cpp", ignored);
}

std::vector<std::string> addCppProject(NewFiles& files, const fs::path& folder) {
    files.create(folder / "CMakeLists.txt", filledIn(buildFile, "@HINT@", hint()));
    files.create(folder / "src/main.cpp", mainFile);
    files.createIfMissing(folder / ".gitignore", "/build/\n");
    return {folder / "CMakeLists.txt", folder / "src/main.cpp"};
}

std::vector<std::string> addCppBody(NewFiles& files, const fs::path& folder, const std::string& name,
                                    CppStart start) {
    if (isCppKeyword(name))
        throw FileError(concat(cited(name), " is a keyword of C++, so nothing was written."));
    const fs::path main = folder / "src/main.cpp";
    const std::string className = classOf(name);
    const std::string registered = readBytes(main);
    for (const std::string& part : {concat("[\"", name, "\"]"), concat("<", className, ">")}) {
        if (registered.find(part) == std::string::npos) continue;
        throw FileError(concat(main.native(), ": It registers ", cited(part.substr(1, part.size() - 2)),
                               " already, so nothing was written."));
    }

    const auto filled = [&](std::string_view pattern) {
        return filledIn(filledIn(pattern, "@CLASS@", className), "@NAME@", name);
    };
    const Sources& sources = start == CppStart::Stage ? stage : hooks;
    const fs::path header = folder / concat("src/loops/", name, ".hpp");
    const fs::path source = folder / concat("src/loops/", name, ".cpp");
    files.create(header, filled(sources.header));
    files.create(source, filled(sources.source));
    files.insertLine(main, "// `loopgraph add-loop --cpp` includes", filled("#include \"loops/@NAME@.hpp\""));
    files.insertLine(main, "// `loopgraph add-loop --cpp` registers",
                     filled("bodies[\"@NAME@\"] = loopgraph::makeBody<@CLASS@>;"));
    files.insertLine(folder / "CMakeLists.txt", "# `loopgraph add-loop --cpp` lists",
                     filled("src/loops/@NAME@.cpp"));
    return {header, source};
}

}  // namespace loopgraph
