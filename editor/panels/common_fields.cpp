#include "editor/panels/common_fields.hpp"

#include "core/model/game_index.hpp"
#include "core/model/names.hpp"
#include "editor/panels/fields.hpp"
#include "editor/panels/picker_fields.hpp"
#include "editor/panels/text_field.hpp"
#include "editor/tools/edit/declarations.hpp"

namespace loopgraph {
namespace {

constexpr std::array<std::string_view, 3> typeWords{"number", "true or false", "text"};

template <class Number>
std::string textOf(const std::optional<Number>& number) {
    return number ? std::to_string(*number) : "";
}

std::int64_t variableNumberFrom(const std::string& text) {
    return wholeNumberFrom(text, limits::lowestNumber, limits::highestNumber);
}

void addTypeAndInitial(Form& form, const EditTargets<Variable>& variable) {
    const auto type = [variable] { return typeOf(variable.first().initial); };
    const Binding typeBinding = variable.bind(
        "type", [](const Variable& v) { return std::string(typeWords[v.initial.index()]); },
        [](Variable& v, const std::string& word) {
            setType(v, static_cast<ValueType>(std::ranges::find(typeWords, word) - typeWords.begin()));
        });
    form.row("Type").add(new ChoiceField(typeBinding, [] {
        ChoiceField::Options options;
        for (const std::string_view word : typeWords) options.push_back({std::string(word), toQt(word)});
        return options;
    }));

    const Binding initial = variable.bind(
        "initial", [](const Variable& v) { return toText(v.initial); },
        [](Variable& v, const std::string& text) {
            switch (typeOf(v.initial)) {
                case ValueType::Number: v.initial = variableNumberFrom(text); break;
                case ValueType::Boolean: v.initial = text == "true"; break;
                case ValueType::Text: v.initial = text; break;
            }
        });
    const auto checkRange = [variable](std::string_view) -> std::optional<FieldProblem> {
        const Variable& v = variable.first();
        const auto* number = std::get_if<std::int64_t>(&v.initial);
        if (!number || (*number >= v.min.value_or(*number) && *number <= v.max.value_or(*number)))
            return std::nullopt;
        return FieldProblem{"This lies outside the range."};
    };
    FormRow& row = form.row("Initial");
    row.add(new TextField(initial, {.assist = {checkRange}}),
            [type] { return type() != ValueType::Boolean; });
    row.add(new ChoiceField(initial,
                            [] {
                                return ChoiceField::Options{{"false", "false"}, {"true", "true"}};
                            }),
            [type] { return type() == ValueType::Boolean; });
}

void addRange(Form& form, const EditTargets<Variable>& variable) {
    const auto isNumber = [variable] { return typeOf(variable.first().initial) == ValueType::Number; };
    FormRow& row =
        form.row("Range", [=] { return isNumber() || variable.first().min || variable.first().max; });
    const auto check = [isNumber](std::string_view text) {
        return isNumber() || text.empty() ? std::nullopt
                                          : std::optional(FieldProblem{"Only a number has a range."});
    };
    const auto addBound = [&](const char* name, std::optional<std::int64_t> Variable::*bound,
                              std::int64_t byDefault) {
        const Binding binding = variable.bind(
            name, [bound](const Variable& v) { return textOf(v.*bound); },
            [=](Variable& v, const std::string& text) {
                const std::int64_t number = trimmed(text).empty() ? byDefault : variableNumberFrom(text);
                v.*bound = number == byDefault ? std::nullopt : std::optional(number);
            });
        row.add(new TextField(binding, {name, {check}}));
    };
    addBound("min", &Variable::min, limits::lowestNumber);
    addBound("max", &Variable::max, limits::highestNumber);
}

}  // namespace

void addUnknownFields(Form& form, const EditTargets<UnknownFields>& fields, const QString& prefix) {
    form.repeat([fields] { return fields.isOne() ? fields.first().size() : 0; },
                [=](Form& item, std::size_t i) {
                    FormRow& row = item.row("Unknown");
                    row.setToolTip("This release does not know the field. It is kept, but does nothing.");
                    row.add(new FormLabel(
                        [=] {
                            return prefix + toQt(fields.first()[i].name + ": " +
                                                 fields.first()[i].json.substr(0, 200));
                        },
                        Tone::Warning));
                    row.add(new FlatButton("Remove the field", Glyph::Cross, [=] {
                        fields.edit("Remove field", [i](UnknownFields& list) { removeAt(list, i); });
                    }));
                });
}

void addTiming(Form& form, const EditTargets<Timing>& timing, const std::function<Timing()>& inherited,
               bool ofTheGame) {
    // The game's file leaves the defaults out, so its model must too.
    const Binding mode = timing.bind(
        "mode",
        [=](const Timing& t) {
            return t.mode || ofTheGame ? std::string(wordFor(t.mode.value_or(Timing::defaultMode))) : "";
        },
        [=](Timing& t, const std::string& word) {
            t.mode = fromWord<TimingMode>(word);
            if (ofTheGame && t.mode == Timing::defaultMode) t.mode.reset();
        });
    form.row("Mode").add(new ChoiceField(mode, [=] {
        ChoiceField::Options options = optionsFor<TimingMode>();
        const QString games = toQt(wordFor(inherited().mode.value_or(Timing::defaultMode)));
        if (!ofTheGame) options.insert(options.begin(), {"", "the game’s (" + games + ")"});
        return options;
    }));
    const Binding rate = timing.bind(
        "rate", [](const Timing& t) { return textOf(t.rate); },
        [=](Timing& t, const std::string& text) {
            t.rate.reset();
            if (!trimmed(text).empty()) t.rate = static_cast<int>(wholeNumberFrom(text, 1, limits::rate));
            if (ofTheGame && t.rate == Timing::defaultRate) t.rate.reset();
        });
    FormRow& row = form.row("Rate");
    row.add(new TextField(rate,
                          {[=] { return QString::number(inherited().rate.value_or(Timing::defaultRate)); }}));
    row.add(new FormLabel("steps a second"));
    addUnknownFields(form, timing.part(&Timing::unknown), "timing.");
}

QString summaryOf(const Timing& timing) {
    QStringList parts;
    if (timing.mode) parts << toQt(wordFor(*timing.mode));
    if (timing.rate) parts << QString("%1 a second").arg(*timing.rate);
    return parts.join(", ");
}

void addLines(Form& form, const EditTargets<std::vector<DialogueLine>>& lines) {
    const auto summary = [lines] {
        if (lines.first().empty()) return QString("write dialogue…");
        const DialogueLine& line = lines.first().front();
        return toQt(concat(counted(lines.first().size(), "line"), " · ", line.who,
                           line.who.empty() ? "" : ": ", line.text));
    };
    form.row("Lines", [lines] { return lines.isOne(); })
        .add(new FieldButton(
            "lines", summary, [lines] { return lines.first().empty(); },
            [lines] { emit lines.document.dialogueRequested(); }));
}

void addFormerly(Form& form, const EditTargets<std::vector<std::string>>& names) {
    FormRow& row = form.row("Formerly", [names] { return names.isOne() && !names.first().empty(); });
    row.setToolTip("Players’ saves that hold one of these names still load");
    row.add(new FormLabel([names] { return toQt(join(names.first(), ", ")); }, Tone::Normal));
    row.add(new FlatButton("Forget the former names", Glyph::Cross, [names] {
        names.edit("Forget former names", [](std::vector<std::string>& list) { list.clear(); });
    }));
}

void addVariableFields(Form& form, Document& document, const std::function<VariablePlace()>& where) {
    const EditTargets<Variable> variable{
        document,
        {[] { return 1; },
         [&document, where](std::size_t) -> const Variable& {
             return variablesOf(document.game(), where().scope)[where().position];
         },
         [where](Game& game, const EditTargets<Variable>::Change& change) {
             updateVariables(game, where().scope,
                             [&](std::vector<Variable>& list) { change(list[where().position]); });
         }}};
    const Binding name = bindEdit(
        document, "name", [variable] { return variable.first().name; },
        [where](Game& game, const std::string& text) {
            nameVariable(game, where().scope, where().position, std::string(trimmed(text)));
        });
    const auto checkName = [variable](std::string_view text) -> std::optional<FieldProblem> {
        if (const auto reason = whyNotAVariableName(trimmed(text))) return FieldProblem{*reason};
        const auto first = VariableIndex(variable.game()).typeOf(variable.first().name);
        if (!first || first == typeOf(variable.first().initial)) return std::nullopt;
        return FieldProblem{concat("Elsewhere this name holds ", describe(*first), ".")};
    };
    form.row("Name").add(new TextField(name, {.assist = {checkName}, .mode = TextMode::Name}));
    addTypeAndInitial(form, variable);
    addRange(form, variable);
    FormRow& flags = form.row("");
    flags.add(new FlagField(variable.bind("scripted", &Variable::scripted), "Scripted",
                            "A loop’s code may write it"));
    flags.add(new FlagField(variable.bind("saved", &Variable::saved), "Saved",
                            "Kept on disk between runs. Only for the game’s variables."),
              [=] { return !where().scope.isLoop() || variable.first().saved; });
    addFormerly(form, variable.part(&Variable::formerly));
    addUnknownFields(form, variable.part(&Variable::unknown));
}

void removeVariable(Document& document, const VariablePlace& where) {
    document.edit("Remove variable", [&](Game& game) {
        updateVariables(game, where.scope,
                        [&](std::vector<Variable>& list) { removeAt(list, where.position); });
    });
}

QString nameOrCount(const Game& game, const std::vector<Place>& places, std::string_view noun) {
    return toQt(places.size() == 1 ? ownerAt(game, places.front()).shownName()
                                   : counted(places.size(), noun));
}

}  // namespace loopgraph
