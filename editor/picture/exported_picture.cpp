#include "editor/picture/exported_picture.hpp"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

#include "editor/diagram/thumbnails.hpp"
#include "editor/picture/legend.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {

ExportedPicture::ExportedPicture(const Game& game, const PictureOptions& options)
    : theme_(options.dark ? Theme::dark() : Theme::light()) {
    constexpr double margin = 16;
    diagram_.show(placeUnplaced(game));
    if (options.files)
        diagram_.setImages(
            [this, files = options.files](const std::string& path, int) { return imageOf(*files, path); });
    area_ = diagram_.bounds();
    if (options.withLegend) {
        legend_.show(legendFor(game));
        legendShift_ = area_.bottomLeft() + QPointF(0, margin) - legend_.bounds().topLeft();
        area_ |= legend_.bounds().translated(legendShift_);
    }
    area_.adjust(-margin, -margin, margin, margin);
}

void ExportedPicture::paintOn(QPaintDevice& device, double scale) const {
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.translate(-area_.topLeft());
    painter.fillRect(area_.adjusted(-2, -2, 2, 2), theme_.background);
    diagram_.paintWhole(painter, theme_);
    painter.translate(legendShift_);
    legend_.paintWhole(painter, theme_);
}

std::string ExportedPicture::svg(const std::string& title) const {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(dotsPerInch);
    generator.setViewBox(QRectF({}, size()));
    generator.setSize(QSize(int(std::min(size().width(), 1e9)), int(std::min(size().height(), 1e9))));
    // Only some releases of Qt escape a title, so it goes in afterwards.
    generator.setTitle("?");
    generator.setDescription("A graph of loops");
    paintOn(generator, 1);

    QString text = QString::fromUtf8(buffer.data());
    text.replace("<title>?</title>", "<title>" + QString::fromStdString(title).toHtmlEscaped() + "</title>");
    text.replace(R"(font-family="Inter")", R"(font-family="Inter, Helvetica, Arial, sans-serif")");
    for (QChar& c : text) {
        const bool isBarredFromXml = (c.unicode() < ' ' && c != '\n' && c != '\t') || c.unicode() >= 0xFFFE;
        if (isBarredFromXml) c = ' ';
    }
    return text.toStdString();
}

QImage ExportedPicture::imageOf(const Files& files, const std::string& path) const {
    // Twice a panel's width, which is sharp in print.
    constexpr int side = 360;
    if (!images_.contains(path)) images_.insert(path, new QImage(loadThumbnail(files, path, side)));
    return *images_[path];
}

}  // namespace loopgraph
