#include "core/world/assets.hpp"

#include <algorithm>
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
    throw std::runtime_error(concat("The file ", cited(path), " ", words...));
}

template <class Decoder>
auto decodeFile(std::string_view path, std::string_view bytes, Decoder decoder) {
    try {
        return decoder(bytes);
    } catch (const std::runtime_error& error) {
        refuseFile(path, error.what());
    }
}

void makeTransparent(Bitmap& bitmap, Color color) {
    for (auto pixel = bitmap.rgba.begin(); pixel != bitmap.rgba.end(); pixel += 4) {
        if (Color{pixel[0], pixel[1], pixel[2], pixel[3]} == color) std::fill_n(pixel, 4, 0);
    }
}

/// Reading one would stall a frame, so that is left to whatever plays it.
bool isLongSound(const Files& files, std::string_view path) {
    constexpr std::size_t mostBytesInAStep = std::size_t{4} << 20U;
    const auto head = files.look(path) == Files::Presence::Found ? files.head(path) : std::nullopt;
    return head && head->fileSize > mostBytesInAStep && head->fileSize <= Assets::maxFileBytes &&
           SoundDecoder::recognizes(head->bytes);
}

}  // namespace

Bitmap readBitmap(const Files& files, std::string_view path) {
    return decodeFile(path, files.read(path, Assets::maxFileBytes), decodeImage);
}

Image Assets::inspectedImage(std::string_view path) {
    const bool isNew = !paths_.find(path) && entries_.size() < std::numeric_limits<std::uint16_t>::max();
    const MediaFacts facts = isNew ? files_->inspect(path, MediaKind::Image) : MediaFacts();
    if (!facts.fault.empty()) throw std::runtime_error(facts.fault);
    if (facts.width == 0) return image(path);
    paths_.add(path);
    return entries_.emplace_back(
        Image{static_cast<std::uint16_t>(entries_.size() + 1), facts.width, facts.height});
}

void Assets::checkSound(const Files& files, std::string_view path) {
    decodeFile(path, files.read(path, maxFileBytes), SoundDecoder::open);
}

Bitmap Assets::bitmap(std::uint16_t id) const {
    if (id == 0 || id > entries_.size()) throw std::out_of_range(concat("There is no image ", id, "."));
    if (lastDecoded_.first == id) return std::exchange(lastDecoded_, {}).second;
    Bitmap decoded = readBitmap(*files_, path(id));
    const Image& image = entries_[id - 1U];
    if (decoded.width != image.width || decoded.height != image.height)
        refuseFile(path(id), "has changed while the game was running.");
    if (const std::optional<Color> color = transparentColor(id)) makeTransparent(decoded, *color);
    return decoded;
}

std::optional<Color> Assets::transparentColor(std::uint16_t id) const {
    const std::string_view name = paths_[id - 1U];
    return name == path(id) ? std::nullopt : colorFrom(name.substr(path(id).size() + 1));
}

const Font* Assets::font(std::string_view path) {
    if (const auto known = fonts_.find(path); known != fonts_.end()) return known->second.get();
    constexpr std::size_t maxFontBytes = 4 * FontFile::maxBytes;
    const std::string bytes = files_->read(path, FontFile::maxBytes);
    std::size_t total = bytes.size();
    for (const auto& [name, loaded] : fonts_) total += loaded->bytes().size();
    if (total > maxFontBytes)
        refuseFile(path, "is one too many: a game can use ", maxFontBytes >> 20U, " MiB of fonts.");
    const auto open = [&](std::string_view all) {
        return std::make_shared<const FontFile>(std::string(path), std::string(all));
    };
    return fonts_.emplace(path, decodeFile(path, bytes, open)).first->second.get();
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

std::uint16_t Assets::nextId(std::string_view path) const {
    if (entries_.size() == std::numeric_limits<std::uint16_t>::max())
        refuseFile(path, "is one too many: a game can use ", entries_.size(), " images and sounds.");
    return static_cast<std::uint16_t>(entries_.size() + 1);
}

Image Assets::image(std::string_view path, const std::optional<Color>& transparent) {
    const Image plain = image(path);
    if (!transparent) return plain;
    const std::string name = concat(path, std::string(1, '\0'), colorText(*transparent));
    if (const auto known = paths_.find(name)) return entries_[*known];
    entries_.push_back({nextId(path), plain.width, plain.height});
    paths_.add(name);
    return entries_.back();
}

Image Assets::load(std::string_view path, bool isImage) {
    if (const auto known = paths_.find(path)) {
        if ((entries_[*known].width > 0) == isImage) return entries_[*known];
        refuseFile(path, isImage ? "is a sound, not an image." : "is an image, not a sound.");
    }
    const std::uint16_t id = nextId(path);
    if (!isImage && !isLongSound(*files_, path)) checkSound(*files_, path);
    entries_.push_back(isImage ? measure(path, files_->read(path, maxFileBytes), id) : Image{id});
    paths_.add(path);
    return entries_.back();
}

}  // namespace loopgraph
