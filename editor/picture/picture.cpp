#include "editor/picture/picture.hpp"

#include <cmath>

#include <QBuffer>
#include <QCache>
#include <QImage>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "core/disk/disk.hpp"
#include "core/format/source.hpp"
#include "core/model/text.hpp"
#include "editor/diagram/diagram.hpp"
#include "editor/diagram/thumbnails.hpp"
#include "editor/picture/legend.hpp"
#include "editor/tools/exchange/diagram_file.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {
namespace {

constexpr int dotsPerInch = 96;

class ExportedPicture {
public:
    ExportedPicture(const Game& game, const PictureOptions& options)
        : theme_(options.dark ? Theme::dark() : Theme::light()) {
        constexpr double margin = 16;
        diagram_.show(placeUnplaced(game));
        if (options.files)
            diagram_.setImages([this, files = options.files](const std::string& path, int) {
                return imageOf(*files, path);
            });
        area_ = diagram_.bounds();
        if (options.withLegend) {
            legend_.show(legendFor(game));
            legendShift_ = area_.bottomLeft() + QPointF(0, margin) - legend_.bounds().topLeft();
            area_ |= legend_.bounds().translated(legendShift_);
        }
        area_.adjust(-margin, -margin, margin, margin);
    }

    QSizeF size() const { return area_.size(); }
    double longerSide() const { return std::max(area_.width(), area_.height()); }
    QColor background() const { return theme_.background; }

    void paintOn(QPaintDevice& device, double scale) const {
        QPainter painter(&device);
        painter.scale(scale, scale);
        painter.translate(-area_.topLeft());
        painter.fillRect(area_.adjusted(-2, -2, 2, 2), theme_.background);
        diagram_.paintWhole(painter, theme_);
        painter.translate(legendShift_);
        legend_.paintWhole(painter, theme_);
    }

private:
    QImage imageOf(const Files& files, const std::string& path) const {
        // Twice a panel's width, which is sharp in print.
        constexpr int side = 360;
        if (!images_.contains(path)) images_.insert(path, new QImage(loadThumbnail(files, path, side)));
        return *images_[path];
    }

    mutable QCache<std::string, QImage> images_;
    Theme theme_;
    Diagram diagram_;
    Diagram legend_;
    QPointF legendShift_;
    QRectF area_;
};

std::string svgOf(const Game& game, const PictureOptions& options) {
    const ExportedPicture picture(game, options);
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(dotsPerInch);
    svg.setViewBox(QRectF({}, picture.size()));
    svg.setSize(
        QSize(int(std::min(picture.size().width(), 1e9)), int(std::min(picture.size().height(), 1e9))));
    // Only some releases of Qt escape a title, so it goes in afterwards.
    svg.setTitle("?");
    svg.setDescription("A graph of loops");
    picture.paintOn(svg, 1);

    QString text = QString::fromUtf8(buffer.data());
    text.replace("<title>?</title>",
                 "<title>" + QString::fromStdString(game.title).toHtmlEscaped() + "</title>");
    text.replace(R"(font-family="Inter")", R"(font-family="Inter, Helvetica, Arial, sans-serif")");
    for (QChar& c : text) {
        const bool isBarredFromXml = (c.unicode() < ' ' && c != '\n' && c != '\t') || c.unicode() >= 0xFFFE;
        if (isBarredFromXml) c = ' ';
    }
    return text.toStdString();
}

std::string pdfOf(const Game& game, const PictureOptions& options) {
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
    writeAtomically(path, format == DiagramFormat::Svg   ? svgOf(game, options)
                          : format == DiagramFormat::Pdf ? pdfOf(game, options)
                                                         : pngOf(game, options, path));
}

}  // namespace loopgraph
