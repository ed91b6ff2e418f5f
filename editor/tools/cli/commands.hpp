#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/check/check.hpp"
#include "core/console/console.hpp"
#include "core/format/source.hpp"
#include "core/model/text.hpp"
#include "editor/tools/pack/pack.hpp"

// The commands of `loopgraph`, each with its arguments. main.cpp fills them in.

namespace loopgraph::cli {

struct NewCommand {
    std::string folder;
    std::string templateName = "arcade";
    bool cpp = false;
    Status execute() const;
};

struct AddLoopCommand {
    std::string game;
    std::string name;
    bool lua = false;
    bool cpp = false;
    Status execute() const;
};

struct RunCommand {
    std::string game;
    std::optional<std::string> play;  ///< Without one, the game is played in the terminal.
    std::optional<std::uint64_t> seed;
    bool trace = false;
    bool noScripts = false;
    bool hash = false;
    Status execute() const;
};

struct CheckCommand {
    std::string game;
    bool json = false;
    CheckOptions budget;
    Status execute() const;
};

struct CoverCommand {
    std::string game;
    std::string folder;
    CheckOptions budget;
    Status execute() const;
};

struct TestCommand {
    std::string game;
    std::vector<std::string> plays;
    bool noScripts = false;
    Status execute() const { return runTests(game, plays, {}, !noScripts); }
};

struct LayoutCommand {
    std::string game;
    bool keep = false;
    Status execute() const;
};

struct ImportCommand {
    std::string file;
    std::string game;
    bool force = false;
    Status execute() const;
};

struct ExportCommand {
    std::string game;
    std::string file;
    double scale = 1;
    bool dark = false;
    bool legend = false;
    bool force = false;
    Status execute() const;
};

struct PackCommand {
    pack::PackOptions options;
    Status execute() const;
};

struct FmtCommand {
    std::string game;
    bool onlyCheck = false;
    Status execute() const;
};

struct MergeCommand {
    std::string base;
    std::string ours;
    std::string theirs;
    Status execute() const;
};

/// Throws FileError if `output` is there and `force` is not given, or if it is the very input.
inline void refuseToOverwrite(const std::string& output, const std::string& input, bool force) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    if (fs::equivalent(output, input, ignored))
        throw FileError(concat(output, ": This is the file that is read, so nothing was written."));
    if (!force && fs::exists(fs::symlink_status(output, ignored)))
        throw FileError(
            concat(output, ": It is there already, so nothing was written. --force replaces it."));
}

}  // namespace loopgraph::cli
