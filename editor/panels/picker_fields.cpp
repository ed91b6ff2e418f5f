#include "editor/panels/picker_fields.hpp"

#include <utility>

#include <QColorDialog>
#include <QPainter>
#include <QUuid>

#include "editor/diagram/thumbnails.hpp"
#include "editor/panels/asset_chooser.hpp"
#include "editor/panels/asset_import.hpp"
#include "editor/panels/sound_button.hpp"
#include "editor/panels/text_field.hpp"
#include "loopgraph/drawing.hpp"

namespace loopgraph {
namespace {

/// The field's own value, or else what it falls back on. Empty where several differ.
std::string valueInEffect(const Binding& binding, const std::function<Fallback()>& fallback) {
    const std::optional<std::string> value = binding.read();
    return value == "" ? fallback().value : value.value_or("");
}

class AssetField final : public FieldButton {
public:
    AssetField(Document& document, MediaKind kind, const Binding& binding,
               const std::function<Fallback()>& fallback, SoundButton* listen)
        : FieldButton(
              binding.name,
              [=] {
                  return binding.read() == "" ? fallback().caption : toQt(binding.read().value_or("Mixed"));
              },
              [=] { return binding.read().value_or("").empty(); }, [this] { choose(); }),
          document_(document),
          kind_(kind),
          binding_(binding),
          fallback_(fallback),
          listen_(listen),
          thumbnails_([this] { update(); }) {
        const auto reload = [this] { thumbnails_.setFiles(document_.files()); };
        connect(&document, &Document::pathChanged, this, reload);
        connect(&document, &Document::filesChanged, this, reload);
        reload();
    }

    void refresh() override {
        FieldButton::refresh();
        const std::pair before(path_, fault_);
        path_ = valueInEffect(binding_, fallback_);
        fault_ = path_.empty() ? "" : document_.files()->inspect(path_, kind_).fault;
        if (before != std::pair(path_, fault_)) update();
        if (listen_)
            listen_->setFile(path_.empty() || !fault_.empty() ? QString() : fileOf(document_, path_));
        setFixedHeight(showsThumbnail() ? 42 : controlHeight(*this));
    }

    std::optional<FieldProblem> problem() const override {
        return fault_.empty() ? std::nullopt : std::optional(FieldProblem{fault_});
    }

private:
    bool showsThumbnail() const { return kind_ == MediaKind::Image && !path_.empty() && fault_.empty(); }

    int paintLead(QPainter& painter) override {
        if (!showsThumbnail()) return 0;
        const QRect room(3, 3, 64, height() - 6);
        drawFitted(painter, room, thumbnails_.imageOf(path_, qCeil(room.width() * devicePixelRatioF())));
        return room.right();
    }

    void choose() {
        if (const auto path = chooseAsset(*window(), document_, kind_, path_); path && isVisible())
            binding_.write(*path, {});
    }

    Document& document_;
    MediaKind kind_;
    Binding binding_;
    std::function<Fallback()> fallback_;
    SoundButton* listen_;
    Thumbnails thumbnails_;
    std::string path_;
    std::string fault_;
};

/// Invalid unless the text is `#rrggbb` or `#rrggbbaa`. Qt itself would read the opacity first.
QColor colourFromText(std::string_view text) {
    const std::optional<Color> colour = text.size() == 7 || text.size() == 9 ? colorFrom(text) : std::nullopt;
    return colour && text.starts_with('#') ? QColor(colour->red, colour->green, colour->blue, colour->alpha)
                                           : QColor();
}

class ColourSwatch final : public FlatButton, public BoundWidget {
public:
    ColourSwatch(Document& document, const Binding& binding, std::function<Fallback()> fallback)
        : FlatButton("Pick the " + binding.name, Glyph::None, [this] { pick(); }),
          document_(document),
          binding_(binding),
          fallback_(std::move(fallback)) {
        setFixedWidth(controlHeight(*this));
    }

    void refresh() override {
        const QColor colour = colourFromText(valueInEffect(binding_, fallback_));
        if (std::exchange(colour_, colour) != colour) update();
    }

private:
    /// The game follows the picker, so that the preview shows each colour that is tried.
    void pick() {
        QColorDialog dialog(window());
        dialog.setWindowTitle(accessibleName());
        dialog.setOption(QColorDialog::ShowAlphaChannel);
        dialog.setCurrentColor(colour_.isValid() ? colour_ : Qt::white);
        const Game before = document_.game();
        const QString series = QUuid::createUuid().toString();
        Game tried = before;
        const auto tryColour = [&](const QColor& colour) {
            // The file may have been reloaded meanwhile.
            if (document_.game() != tried) return;
            binding_.write(textOfColour(colour), series);
            tried = document_.game();
        };
        connect(&dialog, &QColorDialog::currentColorChanged, this, tryColour);
        if (dialog.exec() == QDialog::Accepted) return tryColour(dialog.selectedColor());
        if (document_.game() == tried)
            document_.edit(
                "Change " + binding_.name, [&](Game& game) { game = before; }, series);
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        drawFieldFrame(painter, *this);
        const QRect inside = rect().adjusted(3, 3, -3, -3);
        if (!colour_.isValid()) return;
        // A check pattern shows through a colour that is not opaque.
        const QSize quarter = inside.size() / 2;
        painter.fillRect(inside, Qt::white);
        painter.fillRect(QRect(inside.topLeft(), quarter), Qt::gray);
        painter.fillRect(
            QRect(inside.topLeft() + QPoint(quarter.width(), quarter.height()), inside.bottomRight()),
            Qt::gray);
        painter.fillRect(inside, colour_);
    }

    Document& document_;
    Binding binding_;
    std::function<Fallback()> fallback_;
    QColor colour_;
};

}  // namespace

FieldButton::FieldButton(const QString& name, DynamicText words, Condition isQuiet,
                         const std::function<void()>& onClick)
    : FlatButton(name, Glyph::None, onClick), words_(std::move(words)), isQuiet_(std::move(isQuiet)) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
}

void FieldButton::refresh() {
    const QString words = words_();
    const bool isQuiet = isQuiet_();
    if (std::exchange(showsQuietly_, isQuiet) == isQuiet && words == accessibleDescription()) return;
    setAccessibleDescription(words);
    setToolTip(plainToolTip(words));
    update();
}

void FieldButton::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawFieldFrame(painter, *this, problem() ? std::optional(Tone::Error) : std::nullopt);
    const QRect room = rect().adjusted(paintLead(painter) + 7, 0, -4, 0);
    const QColor colour = showsQuietly_ ? palette().placeholderText().color() : palette().text().color();
    const QString words = accessibleDescription();
    const qsizetype colon = showsQuietly_ && height() > controlHeight(*this) ? words.lastIndexOf(": ") : -1;
    if (colon < 0) return void(drawElidedText(painter, room, words, colour));
    // Beside a thumbnail there is room for the file on a line of its own.
    drawElidedText(painter, room.adjusted(0, 3, 0, -height() / 2), words.mid(colon + 2), colour);
    drawElidedText(painter, room.adjusted(0, height() / 2, 0, -3), words.left(colon), colour);
}

void addAssetField(FormRow& row, Document& document, MediaKind kind, const Binding& binding,
                   const std::function<Fallback()>& fallback) {
    auto* listen = kind == MediaKind::Sound ? new SoundButton : nullptr;
    row.add(new AssetField(document, kind, binding, fallback, listen));
    if (listen) row.add(listen, [listen] { return listen->isEnabled(); });
}

std::string textOfColour(const QColor& colour) {
    return (colour.name() + (colour.alpha() == 255 ? "" : colour.name(QColor::HexArgb).mid(1, 2)))
        .toStdString();
}

void addColourField(FormRow& row, Document& document, const Binding& binding,
                    const std::function<Fallback()>& fallback) {
    const auto check = [](std::string_view text) -> std::optional<FieldProblem> {
        if (text.empty() || colourFromText(text).isValid()) return std::nullopt;
        return FieldProblem{"A colour is written #rrggbb, or #rrggbbaa with its opacity."};
    };
    Binding typed = binding;
    typed.write = [=](const std::string& text, const QString& series) -> std::optional<QString> {
        // Paint programs copy a colour without its sign.
        const std::string digits(trimmed(text));
        const std::string colour = digits.empty() || digits.starts_with('#') ? digits : '#' + digits;
        if (const auto problem = check(colour)) return toQt(problem->reason);
        return binding.write(colour, series);
    };
    const auto checkStored = [=](std::string_view text) {
        return text == binding.read() ? check(text) : std::nullopt;
    };
    row.add(new ColourSwatch(document, binding, fallback));
    row.add(new TextField(typed, {[=] { return fallback().caption; }, {checkStored}, TextMode::Name}));
}

}  // namespace loopgraph
