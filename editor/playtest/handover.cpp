#include "editor/playtest/handover.hpp"

#include <cstdio>

#include <QCborArray>
#include <QCborMap>
#include <QDir>
#include <QTemporaryDir>

#include "editor/document/qt_text.hpp"

namespace loopgraph {
namespace {

QCborArray placesToCbor(const Selection& places) {
    QCborArray list;
    for (const Place& place : places) {
        list << QCborArray{static_cast<int>(place.kind), static_cast<qint64>(place.index),
                           place.transition ? static_cast<qint64>(*place.transition) : -1};
    }
    return list;
}

Selection placesFromCbor(const QCborValue& list) {
    Selection places;
    for (const QCborValue entry : list.toArray()) {
        const Place owner{static_cast<PlaceKind>(entry[0].toInteger()),
                          static_cast<std::size_t>(entry[1].toInteger())};
        places.insert(entry[2].toInteger() < 0 ? owner : owner.transitionAt(entry[2].toInteger()));
    }
    return places;
}

}  // namespace

Handover::Handover(const QString& folder) : folder_(folder) {
    // Only a folder that an editor has left is taken over, and so removed later.
    if (!folder.isEmpty() && read()) return;
    QTemporaryDir made(QDir::temp().absoluteFilePath("loopgraph-XXXXXX"));
    made.setAutoRemove(false);
    folder_ = made.path();
}

Handover::~Handover() {
    if (!isUsable()) return;
    for (const QString& file : {stateFile(), playFile(), toQt(crashFile())}) QFile::remove(file);
    QDir().rmdir(folder_);
}

std::vector<std::string> Handover::command(const QString& program, const QStringList& options) const {
    std::vector<std::string> words{program.toStdString(), "--resume", folder_.toStdString()};
    for (const QString& option : options) words.push_back(option.toStdString());
    return words;
}

bool Handover::write(const EditorState& state) {
    if (written_ == state) return true;
    QCborArray conditions;
    for (const std::string& condition : state.conditions) conditions << toQt(condition);
    const QCborMap all{{"game", state.game},
                       {"unsavedWork", state.unsavedWork},
                       {"geometry", state.geometry},
                       {"step", static_cast<qint64>(state.step.value_or(-1))},
                       {"isolatedLoop", toQt(state.isolatedLoop)},
                       {"selection", placesToCbor(state.selection)},
                       {"breakpoints", placesToCbor(state.breakpoints)},
                       {"conditions", conditions},
                       {"source", state.source},
                       {"sourceLine", state.sourceLine},
                       {"crashes", state.crashes}};
    // Another thread may crash at any moment, so the file is replaced whole. It need not outlast the machine.
    QFile file(stateFile() + ".new");
    if (!isUsable() || !file.open(QIODevice::WriteOnly) || file.write(all.toCborValue().toCbor()) < 0 ||
        !file.flush() || std::rename(qUtf8Printable(file.fileName()), qUtf8Printable(stateFile())) != 0)
        return false;
    written_ = state;
    return true;
}

std::optional<EditorState> Handover::read() const {
    QFile file(stateFile());
    if (!file.open(QIODevice::ReadOnly)) return std::nullopt;
    const QCborValue all = QCborValue::fromCbor(file.readAll());
    if (!all["game"].isString()) return std::nullopt;
    EditorState state{.game = all["game"].toString(),
                      .unsavedWork = all["unsavedWork"].toString(),
                      .geometry = all["geometry"].toByteArray(),
                      .isolatedLoop = all["isolatedLoop"].toString().toStdString(),
                      .selection = placesFromCbor(all["selection"]),
                      .breakpoints = placesFromCbor(all["breakpoints"]),
                      .source = all["source"].toString(),
                      .sourceLine = static_cast<int>(all["sourceLine"].toInteger()),
                      .crashes = static_cast<int>(all["crashes"].toInteger())};
    if (const std::int64_t step = all["step"].toInteger(-1); step >= 0) state.step = step;
    for (const QCborValue condition : all["conditions"].toArray())
        state.conditions.push_back(condition.toString().toStdString());
    return state;
}

}  // namespace loopgraph
