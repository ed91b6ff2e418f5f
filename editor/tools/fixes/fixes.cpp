#include "editor/tools/fixes/fixes.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

namespace loopgraph {
namespace {

/// The game's files after a fix.
class FixedFiles final : public Files {
public:
    FixedFiles(const Files& files, const Fix& fix) : files_(files), fix_(fix) {}

    Presence look(std::string_view path) const override { return files_.look(path); }
    MediaFacts inspect(std::string_view path, MediaKind kind) const override {
        return files_.inspect(path, kind);
    }

private:
    std::optional<std::string> contents(std::string_view path, std::size_t mostBytes) const override {
        const bool isFixed = std::filesystem::path(path).lexically_normal() == fix_.script;
        return isFixed ? fix_.scriptBytes : files_.read(path, mostBytes);
    }

    const Files& files_;
    const Fix& fix_;
};

/// How a finding is known in the report of the fixed game.
std::pair<Code, Place> identityAfter(const Fix& fix, const CheckFinding& finding) {
    Place place = finding.place;
    if (fix.movedFirst && place.transition && place.owner() == fix.movedFirst->owner() &&
        place <= *fix.movedFirst)
        place.transition = place == *fix.movedFirst ? 0 : *place.transition + 1;
    return {finding.code, place};
}

/// An error in the file or a leak ends every check early. With two of them, each must still get its fix.
bool endsTheCheck(const CheckFinding& finding) {
    return finding.code == Code::StackOverflow || (finding.code < Code::BrokenRule && isError(finding.code));
}

bool cures(const Fix& fix, const CheckFinding& target, const CheckReport& before, const CheckReport& after) {
    if (!after.complete && (after.ranOutOfTime || std::ranges::none_of(after.findings, endsTheCheck)))
        return false;
    std::map<std::pair<Code, Place>, int> mayRemain;
    for (const CheckFinding& finding : before.findings) ++mayRemain[identityAfter(fix, finding)];
    --mayRemain[identityAfter(fix, target)];
    return std::ranges::all_of(after.findings, [&](const CheckFinding& finding) {
        return mayRemain[{finding.code, finding.place}]-- > 0;
    });
}

}  // namespace

std::vector<Fix> findFixes(const Game& game, const Files& files, const CheckReport& report,
                           std::span<const CheckFinding> findings, const CheckOptions& options) {
    std::vector<Fix> fixes = proposeFixes(game, files, findings);
    std::erase_if(fixes, [&](const Fix& fix) {
        Game fixed = game;
        if (fix.change) fix.change(fixed);
        return !cures(fix, findings.front(), report, check(fixed, FixedFiles(files, fix), options));
    });
    return fixes;
}

}  // namespace loopgraph
