#include "editor/panels/transition_form.hpp"

#include <algorithm>

#include "core/model/names.hpp"
#include "editor/panels/common_fields.hpp"
#include "editor/panels/fields.hpp"
#include "editor/panels/picker_fields.hpp"
#include "editor/panels/text_field.hpp"
#include "editor/tools/edit/areas.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/edit/suggestions.hpp"

namespace loopgraph {
namespace {

using Transitions = EditTargets<Transition>;

constexpr double unbounded = std::numeric_limits<double>::infinity();

Trigger triggerOfKind(const Game& game, const Trigger& old, TriggerKind kind) {
    if (kind == old.kind) return old;
    switch (kind) {
        case TriggerKind::Key: return {kind, "Enter"};
        case TriggerKind::Action: return {kind, game.actions.empty() ? "action" : game.actions.front().name};
        case TriggerKind::Start: return {kind};
        case TriggerKind::Resume: return {kind, "*"};
        case TriggerKind::After: return {kind, "", 1};
        case TriggerKind::Command:
        case TriggerKind::Choice:
        case TriggerKind::Signal: break;
    }
    const Trigger kept{kind, old.text};
    return old.kind == TriggerKind::Key || old.text == "*" || whyNotATrigger(kept) ? Trigger{kind, "next"}
                                                                                   : kept;
}

Binding triggerValue(const EditTargets<Trigger>& trigger) {
    return trigger.bind(
        "trigger",
        [](const Trigger& t) { return t.kind == TriggerKind::After ? numberText(t.seconds) : t.text; },
        [](Trigger& t, const std::string& text) {
            if (t.kind == TriggerKind::After) {
                t.seconds = numberFrom(text, 0, unbounded);
                return;
            }
            t.text = t.kind == TriggerKind::Action || t.kind == TriggerKind::Resume ? text : trimmed(text);
            if (const auto reason = whyNotATrigger(t)) throw EditError(*reason);
        });
}

void addTrigger(Form& form, const Transitions& transitions, std::size_t position) {
    const EditTargets<Trigger> trigger =
        transitions.part([position](auto& t) -> auto& { return t.on[position]; });
    const auto kind = [trigger] { return trigger.first().kind; };
    const auto allAre = [trigger](TriggerKind wanted) {
        return !trigger.any([wanted](const Trigger& t) { return t.kind != wanted; });
    };
    const Binding kindBinding = trigger.bind(
        "trigger kind", [](const Trigger& t) { return std::string(wordFor(t.kind)); },
        [&document = trigger.document](Trigger& t, const std::string& word) {
            Trigger changed = triggerOfKind(document.game(), t, fromWord<TriggerKind>(word).value());
            changed.unknown = t.unknown;
            t = changed;
        });
    FormRow& row = form.line();
    ChoiceField& choice = row.add(new ChoiceField(kindBinding, optionsFor<TriggerKind>));
    choice.setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    choice.setFixedWidth(choice.fontMetrics().horizontalAdvance("command") + 36);
    const auto hasNoValue = [=] { return !allAre(kind()) || kind() == TriggerKind::Start; };
    row.add(new KeyField(triggerValue(trigger), true), [=] { return allAre(TriggerKind::Key); });
    row.add(new TextField(triggerValue(trigger),
                          {[=] { return kind() == TriggerKind::Resume ? "no result" : ""; },
                           triggerAssist(trigger.document, kind)}),
            [=] { return !hasNoValue() && kind() != TriggerKind::Key; });
    row.add(new FormLabel("seconds"), [=] { return allAre(TriggerKind::After); });
    row.add(new FormLabel(""), hasNoValue);
    row.add(new FlatButton("Remove the trigger", Glyph::Cross, [=] {
        transitions.edit("Remove trigger", [position](Transition& t) { removeAt(t.on, position); });
    }));
}

Binding bindGuard(const Transitions& transitions) {
    // An empty `if` is a problem, so it must differ from none, or it could not be removed.
    return transitions.bind(
        "condition", [](const Transition& t) { return t.guard == "" ? " " : t.guard.value_or(""); },
        [](Transition& t, const std::string& text) {
            t.guard = expressionFrom(text);
            if (t.guard->empty()) t.guard.reset();
        });
}

/// One assignment per line.
Binding bindLines(const Transitions& transitions, const QString& name,
                  std::vector<std::string> Transition::*list) {
    return transitions.bind(
        name,
        [list](const Transition& t) {
            std::vector<std::string> lines = t.*list;
            for (std::string& line : lines) std::ranges::replace(line, '\n', ' ');
            return join(lines, "\n");
        },
        [list](Transition& t, const std::string& text) {
            (t.*list).clear();
            for (std::string_view rest = text; !rest.empty();) {
                if (std::string line = expressionFrom(takeLine(rest)); !line.empty())
                    (t.*list).push_back(std::move(line));
            }
        });
}

/// A field that goes with some verbs only. It also shows where it is wrongly filled.
void addVerbField(Form& form, const Transitions& transitions, const QString& label, bool (*goesWith)(Verb),
                  const Binding& binding, TextOptions options) {
    const auto fits = [=] {
        return !transitions.any([=](const Transition& t) { return !goesWith(t.verb); });
    };
    const auto isMisplaced = [=](const Transition& t) { return !goesWith(t.verb) && transitions.isOne(); };
    options.assist.check =
        [=, check = options.assist.check](std::string_view text) -> std::optional<FieldProblem> {
        if (fits()) return check(text);
        if (text.empty()) return std::nullopt;
        return FieldProblem{
            concat("This does not go with ", wordFor(transitions.first().verb), ": clear it.")};
    };
    auto* field = new TextField(binding, std::move(options));
    form.row(label, [=] { return fits() || (transitions.any(isMisplaced) && binding.read() != ""); })
        .add(field);
}

void addEffect(Form& form, Document& document, const std::vector<Place>& places) {
    const Transitions transitions = transitionsIn(document, places);
    const PlaceGetter first = [&places] { return places.front(); };
    const Binding verb = transitions.bind(
        "verb", [](const Transition& t) { return std::string(wordFor(t.verb)); },
        [](Transition& t, const std::string& word) { setVerb(t, fromWord<Verb>(word).value()); });
    form.row("Do").add(new ChoiceField(verb, optionsFor<Verb>));
    form.row("", [=] { return verb.read().has_value(); })
        .add(new FormLabel([=] { return meaningOf(transitions.first().verb); }, Tone::Quiet, true));
    const auto shouldUnwind = [=, &document] {
        if (!transitions.isOne() || transitions.first().verb != Verb::Replace) return false;
        const auto target = findLoopByName(document.game(), transitions.first().to);
        return target && suggestVerb(document.game(), first().owner(), *target) == Verb::Unwind;
    };
    Form& advice = form.add(new Form, shouldUnwind);
    advice.add(new FormLabel("This loop is pushed, so replace leaves the loops beneath it paused.",
                             Tone::Warning, true));
    advice
        .add(new FlatButton(
            "Use unwind", Glyph::None, [=] { verb.write("unwind", {}); }, "Use unwind"))
        .setAutoRaise(false);
    addVerbField(form, transitions, "To", takesTarget,
                 byLoopName(document, transitions.bind("target", &Transition::to)),
                 {"a loop", loopAssist(document)});
    addVerbField(form, transitions, "Result", takesResult, transitions.bind("result", &Transition::result),
                 {"for the loop that resumes", resultAssist(document, first)});
    addVerbField(form, transitions, "With", takesWith,
                 bindLines(transitions, "first values", &Transition::with),
                 {"its variable = first value", firstValuesAssist(document, first), TextMode::Lines});
    addVerbField(form, transitions, "Then", takesThen, transitions.bind("then", &Transition::then),
                 {"result if it gives none", resultAssist(document, first)});
}

void addChance(Form& form, const Transitions& transitions) {
    const Binding chance = transitions.bind(
        "chance", [](const Transition& t) { return t.chance ? numberText(*t.chance) : ""; },
        [](Transition& t, const std::string& text) {
            const std::string number(trimmed(std::string_view(text).substr(0, text.rfind('%'))));
            t.chance = number.empty() ? 100 : numberFrom(number, 0, 100);
            if (t.chance == 100) t.chance.reset();
        });
    const auto check = [transitions](std::string_view) -> std::optional<FieldProblem> {
        if (transitions.any([](const Transition& t) { return t.chance && t.on.empty(); }))
            return FieldProblem{"A condition cannot have a chance: give it a trigger."};
        if (transitions.any(
                [](const Transition& t) { return t.chance && (t.chance <= 0 || t.chance >= 100); }))
            return FieldProblem{"A chance lies above 0 and below 100."};
        return std::nullopt;
    };
    FormRow& row = form.row("Chance", [transitions] {
        return transitions.any([](const Transition& t) { return t.chance || !t.on.empty(); });
    });
    row.setToolTip("How often it fires. Otherwise the event goes on to the later transitions.");
    row.add(new TextField(chance, {"100", {check}}));
    row.add(new FormLabel("per cent"));
}

void addProgress(Form& form, const Transitions& transitions) {
    const auto summary = [transitions] {
        QStringList parts;
        if (transitions.any([](const Transition& t) { return t.reset; })) parts << "resets";
        if (transitions.any([](const Transition& t) { return t.erase; })) parts << "erases";
        return parts.join(", ");
    };
    const auto loads = [transitions] {
        return transitions.any([](const Transition& t) { return t.verb == Verb::Load; });
    };
    Form& body =
        form.section("Saves", summary, false, [=] { return !loads() || !summary().isEmpty(); }).body();
    body.add(
        new FlagField(transitions.bind("reset", &Transition::reset), "Reset the variables",
                      "For a new game: the game’s variables that are not saved get their initial values"));
    body.add(new FlagField(transitions.bind("erase", &Transition::erase), "Erase the checkpoint",
                           "Continue is then no longer offered"));
    body.add(new FormLabel("Neither goes with load: untick them.", Tone::Error, true), loads);
}

void addAreaRows(Form& form, const Transitions& transitions, const std::vector<Place>& places) {
    Document& document = transitions.document;
    const auto hasArea = [transitions] { return transitions.isOne() && transitions.first().area; };
    const auto isClickable = [transitions] { return !areaNameOf(transitions.first()).empty(); };
    const auto addButton = [&](FormRow& row, const QString& what, Glyph glyph, bool adds) {
        const auto change = [=, &document, &places, &form] {
            document.edit(what, [&](Game& game) {
                setArea(game, places.front(), adds ? std::optional(defaultArea(game.screen)) : std::nullopt);
            });
            form.focusOn(adds ? "area x" : "Add an area");
        };
        row.add(new FlatButton(what, glyph, change));
    };
    const auto addNumber = [&](FormRow& row, const QString& name, double Box::*member, double lowest) {
        const auto read = [=] { return numberText((*transitions.first().area).*member); };
        const auto write = [=, &places](Game& game, const std::string& text) {
            Box box = transitionAt(game, places.front()).area.value();
            box.*member = numberFrom(text, lowest, limits::screenSide);
            setArea(game, places.front(), box);
        };
        row.add(new TextField(bindEdit(document, "area " + name, read, write), {name})).setToolTip(name);
    };
    FormRow& offer = form.row("Area", [=] { return transitions.isOne() && !hasArea() && isClickable(); });
    offer.add(new FormLabel("draw it on the preview"));
    addButton(offer, "Add an area", Glyph::Plus, true);
    FormRow& corner = form.row("Area", hasArea);
    addNumber(corner, "x", &Box::x, -limits::screenSide);
    addNumber(corner, "y", &Box::y, -limits::screenSide);
    addButton(corner, "Remove the area", Glyph::Cross, false);
    FormRow& size = form.row("Size", hasArea);
    addNumber(size, "width", &Box::w, 1);
    size.add(new FormLabel("×")).keepWidth();
    addNumber(size, "height", &Box::h, 1);
    form.add(new FormLabel("Only a choice or a signal can have an area.", Tone::Error, true),
             [=] { return hasArea() && !isClickable(); });
}

void addAppearance(Form& form, const Transitions& transitions, const std::vector<Place>& places) {
    const auto summary = [transitions] {
        if (!transitions.isOne()) return QString();
        const Transition& t = transitions.first();
        QStringList parts;
        if (!t.label.empty()) parts << toQt(t.label);
        if (!t.sound.empty()) parts << "sound";
        if (t.area) parts << "area";
        if (t.fade > 0) parts << "fades";
        if (t.bend) parts << "bent";
        return parts.join(", ");
    };
    Form& body = form.section("Look and sound", summary, false).body();
    const Binding sound = transitions.bind("sound", &Transition::sound);
    FormRow& soundRow = body.row("Sound");
    addAssetField(soundRow, transitions.document, MediaKind::Sound, sound, [] {
        return Fallback{"", "choose, or drop a file"};
    });
    soundRow.add(new FlatButton("Remove the sound", Glyph::Cross, [sound] { sound.write("", {}); }),
                 [sound] { return sound.read() != ""; });
    addAreaRows(body, transitions, places);
    body.row("Label").add(new TextField(transitions.bind("label", &Transition::label), {"the rule"}));
    FormRow& fade = body.row("Fade");
    fade.add(
        new TextField(transitions.bind(
                          "fade", [](const Transition& t) { return t.fade == 0 ? "" : numberText(t.fade); },
                          [](Transition& t, const std::string& text) {
                              t.fade = trimmed(text).empty() ? 0 : numberFrom(text, 0, unbounded);
                          }),
                      {"0"}));
    fade.add(new FormLabel("seconds"));
    FormRow& bend = body.row(
        "Bend", [=] { return transitions.any([](const Transition& t) { return t.bend.has_value(); }); });
    bend.add(new FormLabel("by hand", Tone::Normal));
    bend.add(new FlatButton(
        "Reset the bend", Glyph::Cross,
        [=] { transitions.edit("Reset bend", [](Transition& t) { t.bend.reset(); }); }, "Reset"));
}

}  // namespace

FormSection& addTriggers(Form& form, Document& document, const std::vector<Place>& places) {
    const Transitions transitions = transitionsIn(document, places);
    const auto fewest = [transitions] {
        std::size_t count = transitions.first().on.size();
        for (std::size_t i = 1; i < transitions.count(); ++i)
            count = std::min(count, transitions.at(i).on.size());
        return count;
    };
    FormSection& section = form.section("When", "", true);
    section.head().add(new FlatButton("Add a trigger", Glyph::Plus, [transitions, &section] {
        transitions.edit("Add trigger", [](Transition& t) {
            t.on.push_back({TriggerKind::Key, t.on.empty() ? "Enter" : "Space"});
        });
        section.setOpen(true);
        section.focusOn("trigger kind");
    }));
    section.body().repeat(fewest,
                          [transitions](Form& item, std::size_t i) { addTrigger(item, transitions, i); });
    section.body().hint([=] {
        if (transitions.any([shared = fewest()](const Transition& t) { return t.on.size() > shared; }))
            return "Some of them have more triggers.";
        return fewest() == 0 ? "With no trigger, it fires as soon as If holds." : "";
    });
    TextAssist assist = conditionAssist(document, [&places] { return places.front(); });
    assist.check = [transitions, check = assist.check](std::string_view text) -> std::optional<FieldProblem> {
        if (!transitions.any([](const Transition& t) { return t.on.empty() && t.verb == Verb::Stay; }))
            return check(text);
        return FieldProblem{"A condition cannot stay, as it would fire for ever: give it a trigger."};
    };
    section.body().row("If").add(new TextField(bindGuard(transitions), {"always", assist}));
    addChance(section.body(), transitions);
    return section;
}

void addEffects(Form& form, Document& document, const std::vector<Place>& places, bool offersLines) {
    const Transitions transitions = transitionsIn(document, places);
    Form& effect = form.section("What happens", "", true).body();
    effect.row("Set").add(
        new TextField(bindLines(transitions, "assignments", &Transition::set),
                      {"variable = value, one a line",
                       assignmentsAssist(document, [&places] { return places.front(); }), TextMode::Lines}));
    effect.row("Say").add(
        new TextField(transitions.bind("say", &Transition::say),
                      {"a line for the player", placeholderAssist(document), TextMode::Lines}));
    if (offersLines) addLines(effect, transitions.part(&Transition::lines));
    addEffect(effect, document, places);
    addAppearance(form, transitions, places);
    addProgress(form, transitions);
    addUnknownFields(form, transitions.part(&Transition::unknown));
}

void focusTrigger(FormSection& when) {
    when.setOpen(true);
    if (!when.focusOn("trigger") && !when.focusOn("trigger kind")) when.focusOn("condition");
}

}  // namespace loopgraph
