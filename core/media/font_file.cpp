#include "core/media/font_file.hpp"

#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include <hb.h>

#include "core/media/foreign_formats.hpp"
#include "core/media/text_metrics.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

[[noreturn]] void refuseFont(std::string_view cause) {
    throw std::runtime_error(concat("is a damaged font: ", cause));
}

std::size_t bigEndianAt(std::string_view bytes, std::size_t offset, std::size_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset) refuseFont("it is cut short.");
    std::size_t number = 0;
    for (const char byte : bytes.substr(offset, size))
        number = number << 8U | static_cast<std::uint8_t>(byte);
    return number;
}

/// HarfBuzz takes a missing or cut table for an empty one, and would measure such a font without complaint.
void requireWholeTables(std::string_view bytes) {
    const std::string_view kind = bytes.substr(0, 4);
    if (kind != std::string_view("\0\1\0\0", 4) && kind != "OTTO" && kind != "true" && kind != "ttcf") {
        refuseForeignFormat(bytes, "Use the font's TTF or OTF file.");
        throw std::runtime_error("is not a TTF or OTF font. Use one that is.");
    }
    const std::size_t start = kind == "ttcf" ? bigEndianAt(bytes, 12, 4) : 0;
    std::set<std::string_view> tags;
    for (std::size_t table = 0; table < bigEndianAt(bytes, start + 4, 2); ++table) {
        const std::size_t entry = start + 12 + 16 * table;
        const std::size_t size = bigEndianAt(bytes, entry + 12, 4);
        const std::size_t offset = bigEndianAt(bytes, entry + 8, 4);
        if (offset > bytes.size() || size > bytes.size() - offset) refuseFont("it is cut short.");
        if (size > 0) tags.insert(bytes.substr(entry, 4));
    }
    for (const std::string_view tag : {"cmap", "head", "hhea", "hmtx", "maxp"}) {
        if (!tags.contains(tag)) refuseFont(concat("it has no table `", tag, "`."));
    }
    if (!(tags.contains("glyf") && tags.contains("loca")) && !tags.contains("CFF ") && !tags.contains("CFF2"))
        throw std::runtime_error(
            "is a font without outlines, which cannot be scaled. Use its outline version.");
}

/// A `name` table with one record: the family, in UTF-16, for Windows and American English.
std::string nameTable(std::string_view family) {
    std::string table;
    const auto add = [&](std::size_t number) {
        table += {static_cast<char>(number >> 8U), static_cast<char>(number)};
    };
    for (const std::size_t field : {0, 1, 18, 3, 1, 0x409, 1}) add(field);
    add(2 * family.size());
    add(0);
    for (const char letter : family) add(static_cast<std::uint8_t>(letter));
    return table;
}

std::shared_ptr<hb_blob_t> blobOver(std::string_view bytes) {
    return {hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY,
                           nullptr, nullptr),
            hb_blob_destroy};
}

/// The first of a collection. It points into the bytes.
std::shared_ptr<hb_face_t> faceOver(std::string_view bytes) {
    return {hb_face_create(blobOver(bytes).get(), 0), hb_face_destroy};
}

}  // namespace

std::string renamedFont(std::string_view bytes, std::string_view family) {
    const std::shared_ptr<hb_face_t> face = faceOver(bytes);
    unsigned count = hb_face_get_table_tags(face.get(), 0, nullptr, nullptr);
    std::vector<hb_tag_t> tags(count);
    hb_face_get_table_tags(face.get(), 0, &count, tags.data());

    constexpr hb_tag_t nameTag = HB_TAG('n', 'a', 'm', 'e');
    const std::string names = nameTable(family);
    const std::shared_ptr<hb_face_t> builder(hb_face_builder_create(), hb_face_destroy);
    hb_face_builder_add_table(builder.get(), nameTag, blobOver(names).get());
    for (const hb_tag_t tag : tags) {
        const std::shared_ptr<hb_blob_t> table(hb_face_reference_table(face.get(), tag), hb_blob_destroy);
        if (tag != nameTag) hb_face_builder_add_table(builder.get(), tag, table.get());
    }
    const std::shared_ptr<hb_blob_t> built(hb_face_reference_blob(builder.get()), hb_blob_destroy);
    return {hb_blob_get_data(built.get(), nullptr), hb_blob_get_length(built.get())};
}

FontFile::FontFile(std::string path, std::string bytes)
    : path_(std::move(path)), bytes_(std::move(bytes)), hash_(std::hash<std::string>()(bytes_)) {
    requireWholeTables(bytes_);
    const std::shared_ptr<hb_face_t> face = faceOver(bytes_);
    const std::shared_ptr<hb_set_t> letters(hb_set_create(), hb_set_destroy);
    hb_face_collect_unicodes(face.get(), letters.get());
    if (hb_face_get_glyph_count(face.get()) == 0 || hb_set_is_empty(letters.get()))
        throw std::runtime_error("is a font without Unicode letters. Use a newer version of it.");
    shaper_.reset(hb_font_create(face.get()), hb_font_destroy);
}

double FontFile::widthOf(std::string_view line) const {
    double width = 0;
    std::size_t begin = 0;
    hb_script_t current = HB_SCRIPT_COMMON;
    for (std::size_t next = 0; next < line.size();) {
        const std::size_t at = next;
        const hb_script_t script =
            hb_unicode_script(hb_unicode_funcs_get_default(), takeCodePoint(line, next));
        if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == current) continue;
        if (std::exchange(current, script) != HB_SCRIPT_COMMON)
            width += widthOfRun(line, std::exchange(begin, at), at);
    }
    return width + widthOfRun(line, begin, line.size());
}

double FontFile::widthOfRun(std::string_view line, std::size_t begin, std::size_t end) const {
    const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer(hb_buffer_create(), hb_buffer_destroy);
    hb_buffer_add_utf8(buffer.get(), line.data(), static_cast<int>(line.size()), static_cast<unsigned>(begin),
                       static_cast<int>(end - begin));
    hb_buffer_set_cluster_level(buffer.get(), HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
    // Left to guess, HarfBuzz would take the language from the locale.
    hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(shaper_.get(), buffer.get(), nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    double units = 0;
    double lacking = 0;
    for (unsigned i = 0; i < count; ++i) {
        if (std::size_t at = glyphs[i].cluster; glyphs[i].codepoint == 0) {
            lacking += estimatedWidth(takeCodePoint(line, at), false);
        } else {
            units += positions[i].x_advance;
        }
    }
    return units / hb_face_get_upem(hb_font_get_face(shaper_.get())) + lacking;
}

}  // namespace loopgraph
