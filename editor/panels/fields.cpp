#include "editor/panels/fields.hpp"

#include <algorithm>

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QMenu>
#include <QStylePainter>

#include "core/model/describe.hpp"
#include "core/model/keys.hpp"
#include "player/keyboard.hpp"

namespace loopgraph {

ChoiceField::ChoiceField(Binding binding, std::function<Options()> options)
    : binding_(std::move(binding)), listOptions_(std::move(options)) {
    setName(*this, binding_.name);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(controlHeight(*this));
    setPlaceholderText("Mixed");
    connect(this, &QComboBox::activated, this, [this](int row) {
        if (isBound_ && binding_.write(std::string(options_[row].value), {})) refresh();
    });
}

void ChoiceField::refresh() {
    isBound_ = true;
    const std::optional<std::string> value = binding_.read();
    Options options = listOptions_();
    const auto row = value ? std::ranges::find(options, *value, &ChoiceOption::value) - options.begin() : -1;
    if (row == std::ssize(options)) options.push_back({*value, toQt(*value)});
    if (options != options_) {
        options_ = std::move(options);
        clear();
        for (const ChoiceOption& option : options_) {
            addItem(option.swatch ? swatchOf(option.swatch) : QIcon(),
                    option.meaning.isEmpty() ? option.text : option.text + ": " + option.meaning);
        }
    }
    setCurrentIndex(static_cast<int>(row));
    setToolTip(plainToolTip(currentText()));
}

void ChoiceField::unbind() {
    isBound_ = false;
}

void ChoiceField::showPopup() {
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0), 500));
    QComboBox::showPopup();
}

void ChoiceField::paintEvent(QPaintEvent* /*event*/) {
    // The closed field shows the option without its meaning.
    QStyleOptionComboBox box;
    initStyleOption(&box);
    box.currentText = currentIndex() < 0 ? placeholderText() : options_[currentIndex()].text;
    QStylePainter painter(this);
    painter.drawComplexControl(QStyle::CC_ComboBox, box);
    painter.drawControl(QStyle::CE_ComboBoxLabel, box);
}

void ChoiceField::wheelEvent(QWheelEvent* event) {
    event->ignore();  // So it scrolls the panel.
}

FlagField::FlagField(Binding binding, const QString& text, const QString& tip)
    : QCheckBox(withoutMnemonics(text)), binding_(std::move(binding)) {
    setObjectName(binding_.name);
    setToolTip(plainToolTip(tip));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(controlHeight(*this) - 4);
}

void FlagField::refresh() {
    const std::optional<std::string> value = binding_.read();
    const Qt::CheckState state = !value ? Qt::PartiallyChecked : value->empty() ? Qt::Unchecked : Qt::Checked;
    if (state != checkState()) setCheckState(state);
}

void FlagField::nextCheckState() {
    binding_.write(checkState() == Qt::Checked ? "" : "true", {});
}

KeyField::KeyField(Binding binding, bool offersAnyKey)
    : binding_(std::move(binding)), offersAnyKey_(offersAnyKey) {
    setName(*this, binding_.name);
    setToolTip("Click or press Space, then press the key");
    setCheckable(true);  // It captures while it is checked.
    connect(this, &QAbstractButton::toggled, this, [this](bool captures) {
        if (captures) return setText("Press a key…");
        setText(accessibleDescription());
    });
    setMenu(new QMenu(this));
    setPopupMode(MenuButtonPopup);
    if (offersAnyKey_) menu()->addAction("Any key", this, [this] { take("*"); });
    for (const char* key : {"MouseLeft", "MouseMiddle", "MouseRight"})
        menu()->addAction(key, this, [this, key] { take(key); });
    setFixedHeight(controlHeight(*this));
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void KeyField::refresh() {
    const std::optional<std::string> key = binding_.read();
    setAccessibleDescription(!key           ? "Mixed"
                             : key->empty() ? "Add a key"
                                            : toQt(describe(Trigger{TriggerKind::Key, *key})));
    if (!isChecked()) setText(accessibleDescription());
    problem_.reset();
    if (key && !key->empty() && !keyNamed(*key) && !(offersAnyKey_ && key == "*"))
        problem_ = {cited(*key) + " is no key."};
}

void KeyField::take(std::string_view key) {
    setChecked(false);
    binding_.write(std::string(key), {});
}

bool KeyField::event(QEvent* event) {
    if (event->type() == QEvent::FocusOut) setChecked(false);
    if (event->type() == QEvent::MouseButtonRelease) return true;
    if (!isChecked() || (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)) {
        return QToolButton::event(event);
    }
    // While it captures, no key means anything else: not Tab, Escape or F5.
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
        case Qt::Key_Menu: return openMenu();
        default: event->ignore();
    }
}

void KeyField::mousePressEvent(QMouseEvent* event) {
    if (event->pos().x() >= width() - style()->pixelMetric(QStyle::PM_MenuButtonIndicator)) return openMenu();
    // The second half of a double click is not meant as the left button.
    if (!isChecked() || event->type() == QEvent::MouseButtonDblClick) return setChecked(true);
    if (const auto key = keyOf(*event)) take(nameOf(*key));
}

}  // namespace loopgraph
