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

class RepeatedForms final : public Form {
public:
    RepeatedForms(std::function<std::size_t()> count, std::function<void(Form&, std::size_t)> fill)
        : count_(std::move(count)), fill_(std::move(fill)) {}

    void refresh() override {
        const std::size_t count = count_();
        // The items may have moved up or down, and what was typed for one must not land on another.
        if (std::exchange(shown_, count) != count) unbind();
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

FormLabel::FormLabel(DynamicText words, Tone tone, bool wraps) : words_(std::move(words)), tone_(tone) {
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setWordWrap(wraps);
    if (!wraps) setFixedHeight(controlHeight(*this));
}

void FormLabel::setTone(Tone tone) {
    if (std::exchange(tone_, tone) != tone) update();
}

void FormLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(colourOf(tone_, palette()));
    if (wordWrap()) return painter.drawText(contentsRect(), Qt::TextWordWrap | Qt::AlignVCenter, text());
    drawElidedText(painter, contentsRect(), text(), painter.pen().color());
}

Form::Form() : box_(new QVBoxLayout(this)) {
    box_->setContentsMargins({});
    box_->setSpacing(gap);
}

void Form::place(QWidget* widget, const Condition& shownIf) {
    const bool inARow = box_->direction() == QBoxLayout::LeftToRight;
    box_->addWidget(widget, 0, inARow ? Qt::AlignTop : Qt::Alignment());
    parts_.push_back({widget, dynamic_cast<BoundWidget*>(widget), shownIf});
}

FormRow& Form::row(const QString& label, const Condition& shownIf) {
    const int labelWidth = fontMetrics().horizontalAdvance("Max depth") + gap;
    FormRow& added = add(new FormRow(labelWidth + gap), shownIf);
    FormLabel& caption = added.add(new FormLabel(label));
    caption.keepWidth();
    caption.setFixedWidth(labelWidth);
    return added;
}

FormRow& Form::line(const Condition& shownIf) {
    return add(new FormRow(0), shownIf);
}

void Form::addHeading(DynamicText words) {
    FormLabel& caption = add(new FormLabel(std::move(words), Tone::Normal));
    caption.setObjectName("heading");
    caption.setFont(emphasised({}));
}

FormSection& Form::section(const QString& name, DynamicText summary, bool open, const Condition& shownIf) {
    if (!parts_.empty()) addSeparator(shownIf);
    return add(new FormSection(name, name, std::move(summary), open), shownIf);
}

void Form::addSeparator(const Condition& shownIf) {
    QFrame& separator = add(new QFrame, shownIf);
    separator.setFrameStyle(QFrame::HLine | QFrame::Plain);
    separator.setForegroundRole(QPalette::Mid);
}

void Form::hint(const DynamicText& words) {
    add(new FormLabel(words, Tone::Quiet, true), [words] { return !words().isEmpty(); });
}

void Form::repeat(const std::function<std::size_t()>& count, std::function<void(Form&, std::size_t)> fill) {
    add(new RepeatedForms(count, std::move(fill)), [count] { return count() > 0; });
}

void Form::refresh() {
    for (const FormPart& part : parts_) {
        const bool shown = !part.shownIf || part.shownIf();
        if (part.bound && shown) part.bound->refresh();
        if (part.bound && !shown && !part.widget->isHidden()) part.bound->unbind();
        part.widget->setVisible(shown);
    }
}

void Form::commit() {
    // By index, as a commit may refresh the form and so add parts.
    for (std::size_t i = 0; i < parts_.size(); ++i) {
        if (parts_[i].bound) parts_[i].bound->commit();
    }
}

void Form::unbind() {
    for (const FormPart& part : parts_) {
        if (part.bound) part.bound->unbind();
    }
}

std::optional<FieldProblem> Form::problem() const {
    std::optional<FieldProblem> worst;
    for (const FormPart& part : parts_) {
        if (!part.bound || part.widget->isHidden()) continue;
        if (auto found = part.bound->problem();
            found && (!worst || found->isRefusal || found->tone > worst->tone))
            worst = found;
    }
    return worst;
}

void Form::collectShown(QWidgetList& widgets, bool hiddenToo) const {
    for (const FormPart& part : parts_) {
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

FormRow::FormRow(int indent)
    : reason_(new FormLabel("", Tone::Error, true)),
      fix_(new FlatButton(
          "fix", Glyph::None, [this] { problem()->fix(); }, "Fix")) {
    QBoxLayout* outer = std::exchange(box_, new QHBoxLayout);
    outer->setSpacing(2);
    outer->addLayout(box_);
    outer->addWidget(reason_);
    outer->addWidget(fix_, 0, Qt::AlignRight);
    fix_->setAutoRaise(false);
    fix_->setFocusPolicy(Qt::TabFocus);
    fix_->hide();
    box_->setSpacing(gap);
    box_->setAlignment(Qt::AlignTop);
    reason_->setObjectName("reason");
    reason_->setContentsMargins(indent, 0, 0, 2);
    reason_->hide();
}

void FormRow::refresh() {
    Form::refresh();
    showReason();
}

void FormRow::showProblemOf(const QWidget& field) {
    if (auto* row = dynamic_cast<FormRow*>(field.parentWidget())) row->showReason();
}

void FormRow::showReason() {
    const auto found = problem();
    if (found) {
        reason_->setText(toQt(found->reason));
        reason_->setTone(found->tone);
        fix_->setText(found->fixText);
    }
    fix_->setVisible(found && found->fix);
    reason_->setVisible(found.has_value());
}

FormSection::FormSection(const QString& name, DynamicText title, DynamicText summary, bool open)
    : title_(std::move(title)),
      toggle_(new FlatButton(
          name, Glyph::Down, [this] { setOpen(!open_); }, name)),
      head_(&line()),
      body_(&add(new Form, [this] { return open_; })),
      open_(open) {
    head_->add(toggle_).setFont(emphasised({}));
    toggle_->setIcon(iconOf(open ? Glyph::Down : Glyph::Right));
    head_->add(new FormLabel([this, summary = std::move(summary)] { return open_ ? QString() : summary(); }));
}

void FormSection::refresh() {
    toggle_->setText(withoutMnemonics(title_()));
    Form::refresh();
}

void FormSection::setOpen(bool open) {
    open_ = open;
    toggle_->setIcon(iconOf(open ? Glyph::Down : Glyph::Right));
    refresh();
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
