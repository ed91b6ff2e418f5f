#include "core/media/image_decoder.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <jpeglib.h>
// This one needs jpeglib.h first.
#include <jerror.h>
#include <libexif/exif-data.h>
#include <png.h>

#include "core/media/color_profile.hpp"
#include "core/media/foreign_formats.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr std::string_view exifSignature{"Exif\0\0", 6};

/// libpng and libjpeg call this in place of longjmp(), so that destructors run.
[[noreturn]] void failAsDamaged(std::string_view cause) {
    throw std::runtime_error(concat("is damaged: ", cause, ". Save it again from an image editor."));
}

std::string_view asText(const unsigned char* bytes, std::size_t size) {
    return {reinterpret_cast<const char*>(bytes), size};
}

void checkImageSize(std::size_t width, std::size_t height) {
    if (std::max(width, height) > Bitmap::maxSide || width * height > Bitmap::maxPixels) {
        throw std::runtime_error(concat("is ", width, " by ", height,
                                        " pixels, but an image can have at most ", Bitmap::maxSide,
                                        " a side, and ", Bitmap::maxPixels, " in all. Scale it down."));
    }
}

Bitmap blankBitmap(std::size_t width, std::size_t height) {
    checkImageSize(width, height);
    return {width, height, std::vector<std::uint8_t>(width * height * 4)};
}

/// Exif's: 2 to 4 mirror the picture, and 5 to 8 also transpose it.
int orientationOf(std::string_view exif) {
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(exif.data()),
                                static_cast<unsigned>(exif.size())),
        exif_data_unref);
    const ExifEntry* entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    return entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(data.get())) : 1;
}

Image uprightSize(std::size_t width, std::size_t height, std::string_view exif) {
    checkImageSize(width, height);
    if (const int orientation = orientationOf(exif); orientation >= 5 && orientation <= 8)
        std::swap(width, height);
    return {0, static_cast<std::uint16_t>(width), static_cast<std::uint16_t>(height)};
}

Bitmap turnedUpright(Bitmap stored, std::string_view exif) {
    const int orientation = orientationOf(exif);
    if (orientation < 2 || orientation > 8) return stored;

    const bool transposes = orientation >= 5;
    const bool mirrorsX = orientation % 4 >= 2;
    const bool mirrorsY = transposes ? orientation >= 7 : orientation >= 3;
    Bitmap shown =
        transposes ? blankBitmap(stored.height, stored.width) : blankBitmap(stored.width, stored.height);
    for (std::size_t y = 0; y < shown.height; ++y) {
        for (std::size_t x = 0; x < shown.width; ++x) {
            const std::size_t across = mirrorsX ? shown.width - 1 - x : x;
            const std::size_t down = mirrorsY ? shown.height - 1 - y : y;
            const std::size_t from = transposes ? across * stored.width + down : down * stored.width + across;
            std::memcpy(&shown.rgba[(y * shown.width + x) * 4], &stored.rgba[from * 4], 4);
        }
    }
    return shown;
}

ColorProfile profileOfPng(png_structp png, png_infop info) {
    png_charp name = nullptr;
    png_bytep icc = nullptr;
    png_uint_32 size = 0;
    int compression = 0;
    if (png_get_iCCP(png, info, &name, &compression, &icc, &size)) return ColorProfile(asText(icc, size));
    double gamma = 0;
    if (png_get_valid(png, info, PNG_INFO_sRGB) || !png_get_gAMA(png, info, &gamma)) return {};
    ColorProfile::Chromaticities xy = ColorProfile::srgbChromaticities;
    png_get_cHRM(png, info, &xy[0], &xy[1], &xy[2], &xy[3], &xy[4], &xy[5], &xy[6], &xy[7]);
    return {1 / gamma, xy};
}

struct PngReader {
    /// The view moves on as it is read.
    explicit PngReader(std::string_view& bytes) {
        png_set_read_fn(png, &bytes, [](png_structp self, png_bytep to, std::size_t count) {
            auto& unread = *static_cast<std::string_view*>(png_get_io_ptr(self));
            if (unread.size() < count) failAsDamaged("It ends too soon");
            unread.remove_prefix(unread.copy(reinterpret_cast<char*>(to), count));
        });
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Compressed comments can unpack to gigabytes.
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER,
                                    reinterpret_cast<png_const_bytep>("zTXt\0iTXt"), 2);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }

    std::string exif() const {
        png_bytep bytes = nullptr;
        png_uint_32 size = 0;
        png_get_eXIf_1(png, info, &size, &bytes);
        return concat(exifSignature, asText(bytes, size));
    }

    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, nullptr, [](png_structp, const char* cause) { failAsDamaged(cause); },
        [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(png);
};

/// Has libpng take the pixel data for chunks of ours, so that it verifies their checksums and unpacks
/// nothing.
Image measurePng(std::string_view bytes) {
    PngReader reader(bytes);
    auto& [png, info] = reader;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, reinterpret_cast<png_const_bytep>("IDAT"), 1);
    png_set_read_user_chunk_fn(png, nullptr, [](png_structp, png_unknown_chunkp chunk) {
        // A capital marks a chunk without which the picture cannot be decoded.
        const std::string_view name = asText(chunk->name, 4);
        return name[0] >= 'a' || name == "IDAT" ? 1 : -1;
    });
    png_set_chunk_malloc_max(png, bytes.size());
    png_read_info(png, info);
    const Image size =
        uprightSize(png_get_image_width(png, info), png_get_image_height(png, info), reader.exif());
    png_read_end(png, info);
    return size;
}

Bitmap decodePng(std::string_view bytes) {
    PngReader reader(bytes);
    auto& [png, info] = reader;
    png_read_info(png, info);
    Bitmap bitmap = blankBitmap(png_get_image_width(png, info), png_get_image_height(png, info));

    // Dark tones of linear light would be lost if they were cut to 8 bits before the profile is applied.
    const ColorProfile profile = profileOfPng(png, info);
    std::vector<std::uint8_t> deep(profile && png_get_bit_depth(png, info) == 16 ? bitmap.rgba.size() * 2
                                                                                 : 0);
    if (deep.empty()) png_set_scale_16(png);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    std::vector<std::uint8_t>& pixels = deep.empty() ? bitmap.rgba : deep;
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t at = 0; at < pixels.size(); at += pixels.size() / bitmap.height)
            png_read_row(png, &pixels[at], nullptr);
    }
    profile.toSrgb(pixels, deep.empty() ? PixelFormat::Rgba8 : PixelFormat::Rgba16, bitmap.rgba);
    return turnedUpright(std::move(bitmap), reader.exif());
}

[[noreturn]] void onJpegError(j_common_ptr jpeg) {
    if (const int code = jpeg->err->msg_code; code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED)
        throw std::runtime_error("is a 12-bit or lossless JPEG. Save it as PNG, or as an ordinary JPEG.");
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    failAsDamaged(cause);
}

/// libjpeg only warns of lost pixels, and paints them grey. Its other warnings are harmless.
void onJpegMessage(j_common_ptr jpeg, int /*level*/) {
    const int code = jpeg->err->msg_code;
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_ARITH_BAD_CODE ||
        code == JWRN_MUST_RESYNC)
        onJpegError(jpeg);
    // Each scan is a pass over all pixels, and real files have about ten.
    if (reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number > 100)
        failAsDamaged("It has more than 100 scans");
}

struct JpegReader {
    JpegReader() {
        errors.error_exit = onJpegError;
        errors.emit_message = onJpegMessage;
        jpeg_create_decompress(&jpeg);
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg); }

    /// Returns the Exif data.
    std::string readHeader(std::string_view bytes) {
        jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        for (const int exifOrProfile : {JPEG_APP0 + 1, JPEG_APP0 + 2})
            jpeg_save_markers(&jpeg, exifOrProfile, 0xFFFF);
        jpeg_read_header(&jpeg, TRUE);
        for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker; marker = marker->next) {
            const std::string_view content = asText(marker->data, marker->data_length);
            if (content.starts_with(exifSignature)) return std::string(content);
        }
        return "";
    }

    jpeg_error_mgr errors{};
    jpeg_decompress_struct jpeg{.err = jpeg_std_error(&errors)};
};

/// A JPEG has no checksum, so it is decoded, but at an eighth of its size.
Image measureJpeg(std::string_view bytes) {
    JpegReader reader;
    const std::string exif = reader.readHeader(bytes);
    jpeg_decompress_struct& jpeg = reader.jpeg;
    const Image size = uprightSize(jpeg.image_width, jpeg.image_height, exif);
    jpeg.scale_denom = 8;
    jpeg_start_decompress(&jpeg);
    std::vector<JSAMPLE> samples(std::size_t{jpeg.output_width} * jpeg.output_components);
    for (JSAMPROW row = samples.data(); jpeg.output_scanline < jpeg.output_height;)
        jpeg_read_scanlines(&jpeg, &row, 1);
    return size;
}

Bitmap decodeJpeg(std::string_view bytes) {
    JpegReader reader;
    const std::string exif = reader.readHeader(bytes);
    jpeg_decompress_struct& jpeg = reader.jpeg;
    Bitmap bitmap = blankBitmap(jpeg.image_width, jpeg.image_height);

    JOCTET* icc = nullptr;
    unsigned size = 0;
    jpeg_read_icc_profile(&jpeg, &icc, &size);
    const ColorProfile profile(asText(icc, size));
    std::free(icc);

    const bool isCmyk = jpeg.out_color_space == JCS_CMYK;
    if (!isCmyk) jpeg.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&jpeg);
    while (jpeg.output_scanline < bitmap.height) {
        JSAMPROW row = &bitmap.rgba[jpeg.output_scanline * bitmap.width * 4];
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    profile.toSrgb(bitmap.rgba, isCmyk ? PixelFormat::InvertedCmyk8 : PixelFormat::Rgba8, bitmap.rgba);
    return turnedUpright(std::move(bitmap), exif);
}

}  // namespace

Bitmap decodeImage(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return decodePng(bytes);
    if (bytes.starts_with("\xFF\xD8")) return decodeJpeg(bytes);
    refuseForeignFormat(bytes, "Save it as PNG or JPEG.");
    throw std::runtime_error(notAnImage);
}

Image measureImage(std::string_view bytes) try {
    return bytes.starts_with("\x89PNG") ? measurePng(bytes) : measureJpeg(bytes);
} catch (const std::runtime_error&) {
    // The decoder accepts some of these files, such as one without an end mark, and words the refusal.
    const Bitmap bitmap = decodeImage(bytes);
    return uprightSize(bitmap.width, bitmap.height, "");
}

}  // namespace loopgraph
