#include "editor/document/document.hpp"

#include <utility>

#include <QUndoStack>

#include "core/format/upgrade.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/tools/edit/former_names.hpp"

namespace loopgraph {

/// The only kind of undo step: the value before and the value after, which share all that did not change.
class Document::UndoStep final : public QUndoCommand {
public:
    struct UndoState {
        Game game;
        Selection selection;
    };

    UndoStep(Document& document, const QString& what, QString series, UndoState after)
        : QUndoCommand(what),
          document_(document),
          series_(std::move(series)),
          before_{document.game_, document.selection_},
          after_(std::move(after)) {}

    void undo() override { document_.setState(before_.game, before_.selection); }
    void redo() override { document_.setState(after_.game, after_.selection, series_); }
    int id() const override { return series_.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = static_cast<const UndoStep&>(*command);
        if (next.series_ != series_ || next.before_.selection != after_.selection) return false;
        after_ = next.after_;
        setObsolete(after_.game == before_.game);
        return true;
    }

private:
    Document& document_;
    QString series_;
    UndoState before_;
    UndoState after_;
};

Document::Document(QObject* parent)
    : QObject(parent), history_(new QUndoStack(this)), scripts_(new OpenScripts(this)) {
    connect(history_, &QUndoStack::cleanChanged, this, &Document::modifiedChanged);
    connect(history_, &QUndoStack::cleanChanged, this, [this](bool isClean) {
        if (isClean && !path_.isEmpty()) stored_ = game_;
    });
    connect(scripts_, &OpenScripts::changed, this, &Document::modifiedChanged);
    connect(scripts_, &OpenScripts::filesChanged, this, &Document::filesChanged);
}

bool Document::isModified() const {
    return !history_->isClean() || scripts_->isModified();
}

void Document::setPath(const QString& path) {
    if (std::exchange(path_, path) == path) return;
    if (history_->isClean()) stored_ = game_;
    scripts_->moveTo(path);
    emit pathChanged();
}

std::shared_ptr<const Files> Document::files() const {
    return scripts_->files();
}

void Document::reset(Game game, const QString& path) {
    history_->clear();
    scripts_->clear();
    setPath(path);
    stored_ = path.isEmpty() ? Game() : game;
    setState(std::move(game), {});
    emit wasReset();
}

std::optional<QString> Document::edit(const QString& what, const Change& change, const QString& series) {
    return edit(what, SelectingChange([&](Game& game, Selection&) { change(game); }), series);
}

std::optional<QString> Document::edit(const QString& what, const SelectingChange& change,
                                      const QString& series) {
    UndoStep::UndoState after{game_, selection_};
    try {
        change(after.game, after.selection);
    } catch (const EditError& error) {
        const QString reason = toQt(error.what());
        emit refused(reason);
        return reason;
    }
    dropUnstoredFormerNames(after.game, game_, stored_);
    if (after.game == game_) {
        select(std::move(after.selection));
        return std::nullopt;
    }
    const bool upgrades = needsUpgrade(game_, after.game);
    QStringList renamedFields;
    if (upgrades) {
        for (const std::string& line : upgrade(after.game)) renamedFields << toQt(line);
    }
    history_->push(new UndoStep(*this, what, series, std::move(after)));
    if (upgrades) emit upgraded(renamedFields);
    return std::nullopt;
}

void Document::replace(const QString& what, Game game) {
    if (game == game_) return select({});
    history_->push(new UndoStep(*this, what, {}, {std::move(game), {}}));
}

void Document::select(Selection selection) {
    std::erase_if(selection, [&](const Place& place) { return place == Place{} || !exists(game_, place); });
    if (std::exchange(selection_, selection) != selection) emit selectionChanged();
}

void Document::goTo(const Place& place) {
    select({place});
    if (exists(game_, place)) emit revealRequested(place);
}

void Document::setState(Game game, Selection selection, const QString& series) {
    game_ = std::move(game);
    isInASeries_ = std::exchange(series_, series) == series && !series.isEmpty();
    std::erase_if(selection, [&](const Place& place) { return !exists(game_, place); });
    const bool selectsOthers = std::exchange(selection_, selection) != selection;
    emit changed();
    if (selectsOthers) emit selectionChanged();
}

const Loop* selectedLoopOf(const Document& document) {
    const Selection& selection = document.selection();
    return selection.size() == 1 && selection.begin()->isLoop()
               ? &document.game().loops[selection.begin()->index]
               : nullptr;
}

}  // namespace loopgraph
