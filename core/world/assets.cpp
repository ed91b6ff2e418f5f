#include "core/world/assets.hpp"

#include <limits>
#include <mutex>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "core/media/sound_decoder.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

template <class... Words>
[[noreturn]] void refuseFile(std::string_view path, const Words&... words) {
    throw std::runtime_error(concat("The file `", path, "` ", words...));
}

template <class Decoder>
auto decodeFile(std::string_view path, std::string_view bytes, Decoder decoder) {
    try {
        return decoder(bytes);
    } catch (const std::runtime_error& error) {
        refuseFile(path, error.what());
    }
}

}  // namespace

Bitmap Assets::bitmap(std::uint16_t id) const {
    if (lastDecoded_.first == id) return std::exchange(lastDecoded_, {}).second;
    Bitmap decoded = decodeFile(path(id), files_->read(path(id), mostFileBytes), decodeImage);
    const Image& image = entries_[id - 1U].image;
    if (decoded.width != image.width || decoded.height != image.height)
        refuseFile(path(id), "has changed while the game was running.");
    return decoded;
}

Image Assets::measure(std::string_view path, std::string_view bytes, std::uint16_t id) {
    // A play-test starts a new run at each edit and each step back, and decoding is slow. So the sizes of
    // good images are kept for the whole process, by a hash of their bytes.
    static std::mutex mutex;
    static std::unordered_map<std::size_t, Image> measured;
    const std::size_t hash = std::hash<std::string_view>()(bytes);
    std::unique_lock lock(mutex);
    if (const auto known = measured.find(hash); known != measured.end())
        return {id, known->second.width, known->second.height};
    lock.unlock();
    lastDecoded_ = {id, decodeFile(path, bytes, decodeImage)};
    lock.lock();
    return measured[hash] = {id, static_cast<std::uint16_t>(lastDecoded_.second.width),
                             static_cast<std::uint16_t>(lastDecoded_.second.height)};
}

std::uint16_t Assets::idFor(std::string_view path, Kind kind) {
    const auto known = paths_.find(path);
    if (known && entries_[*known].kind == kind) return static_cast<std::uint16_t>(*known + 1);
    if (known)
        refuseFile(path, kind == Kind::Image ? "is a sound, not an image." : "is an image, not a sound.");
    if (entries_.size() == std::numeric_limits<std::uint16_t>::max())
        refuseFile(path, "is one too many: a game can use ", entries_.size(), " images and sounds.");

    const std::string bytes = files_->read(path, mostFileBytes);
    const auto id = static_cast<std::uint16_t>(entries_.size() + 1);
    if (kind == Kind::Sound) decodeFile(path, bytes, SoundDecoder::open);
    entries_.push_back({kind, kind == Kind::Image ? measure(path, bytes, id) : Image{}});
    paths_.add(path);
    return id;
}

AssetUse::~AssetUse() {
    for (std::size_t i = 0; i < held_.size(); ++i) {
        if (held_[i]) --assets_.entries_[i].users;
    }
}

Image AssetUse::image(std::string_view path) {
    const std::uint16_t id = hold(assets_.idFor(path, Assets::Kind::Image));
    return assets_.entries_[id - 1U].image;
}

Sound AssetUse::sound(std::string_view path) {
    return {hold(assets_.idFor(path, Assets::Kind::Sound))};
}

std::uint16_t AssetUse::hold(std::uint16_t id) {
    if (held_.size() < id) held_.resize(id);
    if (!held_[id - 1U]) ++assets_.entries_[id - 1U].users;
    held_[id - 1U] = true;
    return id;
}

}  // namespace loopgraph
