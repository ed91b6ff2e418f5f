#include "editor/panels/form.hpp"

#include <utility>

#include <QApplication>
#include <QBoxLayout>
#include <QPainter>
#include <QScrollArea>

#include "editor/document/qt_text.hpp"

namespace loopgraph {
namespace {

constexpr int gap = 4;

class Heading final : public FlatButton, public Live {
public:
    Heading(const QString& name, Words title, Words summary, const bool& open,
            const std::function<void()>& toggle)
        : FlatButton(name, Glyph::None, toggle, name),
          title_(std::move(title)),
          summary_(std::move(summary)),
          open_(open) {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

    void refresh() override {
        setText(withoutMnemonics(title_()));
        if (const Shown now{title_(), open_ ? "" : summary_(), open_}; std::exchange(shown_, now) != now)
            update();
    }

private:
    struct Shown {
        QString title;
        QString summary;
        bool open = false;
        bool operator==(const Shown&) const = default;
    };

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        drawBackground(painter);
        const QColor quiet = colourOf(Tone::Quiet, palette());
        drawGlyph(painter, {7, height() / 2.0}, shown_.open ? Glyph::Down : Glyph::Right, quiet);
        QRect box = rect().adjusted(18, 0, -gap, 0);
        painter.setFont(emphasised(font()));
        box.setLeft(box.left() + drawLine(painter, box, shown_.title, colourOf(Tone::Normal, palette())) +
                    2 * gap);
        painter.setFont(font());
        drawLine(painter, box, shown_.summary, quiet);
    }

    Words title_;
    Words summary_;
    const bool& open_;
    Shown shown_;
};

class Rule final : public QWidget {
public:
    Rule() { setFixedHeight(5); }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).fillRect(0, height() - 1, width(), 1, colourOf(Tone::Hover, palette()));
    }
};

class Repeated final : public Form {
public:
    Repeated(std::function<std::size_t()> count, std::function<void(Form&, std::size_t)> fill)
        : count_(std::move(count)), fill_(std::move(fill)) {}

    void refresh() override {
        const std::size_t count = count_();
        // The items may have moved up or down, and what was typed for one must not land on another.
        if (std::exchange(shown_, count) != count) forget();
        if (size() < count) {
            for (std::size_t i = size(); i < count; ++i)
                fill_(add(new Form, [this, i] { return i < shown_; }), i);
            orderTabStops();
        }
        Form::refresh();
    }

private:
    std::function<std::size_t()> count_;
    std::function<void(Form&, std::size_t)> fill_;
    std::size_t shown_ = 0;
};

}  // namespace

Caption::Caption(Words words, Tone tone, bool wraps) : words_(std::move(words)), tone_(tone) {
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setWordWrap(wraps);
    if (!wraps) setFixedHeight(controlHeight(*this));
}

void Caption::setTone(Tone tone) {
    if (std::exchange(tone_, tone) != tone) update();
}

void Caption::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(colourOf(tone_, palette()));
    if (wordWrap()) return painter.drawText(contentsRect(), Qt::TextWordWrap | Qt::AlignVCenter, text());
    drawLine(painter, contentsRect(), text(), painter.pen().color());
}

Form::Form() : box_(new QVBoxLayout(this)) {
    box_->setContentsMargins({});
    box_->setSpacing(gap);
}

void Form::place(QWidget* widget, const Condition& shownIf) {
    const bool inARow = box_->direction() == QBoxLayout::LeftToRight;
    box_->addWidget(widget, 0, inARow ? Qt::AlignTop : Qt::Alignment());
    parts_.push_back({widget, dynamic_cast<Live*>(widget), shownIf});
}

Row& Form::row(const QString& label, const Condition& shownIf) {
    Row& added = add(new Row(labelWidth(*this) + gap), shownIf);
    Caption& caption = added.add(new Caption(label));
    caption.keepWidth();
    caption.setFixedWidth(labelWidth(*this));
    return added;
}

Row& Form::line(const Condition& shownIf) {
    return add(new Row(0), shownIf);
}

void Form::addHeading(Words words) {
    Caption& caption = add(new Caption(std::move(words), Tone::Normal));
    caption.setObjectName("heading");
    caption.setFont(emphasised({}));
}

Section& Form::section(const QString& name, Words summary, bool open, const Condition& shownIf) {
    if (!parts_.empty()) addRule(shownIf);
    return add(new Section(name, name, std::move(summary), open), shownIf);
}

void Form::addRule(const Condition& shownIf) {
    add(new Rule, shownIf);
}

void Form::hint(const Words& words) {
    add(new Caption(words, Tone::Quiet, true), [words] { return !words().isEmpty(); });
}

void Form::repeat(const std::function<std::size_t()>& count, std::function<void(Form&, std::size_t)> fill) {
    add(new Repeated(count, std::move(fill)), [count] { return count() > 0; });
}

void Form::refresh() {
    for (const Part& part : parts_) {
        const bool shown = !part.shownIf || part.shownIf();
        if (part.live && shown) part.live->refresh();
        if (part.live && !shown && !part.widget->isHidden()) part.live->forget();
        part.widget->setVisible(shown);
    }
}

void Form::commit() {
    // By index, as a commit may refresh the form and so add parts.
    for (std::size_t i = 0; i < parts_.size(); ++i) {
        if (parts_[i].live) parts_[i].live->commit();
    }
}

void Form::forget() {
    for (const Part& part : parts_) {
        if (part.live) part.live->forget();
    }
}

std::optional<Mistake> Form::mistake() const {
    std::optional<Mistake> worst;
    for (const Part& part : parts_) {
        if (!part.live || part.widget->isHidden()) continue;
        if (auto found = part.live->mistake();
            found && (!worst || found->isRefusal || found->tone > worst->tone))
            worst = found;
    }
    return worst;
}

void Form::collectShown(QWidgetList& widgets, bool hiddenToo) const {
    for (const Part& part : parts_) {
        if (part.widget->isHidden() && !hiddenToo) continue;
        if (const auto* inner = dynamic_cast<const Form*>(part.widget)) {
            inner->collectShown(widgets, hiddenToo);
        } else if (part.widget->focusPolicy() != Qt::NoFocus) {
            widgets.append(part.widget);
        }
    }
}

bool Form::focusOn(const QString& name) {
    QWidgetList widgets;
    collectShown(widgets, false);
    const auto found = std::find_if(widgets.rbegin(), widgets.rend(),
                                    [&](const QWidget* widget) { return widget->objectName() == name; });
    if (found == widgets.rend()) return false;
    (*found)->setFocus(Qt::ShortcutFocusReason);
    return true;
}

void Form::orderTabStops() {
    if (auto* outer = dynamic_cast<Form*>(parentWidget())) return outer->orderTabStops();
    QWidgetList stops;
    collectShown(stops, true);
    for (qsizetype i = 1; i < stops.size(); ++i) setTabOrder(stops[i - 1], stops[i]);
}

Row::Row(int indent) : reason_(new Caption("", Tone::Error, true)) {
    QBoxLayout* outer = std::exchange(box_, new QHBoxLayout);
    outer->setSpacing(2);
    outer->addLayout(box_);
    outer->addWidget(reason_);
    box_->setSpacing(gap);
    box_->setAlignment(Qt::AlignTop);
    reason_->setObjectName("reason");
    reason_->setContentsMargins(indent, 0, 0, 2);
    reason_->hide();
}

void Row::refresh() {
    Form::refresh();
    showReason();
}

void Row::explain(const QWidget& field) {
    if (auto* row = dynamic_cast<Row*>(field.parentWidget())) row->showReason();
}

void Row::showReason() {
    const auto found = mistake();
    if (found) {
        reason_->setText(toQt(found->reason));
        reason_->setTone(found->tone);
    }
    reason_->setVisible(found.has_value());
}

Section::Section(const QString& name, Words title, Words summary, bool open)
    : head_(&line()), body_(&add(new Form, [this] { return open_; })), open_(open) {
    head_->add(new Heading(name, std::move(title), std::move(summary), open_, [this] { setOpen(!open_); }));
}

void Section::setOpen(bool open) {
    open_ = open;
    refresh();
}

int labelWidth(const QWidget& widget) {
    return widget.fontMetrics().horizontalAdvance("Max depth") + gap;
}

void scrollIn(QScrollArea& area, Form* form) {
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(10, 6, 10, 10);
    layout->addWidget(form);
    layout->addStretch(1);
    form->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    area.setWidget(content);
    area.setWidgetResizable(true);
    area.setFrameShape(QFrame::NoFrame);
    area.setFocusPolicy(Qt::NoFocus);
    area.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // The focus may land on a field that has only just been shown, and has no place yet.
    QObject::connect(
        qApp, &QApplication::focusChanged, &area,
        [&area, form] {
            QWidget* focused = QApplication::focusWidget();
            if (form->isAncestorOf(focused) && QApplication::mouseButtons() == Qt::NoButton)
                area.ensureWidgetVisible(focused, 0, 20);
        },
        Qt::QueuedConnection);
}

}  // namespace loopgraph
