#include "core/disk/media_inspection.hpp"

#include <map>
#include <mutex>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "core/media/sound_decoder.hpp"
#include "core/model/text.hpp"
#include "core/platform/platform.hpp"
#include "core/world/assets.hpp"

namespace loopgraph {
namespace {

MediaFacts factsOf(std::string_view path, std::string bytes, MediaKind kind) try {
    if (kind == MediaKind::Image) {
        const Image size = measureImage(bytes);
        return {"", size.width, size.height};
    }
    if (kind == MediaKind::Sound) {
        SoundDecoder::open(bytes);
    } else {
        const FontFile font(std::string(path), std::move(bytes));
    }
    return {};
} catch (const std::runtime_error& error) {
    return {concat("The file ", cited(path), " ", error.what())};
}

}  // namespace

MediaFacts inspectMediaFile(const Files& files, std::string_view path, const std::string& file,
                            MediaKind kind) try {
    static std::mutex mutex;
    static std::map<std::tuple<std::string, std::string, MediaKind>, std::pair<FileStatus, MediaFacts>> known;
    const std::tuple key(file, std::string(path), kind);
    const FileStatus status = platform().status(file);
    std::unique_lock lock(mutex);
    if (const auto entry = known.find(key); entry != known.end() && entry->second.first == status)
        return entry->second.second;
    lock.unlock();
    const std::size_t mostBytes = kind == MediaKind::Font ? FontFile::maxBytes : Assets::maxFileBytes;
    MediaFacts facts = factsOf(path, files.read(path, mostBytes), kind);
    lock.lock();
    known[key] = {status, facts};
    return facts;
} catch (const std::runtime_error& error) {
    return {error.what()};
}

}  // namespace loopgraph
