#pragma once

#include "core/model/files.hpp"
#include "editor/panels/binding.hpp"
#include "editor/panels/form.hpp"

// The fields whose value is chosen in a dialog.

namespace loopgraph {

/// What applies while a field is empty.
struct Fallback {
    std::string value;
    QString caption;     ///< As in "none" or "from game: hall.png".
    bool isOff = false;  ///< A group around the field's owner has switched it off.
};

/// Looks like a field, and is clicked like a button.
class FieldButton : public FlatButton, public BoundWidget {
public:
    /// A text that `isQuiet` is a placeholder.
    FieldButton(const QString& name, DynamicText words, Condition isQuiet,
                const std::function<void()>& onClick);

    void refresh() override;

protected:
    void paintEvent(QPaintEvent* event) override;
    /// Paints what comes before the text, and returns its width.
    virtual int paintLead(QPainter& /*painter*/) { return 0; }

private:
    DynamicText words_;
    Condition isQuiet_;
    bool showsQuietly_ = false;
};

/// Adds a field for a file of the game's folder: with a thumbnail for an image, and a button to hear a sound.
void addAssetField(FormRow& row, Document& document, MediaKind kind, const Binding& binding,
                   const std::function<Fallback()>& fallback);

/// `#rrggbb`, or `#rrggbbaa` unless it is opaque.
std::string textOfColour(const QColor& colour);

/// Adds a swatch that opens a colour picker, and a field for `#rrggbb` or `#rrggbbaa`.
void addColourField(FormRow& row, Document& document, const Binding& binding,
                    const std::function<Fallback()>& fallback);

}  // namespace loopgraph
