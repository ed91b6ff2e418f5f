#include "editor/window/rename_notice.hpp"

#include <QFileInfo>

#include "core/disk/game_file.hpp"
#include "core/format/source.hpp"
#include "core/format/text_encoding.hpp"
#include "core/model/text.hpp"
#include "editor/document/delay.hpp"
#include "editor/document/document.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/scripts/script_pane.hpp"
#include "editor/shell/banner.hpp"

namespace loopgraph {
namespace {

constexpr auto renameTopic = "rename";
constexpr qsizetype mostPlacesNamed = 3;

QStringList filesOf(const Document& document) {
    if (document.path().isEmpty()) return {};
    const bool hasScripts =
        std::ranges::any_of(document.game().loops, [](const Loop& loop) { return !loop.script.empty(); });
    QStringList paths = hasScripts ? document.scripts().luaFiles() : QStringList();
    paths.sort();
    for (const std::string& file : playFilesOf(document.path().toStdString()))
        paths << "tests/" + QFileInfo(toQt(file)).fileName();
    return paths;
}

/// Empty for a file that cannot be read: running it tells why.
std::string textOf(const Document& document, const QString& path) {
    try {
        return decodeText({}, document.scripts().readAnywhere(document.scripts().absolute(path)));
    } catch (const FileError&) {
        return {};
    }
}

}  // namespace

RenameNotice::RenameNotice(Document& document, Banner& banner, ScriptPane& pane)
    : document_(document),
      banner_(banner),
      pane_(pane),
      log_(document.game()),
      pause_(makeDelay(this, 600, &RenameNotice::tell)) {
    connect(&document, &Document::changed, this, [this] {
        if (log_.follow(document_.game()) || isTelling_) pause_->start();
    });
    connect(&document, &Document::filesChanged, this, [this] {
        if (isTelling_) tell();
    });
    connect(&document, &Document::wasReset, this, &RenameNotice::forget);
}

std::vector<RenameNotice::File> RenameNotice::search() {
    std::vector<File> files;
    const std::vector<Rename>& renames = log_.settle();
    if (renames.empty()) return files;
    for (const QString& path : filesOf(document_)) {
        File file{path, textOf(document_, path)};
        const auto mentionsIn = path.endsWith(".lua") ? mentionsInScript : mentionsInPlayFile;
        for (const Rename& rename : renames) {
            if (!rename.to.empty())
                std::ranges::move(mentionsIn(file.text, rename), std::back_inserter(file.mentions));
        }
        if (!file.mentions.empty()) files.push_back(std::move(file));
    }
    return files;
}

void RenameNotice::tell() {
    QStringList names;
    QStringList places;
    bool canRewrite = false;
    for (const File& file : search()) {
        for (const Mention& mention : file.mentions) {
            names << toQt(cited(file.text.substr(mention.offset, mention.length)));
            places << file.path + ':' + QString::number(mention.line);
            canRewrite = canRewrite || mention.replacement;
        }
    }
    isTelling_ = !places.isEmpty();
    if (!isTelling_) return banner_.withdraw(renameTopic);
    names.removeDuplicates();
    places.removeDuplicates();
    QString where = places.first(std::min(places.size(), mostPlacesNamed)).join(", ");
    if (places.size() > mostPlacesNamed) where += tr(" and %L1 more").arg(places.size() - mostPlacesNamed);

    std::vector<Banner::NoticeButton> answers{{tr("Show"), [this] { showNext(); }},
                                              {tr("Leave"), [this] { forget(); }}};
    if (canRewrite) answers.insert(answers.begin(), {tr("Rename There Too"), [this] { rewrite(); }});
    const QString message = canRewrite
                                ? tr("The old name %1 still stands in %2.")
                                : tr("The old name %1 stands in %2, where it may mean something else.");
    banner_.post(renameTopic, message.arg(names.join(", "), where), answers);
}

void RenameNotice::showNext() {
    std::vector<std::pair<QString, int>> places;
    for (const File& file : search()) {
        for (const Mention& mention : file.mentions) places.emplace_back(file.path, mention.line);
    }
    tell();
    if (places.empty()) return;
    const auto& [path, line] = places[shown_++ % places.size()];
    pane_.showLine(path, line);
}

/// As unsaved text, which is saved or discarded along with the game.
void RenameNotice::rewrite() {
    for (const File& file : search()) {
        OpenScripts& scripts = document_.scripts();
        if (const std::string text = rewritten(file.text, file.mentions); text != file.text)
            scripts.edit(file.path, encodeTextLike(scripts.readAnywhere(scripts.absolute(file.path)), text));
    }
    shown_ = 0;
    tell();
    if (!isTelling_) forget();
}

void RenameNotice::forget() {
    log_ = RenameLog(document_.game());
    shown_ = 0;
    isTelling_ = false;
    banner_.withdraw(renameTopic);
}

}  // namespace loopgraph
