#include "editor/tools/pack/licences.hpp"

#include <map>
#include <set>

#include "core/disk/disk.hpp"
#include "core/model/text.hpp"
#include "editor/tools/pack/process.hpp"

namespace loopgraph::pack {
namespace {

constexpr std::string_view notice =
#include "embedded/notice.txt"
    ;
constexpr std::string_view ownLicence =
#include "embedded/loopgraph.txt"
    ;
constexpr std::string_view compiledIn =
#include "embedded/compiled-in.txt"
    ;
constexpr std::string_view commonFolder = "/usr/share/common-licenses/";

/// dpkg knows some files of /usr/lib by their old place in /lib.
std::string withoutUsr(std::string_view path) {
    return std::string(path.substr(path.starts_with("/usr/") ? 4 : 0));
}

/// The packages, each as `name:architecture`, by their files withoutUsr().
std::map<std::string, std::string> ownersOf(const PackEntries& entries) {
    std::vector<std::string> query{"dpkg-query", "--search"};
    for (const PackEntry& entry : entries) {
        const std::string path = withoutUsr(fs::canonical(entry.source).native());
        query.insert(query.end(), {path, "/usr" + path});
    }
    std::map<std::string, std::string> owners;
    const std::string listing = runProcess(query).output;
    for (std::string_view rest = listing; !rest.empty();) {
        const std::string_view line = takeLine(rest);
        const std::size_t colon = line.find(": /");
        if (colon == line.npos || line.starts_with("diversion ")) continue;
        owners.emplace(withoutUsr(line.substr(colon + 2)), line.substr(0, std::min(colon, line.find(','))));
    }
    return owners;
}

/// `NAME=VERSION`, by the name of the package that is built from it.
std::map<std::string, std::string> sourcesOf(const std::map<std::string, std::string>& owners) {
    std::vector<std::string> query{"dpkg-query", "--show", "--showformat",
                                   "${Package} ${source:Package}=${source:Version}\n"};
    for (const auto& [file, package] : owners) query.push_back(package);
    std::map<std::string, std::string> sources;
    const std::string listing = owners.empty() ? "" : runProcess(query).output;
    for (std::string_view rest = listing; !rest.empty();) {
        const std::string_view line = takeLine(rest);
        sources.emplace(line.substr(0, line.find(' ')), line.substr(line.find(' ') + 1));
    }
    return sources;
}

void addCitedLicences(std::string_view text, std::set<std::string>& cited) {
    for (std::size_t at = 0; (at = text.find(commonFolder, at)) != text.npos;) {
        const std::size_t start = at += commonFolder.size();
        while (at < text.size() && (isIdentifierPart(text[at]) || text[at] == '-' || text[at] == '.')) ++at;
        std::string name(text.substr(start, at - start));
        while (name.ends_with('.')) name.pop_back();
        cited.insert(name);
    }
}

}  // namespace

PackEntries gatherLicences(const PackEntries& packed, std::vector<std::string>& warnings) {
    const std::map<std::string, std::string> owners = ownersOf(packed);
    const auto copyrightOf = [](const std::string& package) {
        return concat("/usr/share/doc/", package, "/copyright");
    };
    std::map<std::string, std::vector<std::string>> filesOfPackage;
    std::vector<std::string> unknown;
    for (const PackEntry& entry : packed) {
        const auto owner = owners.find(withoutUsr(fs::canonical(entry.source).native()));
        const std::string package =
            owner == owners.end() ? "" : owner->second.substr(0, owner->second.find(':'));
        const bool isKnown = !package.empty() && fs::exists(copyrightOf(package));
        (isKnown ? filesOfPackage[package] : unknown).push_back(fs::path(entry.path).filename());
    }

    PackEntries entries{{"licences/loopgraph.txt", {}, std::string(ownLicence)}};
    std::string list = "\nloopgraph.txt\n    loopgraph, which plays the game\n";
    std::set<std::string> cited{"LGPL-3", "GPL-3"};  // Qt's, of which the first amends the second.
    std::map<std::string, std::string> sources = sourcesOf(owners);
    for (const auto& [package, files] : filesOfPackage) {
        entries.push_back({concat("licences/", package, ".txt"), {}, readBytes(copyrightOf(package))});
        list += concat("\n", package, ".txt, from ", sources[package], "\n    ", join(files, " "), "\n");
    }
    constexpr auto compiledInNames = "CLI11 and nlohmann/json, compiled into the player";
    if (compiledIn.empty()) {
        unknown.emplace_back(compiledInNames);
    } else {
        entries.push_back({"licences/compiled-in.txt", {}, std::string(compiledIn)});
        list += concat("\ncompiled-in.txt\n    ", compiledInNames, "\n");
    }
    for (const PackEntry& entry : entries) addCitedLicences(entry.text, cited);
    for (const std::string& name : cited) {
        const std::string path = concat(commonFolder, name);
        if (fs::is_regular_file(path)) entries.push_back({concat("licences/common/", name), path});
    }

    if (!unknown.empty()) {
        list += concat("\nNo licence was found for these:\n    ", join(unknown, "\n    "), "\n");
        warnings.push_back(concat("warning: No licence was found for ", counted(unknown.size(), "file"),
                                  ", which licences/README.txt lists. Add those before you publish."));
    }
    entries.push_back({"licences/README.txt", {}, concat(notice, list)});
    return entries;
}

}  // namespace loopgraph::pack
