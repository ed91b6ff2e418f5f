#include "editor/canvas/text_prompt.hpp"

#include <utility>

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QStringListModel>
#include <QVBoxLayout>

#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/shell/standard_widgets.hpp"
#include "editor/shell/text_entry.hpp"

namespace loopgraph {

TextPrompt::TextPrompt(Canvas& canvas)
    : QFrame(&canvas),
      canvas_(canvas),
      line_(new QLineEdit),
      remark_(plainLabel("promptRemark")),
      completer_(new QCompleter(this)) {
    setFrameShape(QFrame::StyledPanel);
    setAutoFillBackground(true);
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(3);
    layout->addWidget(line_);
    layout->addWidget(remark_);
    remark_->setAlignment(Qt::AlignCenter);
    completer_->setModel(new QStringListModel(completer_));
    completer_->setCaseSensitivity(Qt::CaseInsensitive);
    completer_->setFilterMode(Qt::MatchContains);
    line_->setObjectName("prompt");
    line_->setAlignment(Qt::AlignCenter);
    line_->setMaxLength(std::numeric_limits<int>::max());
    line_->setCompleter(completer_);
    line_->installEventFilter(this);
    connect(line_, &QLineEdit::returnPressed, this, [this] { submit(true); });
    connect(line_, &QLineEdit::textChanged, this, &TextPrompt::explainText);
    connect(&canvas, &Canvas::viewChanged, this, &TextPrompt::followPlace);
    // Any other change may shift the place that it edits.
    connect(&canvas.document(), &Document::changed, this, &TextPrompt::dismiss);
}

void TextPrompt::ask(PromptRequest request) {
    canvas_.bringIntoView(request.place);
    static_cast<QStringListModel*>(completer_->model())->setStringList(request.completions);
    line_->setText(request.text);
    line_->selectAll();
    request_ = std::move(request);
    explainText();
    show();
    raise();
    line_->setFocus();
}

void TextPrompt::submit(bool mayRetry) {
    std::optional<PromptRequest> request = std::exchange(request_, std::nullopt);
    if (!request) return;
    const QString text = line_->text();
    const std::optional<QString> reason = request->accept(text);
    if (request_) return;  // The answer has led to another question.
    if (!reason || !mayRetry) return dismiss();
    request_ = std::move(request);
    showRemark(*reason, true);
}

void TextPrompt::explainText() {
    if (!request_) return;
    try {
        showRemark(request_->explain ? request_->explain(line_->text()) : QString(), false);
    } catch (const EditError& error) {
        showRemark(error.what(), true);
    }
}

void TextPrompt::showRemark(const QString& text, bool isError) {
    QPalette colours;
    if (isError) colours.setColor(QPalette::WindowText, canvas_.theme().error);
    remark_->setPalette(colours);
    remark_->setText(text);
    remark_->setVisible(!text.isEmpty());
    line_->setAccessibleDescription(text);
    followPlace();
}

void TextPrompt::dismiss() {
    request_.reset();
    completer_->popup()->hide();
    if (line_->hasFocus()) canvas_.setFocus();
    hide();
}

void TextPrompt::followPlace() {
    if (!request_) return;
    const int narrowest = remark_->isHidden() ? 150 : 400;
    const int wide =
        std::min(std::max(narrowest, fontMetrics().horizontalAdvance(line_->text()) + 50), canvas_.width());
    resize(wide, std::max(heightForWidth(wide), line_->sizeHint().height() + 10));
    QRectF box = canvas_.camera().toView(canvas_.diagram().rectOf(request_->place));
    if (request_->place.isGroup()) box.setHeight(std::min(box.height(), 30.0));
    // A rule's prompt is large, and would hide both ends of its arrow.
    if (request_->place.transition) box.moveTop(box.bottom() + 36);
    const QPoint corner = box.center().toPoint() - QPoint(wide / 2, line_->sizeHint().height() / 2 + 5);
    move(std::clamp(corner.x(), 0, canvas_.width() - wide),
         std::max(0, std::min(corner.y(), canvas_.height() - height())));
}

/// A prompt that opens by itself must not stand in the way of Undo, or of a shortcut for its arrow.
bool TextPrompt::passesToWindow(const QKeyEvent& key) {
    const bool isUndo = key.matches(QKeySequence::Undo) && !line_->isModified();
    const bool isVerb = key.key() >= Qt::Key_1 && key.key() <= Qt::Key_9;
    if (!isUndo && (key.modifiers() != Qt::ControlModifier || !(isVerb || isEnter(key.key())))) return false;
    submit(true);
    return isHidden();
}

bool TextPrompt::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) return passesToWindow(*static_cast<QKeyEvent*>(event));
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        dismiss();
        return true;
    }
    if (event->type() == QEvent::FocusOut) {
        const Qt::FocusReason why = static_cast<QFocusEvent*>(event)->reason();
        if (why != Qt::PopupFocusReason && why != Qt::ActiveWindowFocusReason) submit(false);
    }
    return false;
}

}  // namespace loopgraph
