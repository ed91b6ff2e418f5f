#include "editor/preview/area_dialog.hpp"

#include <algorithm>

#include <QAbstractItemView>
#include <QComboBox>
#include <QCompleter>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>

#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/panel_style.hpp"
#include "editor/shell/standard_widgets.hpp"
#include "editor/tools/edit/areas.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {
namespace {

QComboBox* offeringField(const QString& name, const QString& placeholder, const QStringList& offers) {
    auto* field = new QComboBox;
    setName(*field, name);
    field->setEditable(true);
    field->setInsertPolicy(QComboBox::NoInsert);
    field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    field->addItems(offers);
    field->setCurrentIndex(-1);
    field->lineEdit()->setPlaceholderText(placeholder);
    // Completing in place would turn a new "Hall" into an old "Hallway".
    field->completer()->setCompletionMode(QCompleter::PopupCompletion);
    // Once the name is complete, the list would only take the Enter that is meant for the dialog.
    const auto hideIfComplete = [field] {
        if (field->findText(field->currentText()) >= 0) field->completer()->popup()->hide();
    };
    QObject::connect(field->lineEdit(), &QLineEdit::textEdited, field, hideIfComplete, Qt::QueuedConnection);
    return field;
}

class AreaDialog final : public QDialog {
public:
    AreaDialog(QWidget& parent, Document& document, std::size_t loop, const Box& box)
        : QDialog(&parent), document_(document), loop_(loop), box_(box) {
        setWindowTitle("New Area");
        const Game& game = document.game();
        QStringList names;
        for (const Place& place : clickableTransitions(game, loop)) {
            if (!transitionAt(game, place).area) names << toQt(areaNameOf(transitionAt(game, place)));
        }
        names.removeDuplicates();
        QStringList loops;
        for (const Loop& each : game.loops) loops << toQt(each.shownName());
        name_ = offeringField("area name", "such as Door", names);
        target_ = offeringField("area target", "nowhere: the player stays", loops);
        setName(*say_, "area say");
        say_->setPlaceholderText("a line for the player");
        remark_->setMinimumHeight(2 * fontMetrics().lineSpacing());
        remark_->setAlignment(Qt::AlignTop);

        auto* form = new QFormLayout(this);
        form->addRow("&Name", name_);
        form->addRow("&Leads to", target_);
        form->addRow("&Says", say_);
        form->addRow(remark_);
        form->addRow(buttons_);
        connect(name_, &QComboBox::editTextChanged, this, &AreaDialog::explain);
        connect(target_, &QComboBox::editTextChanged, this, &AreaDialog::explain);
        connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
        // The file may be reloaded meanwhile.
        connect(&document, &Document::changed, this, &QDialog::reject);
        explain();
        resize(340, sizeHint().height());
    }

    NewArea area() const {
        return {box_, name_->currentText().toStdString(), target_->currentText().toStdString(),
                say_->text().toStdString()};
    }

private:
    /// Tries the edit on a copy, and says what it would do.
    void explain() {
        const Game& game = document_.game();
        Game tried = game;
        std::string remark =
            "The player sees this name. Pick one from the list to use a transition that is there.";
        bool isValid = false;
        bool isNew = true;
        try {
            if (!trimmed(area().name).empty()) {
                const Place place = addArea(tried, loop_, area());
                isValid = true;
                isNew = !exists(game, place);
                remark =
                    concat(!isNew                                   ? "Uses the transition that is there: "
                           : tried.loops.size() > game.loops.size() ? "Adds a new loop, and a transition: "
                                                                    : "Adds a transition: ",
                           describeEffect(tried, transitionAt(tried, place)), ".");
            }
        } catch (const EditError& error) {
            remark = error.what();
        }
        remark_->setText(toQt(remark));
        target_->setEnabled(isNew);
        say_->setEnabled(isNew);
        buttons_->button(QDialogButtonBox::Ok)->setEnabled(isValid);
    }

    Document& document_;
    std::size_t loop_;
    Box box_;
    QComboBox* name_;
    QComboBox* target_;
    QLineEdit* say_ = new QLineEdit;
    QLabel* remark_ = plainLabel("remark");
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
};

}  // namespace

void askForNewArea(QWidget& parent, const QRect& drawn, Document& document, std::size_t loop,
                   const Box& box) {
    AreaDialog dialog(parent, document, loop, box);
    const QRect room =
        parent.screen()->availableGeometry().adjusted(0, 0, -dialog.width(), -dialog.height() - 40);
    const QPoint beside = parent.mapToGlobal(drawn.topRight() + QPoint(16, -24));
    dialog.move(std::min(beside.x(), room.right()),
                std::max(room.top(), std::min(beside.y(), room.bottom())));
    if (dialog.exec() != QDialog::Accepted) return;
    document.edit("Add Area", [&](Game& game, Selection& selection) {
        selection = {addArea(game, loop, dialog.area())};
        game = placeUnplaced(game);
    });
}

}  // namespace loopgraph
