#include "editor/lab/timing_lab.hpp"

#include <QComboBox>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/model/problems.hpp"
#include "core/model/vocabulary.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/lab/experiment.hpp"
#include "editor/lab/machine_view.hpp"
#include "editor/panels/panel_style.hpp"
#include "editor/shell/standard_widgets.hpp"
#include "editor/tools/edit/relations.hpp"
#include "player/keyboard.hpp"

namespace loopgraph {
namespace {

using namespace lab;
using namespace std::chrono_literals;

constexpr auto labName = "timingLab";

QString explanationOf(std::optional<TimingMode> mode) {
    if (!mode) return QObject::tr("Each loop runs in the mode that the game gives it.");
    switch (*mode) {
        case TimingMode::Command:
            return QObject::tr("A step for each line that is typed. Between lines the machine sleeps.");
        case TimingMode::Event:
            return QObject::tr("A step for each key, click or timer. Between them the machine sleeps.");
        case TimingMode::Free:
            return QObject::tr(
                "One step a frame, and no sleep: the faster the machine, the faster the game.");
        case TimingMode::Synced:
            return QObject::tr(
                "One step a frame, then sleep until the next is due: a slow machine slows the game.");
        case TimingMode::Variable:
            return QObject::tr(
                "One step a frame, as long as the frame was: both keep time, but their physics drift apart.");
        case TimingMode::Fixed: break;
    }
    return QObject::tr(
        "As many equal steps as fit into the elapsed time: a slow machine draws less, and plays the same "
        "game.");
}

QString describeComparison(const Experiment& experiment) {
    const QString verdict =
        experiment.hasDiverged()
            ? QObject::tr("The machines diverged in step %L1.").arg(experiment.stepsAgreed() + 1)
            : QObject::tr("The machines agree step for step, up to step %L1.").arg(experiment.stepsAgreed());
    const std::chrono::duration<double> lead =
        experiment.machine(0).gameTime() - experiment.machine(1).gameTime();
    if (std::chrono::abs(lead) < 500ms) return verdict;
    const QString leader = lead > 0s ? QObject::tr("The left one is %L1 s ahead.")
                                     : QObject::tr("The right one is %L1 s ahead.");
    return verdict + ' ' + leader.arg(std::abs(lead.count()), 0, 'f', 1);
}

/// Empty if it can be run.
QString whyNotRunnable(const Game& game, const std::shared_ptr<const Files>& files) {
    if (game.loops.empty()) return QObject::tr("Your game has no loops");
    if (anyError(findProblems(game, *files))) return QObject::tr("Your game has errors");
    if (Session({compile(game), files}).run().halt()) return QObject::tr("Your game halts as it starts");
    return {};
}

/// Adds a list with its caption. A click leaves the keyboard to the machines.
QComboBox* addChoice(QBoxLayout& row, const QString& name, const QString& caption, const QStringList& items) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(caption);
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->addItems(items);
    row.addWidget(new QLabel(caption));
    row.addWidget(box);
    row.addSpacing(10);
    return box;
}

QPushButton* addButton(QBoxLayout& row, const QString& name, const QString& text) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setFocusPolicy(Qt::TabFocus);
    row.addWidget(button);
    return button;
}

class TimingLab final : public QWidget {
public:
    TimingLab(Document& document, Bodies bodies, QWidget& editor)
        : QWidget(&editor, Qt::Window), document_(document), bodies_(std::move(bodies)) {
        setObjectName(labName);
        setWindowTitle(tr("Timing Lab"));
        setAttribute(Qt::WA_DeleteOnClose);
        setFocusPolicy(Qt::StrongFocus);
        auto* column = new QVBoxLayout(this);
        column->setSpacing(8);
        column->addLayout(makeControls());
        column->addWidget(explanation_);
        column->addLayout(makeMachines(), 1);
        column->addWidget(verdict_);
        column->addWidget(note_);
        verdict_->setFont(emphasised(font()));
        note_->setForegroundRole(QPalette::PlaceholderText);

        clock_.setInterval(16ms);
        clock_.callOnTimeout([this] { tick(); });
        connect(&document, &Document::filesChanged, this, &TimingLab::restart);
        connect(&document, &Document::changed, this, [this] {
            if (!playAlike(game_, document_.game())) restart();
        });
        resize(980, 620);
        setFocus();
        restart();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const std::optional<Key> key = keyOf(*event);
        if (key && !event->isAutoRepeat()) give(keys_.press(HeldKeys::codeOf(*event), *key));
    }

    void keyReleaseEvent(QKeyEvent* event) override {
        if (!event->isAutoRepeat()) give(keys_.release(HeldKeys::codeOf(*event)));
    }

    void focusOutEvent(QFocusEvent* /*event*/) override {
        for (const Input& release : keys_.releaseAll()) give(release);
    }

private:
    QLayout* makeControls() {
        auto* row = new QHBoxLayout;
        QStringList models;
        for (const std::string_view word : wordsFor<TimingMode>) models << toQt(word);
        model_ = addChoice(*row, "model", tr("Mode"), models << tr("the game's own"));
        model_->setCurrentIndex(static_cast<int>(Timing::defaultMode));
        input_ = addChoice(*row, "input", tr("Input"), {});
        row->addStretch();
        slowMotion_ = addButton(*row, "slow-motion", tr("Slow Motion"));
        slowMotion_->setCheckable(true);
        pause_ = addButton(*row, "pause", tr("Pause"));
        pause_->setCheckable(true);
        connect(pause_, &QPushButton::toggled, this, &TimingLab::setClock);
        connect(addButton(*row, "restart", tr("Restart")), &QPushButton::clicked, this, &TimingLab::restart);
        for (QComboBox* box : {model_, input_})
            connect(box, &QComboBox::activated, this, &TimingLab::restart);
        return row;
    }

    QLayout* makeMachines() {
        auto* grid = new QGridLayout;
        grid->setHorizontalSpacing(20);
        for (const int side : {0, 1}) {
            auto* row = new QHBoxLayout;
            row->setSpacing(8);
            hardware_[side] = addChoice(*row, side == 0 ? "left" : "right",
                                        side == 0 ? tr("Left machine") : tr("Right machine"),
                                        {tr("fast"), tr("slow"), tr("jittery"), tr("stalling")});
            hardware_[side]->setCurrentIndex(side);
            connect(hardware_[side], &QComboBox::activated, this, &TimingLab::restart);
            row->addStretch();
            grid->addLayout(row, 0, side);
            grid->addWidget(views_[side] = new MachineView(side), 1, side);
            grid->setColumnStretch(side, 1);
        }
        grid->setRowStretch(1, 1);
        return grid;
    }

    void listPlayFiles(bool any) {
        const QVariant chosen = input_->currentData();
        input_->clear();
        input_->addItem(tr("a steady beat"));
        if (!any || document_.path().isEmpty()) return;
        for (const std::string& path : playFilesOf(document_.path().toStdString()))
            input_->addItem(QFileInfo(toQt(path)).fileName(), toQt(path));
        input_->setCurrentIndex(std::max(input_->findData(chosen), 0));
    }

    void restart() {
        game_ = document_.game();
        ExperimentSetup setup{.game = game_, .files = document_.files(), .bodies = bodies_};
        const QString obstacle = whyNotRunnable(game_, setup.files);
        QString note =
            tr("Keys pressed here go to both machines, and turn the ball. The ring is the other machine's "
               "ball.");
        if (!obstacle.isEmpty()) {
            setup.game = builtInGame();
            note.prepend(tr("%1, so a built-in one runs. ").arg(obstacle));
        }
        listPlayFiles(obstacle.isEmpty());
        setup.mode = fromWord<TimingMode>(model_->currentText().toStdString());
        for (const int side : {0, 1})
            setup.hardware[side] = static_cast<Hardware>(hardware_[side]->currentIndex());
        try {
            if (input_->currentIndex() > 0)
                setup.playFile = readSource(input_->currentData().toString().toStdString());
            experiment_ = std::make_unique<Experiment>(setup);
        } catch (const FileError& error) {
            experiment_.reset();
            verdict_->setText(toQt(error.what()));
        }
        explanation_->setText(explanationOf(setup.mode));
        note_->setText(note);
        pause_->setChecked(false);
        setClock();
        display();
    }

    void setClock() {
        sinceTick_.start();
        experiment_ && !pause_->isChecked() ? clock_.start() : clock_.stop();
    }

    /// If the real machine cannot keep up, it is the made-up clock that slows down.
    void tick() {
        const Microseconds real =
            std::min<Microseconds>(std::chrono::milliseconds(sinceTick_.restart()), 100ms);
        const Microseconds until = experiment_->now() + (slowMotion_->isChecked() ? real / 5 : real);
        while (experiment_->now() < until && !experiment_->isOver() && !sinceTick_.hasExpired(30))
            experiment_->advance(std::min<Microseconds>(until - experiment_->now(), 4ms));
        if (experiment_->isOver()) clock_.stop();
        display();
    }

    void display() {
        for (MachineView* view : views_) view->display(experiment_.get());
        if (experiment_)
            verdict_->setText(describeComparison(*experiment_) +
                              (experiment_->isOver() ? tr(" The run has ended.") : ""));
    }

    void give(const std::optional<Input>& input) {
        if (input && experiment_) experiment_->give(*input);
    }

    Document& document_;
    Bodies bodies_;
    Game game_;
    std::unique_ptr<Experiment> experiment_;
    HeldKeys keys_;
    QTimer clock_;
    QElapsedTimer sinceTick_;
    QComboBox* model_ = nullptr;
    QComboBox* input_ = nullptr;
    std::array<QComboBox*, 2> hardware_{};
    QPushButton* slowMotion_ = nullptr;
    QPushButton* pause_ = nullptr;
    std::array<MachineView*, 2> views_{};
    QLabel* explanation_ = plainLabel("explanation");
    QLabel* verdict_ = plainLabel("verdict");
    QLabel* note_ = plainLabel("note");
};

}  // namespace

void showTimingLab(Document& document, const Bodies& bodies, QWidget& editor) {
    auto* window = editor.findChild<QWidget*>(labName);
    if (!window) window = new TimingLab(document, bodies, editor);
    window->showNormal();
    window->raise();
    window->activateWindow();
}

}  // namespace loopgraph
