#include "editor/tools/pack/compression.hpp"

#include <new>

#include <modp_b64.h>
#include <zlib.h>

#include "core/model/text.hpp"

namespace loopgraph::pack {

std::string gzip(std::string_view bytes) {
    constexpr int withGzipHeader = 16 + MAX_WBITS;
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, withGzipHeader, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string base64(std::string_view bytes) {
    std::string text(modp_b64_encode_len(bytes.size()), '\0');
    text.resize(modp_b64_encode(text.data(), bytes.data(), bytes.size()));
    return text;
}

std::string zipOf(std::string_view name, std::string_view bytes, std::string_view comment) {
    // Between its header and its checksum, gzip has the very stream that a zip holds.
    const std::string packed = gzip(bytes);
    const std::string_view stream = std::string_view(packed).substr(10, packed.size() - 18);
    const std::string_view checksum = std::string_view(packed).substr(packed.size() - 8, 4);
    const auto two = [](std::uint64_t number) { return littleEndian(number, 2); };
    const auto four = [](std::uint64_t number) { return littleEndian(number, 4); };
    constexpr int version = 20;
    constexpr int firstDay = 0x21;  // 1 January 1980
    const std::string facts = concat(two(version), two(0), two(Z_DEFLATED), two(0), two(firstDay), checksum,
                                     four(stream.size()), four(bytes.size()), two(name.size()), two(0));
    const std::string file = concat("PK\3\4", facts, name, stream);
    const std::string list = concat("PK\1\2", two(version), facts, std::string(14, '\0'), name);
    return concat(file, list, "PK\5\6", four(0), two(1), two(1), four(list.size()), four(file.size()),
                  two(comment.size()), comment);
}

std::string littleEndian(std::uint64_t number, std::size_t size) {
    std::string bytes;
    for (; bytes.size() < size; number >>= 8U) bytes += static_cast<char>(number);
    return bytes;
}

}  // namespace loopgraph::pack
