#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include <QCache>
#include <QImage>
#include <QThreadPool>
#include <QTimer>

#include "core/model/files.hpp"

namespace loopgraph {

/// One of a game's images, shrunk to fit a square. Null if it is missing or damaged, which the check reports.
QImage loadThumbnail(const Files& files, const std::string& path, int side);

/// Small copies of a game's images, for one view. They are decoded off the interface's thread, each at the
/// size at which it is shown, so that all that are in view fit into a fixed budget.
class Thumbnails final : public QObject {
public:
    static constexpr qsizetype maxBytes = qsizetype{64} << 20U;

    /// `onArrival` is called when more are ready.
    explicit Thumbnails(const std::function<void()>& onArrival);

    /// Call it whenever a file may have changed. Those that have are decoded again as they are asked for.
    void setFiles(std::shared_ptr<const Files> files);

    /// Never waits: until the right one is ready, it gives an older one, or a null image.
    QImage imageOf(const std::string& path, int side);

    bool isIdle() const { return !isDecoding_; }
    qsizetype bytesInUse() const { return cache_.totalCost(); }

private:
    struct Thumbnail {
        QImage image;
        int side = 0;
        std::size_t fileHash = 0;
        int generation = 0;
    };
    struct ThumbnailRequest {
        int side = 0;
        std::size_t order = 0;
    };

    void decodeNext();

    std::shared_ptr<const Files> files_ = std::make_shared<NoFiles>();
    int generation_ = 0;
    QCache<std::string, Thumbnail> cache_{maxBytes};
    std::map<std::string, ThumbnailRequest> requests_;
    std::size_t requestCount_ = 0;
    bool isDecoding_ = false;
    QTimer arrival_;
    QThreadPool worker_;  // Last, so that it is waited for first.
};

}  // namespace loopgraph
