#include "editor/picture/picture.hpp"

#include <cmath>

#include <QBuffer>
#include <QImage>
#include <QPdfWriter>

#include "core/disk/disk.hpp"
#include "core/format/source.hpp"
#include "core/model/text.hpp"
#include "editor/picture/exported_picture.hpp"
#include "editor/tools/exchange/diagram_file.hpp"

namespace loopgraph {
namespace {

std::string pdfOf(const Game& game, const PictureOptions& options) {
    constexpr int dotsPerInch = ExportedPicture::dotsPerInch;
    // Viewers take pages of up to 200 inches.
    constexpr double longestSide = 200 * dotsPerInch;
    const ExportedPicture picture(game, options);
    const double scale = std::min(1.0, longestSide / picture.longerSide());
    const QSizeF points = (picture.size() * scale * 72 / dotsPerInch).expandedTo({3, 3});
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setTitle(QString::fromStdString(game.title));
    pdf.setCreator("loopgraph");
    pdf.setResolution(dotsPerInch);
    pdf.setPageSize(QPageSize(points, QPageSize::Point, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    picture.paintOn(pdf, scale);
    return buffer.data().toStdString();
}

std::string pngOf(const Game& game, const PictureOptions& options, const std::string& name) {
    constexpr double longestSide = 32'000;
    constexpr double mostPixels = 100e6;
    const ExportedPicture picture(game, options);
    const QSizeF size = picture.size();
    const double largest =
        std::min(longestSide / picture.longerSide(), std::sqrt(mostPixels / size.width() / size.height()));
    if (options.scale > largest && !options.shrinks) {
        const double advice = std::floor(largest * 100) / 100;
        throw FileError(concat(name, ": The picture would be ", std::llround(size.width() * options.scale),
                               " by ", std::llround(size.height() * options.scale),
                               " pixels, which is too large. Export it as SVG or PDF",
                               advice > 0 ? concat(", or with --scale ", numberText(advice), ".") : "."));
    }
    const double scale = std::min(options.scale, largest);
    QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    if (image.isNull()) throw FileError(concat(name, ": There is not enough memory for the picture."));
    image.fill(picture.background());
    picture.paintOn(image, scale);
    QBuffer buffer;
    if (!image.save(&buffer, "PNG")) throw FileError(concat(name, ": Qt cannot write the picture as a PNG."));
    return buffer.data().toStdString();
}

}  // namespace

void exportPicture(const Game& game, const std::string& path, const PictureOptions& options) {
    const DiagramFormat format = formatOf(path);
    writeAtomically(path, format == DiagramFormat::Svg   ? ExportedPicture(game, options).svg(game.title)
                          : format == DiagramFormat::Pdf ? pdfOf(game, options)
                                                         : pngOf(game, options, path));
}

}  // namespace loopgraph
