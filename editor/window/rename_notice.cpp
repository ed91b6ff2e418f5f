#include "editor/window/rename_notice.hpp"

#include <algorithm>

#include <QDir>
#include <QFileInfo>
#include <QTimer>
#include <QUndoStack>

#include "core/assets/game_assets.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/source.hpp"
#include "core/format/text_encoding.hpp"
#include "core/model/text.hpp"
#include "editor/document/delay.hpp"
#include "editor/document/document.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/scripts/cpp_source.hpp"
#include "editor/scripts/script_pane.hpp"
#include "editor/shell/banner.hpp"

namespace loopgraph {
namespace {

constexpr auto renameTopic = "rename";

// These two give nothing for a file that cannot be read. Running it tells why.

std::string currentBytes(const Document& document, const QString& path) {
    return unlessFileError([&] { return document.scripts().readAnywhere(document.scripts().absolute(path)); })
        .value_or("");
}

std::string currentText(const Document& document, const QString& path) {
    return unlessFileError([&] { return decodeText({}, currentBytes(document, path)); }).value_or("");
}

/// Each string that is just that name. C++ is not parsed, so none of them is certain.
std::vector<Mention> mentionsInCpp(std::string_view text, const std::string& name) {
    const std::string literal = '"' + name + '"';
    std::vector<Mention> mentions;
    int line = 1;
    for (std::size_t from = 0, at = 0; (at = text.find(literal, from)) != text.npos; from = at + 1) {
        line += static_cast<int>(std::ranges::count(text.substr(from, at - from), '\n'));
        mentions.push_back({at, literal.size(), line, std::nullopt});
    }
    return mentions;
}

}  // namespace

RenameNotice::RenameNotice(Document& document, Banner& banner, ScriptPane& pane)
    : document_(document),
      banner_(banner),
      pane_(pane),
      log_(document.game()),
      delay_(makeDelay(this, 600, &RenameNotice::refresh)) {
    connect(&document, &Document::changed, this, [this] {
        if (log_.follow(document_.game()) || isPosted_) delay_->start();
        // Opening another game clears the history first, and must not be taken for an undo.
        document_.history().count() == 0 ? rewrites_.clear() : followUndo();
    });
    connect(&document, &Document::filesChanged, this, [this] {
        if (isPosted_) refresh();
    });
    connect(&document, &Document::wasReset, this, &RenameNotice::dismiss);
}

std::vector<RenameNotice::FileMentions> RenameNotice::search(
    const std::vector<PendingRename>& renames) const {
    std::vector<FileMentions> found;
    const std::string gamePath = document_.path().toStdString();
    if (renames.empty() || gamePath.empty()) return found;
    const GameAssets assets = findGameAssets(document_.game(), gamePath, *document_.files());
    for (const std::string& script : assets.scripts()) {
        const std::string text = currentText(document_, toQt(script));
        for (const PendingRename& rename : renames) {
            // A script learns no id but its own loop's.
            if (rename.kind == NameKind::Loop && rename.scripts.empty()) continue;
            if (rename.isPartial && !rename.scripts.contains(script)) continue;
            std::vector<Mention> mentions =
                mentionsInScript(text, rename, assets.names.contains(rename.from));
            for (Mention& mention : mentions) {
                if (rename.isPartial || !assets.used.at(script).isCertain) mention.replacement.reset();
            }
            found.push_back({static_cast<const Rename&>(rename), toQt(script), std::move(mentions)});
        }
    }
    const SharedList<Loop>& loops = document_.game().loops;
    const QDir folder = QFileInfo(document_.path()).absoluteDir();
    const bool hasCpp = std::ranges::any_of(loops, runsCppBody);
    for (const QFileInfo& file : hasCpp ? cppFilesIn(folder.path()) : QFileInfoList()) {
        const QString path = folder.relativeFilePath(file.filePath());
        const std::string text = currentText(document_, path);
        for (const PendingRename& rename : renames) {
            // A body is often named after its loop, and keeps that name.
            if (rename.isPartial || std::ranges::count(loops, rename.from, &Loop::body) > 0) continue;
            found.push_back({static_cast<const Rename&>(rename), path, mentionsInCpp(text, rename.from)});
        }
    }
    for (const std::string& file : playFilesOf(gamePath)) {
        const QString path = "tests/" + QFileInfo(toQt(file)).fileName();
        const std::string text = currentText(document_, path);
        for (const PendingRename& rename : renames) {
            if (!rename.isPartial)
                found.push_back({static_cast<const Rename&>(rename), path, mentionsInPlayFile(text, rename)});
        }
    }
    return found;
}

void RenameNotice::refresh() {
    QStringList names;
    QStringList places;
    bool canRewrite = false;
    bool isDeletion = true;
    for (const FileMentions& file : search(log_.pending())) {
        for (const Mention& mention : file.mentions) {
            names << toQt(cited(file.rename.from));
            places << file.path + ':' + QString::number(mention.line);
            canRewrite = canRewrite || mention.replacement;
            isDeletion = isDeletion && !file.rename.to;
        }
    }
    isPosted_ = !places.isEmpty();
    if (!isPosted_) return banner_.withdraw(renameTopic);
    names.removeDuplicates();
    places.removeDuplicates();

    std::vector<Banner::NoticeButton> answers{{tr("Show"), [this] { showNext(); }},
                                              {tr("Leave"), [this] { dismiss(); }}};
    if (canRewrite) answers.insert(answers.begin(), {tr("Rename There Too"), [this] { rewrite(); }});
    QString message = canRewrite ? tr("The old name %1 is still used in %2.")
                                 : tr("The old name %1 may still be used in %2. Please check.");
    if (isDeletion)
        message = names.size() == 1 ? tr("%1 was deleted, but may still be used in %2.")
                                    : tr("%1 were deleted, but may still be used in %2.");
    banner_.post(renameTopic, message.arg(firstFewOf(names), firstFewOf(places)), answers);
}

void RenameNotice::showNext() {
    std::vector<std::pair<QString, int>> places;
    for (const FileMentions& file : search(log_.pending())) {
        for (const Mention& mention : file.mentions) places.emplace_back(file.path, mention.line);
    }
    places.erase(std::unique(places.begin(), places.end()), places.end());
    refresh();
    if (places.empty()) return;
    const auto& [path, line] = places[shown_++ % places.size()];
    pane_.showLine(path, line);
}

/// It edits the unsaved text, which is saved or discarded along with the game.
void RenameNotice::rewrite() {
    for (const PendingRename& rename : log_.pending()) {
        for (const FileMentions& file : search({rename})) {
            const std::string text = currentText(document_, file.path);
            const std::string newText = rewritten(text, file.mentions);
            if (newText == text) continue;
            const std::string before = currentBytes(document_, file.path);
            rewrites_.push_back({file.rename, file.path, before, encodeTextLike(before, newText)});
            document_.scripts().edit(file.path, rewrites_.back().after);
        }
    }
    shown_ = 0;
    refresh();
    if (!isPosted_) dismiss();
}

/// When a rename is reversed, so are its rewrites. A file that was edited since gets a notice instead.
void RenameNotice::followUndo() {
    std::vector<FileRewrite> reversed;
    std::vector<Rename> incomplete;
    for (std::size_t i = rewrites_.size(); i-- > 0;) {
        const FileRewrite& done = rewrites_[i];
        const Rename back{done.rename.kind, done.rename.to.value_or(""), done.rename.from};
        if (!log_.contains(back)) continue;
        if (currentBytes(document_, done.path) == done.after) {
            reversed.push_back({back, done.path, done.after, done.before});
            document_.scripts().edit(done.path, done.before);
        } else {
            incomplete.push_back(back);
        }
        rewrites_.erase(rewrites_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    for (FileRewrite& rewrite : reversed) {
        if (std::ranges::find(incomplete, rewrite.rename) == incomplete.end()) log_.erase(rewrite.rename);
        rewrites_.push_back(std::move(rewrite));
    }
}

void RenameNotice::dismiss() {
    log_ = RenameLog(document_.game());
    shown_ = 0;
    isPosted_ = false;
    banner_.withdraw(renameTopic);
}

}  // namespace loopgraph
