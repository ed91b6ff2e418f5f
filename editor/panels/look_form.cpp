#include "editor/panels/look_form.hpp"

#include <algorithm>

#include "core/model/look.hpp"
#include "core/ui/game_theme.hpp"
#include "editor/panels/common_fields.hpp"
#include "editor/panels/fields.hpp"
#include "editor/panels/picker_fields.hpp"
#include "editor/panels/text_field.hpp"
#include "editor/panels/theme_chooser.hpp"
#include "editor/tools/edit/look_keys.hpp"

namespace loopgraph {
namespace {

/// One inherited field of all that a form edits.
struct InheritedField {
    Document& document;
    const std::vector<Place>& places;
    LookKey key;
    QString name;

    template <class Test>
    bool anyOwnValue(Test test) const {
        return std::ranges::any_of(
            places, [&](const Place& place) { return test(ownValueOf(document.game(), place, key)); });
    }
    bool hasOwnValue() const {
        return anyOwnValue([](const LookValue& value) { return !value.value_or("").empty(); });
    }
    bool isOff() const {
        return !anyOwnValue([](const LookValue& value) { return value != ""; });
    }
    bool isInherited() const {
        return !anyOwnValue([](const LookValue& value) { return value.has_value(); });
    }

    void set(Game& game, const LookValue& value) const {
        for (const Place& place : places) setOwnValue(game, place, key, value);
    }

    /// An empty text inherits. `tidy` may refuse any other.
    Binding bind(const std::function<std::string(const std::string&)>& tidy = std::identity()) const {
        const auto read = [*this] {
            const LookValue first = ownValueOf(document.game(), places.front(), key);
            const bool isMixed = anyOwnValue([&](const LookValue& value) { return value != first; });
            return isMixed ? std::nullopt : std::optional(first.value_or(""));
        };
        return bindEdit(document, name, read, [*this, tidy](Game& game, const std::string& text) {
            set(game, text.empty() ? std::nullopt : LookValue(tidy(text)));
        });
    }

    /// A colour that is left out is chosen to go with the others.
    std::string defaultValue() const {
        if (key <= LookKey::Font || key == LookKey::Position) return "";
        if (key == LookKey::Disabled) return "hide";
        if (key == LookKey::Prompts) return "true";
        const Game& game = document.game();
        const Owner nowhere;
        const Owner& owner = places.front().hasOwner() ? ownerAt(game, places.front()) : nowhere;
        const GameTheme theme(lookOf(game, GroupTree(game), owner).theme);
        if (key == LookKey::Corners) return numberText(theme.corners);
        const Color colour = key == LookKey::TextColour    ? theme.text
                             : key == LookKey::PanelColour ? theme.panel
                                                           : theme.accent;
        return textOfColour({colour.red, colour.green, colour.blue, colour.alpha});
    }

    /// What the places would inherit, if they agree on that and anything around them has the field.
    std::optional<Fallback> inherited() const {
        const Game& game = document.game();
        const std::optional<Place> source = sourceOf(game, places.front(), key);
        const auto differs = [&](const Place& place) { return sourceOf(game, place, key) != source; };
        if (places.size() > 1 && std::ranges::any_of(places, differs)) return Fallback{"", "inherited"};
        if (!source) return std::nullopt;
        const QString owner = source->hasOwner() ? toQt(ownerAt(game, *source).shownName()) : "game";
        const std::string value = ownValueOf(game, *source, key).value();
        if (value.empty()) return Fallback{defaultValue(), "off in " + owner, true};
        return Fallback{value, QString("from %1: %2").arg(owner, shownValue(value))};
    }

    Fallback fallback(const QString& whenNone) const {
        const std::string byDefault = defaultValue();
        if (isOff()) return {byDefault, "switched off"};
        return inherited().value_or(
            Fallback{byDefault, byDefault.empty() ? whenNone : "default: " + shownValue(byDefault)});
    }

    QString shownValue(const std::string& value) const {
        return key != LookKey::Prompts ? toQt(value) : value == "true" ? "show" : "hide";
    }
};

/// One button at a time: it removes an own value, switches an inherited one off, or inherits it again.
void addInheritButton(FormRow& row, const InheritedField& field) {
    const auto add = [&](const QString& what, Glyph glyph, const LookValue& value, const Condition& shownIf) {
        const auto change = [=, &row] {
            field.document.edit(what, [&](Game& game) { field.set(game, value); });
            row.focusOn(field.name);
        };
        row.add(new FlatButton(what, glyph, change), shownIf);
    };
    add("Remove the " + field.name, Glyph::Cross, std::nullopt, [field] { return field.hasOwnValue(); });
    if (!canSwitchOff(field.key)) return;
    add("Switch the " + field.name + " off", Glyph::Minus, "", [field] {
        const std::optional<Fallback> inherited = field.inherited();
        return field.isInherited() && inherited && !inherited->isOff;
    });
    add("Inherit the " + field.name, Glyph::Undo, std::nullopt,
        [field] { return !field.hasOwnValue() && !field.isInherited(); });
}

void addAssetRow(Form& form, const QString& label, const InheritedField& field, MediaKind kind) {
    FormRow& row = form.row(label);
    addAssetField(row, field.document, kind, field.bind(),
                  [field] { return field.fallback("choose, or drop a file"); });
    addInheritButton(row, field);
}

void addTextRow(Form& form, const QString& label, const InheritedField& field, const Binding& binding,
                const QString& whenNone, const TextAssist& assist = {}) {
    FormRow& row = form.row(label);
    row.add(new TextField(binding, {[=] { return field.fallback(whenNone).caption; }, assist}));
    addInheritButton(row, field);
}

void addChoiceRow(Form& form, const QString& label, const InheritedField& field,
                  const ChoiceField::Options& values) {
    form.row(label).add(new ChoiceField(field.bind(), [=] {
        ChoiceField::Options options = values;
        options.insert(options.begin(), {"", field.fallback("automatic").caption});
        return options;
    }));
}

void addThemeRows(Form& form, Document& document, const std::vector<Place>& places) {
    const auto field = [&](LookKey key, const char* name) {
        return InheritedField{document, places, key, name};
    };
    const auto addColourRow = [&](const QString& label, const InheritedField& colour) {
        FormRow& row = form.row(label);
        addColourField(row, document, colour.bind(), [colour] { return colour.fallback("default"); });
        addInheritButton(row, colour);
    };
    addAssetRow(form, "Font", field(LookKey::Font, "font"), MediaKind::Font);
    addColourRow("Text", field(LookKey::TextColour, "text colour"));
    addColourRow("Panel", field(LookKey::PanelColour, "panel colour"));
    addColourRow("Accent", field(LookKey::AccentColour, "accent colour"));
    const InheritedField corners = field(LookKey::Corners, "corners");
    const auto tidyRadius = [](const std::string& text) {
        return numberText(numberFrom(text, 0, limits::screenSide));
    };
    addTextRow(form, "Corners", corners, corners.bind(tidyRadius), "their radius");
    ChoiceField::Options positions;
    for (const std::string_view word : wordsFor<TextPosition>)
        positions.push_back({std::string(word), toQt(word)});
    addChoiceRow(form, "Position", field(LookKey::Position, "text position"), positions);
    addChoiceRow(form, "Disabled", field(LookKey::Disabled, "disabled entries"),
                 {{"hide", "hide", "a menu leaves out an entry whose If is false"},
                  {"dim", "dim", "it shows the entry faintly"}});
    addChoiceRow(form, "Prompts", field(LookKey::Prompts, "prompts"),
                 {{"true", "show", "a card lists the keys that lead out of it"}, {"false", "hide"}});
}

EditTargets<ThemeFields> themesIn(Document& document, const std::vector<Place>& places) {
    return targetsAt<ThemeFields>(
        document, places,
        [](const Game& game, const Place& place) -> const ThemeFields& {
            return place.hasOwner() ? ownerAt(game, place).theme : game.theme;
        },
        [](Game& game, const Place& place, const EditTargets<ThemeFields>::Change& change) {
            if (!place.hasOwner()) return change(game.theme);
            updateOwner(game, place, [&](Owner& owner) { change(owner.theme); });
        });
}

}  // namespace

void addLookSection(Form& form, Document& document, const std::vector<Place>& places, bool open) {
    const InheritedField image{document, places, LookKey::Image, "image"};
    const InheritedField music{document, places, LookKey::Music, "music"};
    const InheritedField status{document, places, LookKey::Status, "status"};
    const EditTargets<ThemeFields> themes = themesIn(document, places);
    const auto hasTheme = [themes] {
        return themes.any([](const ThemeFields& theme) { return theme != ThemeFields{}; });
    };
    const auto summary = [=] {
        QStringList parts;
        for (const InheritedField& field : {image, music, status}) {
            if (!field.isInherited()) parts << (field.isOff() ? "no " + field.name : field.name);
        }
        if (hasTheme()) parts << "theme";
        return parts.join(", ");
    };
    Form& body = form.section("Look and sound", summary, open).body();
    addAssetRow(body, "Image", image, MediaKind::Image);
    addAssetRow(body, "Music", music, MediaKind::Sound);
    addTextRow(body, "Status", status, status.bind(), "a line such as Gold {gold}",
               placeholderAssist(document));

    FormSection& theme = body.add(new FormSection("Theme", "Theme", "", false));
    theme.head().setContentsMargins(10, 0, 0, 0);
    theme.head()
        .add(new FlatButton(
            "Choose a theme", Glyph::None, [&] { chooseTheme(*form.window(), document, places); },
            "Ready themes…"))
        .setAutoRaise(false);
    theme.head().add(
        new FlatButton("Remove the theme", Glyph::Cross,
                       [themes] { themes.edit("Remove theme", [](ThemeFields& t) { t = {}; }); }),
        hasTheme);
    addThemeRows(theme.body(), document, places);
    addUnknownFields(theme.body(), themes.part(&ThemeFields::unknown), "theme.");
}

}  // namespace loopgraph
