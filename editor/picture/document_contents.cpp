#include "editor/picture/document_contents.hpp"

#include <cmath>
#include <functional>

#include "core/format/checkpoint_file.hpp"
#include "core/format/json_writer.hpp"
#include "core/model/describe.hpp"
#include "core/model/game_index.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

std::string boxJson(const QRectF& rect) {
    if (rect.isNull()) return "null";
    std::vector<std::string> lengths;
    for (const double length : {rect.x(), rect.y(), rect.width(), rect.height()})
        lengths.push_back(numberText(std::round(length * 100) / 100));
    return jsonList(lengths);
}

/// `describeItem` gets each item with its index, and gives a JsonObject.
template <class Items, class Describe>
std::string objectsJson(const Items& items, const Describe& describeItem) {
    std::vector<std::string> objects;
    objects.reserve(items.size());
    for (const auto& item : items) objects.push_back(describeItem(item, objects.size()).onOneLine());
    return jsonList(objects);
}

class ContentsWriter {
public:
    explicit ContentsWriter(const DocumentContents& contents) : contents_(contents), loops_(contents.game) {}

    std::string write() const {
        return JsonObject()
            .add("title", jsonString(contents_.title))
            .add("start", jsonString(game_.start))
            .add("aspectRatio", jsonString(concat(game_.screen.width, " / ", game_.screen.height)))
            .add("svg", jsonString(contents_.picture.svg("")))
            .add("bounds", boxJson(QRectF({}, contents_.picture.size())))
            .add("loops", objectsJson(game_.loops, std::bind_front(&ContentsWriter::loopObject, this)))
            .add("groups", objectsJson(game_.groups, std::bind_front(&ContentsWriter::groupObject, this)))
            .add("notes", objectsJson(game_.notes, std::bind_front(&ContentsWriter::noteObject, this)))
            .add("rules", objectsJson(game_.rules, std::bind_front(&ContentsWriter::ruleObject, this)))
            .add("findings", objectsJson(contents_.report.findings,
                                         std::bind_front(&ContentsWriter::findingObject, this)))
            .add("summary", jsonString(contents_.report.summary))
            .onOneLine();
    }

private:
    std::string boxOf(const Place& place) const {
        return place.hasOwner() || place.isNote() ? boxJson(contents_.picture.rectOf(place)) : "null";
    }

    JsonObject transitionObject(Transition transition, const Place& place) const {
        const std::string rule = describeRule(transition);
        if (const auto target = loops_.find(transition.to)) transition.to = game_.loops[*target].shownName();
        return JsonObject()
            .add("rule", jsonString(transition.label.empty() ? rule : concat(transition.label, ": ", rule)))
            .add("effect", jsonString(describeEffect(transition)))
            .add("box", boxOf(place));
    }

    JsonObject ownerObject(const Owner& owner, const Place& place) const {
        const auto describeItem = [&](const Transition& transition, std::size_t index) {
            return transitionObject(transition, place.transitionAt(index));
        };
        return JsonObject()
            .add("id", jsonString(owner.id))
            .add("name", jsonString(onOneLine(owner.shownName())))
            .add("group", jsonString(owner.group))
            .add("box", boxOf(place))
            .add("isHidden", jsonBool(contents_.picture.isHidden(place)))
            .add("transitions", objectsJson(owner.transitions, describeItem));
    }

    JsonObject loopObject(const Loop& loop, std::size_t index) const {
        std::string text = loop.text;
        for (const DialogueLine& line : loop.lines)
            text += concat(text.empty() ? "" : "\n", line.who, line.who.empty() ? "" : ": ", line.text);
        const std::string& play = contents_.plays[index];
        const std::string alone = concat("start-at ", writeCheckpoint({{}, {{loop.id}}}), "\n");
        return ownerObject(loop, Place::loop(index))
            .add("text", jsonString(text))
            .add("play", jsonString(play.empty() ? alone : play))
            .add("startsAlone", jsonBool(play.empty()));
    }

    JsonObject groupObject(const Group& group, std::size_t index) const {
        return ownerObject(group, Place::group(index)).add("isCollapsed", jsonBool(group.collapsed));
    }

    JsonObject noteObject(const Note& note, std::size_t index) const {
        return JsonObject().add("text", jsonString(note.text)).add("box", boxOf(Place::note(index)));
    }

    JsonObject ruleObject(const GameRule& rule, std::size_t index) const {
        const std::vector<RuleStatus>& statuses = contents_.report.rules;
        const RuleStatus status = index < statuses.size() ? statuses[index] : RuleStatus::Unknown;
        const char* claim = rule.kind() == RuleKind::Never      ? "Never"
                            : rule.kind() == RuleKind::Possible ? "Possible"
                                                                : "Stays possible";
        return JsonObject()
            .add("name", jsonString(rule.label.empty() ? rule.id : rule.label))
            .add("claim", jsonString(concat(claim, ": `", rule.expression(), "`")))
            .addText("status", status == RuleStatus::Holds    ? "holds"
                               : status == RuleStatus::Broken ? "broken"
                                                              : "unknown");
    }

    JsonObject findingObject(const CheckFinding& finding, std::size_t /*index*/) const {
        // A rule is not in the picture, but the transition that breaks it is.
        const Place shown = finding.place.hasOwner() ? finding.place : finding.blamed.value_or(finding.place);
        return JsonObject()
            .add("isError", jsonBool(isError(finding.code)))
            .add("place", jsonString(describe(game_, finding.place)))
            .add("message", jsonString(finding.message))
            .add("box", boxOf(shown))
            .add("witness", jsonString(finding.witness));
    }

    const DocumentContents& contents_;
    const Game& game_ = contents_.game;
    LoopIndex loops_;
};

}  // namespace

std::string jsonOf(const DocumentContents& contents) {
    return ContentsWriter(contents).write();
}

}  // namespace loopgraph
