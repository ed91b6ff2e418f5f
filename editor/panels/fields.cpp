#include "editor/panels/fields.hpp"

#include <algorithm>

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

#include "core/model/describe.hpp"
#include "core/model/keys.hpp"
#include "player/keyboard.hpp"

namespace loopgraph {
namespace {

constexpr int textInset = 7;
constexpr int arrowWidth = 20;

void drawDropDown(QPainter& painter, const QWidget& field, int left, const QString& text, Tone tone) {
    drawLine(painter, field.rect().adjusted(left, 0, 2 - arrowWidth, 0), text,
             colourOf(tone, field.palette()));
    drawGlyph(painter, {field.width() - arrowWidth / 2.0 - 1, field.height() / 2.0}, Glyph::Down,
              colourOf(Tone::Quiet, field.palette()));
}

}  // namespace

ChoiceField::ChoiceField(Binding binding, std::function<Options()> options)
    : binding_(std::move(binding)), makeOptions_(std::move(options)) {
    setName(*this, binding_.name);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setPlaceholderText("Mixed");
    connect(this, &QComboBox::activated, this, [this](int row) {
        if (isCurrent_ && binding_.write(std::string(options_[row].value), {})) refresh();
    });
}

void ChoiceField::refresh() {
    isCurrent_ = true;
    const std::optional<std::string> value = binding_.read();
    Options options = makeOptions_();
    const auto row = value ? std::ranges::find(options, *value, &Option::value) - options.begin() : -1;
    if (row == std::ssize(options)) options.push_back({*value, toQt(*value)});
    if (options != options_) {
        options_ = std::move(options);
        clear();
        for (const Option& option : options_) {
            addItem(option.swatch ? swatchOf(option.swatch) : QIcon(), option.text);
            setItemData(count() - 1, plainToolTip(option.tip), Qt::ToolTipRole);
        }
    }
    setCurrentIndex(static_cast<int>(row));
    setToolTip(currentData(Qt::ToolTipRole).toString());
}

void ChoiceField::forget() {
    isCurrent_ = false;
}

void ChoiceField::showPopup() {
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0), 400));
    QComboBox::showPopup();
}

void ChoiceField::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawWell(painter, *this);
    const QIcon icon = itemIcon(currentIndex());
    icon.paint(&painter, textInset - 1, (height() - 16) / 2, 16, 16);
    const bool isMixed = currentIndex() < 0;
    drawDropDown(painter, *this, textInset + (icon.isNull() ? 0 : 20),
                 isMixed ? placeholderText() : currentText(), isMixed ? Tone::Quiet : Tone::Normal);
}

void ChoiceField::wheelEvent(QWheelEvent* event) {
    event->ignore();  // So it scrolls the panel.
}

FlagField::FlagField(Binding binding, const QString& text, const QString& tip)
    : QCheckBox(text), binding_(std::move(binding)) {
    setObjectName(binding_.name);
    setToolTip(plainToolTip(tip));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(controlHeight(*this) - 4);
}

void FlagField::refresh() {
    const std::optional<std::string> value = binding_.read();
    setCheckState(!value ? Qt::PartiallyChecked : value->empty() ? Qt::Unchecked : Qt::Checked);
}

void FlagField::nextCheckState() {
    binding_.write(checkState() == Qt::Checked ? "" : "true", {});
}

void FlagField::paintEvent(QPaintEvent* /*event*/) {
    constexpr int side = 14;
    QPainter painter(this);
    const QRectF box(QRect(1, (height() - side) / 2, side, side));
    const QColor accent = colourOf(Tone::Accent, palette());
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        drawRounded(painter, rect(), colourOf(Tone::Chosen, palette()));
    }
    if (checkState() == Qt::Unchecked) {
        drawRounded(painter, box, palette().base().color(), colourOf(Tone::Quiet, palette()));
    } else {
        drawRounded(painter, box, accent, accent);
        drawGlyph(painter, box.center(), checkState() == Qt::Checked ? Glyph::Tick : Glyph::Dash,
                  palette().color(QPalette::Active, QPalette::HighlightedText));
    }
    drawLine(painter, rect().adjusted(side + textInset, 0, 0, 0), text(), colourOf(Tone::Normal, palette()));
}

KeyField::KeyField(Binding binding, bool offersAnyKey)
    : binding_(std::move(binding)), offersAnyKey_(offersAnyKey) {
    setName(*this, binding_.name);
    setToolTip("Click or press Space, then press the key");
    setCheckable(true);  // Checked, it is listening.
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void KeyField::refresh() {
    const std::optional<std::string> key = binding_.read();
    setText(key ? toQt(describe(Trigger{TriggerKind::Key, *key})) : "Mixed");
    setAccessibleDescription(text());
    mistake_.reset();
    if (key && !key->empty() && !keyNamed(*key) && !(offersAnyKey_ && key == "*"))
        mistake_ = {cited(*key) + " is no key."};
}

void KeyField::take(std::string_view key) {
    setChecked(false);
    binding_.write(std::string(key), {});
}

void KeyField::showMenu() {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (offersAnyKey_) menu->addAction("Any key", this, [this] { take("*"); });
    for (const char* key : {"MouseLeft", "MouseMiddle", "MouseRight"})
        menu->addAction(key, this, [this, key] { take(key); });
    menu->popup(mapToGlobal(rect().bottomLeft()));
}

bool KeyField::event(QEvent* event) {
    if (event->type() == QEvent::FocusOut) setChecked(false);
    if (event->type() == QEvent::MouseButtonRelease) return true;
    if (!isChecked() || (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)) {
        return QAbstractButton::event(event);
    }
    // While it listens, no key means anything else: not Tab, Escape or F5.
    event->accept();
    const auto& press = *static_cast<QKeyEvent*>(event);
    if (event->type() != QEvent::KeyPress || press.isAutoRepeat()) return true;
    if (const auto key = keyOf(press)) take(nameOf(*key));
    return true;
}

void KeyField::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
        case Qt::Key_Space:
        case Qt::Key_Return:
        case Qt::Key_Enter: return setChecked(!event->isAutoRepeat());
        case Qt::Key_Down:
        case Qt::Key_Menu: return showMenu();
        default: event->ignore();
    }
}

void KeyField::mousePressEvent(QMouseEvent* event) {
    if (event->pos().x() >= width() - arrowWidth) return showMenu();
    // The second half of a double click is not meant as the left button.
    if (!isChecked() || event->type() == QEvent::MouseButtonDblClick) return setChecked(true);
    if (const auto key = keyOf(*event)) take(nameOf(*key));
}

void KeyField::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawWell(painter, *this, mistake_ && !isChecked() ? std::optional(Tone::Error) : std::nullopt);
    if (isChecked()) {
        drawRounded(painter, rect(), colourOf(Tone::Chosen, palette()));
        drawDropDown(painter, *this, textInset, "Press a key…", Tone::Normal);
    } else {
        drawDropDown(painter, *this, textInset, text().isEmpty() ? "Add a key" : text(),
                     text().isEmpty() ? Tone::Quiet : Tone::Normal);
    }
}

}  // namespace loopgraph
