#include "editor/canvas/clipboard.hpp"

#include <QCborMap>
#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

#include "core/assets/asset_transfer.hpp"
#include "core/assets/folder_listing.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/format/upgrade.hpp"
#include "core/model/text.hpp"
#include "editor/document/document.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/standard_widgets.hpp"
#include "editor/tools/edit/clip.hpp"
#include "editor/tools/templates/new_files.hpp"

namespace loopgraph {
namespace {

constexpr auto originType = "application/x-loopgraph-origin";
constexpr QLatin1String gameKey("game");
constexpr QLatin1String scriptsKey("scripts");

/// The folder that loops were copied from, with their scripts as they were then, saved or not.
class OriginFolder final : public Files {
public:
    explicit OriginFolder(const QCborMap& origin)
        : gamePath(origin[gameKey].toString().toStdString()),
          folder_(gamePath),
          scripts_(origin[scriptsKey].toMap()) {}

    Presence look(std::string_view path) const override {
        if (gamePath.empty()) return Presence::Missing;
        const Presence presence = folder_.look(path);
        return presence == Presence::Missing && scripts_.contains(toQt(path)) ? Presence::Found : presence;
    }

    const std::string gamePath;  ///< Empty if only the text has come, as from a message.

private:
    std::optional<std::string> contents(std::string_view path, std::size_t mostBytes) const override {
        const QCborValue script = scripts_[toQt(path)];
        return script.isByteArray() ? script.toByteArray().toStdString() : folder_.read(path, mostBytes);
    }

    GameFolder folder_;
    QCborMap scripts_;
};

void confirmClashes(const std::vector<std::string>& clashes, QWidget& window) {
    constexpr std::size_t mostShown = 10;
    const std::span shown(clashes.data(), std::min(clashes.size(), mostShown));
    const QString question =
        QObject::tr(
            "The pasted loops would use this game's own files, in place of those that they "
            "were made with:\n\n%1%2\n\nPaste them anyway?")
            .arg(toQt(join(shown, "\n")), clashes.size() > mostShown ? "\n…" : "");
    if (ask(window, question, QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel) !=
        QMessageBox::Yes)
        throw EditError("Nothing was pasted.");
}

}  // namespace

void copyToClipboard(const Document& document, const Selection& selection) {
    Game clip = copy(document.game(), selection);
    auto data = std::make_unique<QMimeData>();
    if (!document.path().isEmpty()) {
        const std::shared_ptr<const Files> files = document.files();
        const GameAssets assets = findGameAssets(clip, document.path().toStdString(), *files);
        clip = copy(document.game(), selection, assets.names);
        QCborMap scripts;
        for (const std::string& path : assets.scripts()) {
            if (const std::string* bytes = document.scripts().bytesOf(toQt(path)))
                scripts[toQt(path)] = QByteArray::fromStdString(*bytes);
        }
        data->setData(originType,
                      QCborMap{{gameKey, document.path()}, {scriptsKey, scripts}}.toCborValue().toCbor());
    }
    data->setText(toQt(writeGame(clip)));
    QGuiApplication::clipboard()->setMimeData(data.release());
}

Game clipFromClipboard(const Document& document, QWidget& window, NewFiles& written) {
    Game clip;
    try {
        clip = readGame(Source("clipboard", QGuiApplication::clipboard()->text().toStdString()));
    } catch (const FileError&) {
        throw EditError("The clipboard holds no loops. Copy some first.");
    }
    // A field that version 1 ignored must not come to life in a game of version 2.
    if (clip.version < document.game().version) upgrade(clip);
    const OriginFolder origin(
        QCborValue::fromCbor(QGuiApplication::clipboard()->mimeData()->data(originType)).toMap());
    const std::filesystem::path folder = gameFolderOf(document.path().toStdString());
    if (!origin.gamePath.empty() && !document.path().isEmpty() && gameFolderOf(origin.gamePath) == folder)
        return clip;
    try {
        const GameAssets assets =
            origin.gamePath.empty() ? GameAssets() : findGameAssets(clip, origin.gamePath, origin);
        if (document.path().isEmpty() && !assets.used.empty())
            throw EditError(
                "These loops bring files along, which need a folder. Save the game, then paste again.");
        const AssetTransfer transfer = planAssetTransfer(clip, assets, origin, *document.files());
        if (!transfer.clashes.empty()) confirmClashes(transfer.clashes, window);
        for (const auto& [path, bytes] : transfer.newFiles) {
            if (!liesIn(std::filesystem::weakly_canonical(folder / path), folder))
                throw EditError(
                    concat(cited(path), " would lie outside this game's folder. Nothing was pasted."));
            written.create(folder / path, bytes);
        }
    } catch (const std::runtime_error& error) {
        throw EditError(error.what());
    }
    return clip;
}

}  // namespace loopgraph
