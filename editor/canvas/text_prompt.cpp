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

namespace loopgraph {

TextPrompt::TextPrompt(Canvas& canvas)
    : QFrame(&canvas),
      canvas_(canvas),
      line_(new QLineEdit),
      remark_(new QLabel),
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
    remark_->setObjectName("promptRemark");
    remark_->setTextFormat(Qt::PlainText);
    remark_->setWordWrap(true);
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
    connect(line_, &QLineEdit::textChanged, this, &TextPrompt::followPlace);
    connect(&canvas, &Canvas::viewChanged, this, &TextPrompt::followPlace);
    // After any other change its place may be another's.
    connect(&canvas.document(), &Document::changed, this, &TextPrompt::dismiss);
}

void TextPrompt::ask(Question question) {
    canvas_.bringIntoView(question.place);
    static_cast<QStringListModel*>(completer_->model())->setStringList(question.completions);
    remark_->setText(question.hint);
    remark_->setVisible(!question.hint.isEmpty());
    remark_->setPalette({});
    remark_->setForegroundRole(QPalette::PlaceholderText);
    line_->setAccessibleDescription(question.hint);
    line_->setText(question.text);
    line_->selectAll();
    question_ = std::move(question);
    followPlace();
    show();
    raise();
    line_->setFocus();
}

void TextPrompt::submit(bool mayRetry) {
    std::optional<Question> question = std::exchange(question_, std::nullopt);
    if (!question) return;
    const std::optional<QString> reason = question->accept(line_->text());
    if (!reason || !mayRetry) return dismiss();
    question_ = std::move(question);
    QPalette alarm = palette();
    alarm.setColor(QPalette::PlaceholderText, canvas_.theme().error);
    remark_->setPalette(alarm);
    remark_->setText(*reason);
    remark_->show();
    followPlace();
}

void TextPrompt::dismiss() {
    question_.reset();
    completer_->popup()->hide();
    if (line_->hasFocus()) canvas_.setFocus();
    hide();
}

void TextPrompt::followPlace() {
    if (!question_) return;
    const int narrowest = remark_->isHidden() ? 150 : 280;
    const int wide =
        std::min(std::max(narrowest, fontMetrics().horizontalAdvance(line_->text()) + 50), canvas_.width());
    resize(wide, std::max(heightForWidth(wide), line_->sizeHint().height() + 10));
    QRectF box = canvas_.camera().toView(canvas_.diagram().rectOf(question_->place));
    if (question_->place.isGroup()) box.setHeight(std::min(box.height(), 30.0));
    const QPoint corner = box.center().toPoint() - QPoint(wide / 2, line_->sizeHint().height() / 2 + 5);
    move(std::clamp(corner.x(), 0, canvas_.width() - wide),
         std::max(0, std::min(corner.y(), canvas_.height() - height())));
}

bool TextPrompt::eventFilter(QObject* /*watched*/, QEvent* event) {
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
