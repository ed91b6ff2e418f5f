#include "core/tiled/tile_data.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <string>

#include <modp_b64.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "core/model/text.hpp"

namespace loopgraph::tiled {
namespace {

constexpr std::size_t bytesPerTile = 4;

bool isBlank(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

[[noreturn]] void refuseCount(const Element& holder, std::size_t found, std::size_t wanted) {
    holder.fail(found > wanted ? concat("There are more tiles than the ", wanted, " of its width and height.")
                               : concat("There are only ", found, " of the ", wanted,
                                        " tiles of its width and height."));
}

std::vector<std::uint32_t> tilesOfCsv(const Element& holder, std::size_t count) {
    std::vector<std::uint32_t> tiles;
    const auto separates = [](char c) { return c == ',' || isBlank(c); };
    const char* end = holder.content.data() + holder.content.size();
    for (const char* at = holder.content.data(); (at = std::find_if_not(at, end, separates)) != end;) {
        const char* stop = std::find_if(at, end, separates);
        const std::string_view word(at, static_cast<std::size_t>(stop - at));
        // Other programs that write maps may write 7 as 7.0.
        const auto tile =
            parseNumber<std::uint32_t>(word.substr(0, word.size() - (word.ends_with(".0") ? 2 : 0)));
        if (!tile)
            holder.fail(concat("Tile number ", tiles.size() + 1, " is ", cited(word), ", which is no id."));
        if (tiles.size() == count) refuseCount(holder, count + 1, count);
        tiles.push_back(*tile);
        at = stop;
    }
    return tiles;
}

std::string bytesOfBase64(const Element& holder) {
    std::string text = holder.content;
    std::erase_if(text, isBlank);
    std::string bytes(modp_b64_decode_len(text.size()) + bytesPerTile, '\0');
    const std::size_t size = modp_b64_decode(bytes.data(), text.data(), text.size());
    if (size > bytes.size()) holder.fail("The tiles are not valid base64.");
    bytes.resize(size);
    return bytes;
}

// These two stop at the end of `room`, and give the size of the result, or nothing for damaged data.

std::optional<std::size_t> inflateInto(std::span<char> room, std::string& packed) {
    z_stream stream{};
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    if (inflateInit2(&stream, zlibOrGzip) != Z_OK) throw std::bad_alloc();
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(room.data());
    stream.avail_out = static_cast<uInt>(room.size());
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status != Z_STREAM_END && stream.avail_out > 0) return std::nullopt;
    return room.size() - stream.avail_out;
}

std::optional<std::size_t> unzstdInto(std::span<char> room, const std::string& packed) {
    const std::size_t size = ZSTD_decompress(room.data(), room.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return room.size();
    return ZSTD_isError(size) ? std::nullopt : std::optional(size);
}

std::vector<std::uint32_t> tilesOfBase64(const Element& holder, std::string_view compression,
                                         std::size_t count) {
    static_assert(std::endian::native == std::endian::little, "Tiled's numbers are copied as they are.");
    if (!compression.empty() && compression != "zlib" && compression != "gzip" && compression != "zstd")
        holder.fail(concat("The compression ", cited(compression), " is unknown. Use zlib, gzip or zstd."));
    std::string bytes = bytesOfBase64(holder);
    // The one more shows that there are too many.
    std::vector<std::uint32_t> tiles(count + 1);
    const std::span room(reinterpret_cast<char*>(tiles.data()), tiles.size() * bytesPerTile);
    const std::optional<std::size_t> size = compression.empty()     ? bytes.copy(room.data(), room.size())
                                            : compression == "zstd" ? unzstdInto(room, bytes)
                                                                    : inflateInto(room, bytes);
    if (!size) holder.fail(concat("The tiles are damaged: they are not valid ", compression, " data."));
    tiles.resize(*size / bytesPerTile);
    return tiles;
}

}  // namespace

std::vector<std::uint32_t> decodeTiles(const Element& data, const Element& holder, std::uint64_t count,
                                       MapBudget& budget) {
    budget.charge(holder, count * bytesPerTile);
    const auto wanted = static_cast<std::size_t>(count);
    const std::string_view encoding = data.text("encoding");
    if (!encoding.empty() && encoding != "csv" && encoding != "base64")
        data.fail(concat("The encoding ", cited(encoding), " is unknown. Use csv or base64."));
    std::vector<std::uint32_t> tiles = encoding == "base64"
                                           ? tilesOfBase64(holder, data.text("compression"), wanted)
                                           : tilesOfCsv(holder, wanted);
    if (tiles.size() != wanted) refuseCount(holder, tiles.size(), wanted);
    return tiles;
}

}  // namespace loopgraph::tiled
