#include "editor/tools/pack/runtime.hpp"

#include <algorithm>
#include <map>

#include <dlfcn.h>
#include <link.h>

#include "core/disk/own_prefix.hpp"
#include "core/format/source.hpp"
#include "core/model/text.hpp"
#include "editor/tools/pack/process.hpp"

namespace loopgraph::pack {
namespace {

/// Files, by the names that the loader asks for.
using Libraries = std::map<std::string, fs::path>;

bool isOneOf(std::string_view name, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

/// glibc and the OpenGL driver. libOpenGL and libEGL are not among them: those only pass calls on, and
/// many a machine with a driver lacks them.
bool isTheMachines(std::string_view name) {
    return isOneOf(name, {"ld-", "libc.so", "libm.so", "libmvec.so", "libdl.so", "libpthread.so", "librt.so",
                          "libresolv.so", "libutil.so", "libanl.so", "libnss_", "libGL.so", "libGLX",
                          "libGLdispatch", "libglapi", "libgallium", "libnvidia", "libcuda"});
}

/// Whether the game's copy is always used: no driver shares it, and another build might not do.
bool isTheGames(std::string_view name, const fs::path& file) {
    return isOneOf(name, {"libQt6", "liblua", "libsqlite3", "libutf8proc"}) ||
           !isOneOf(file.native(), {"/lib", "/usr/lib"});
}

/// Adds all that a program or a library needs.
void addNeedsOf(const fs::path& file, Libraries& libraries) {
    const std::string listing = outputOf({"ldd", fs::absolute(file)});
    for (std::string_view rest = listing; !rest.empty();) {
        const std::string_view line = trimmed(takeLine(rest));
        const std::size_t arrow = line.find(" => ");
        if (arrow == line.npos) continue;
        const std::string name(line.substr(0, arrow));
        const std::string_view path = line.substr(arrow + 4, line.rfind(" (0x") - arrow - 4);
        if (isTheMachines(name)) continue;
        if (path == "not found")
            throw FileError(concat(file.native(), ": It needs ", name, ", which this machine lacks."));
        libraries.emplace(name, path);
    }
}

/// Where the loader finds a library that the player opens as it runs.
std::optional<fs::path> findLibrary(const char* name) {
    void* library = ::dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (!library) return std::nullopt;
    const link_map* loaded = nullptr;
    ::dlinfo(library, RTLD_DI_LINKMAP, &loaded);
    const fs::path path = loaded->l_name;
    ::dlclose(library);
    return path;
}

Items pluginsBeside(const fs::path& qtLibrary) {
    const fs::path libraries = fs::canonical(qtLibrary).parent_path();
    // Distributions have the first, and Qt's own installer the second.
    const fs::path folder =
        libraries / (fs::exists(libraries / "qt6/plugins") ? "qt6/plugins" : "../plugins");
    Items plugins;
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
    add("imageformats/libqjpeg.so", true);
    add("platforminputcontexts/libcomposeplatforminputcontextplugin.so", false);
    add("platforminputcontexts/libibusplatforminputcontextplugin.so", false);
    return plugins;
}

/// carried/play reads these places.
Item libraryItem(const std::string& name, const fs::path& file) {
    const fs::path real = fs::canonical(file);
    if (isTheGames(name, real)) return {concat("runtime/lib/", name), real};
    const std::string realName = real.filename();
    const std::string version = realName.starts_with(name + '.') ? realName.substr(name.size() + 1) : "0";
    return {concat("runtime/spare/", name, "+", version, "/", name), real};
}

/// The upright faces of a family, from regular to extra bold. Says whether there are any.
bool addFonts(std::string_view family, Items& items) {
    const std::string pattern = concat(family, ":slant=0:width=100:weight=[80 205]");
    const std::string listing = outputOf({"fc-list", "--format", "%{file}\n", pattern});
    std::map<std::string, fs::path> files;
    for (std::string_view rest = listing; !rest.empty();) {
        const fs::path file = takeLine(rest);
        files.emplace(file.filename(), file);
    }
    for (const auto& [name, file] : files) items.push_back({concat("runtime/fonts/", name), file});
    return !files.empty();
}

}  // namespace

fs::path playerFor(const Order& order) {
    std::error_code error;
    const fs::path player =
        order.player.empty() ? ownPrefix() / "bin/loopgraph-player" : fs::path(order.player);
    if (!fs::is_regular_file(player, error))
        throw FileError(concat(player.native(), ": There is no such program to play the game with."));
    return fs::canonical(player);
}

Items runtimeOf(const fs::path& player, Report& report) {
    Libraries libraries;
    addNeedsOf(player, libraries);
    const auto qt = libraries.find("libQt6Gui.so.6");
    if (qt == libraries.end()) {
        throw FileError(concat(player.native(),
                               ": This is no player: name a compiled program that links "
                               "loopgraph::player."));
    }
    Items items = pluginsBeside(qt->second);
    for (const Item& plugin : items) addNeedsOf(plugin.source, libraries);

    constexpr auto sdlName = "libSDL2-2.0.so.0";
    if (const auto sdl = findLibrary(sdlName)) {
        libraries.emplace(sdlName, *sdl);
        addNeedsOf(*sdl, libraries);
    } else {
        report.warnings.emplace_back(
            "warning: SDL 2 is not installed, so the game is silent wherever that is so.");
    }
    for (const auto& [name, file] : libraries) items.push_back(libraryItem(name, file));

    // The player's own choice, and then one for the signs and scripts that those lack.
    const bool hasFont = addFonts("Inter", items) || addFonts("Noto Sans", items);
    if (!addFonts("DejaVu Sans", items) && !hasFont) {
        report.warnings.emplace_back(
            "warning: fc-list finds none of Inter, Noto Sans and DejaVu Sans, so the "
            "game brings no font.");
    }
    return items;
}

}  // namespace loopgraph::pack
