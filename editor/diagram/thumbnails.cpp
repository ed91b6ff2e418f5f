#include "editor/diagram/thumbnails.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "core/media/image_decoder.hpp"

namespace loopgraph {
namespace {

std::string imageFileBytes(const Files& files, const std::string& path) try {
    constexpr std::size_t maxFileBytes = std::size_t{64} << 20U;
    return files.read(path, maxFileBytes);
} catch (const std::runtime_error&) {
    return {};
}

QImage shrunkTo(const QImage& image, int side) {
    if (std::max(image.width(), image.height()) <= side) return image;
    const QSize size = image.size().scaled(side, side, Qt::KeepAspectRatio).expandedTo({1, 1});
    return image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

QImage decodeThumbnail(const std::string& bytes, int side) try {
    const Bitmap bitmap = decodeImage(bytes);
    const QImage whole(bitmap.rgba.data(), int(bitmap.width), int(bitmap.height), QImage::Format_RGBA8888);
    return shrunkTo(whole.convertToFormat(QImage::Format_ARGB32_Premultiplied), side);
} catch (const std::runtime_error&) {
    return {};
}

}  // namespace

QImage loadThumbnail(const Files& files, const std::string& path, int side) {
    return decodeThumbnail(imageFileBytes(files, path), side);
}

Thumbnails::Thumbnails(const std::function<void()>& onArrival) {
    worker_.setMaxThreadCount(1);
    arrival_.setSingleShot(true);
    arrival_.setInterval(30);
    connect(&arrival_, &QTimer::timeout, this, onArrival);
}

void Thumbnails::setFiles(std::shared_ptr<const Files> files) {
    files_ = std::move(files);
    ++generation_;
    if (!cache_.isEmpty()) arrival_.start();
}

QImage Thumbnails::imageOf(const std::string& path, int side) {
    // Few sizes, so that zooming seldom decodes.
    side = int(std::bit_ceil(unsigned(std::clamp(side, 16, 1024))));
    const Thumbnail* known = cache_.object(path);
    if (!known || known->side != side || known->generation != generation_) {
        requests_[path] = {side, ++requestCount_};
        if (!isDecoding_) decodeNext();
    }
    return known ? known->image : QImage();
}

void Thumbnails::decodeNext() {
    isDecoding_ = !requests_.empty();
    if (!isDecoding_) return;
    // The latest request is the likeliest to be still in view.
    const auto latest =
        std::ranges::max_element(requests_, {}, [](const auto& request) { return request.second.order; });
    const Thumbnail* known = cache_.object(latest->first);
    worker_.start([this, files = files_, path = latest->first, old = known ? *known : Thumbnail(),
                   fresh = Thumbnail{{}, latest->second.side, 0, generation_}]() mutable {
        const std::string bytes = imageFileBytes(*files, path);
        fresh.fileHash = std::hash<std::string>()(bytes);
        const bool oldWillDo = old.fileHash == fresh.fileHash && old.side >= fresh.side;
        fresh.image = oldWillDo ? shrunkTo(old.image, fresh.side) : decodeThumbnail(bytes, fresh.side);
        QMetaObject::invokeMethod(this, [this, path, fresh] {
            constexpr qsizetype overhead = 512;
            cache_.insert(path, new Thumbnail(fresh), fresh.image.sizeInBytes() + overhead);
            requests_.erase(path);
            if (!arrival_.isActive()) arrival_.start();
            decodeNext();
        });
    });
}

}  // namespace loopgraph
