// write_manuals FOLDER PROGRAM...: writes the programs' man pages and shell completion, during the build.

#include <cstdio>
#include <filesystem>

#include "core/disk/disk.hpp"
#include "core/model/text.hpp"
#include "resources/install/manuals/help.hpp"

int main(int argc, char** argv) try {
    using namespace loopgraph;
    using namespace loopgraph::manuals;

    std::vector<Help> programs;
    for (int i = 2; i < argc; ++i) programs.push_back(helpOf(argv[i]));
    const auto write = [&](const std::string& name, const std::string& text) {
        const std::filesystem::path path = std::filesystem::path(argv[1]) / name;
        std::filesystem::create_directories(path.parent_path());
        writeAtomically(path, text);
    };
    const auto writePage = [&](const Help& help) {
        write(concat("man/man1/", join(help.call, "-"), ".1"), manPage(help, programs));
    };
    for (const Help& program : programs) {
        const std::string& name = program.call[0];
        write("bash/" + name, bashCompletion(program));
        write("zsh/_" + name, zshCompletion(program));
        write("fish/" + name + ".fish", fishCompletion(program));
        for (const Help& command : program.commands) writePage(command);
        writePage(program);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
