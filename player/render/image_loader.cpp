#include "player/render/image_loader.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <utility>

#include <QThread>
#include <QThreadPool>

#include <malloc.h>

#include "core/model/text.hpp"

namespace loopgraph {

QImage premultipliedImage(Bitmap bitmap) {
    using Pixels = std::vector<std::uint8_t>;
    if (bitmap.rgba.empty()) return {};
    auto* pixels = new Pixels(std::move(bitmap.rgba));
    QImage image(
        pixels->data(), static_cast<int>(bitmap.width), static_cast<int>(bitmap.height),
        QImage::Format_RGBA8888, [](void* owned) { delete static_cast<Pixels*>(owned); }, pixels);
    image.convertTo(QImage::Format_RGBA8888_Premultiplied);
    return image;
}

/// Whichever thread first needs the image decodes it, and any other waits for that.
class ImageLoader::Decoding {
public:
    Decoding(std::shared_ptr<const Files> files, std::string_view path)
        : files_(std::move(files)), path_(path) {}

    void finish() {
        std::call_once(once_, [this] {
            try {
                image_ = premultipliedImage(readBitmap(*files_, path_));
            } catch (const std::exception& error) {
                error_ = error.what();
            }
        });
    }

    QImage result() {
        finish();
        if (!error_.empty()) throw std::runtime_error(error_);
        return image_;
    }

private:
    std::shared_ptr<const Files> files_;
    std::string path_;
    std::once_flag once_;
    QImage image_;
    std::string error_;
};

void ImageLoader::setNear(std::span<const std::uint16_t> ids) {
    static QThreadPool pool;
    // One processor is left to the game.
    pool.setMaxThreadCount(std::clamp(QThread::idealThreadCount() - 1, 1, 3));
    const bool hasFreed = std::erase_if(near_, [&](const auto& entry) {
                              return std::ranges::find(ids, entry.first) == ids.end();
                          }) > 0;
    for (const std::uint16_t id : ids) {
        if (near_.contains(id)) continue;
        const std::weak_ptr waiting = near_[id] =
            std::make_shared<Decoding>(assets_.sharedFiles(), assets_.path(id));
        pool.start([waiting] {
            if (const std::shared_ptr<Decoding> decoding = waiting.lock()) decoding->finish();
        });
    }
    // glibc seldom reuses the holes that large pictures leave.
    if (hasFreed) pool.start([] { malloc_trim(0); });
}

QImage ImageLoader::load(std::uint16_t id) {
    const auto near = near_.find(id);
    if (near == near_.end()) return premultipliedImage(assets_.bitmap(id));
    QImage image = near->second->result();
    const Image& expected = assets_.imageWithId(id);
    if (image.size() != QSize(expected.width, expected.height))
        throw std::runtime_error(
            concat("The file `", assets_.path(id), "` has changed while the game was running."));
    return image;
}

}  // namespace loopgraph
