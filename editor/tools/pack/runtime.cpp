#include "editor/tools/pack/runtime.hpp"

#include <algorithm>
#include <map>

#include "core/disk/disk.hpp"
#include "core/disk/install_prefix.hpp"
#include "core/model/text.hpp"
#include "editor/tools/pack/process.hpp"

namespace loopgraph::pack {
namespace {

/// Files, by the names that the loader asks for. A library without a SONAME is asked for by its path.
using Libraries = std::map<std::string, fs::path>;

constexpr auto qtGui = "libQt6Gui.so.6";

bool startsWithAny(std::string_view name, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

bool isInSystemFolder(const fs::path& file) {
    return startsWithAny(fs::weakly_canonical(file).native(), {"/lib", "/usr/lib"});
}

/// glibc and the OpenGL driver, which are never packed. libOpenGL and libEGL are not among them: those only
/// pass calls on, and many a machine with a driver lacks them.
bool isProvidedByMachine(const std::string& name, const fs::path& file) {
    return startsWithAny(name, {"linux-vdso", "ld-linux", "libc.so.6", "libm.so.6", "libGL.so.1",
                                "libGLX.so.0", "libGLdispatch.so.0"}) ||
           (isInSystemFolder(file) &&
            startsWithAny(name, {"ld-", "ld64.", "libmvec.so.", "libdl.so.", "libpthread.so.", "librt.so.",
                                 "libresolv.so.", "libutil.so.", "libanl.so.", "libnss_", "libGLX_",
                                 "libglapi", "libgallium", "libnvidia", "libcuda.so."}));
}

/// Reads the loader's listing, as `ldd` prints it. A library that is not found has no file.
Libraries parseLibraries(std::string_view listing, const fs::path& workingFolder) {
    Libraries libraries;
    while (!listing.empty()) {
        std::string_view line = takeLine(listing);
        if (!line.starts_with('\t') || line == "\tstatically linked") continue;
        line = line.substr(1, line.rfind(" (0x") - 1);
        const std::size_t arrow = line.find(" => ");
        const std::string name(line.substr(0, arrow));
        const std::string_view path = arrow == line.npos ? line : line.substr(arrow + 4);
        const fs::path file = path == "not found" ? fs::path() : workingFolder / path;
        if (!isProvidedByMachine(fs::path(name).filename(), file)) libraries.emplace(name, file);
    }
    return libraries;
}

/// All that a program or a library needs. A relative path in it may count from here, or from its own folder.
Libraries librariesOf(const fs::path& file) {
    std::string missing;
    for (const fs::path& folder : {fs::current_path(), file.parent_path()}) {
        Libraries libraries = parseLibraries(runProcess({"-C", folder, "ldd", file}).output, folder);
        const auto lacking = std::ranges::find(libraries, fs::path(), &Libraries::value_type::second);
        if (lacking == libraries.end()) return libraries;
        missing = lacking->first;
    }
    throw FileError(concat(file.native(), ": It needs ", missing, ", which this machine lacks."));
}

/// A library that is opened at run time, with all that it needs. Empty if there is none of that name.
Libraries libraryOpenedBy(const fs::path& program, const std::string& name, const fs::path& hint = {}) {
    fs::path file = hint / name;
    if (hint.empty() || !fs::exists(file)) {
        // With this variable set, the loader lists the libraries and runs nothing.
        const ProcessResult trace = runProcess({"-C", program.parent_path(), "LD_TRACE_LOADED_OBJECTS=1",
                                                "LD_PRELOAD=" + name, "./" + program.filename().string()});
        file = parseLibraries(trace.output, program.parent_path())[name];
    }
    if (file.empty()) return {};
    Libraries libraries = librariesOf(file);
    libraries.emplace(name, file);
    return libraries;
}

Libraries sdlLibraries(const fs::path& player, std::vector<std::string>& warnings) {
    constexpr auto sdl2 = "libSDL2-2.0.so.0";
    constexpr auto sdl3 = "libSDL3.so.0";
    Libraries libraries = libraryOpenedBy(player, sdl2);
    // sdl2-compat passes every call on to SDL 3, which it opens at run time, and aborts without it.
    if (!libraries.empty() && readBytes(libraries[sdl2]).find(sdl3) != std::string::npos) {
        libraries.merge(libraryOpenedBy(player, sdl3, libraries[sdl2].parent_path()));
        if (!libraries.contains(sdl3)) libraries.clear();
    }
    if (libraries.empty())
        warnings.emplace_back(
            "warning: SDL 2 is not installed, so the game has no sound or gamepads wherever that is so.");
    return libraries;
}

/// Makes a copy ask for its libraries by name, where it has the paths of this machine.
void dropLibraryPaths(const fs::path& copy) {
    const auto patchelf = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), "patchelf");
        arguments.push_back(copy);
        const ProcessResult result = runProcess(std::move(arguments));
        if (result.succeeded) return result.output;
        throw FileError(concat("Packing a library that has no SONAME takes patchelf, which has failed: ",
                               trimmed(result.errors), ". Nothing was written."));
    };
    const std::string needed = patchelf({"--print-needed"});
    for (std::string_view rest = needed; !rest.empty();) {
        const fs::path name = takeLine(rest);
        if (name.has_parent_path()) patchelf({"--replace-needed", name, name.filename()});
    }
}

/// A fallback for a library that the machine lacks or has older. The path holds its version.
PackEntry spareEntry(const std::string& name, const fs::path& real) {
    const std::string realName = real.filename();
    const std::string version = realName.starts_with(name + '.') ? realName.substr(name.size() + 1) : "0";
    return {concat("runtime/spare/", name, "+", version, "/", name), real};
}

/// Swaps ICU's data for an empty package, if the stub answers to that release. As version 0 it never hides
/// the machine's own, which a driver may need.
void replaceIcuData(PlayerRuntime& runtime) {
    constexpr std::string_view prefix = "libicudata.so.";
    const fs::path stub = installPrefix() / "libexec/loopgraph/icu-stub.so";
    const auto data = std::ranges::find_if(runtime.dependencies, [&](const PackEntry& entry) {
        return fs::path(entry.path).filename().native().starts_with(prefix);
    });
    if (data == runtime.dependencies.end()) return;
    const std::string name = fs::path(data->path).filename();
    if (readBytes(stub).find(concat("icudt", name.substr(prefix.size()), "_dat")) == std::string::npos)
        return;
    runtime.dependencies.erase(data);
    runtime.ownFiles.push_back(spareEntry(name, stub));
}

PackEntries pluginsBeside(const fs::path& qtLibrary) {
    const fs::path libraries = fs::canonical(qtLibrary).parent_path();
    // Distributions have the first, and Qt's own installer the second.
    const fs::path folder =
        libraries / (fs::exists(libraries / "qt6/plugins") ? "qt6/plugins" : "../plugins");
    PackEntries plugins;
    const auto add = [&](const char* plugin, bool isNeeded) {
        if (fs::exists(folder / plugin)) {
            plugins.push_back({concat("runtime/plugins/", plugin), folder / plugin});
        } else if (isNeeded) {
            throw FileError(
                concat((folder / plugin).native(), ": The game needs this plugin of Qt's. Install it."));
        }
    };
    add("platforms/libqxcb.so", true);
    add("xcbglintegrations/libqxcb-glx-integration.so", true);
    add("xcbglintegrations/libqxcb-egl-integration.so", false);
    add("platforminputcontexts/libcomposeplatforminputcontextplugin.so", false);
    add("platforminputcontexts/libibusplatforminputcontextplugin.so", false);
    return plugins;
}

/// The upright faces of a family, from regular to extra bold. Says whether there are any.
bool addFonts(std::string_view family, PackEntries& entries) {
    const std::string pattern = concat(family, ":slant=0:width=100:weight=[80 205]");
    const std::string listing = runProcess({"fc-list", "--format", "%{file}\n", pattern}).output;
    std::map<std::string, fs::path> files;
    for (std::string_view rest = listing; !rest.empty();) {
        const fs::path file = takeLine(rest);
        files.emplace(file.filename(), file);
    }
    for (const auto& [name, file] : files) entries.push_back({concat("runtime/fonts/", name), file});
    return !files.empty();
}

}  // namespace

fs::path findPlayer(const PackOptions& options) {
    std::error_code error;
    const fs::path player =
        options.player.empty() ? installPrefix() / "bin/loopgraph-player" : fs::path(options.player);
    if (!fs::is_regular_file(player, error))
        throw FileError(concat(player.native(), ": There is no such program to play the game with."));
    return fs::canonical(player);
}

void requirePlayer(const fs::path& player) {
    if (librariesOf(player).contains(qtGui)) return;
    throw FileError(concat(player.native(),
                           ": This is no player: name a compiled program that links loopgraph::player."));
}

PlayerRuntime gatherRuntime(const PackOptions& options, std::vector<std::string>& warnings) {
    const fs::path player = findPlayer(options);
    requirePlayer(player);
    Libraries libraries = librariesOf(player);
    PackEntries entries = pluginsBeside(libraries[qtGui]);
    // What Qt and SDL need, the machine's drivers may need too, wherever our copy comes from.
    Libraries shared = sdlLibraries(player, warnings);
    for (const PackEntry& plugin : entries) shared.merge(librariesOf(plugin.source));
    libraries.insert(shared.begin(), shared.end());

    PackEntry program{"runtime/player", player, "", true};
    for (const auto& [name, file] : libraries) {
        if (fs::path(name).has_parent_path()) program.adjust = dropLibraryPaths;
    }
    std::map<std::string, fs::path> placed;
    for (const auto& [neededAs, file] : libraries) {
        const std::string name = fs::path(neededAs).filename();
        const fs::path real = fs::canonical(file);
        const auto [other, isNew] = placed.emplace(name, real);
        if (other->second != real)
            throw FileError(
                concat(player.native(), ": It needs two libraries called ", name, ". Rename one."));
        if (!isNew) continue;
        if (startsWithAny(name, {"libQt6", "liblua", "libsqlite3", "libutf8proc"})) {
            entries.push_back({"runtime/lib/" + name, real});
        } else if (shared.contains(name) || isInSystemFolder(real)) {
            entries.push_back(spareEntry(name, real));
        } else {
            entries.push_back({"runtime/lib/" + name, real, "", false, program.adjust});
        }
    }

    // The player's own choice, and then one for the signs and scripts that those lack.
    const bool hasFont = addFonts("Inter", entries) || addFonts("Noto Sans", entries);
    if (!addFonts("DejaVu Sans", entries) && !hasFont)
        warnings.emplace_back(
            "warning: fc-list finds none of Inter, Noto Sans and DejaVu Sans, so the game brings no font.");
    PlayerRuntime runtime{{std::move(program)}, std::move(entries)};
    // A game's own program may use any part of Qt.
    if (options.player.empty()) replaceIcuData(runtime);
    return runtime;
}

}  // namespace loopgraph::pack
