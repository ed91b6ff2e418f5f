#include "editor/cli/check_command.hpp"

#include <algorithm>

#include "core/disk/game_file.hpp"
#include "core/format/json_writer.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"

namespace loopgraph::cli {
namespace {

std::string findingJson(const Game& game, const Finding& finding) {
    JsonObject json;
    json.addText("code", wordFor(finding.code));
    json.addText("severity", isError(finding.code) ? "error" : "warning");
    json.addText("message", finding.message);
    const Place& place = finding.place;
    if (place.hasOwner()) {
        json.add(place.kind == Place::Kind::Loop ? "loop" : "group", jsonString(ownerAt(game, place).id));
    }
    if (place.transition) json.add("transition", concat(*place.transition));
    return json.onOneLine();
}

void printJson(const Game& game, const std::vector<Finding>& findings) {
    std::vector<std::string> items;
    items.reserve(findings.size());
    for (const Finding& finding : findings) items.push_back(findingJson(game, finding));
    print(JsonObject()
              .add("complete", "false")
              .add("states", "0")
              .add("findings", jsonList(items))
              .onOneLine());
}

void printForPeople(const std::string& path, const Game& game, const std::vector<Finding>& findings) {
    for (const Finding& finding : findings) print(describeIn(path, game, finding));
    const auto errors = std::ranges::count_if(findings, isError, &Finding::code);
    if (findings.empty()) return print(concat(path, ": No problems in the file."));
    print(concat(path, ": ", counted(errors, "error"), ", ", counted(findings.size() - errors, "warning"),
                 "."));
}

}  // namespace

Status CheckCommand::execute() const {
    const Game loaded = loadGame(game);
    const std::vector<Finding> findings = findProblems(loaded, GameFolder(game));
    if (json) {
        printJson(loaded, findings);
    } else {
        printForPeople(game, loaded, findings);
    }
    return anyError(findings) ? Status::Failed : Status::Ok;
}

}  // namespace loopgraph::cli
