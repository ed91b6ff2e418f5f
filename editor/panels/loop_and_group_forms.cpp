#include "editor/panels/loop_and_group_forms.hpp"

#include <algorithm>

#include "core/format/game_reader.hpp"
#include "core/model/finding.hpp"
#include "core/model/game_index.hpp"
#include "core/model/look.hpp"
#include "core/model/names.hpp"
#include "core/model/vocabulary.hpp"
#include "editor/panels/common_fields.hpp"
#include "editor/panels/fields.hpp"
#include "editor/panels/look_form.hpp"
#include "editor/panels/text_field.hpp"
#include "editor/panels/transition_list.hpp"
#include "editor/tools/edit/declarations.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {
namespace {

using Places = std::vector<Place>;

/// A flag for whether each list holds the item. It joins a sorted list in its place.
template <class Item>
Binding bindMembership(const EditTargets<std::vector<Item>>& lists, const QString& name, const Item& item) {
    return lists.bind(
        name,
        [item](const std::vector<Item>& list) { return std::ranges::count(list, item) > 0 ? "true" : ""; },
        [item](std::vector<Item>& list, const std::string& on) {
            if (on.empty()) {
                std::erase(list, item);
            } else if (std::ranges::count(list, item) == 0) {
                list.insert(std::ranges::find_if(list, [&](const Item& other) { return other > item; }),
                            item);
            }
        });
}

void addNames(Form& form, Document& document, const Places& places, std::string_view noun) {
    const EditTargets<Owner> owners = ownersIn(document, places);
    FormRow& title = form.line();
    title.addHeading([&, noun] { return nameOrCount(document.game(), places, noun); });
    title.add(new FormLabel(toQt(noun)), [owners] { return owners.isOne(); }).keepWidth();
    const Binding id = bindEdit(
        document, "id", [owners] { return owners.first().id; },
        [&places](Game& game, const std::string& text) {
            renameOwner(game, places.front(), std::string(trimmed(text)));
        });
    const auto check = [](std::string_view text) -> std::optional<FieldProblem> {
        const auto reason = whyNotAnId(trimmed(text));
        return reason ? std::optional(FieldProblem{*reason}) : std::nullopt;
    };
    form.row("Label").add(new TextField(owners.bind("label", &Owner::label), {[owners] {
                                            return owners.isOne() ? toQt(owners.first().id) : "its id";
                                        }}));
    form.row("Id", [owners] { return owners.isOne(); })
        .add(new TextField(id, {.assist = {check}, .mode = TextMode::Name}));
}

void addGroupChoice(Form& form, Document& document, const Places& places) {
    const EditTargets<Owner> owners = ownersIn(document, places);
    const Binding group = bindEdit(document, "group", owners.bind("group", &Owner::group).read,
                                   [&places](Game& game, const std::string& id) {
                                       const auto found = GroupTree(game).find(id);
                                       if (!found && !id.empty())
                                           throw EditError(concat("There is no group ", cited(id), "."));
                                       moveIntoGroup(game, {places.begin(), places.end()}, found);
                                   });
    form.row("Group", [=, &document] { return !document.game().groups.empty() || group.read() != ""; })
        .add(new ChoiceField(group, [&document] {
            ChoiceField::Options options{{"", "none"}};
            for (const Group& option : document.game().groups)
                options.push_back({option.id, toQt(option.shownName())});
            return options;
        }));
}

void addAllowed(Form& form, const EditTargets<Owner>& owners) {
    using Codes = std::vector<std::string>;
    const EditTargets<Codes> allowed = owners.part(&Owner::allow);
    Form& body =
        form.section(
                "Allow", [allowed] { return allowed.isOne() ? toQt(join(allowed.first(), ", ")) : ""; },
                false)
            .body();
    body.hint("Tick a finding that is intended here, and it is no longer reported.");
    // `stack-overflow` cannot be allowed, so it gets no box.
    constexpr auto offered = allowableCodes.subspan(1);
    for (const std::string_view code : offered)
        body.add(new FlagField(bindMembership(allowed, toQt(code), std::string(code)), toQt(code)));
    const auto unknownCodes = [=] {
        Codes codes = allowed.isOne() ? allowed.first() : Codes{};
        std::erase_if(codes, [&](const std::string& code) { return std::ranges::count(offered, code) > 0; });
        return codes;
    };
    body.repeat([unknownCodes] { return unknownCodes().size(); },
                [=](Form& item, std::size_t i) {
                    FormRow& row = item.line();
                    row.add(new FormLabel([=] { return toQt(unknownCodes()[i] + " silences nothing"); },
                                          Tone::Warning));
                    row.add(new FlatButton("Remove the entry", Glyph::Cross, [=] {
                        allowed.edit("Change allow",
                                     [code = unknownCodes()[i]](Codes& codes) { std::erase(codes, code); });
                    }));
                });
}

void addFlags(Form& form, const EditTargets<Loop>& loops) {
    const Binding start = bindEdit(
        loops.document, "start", [loops] { return loops.game().start == loops.first().id ? "true" : ""; },
        [loops](Game& game, const std::string& on) { game.start = on.empty() ? "" : loops.first().id; });
    FormRow& row = form.line();
    row.add(new FlagField(start, "Start", "The game begins with this loop"),
            [loops] { return loops.isOne(); });
    row.add(new FlagField(loops.bind("overlay", &Loop::overlay), "Overlay",
                          "The paused loop beneath is drawn first"));
    row.add(new FlagField(loops.bind("home", &Loop::home), "Home",
                          "A play may stay here for ever, as in an endless game"));
}

void addVariables(Form& form, const EditTargets<Loop>& loops, const Places& places) {
    Document& document = loops.document;
    const auto names = [loops] {
        QStringList list;
        for (const Variable& variable : loops.first().variables) list << toQt(variable.name);
        return list.join(", ");
    };
    FormSection& section = form.section("Variables", names, false, [loops] { return loops.isOne(); });
    section.head().add(new FlatButton("Add a variable", Glyph::Plus, [&] {
        document.edit("Add variable", [&](Game& game) { addVariable(game, places.front()); });
        section.setOpen(true);
        section.focusOn("name");
    }));
    section.body().hint([loops] {
        return loops.first().variables.empty()
                   ? "They are made when the loop starts, and the loops above it see them too."
                   : "";
    });
    section.body().repeat(
        [loops] { return loops.first().variables.size(); },
        [&, loops](Form& item, std::size_t i) {
            const auto where = [&places, i] { return VariablePlace{places.front(), i}; };
            const auto title = [loops, i] { return toQt(loops.first().variables[i].name); };
            const auto summary = [loops, i] {
                return toQt("= " + toJson(loops.first().variables[i].initial));
            };
            FormSection& card = item.add(new FormSection("variable", title, summary, true));
            card.head().add(new FlatButton("Remove the variable", Glyph::Cross,
                                           [&document, where] { removeVariable(document, where()); }));
            card.head().setContentsMargins(10, 0, 0, 0);
            addVariableFields(card.body(), document, where);
        });
}

std::string paramsFrom(const std::string& text) {
    try {
        return trimmed(text).empty() ? "" : readParams(Source("params", text));
    } catch (const FileError& error) {
        throw EditError(error.what());
    }
}

void addCode(Form& form, const EditTargets<Loop>& loops) {
    const auto summary = [loops] {
        return toQt(
            loops.common([](const Loop& loop) { return loop.script.empty() ? loop.body : loop.script; })
                .value_or("mixed"));
    };
    Form& body = form.section("Code", summary, false).body();
    body.row("Script").add(
        new TextField(loops.bind("script", &Loop::script), {"a Lua file", scriptAssist(loops.document)}));
    const auto checkBody = [loops](std::string_view text) -> std::optional<FieldProblem> {
        if (text.empty() || loops.first().script.empty()) return std::nullopt;
        return FieldProblem{"This is ignored, as the loop has a script.", Tone::Warning};
    };
    body.row("Body").add(new TextField(loops.bind("body", &Loop::body), {"or a C++ class", {checkBody}}));
    const Binding params = loops.bind(
        "params", [](const Loop& loop) { return loop.params; },
        [](Loop& loop, const std::string& text) { loop.params = paramsFrom(text); });
    body.row("Params").add(new TextField(params, {R"({"speed": 2})", {}, TextMode::Lines}));
}

void addCheckpoint(Form& form, const EditTargets<Owner>& owners, const QString& tip) {
    form.row("").add(new FlagField(owners.bind("checkpoint", &Owner::checkpoint), "Checkpoint", tip));
    form.hint([owners] {
        if (!owners.isOne()) return "";
        const Owner member{.group = owners.first().group};
        return takesCheckpoint(owners.game(), GroupTree(owners.game()), member)
                   ? "A group around it takes a checkpoint here in any case."
                   : "";
    });
}

void addSettings(Form& form, const EditTargets<std::vector<Setting>>& settings) {
    const auto add = [&](Setting setting, const char* text) {
        const Binding flag = bindMembership(settings, toQt(concat(wordFor(setting), " setting")), setting);
        form.row(setting == Setting::Music ? "Settings" : "")
            .add(new FlagField(flag, text, "A row of this loop’s menu, for the player’s own preference"));
    };
    add(Setting::Music, "Music volume");
    add(Setting::Sound, "Sound volume");
    add(Setting::FullScreen, "Full screen");
    add(Setting::Controls, "Controls");
}

void addProgressAndSettings(Form& form, const EditTargets<Loop>& loops, const EditTargets<Owner>& owners) {
    const auto summary = [loops] {
        QStringList parts;
        if (loops.any([](const Loop& loop) { return loop.checkpoint; })) parts << "checkpoint";
        if (loops.any([](const Loop& loop) { return !loop.settings.empty(); })) parts << "settings";
        if (loops.any([](const Loop& loop) { return !loop.formerly.empty(); })) parts << "renamed";
        return parts.join(", ");
    };
    Form& body = form.section("Saves and settings", summary, false).body();
    addCheckpoint(body, owners,
                  "The game is saved as this loop starts. A transition that does load goes back there.");
    addFormerly(body, loops.part(&Loop::formerly));
    addSettings(body, loops.part(&Loop::settings));
}

}  // namespace

void addLoopFields(Form& form, Document& document, const Places& places) {
    const EditTargets<Loop> loops = itemsAt(document, &Game::loops, places);
    const EditTargets<Owner> owners = ownersIn(document, places);
    addNames(form, document, places, "loop");
    const Binding kind = loops.bind(
        "kind", [](const Loop& loop) { return std::string(wordFor(loop.kind)); },
        [](Loop& loop, const std::string& word) { setKind(loop, fromWord<LoopKind>(word).value()); });
    form.row("Kind").add(new ChoiceField(kind, optionsFor<LoopKind>));
    addGroupChoice(form, document, places);
    form.row("Text").add(
        new TextField(loops.bind("text", &Loop::text),
                      {"what its card shows", placeholderAssist(document), TextMode::Lines}));
    addLines(form, loops.part(&Loop::lines));
    addFlags(form, loops);
    addUnknownFields(form, owners.part(&Owner::unknown));
    addLookSection(form, document, places, false);
    addTransitionLists(
        form, document, [&places] { return places.front(); }, [loops] { return loops.isOne(); });
    addVariables(form, loops, places);
    addProgressAndSettings(form, loops, owners);
    addCode(form, loops);
    const auto timing = [loops] { return loops.isOne() ? summaryOf(loops.first().timing) : ""; };
    addTiming(
        form.section("Timing", timing, false).body(), loops.part(&Loop::timing),
        [&document] { return document.game().timing; }, false);
    addAllowed(form, owners);
    addPosition(form.section("Canvas", "", false).body(), owners.part(&Owner::position));
}

void addGroupFields(Form& form, Document& document, const Places& places) {
    const EditTargets<Owner> owners = ownersIn(document, places);
    addNames(form, document, places, "group");
    addGroupChoice(form, document, places);
    addPosition(form, owners.part(&Owner::position),
                [owners] { return owners.isOne() && owners.first().position; });
    const Binding collapsed = bindEdit(
        document, "collapsed", itemsAt(document, &Game::groups, places).bind("", &Group::collapsed).read,
        [&places](Game& game, const std::string& on) {
            for (const Place& place : places) {
                if (on.empty()) {
                    game = withGroupExpanded(std::move(game), place.index);
                } else {
                    game.groups.update(place.index, [](Group& group) { group.collapsed = true; });
                }
            }
        });
    form.row("").add(new FlagField(collapsed, "Collapsed", "Drawn as one box"));
    addCheckpoint(form, owners, "The game is saved as any of its loops starts");
    addUnknownFields(form, owners.part(&Owner::unknown));
    addLookSection(form, document, places, false);
    addTransitionLists(
        form, document, [&places] { return places.front(); }, [owners] { return owners.isOne(); });
    addAllowed(form, owners);
}

}  // namespace loopgraph
