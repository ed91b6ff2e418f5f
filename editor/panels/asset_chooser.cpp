#include "editor/panels/asset_chooser.hpp"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGlyphRun>
#include <QListView>
#include <QPainter>
#include <QPointer>
#include <QPushButton>
#include <QRawFont>
#include <QSettings>

#include "editor/diagram/thumbnails.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/asset_import.hpp"
#include "editor/panels/gallery.hpp"
#include "editor/panels/sound_button.hpp"

namespace loopgraph {
namespace {

QString chooserTitleOf(MediaKind kind) {
    return kind == MediaKind::Image   ? "Choose an Image"
           : kind == MediaKind::Sound ? "Choose a Sound"
                                      : "Choose a Font";
}

QImage fontSample(const QString& file, QSize pixels, const QColor& colour) {
    QGlyphRun run;
    run.setRawFont(QRawFont(file, pixels.height() / 4.0));
    if (!run.rawFont().isValid()) return {};
    run.setGlyphIndexes(run.rawFont().glyphIndexesForString("Aa Gg 123"));
    QList<QPointF> positions;
    QPointF end;
    for (const QPointF advance : run.rawFont().advancesForGlyphIndexes(run.glyphIndexes())) {
        positions << end;
        end += advance;
    }
    run.setPositions(positions);
    QImage sample(pixels, QImage::Format_ARGB32_Premultiplied);
    sample.fill(Qt::transparent);
    QPainter painter(&sample);
    painter.setPen(colour);
    painter.drawGlyphRun({(pixels.width() - end.x()) / 2, pixels.height() * 0.58}, run);
    return sample;
}

SoundButton* addListenButton(QDialogButtonBox& buttons) {
    auto* listen = new SoundButton;
    listen->setText("Listen");
    listen->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    buttons.addButton(listen, QDialogButtonBox::ResetRole);
    return listen;
}

std::optional<std::string> browseForAsset(QWidget& parent, Document& document, MediaKind kind) {
    constexpr auto lastFolder = "assets/folder";
    const QString patterns = patternsOf(kind).join(' ');
    QFileDialog dialog(&parent, chooserTitleOf(kind));
    // A native dialog has no room for a button that plays the file.
    dialog.setOption(QFileDialog::DontUseNativeDialog, kind == MediaKind::Sound);
    dialog.setDirectory(QSettings().value(lastFolder, QDir::homePath()).toString());
    dialog.setNameFilters(
        {QString("Usable files (%1 %2)").arg(patterns, patterns.toUpper()), "All files (*)"});
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (kind == MediaKind::Sound) {
        SoundButton* listen = addListenButton(*dialog.findChild<QDialogButtonBox*>());
        QObject::connect(&dialog, &QFileDialog::currentChanged, listen, [listen](const QString& file) {
            listen->setFile(QFileInfo(file).isFile() ? file : QString());
            listen->play();
        });
    }
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    const QString file = dialog.selectedFiles().front();
    QSettings().setValue(lastFolder, QFileInfo(file).path());
    return importAsset(parent, document, file, kind);
}

}  // namespace

std::optional<std::string> chooseAsset(QWidget& parent, Document& document, MediaKind kind,
                                       const std::string& current) {
    const std::vector<std::string> paths = listAssets(document, kind);
    if (paths.empty()) return browseForAsset(parent, document, kind);
    const auto pathAt = [&](int row) { return paths[static_cast<std::size_t>(row)]; };
    QStringList names;
    for (const std::string& path : paths) names << toQt(path);
    QPointer<QWidget> tiles;
    Thumbnails thumbnails([&] {
        if (tiles) tiles->update();
    });
    thumbnails.setFiles(document.files());
    const Gallery::PictureOf pictureOf = [&](int row, QSize pixels) {
        if (kind == MediaKind::Image) return thumbnails.imageOf(pathAt(row), pixels.width());
        return fontSample(fileOf(document, pathAt(row)), pixels, parent.palette().text().color());
    };
    Gallery gallery(parent, chooserTitleOf(kind), names, kind == MediaKind::Sound ? nullptr : pictureOf);
    tiles = gallery.list().viewport();
    constexpr int browse = QDialog::Accepted + 1;
    QObject::connect(gallery.buttons().addButton("&Browse…", QDialogButtonBox::ResetRole),
                     &QPushButton::clicked, &gallery, [&] { gallery.done(browse); });
    SoundButton* listen = kind == MediaKind::Sound ? addListenButton(gallery.buttons()) : nullptr;
    QObject::connect(gallery.list().selectionModel(), &QItemSelectionModel::selectionChanged, &gallery, [&] {
        if (gallery.row() < 0) return;
        const std::string fault = document.files()->inspect(pathAt(gallery.row()), kind).fault;
        gallery.setFault(toQt(fault));
        if (!listen) return;
        listen->setFile(fault.empty() ? fileOf(document, pathAt(gallery.row())) : QString());
        if (gallery.isVisible()) listen->play();
    });
    gallery.setRow(static_cast<int>(names.indexOf(toQt(current))));
    const int answer = gallery.exec();
    if (answer == browse) return browseForAsset(parent, document, kind);
    return answer == QDialog::Accepted ? std::optional(pathAt(gallery.row())) : std::nullopt;
}

}  // namespace loopgraph
