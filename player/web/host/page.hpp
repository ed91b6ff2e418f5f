#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What the page's script does for the core: `Imports` in ../page/core.js. Only numbers and addresses cross.

// On other targets these files are only linted.
#ifdef __wasm__
#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name))) name
#define FOR_PAGE(name) __attribute__((export_name(#name))) name
#else
#define FROM_PAGE(name) name
#define FOR_PAGE(name) name
#endif

namespace loopgraph::page {

struct Bytes {
    template <class Text>
    Bytes(const Text& text) : data(text.data()), size(text.size()) {}

    const char* data;
    std::size_t size;
};

/// The bytes that the script has handed over last, as an argument or as a result.
std::string takeInbox();

/// The game's files lie in the first folder, and the browser's storage is the second.
inline constexpr std::string_view gameFolder = "/game/";
inline constexpr std::string_view storageFolder = "/storage";

/// In milliseconds. It stands still while the game is paused.
double FROM_PAGE(now)();
void FROM_PAGE(log)(const Bytes& line, bool isWarning);
/// Shows the player a message.
void FROM_PAGE(tell)(const Bytes& message);

/// Negative if there is no such file.
double FROM_PAGE(fileSize)(const Bytes& path);
/// Into the inbox.
void FROM_PAGE(readFile)(const Bytes& path);
/// All or nothing. False if the browser refuses.
bool FROM_PAGE(writeFile)(const Bytes& path, const Bytes& bytes);

/// As UTF-8, into the inbox. False if the bytes are not of that encoding, or the browser does not know it.
bool FROM_PAGE(decodeText)(const Bytes& encoding, const Bytes& bytes);

/// Of one line in the default font, at a size of 1.
double FROM_PAGE(textWidth)(const Bytes& line, bool isBold);

// In the screen's logical pixels. A colour is 0xRRGGBBAA.

void FROM_PAGE(setAdditive)(bool isAdditive);
void FROM_PAGE(drawRect)(float x, float y, float w, float h, float angle, float radius, std::uint32_t color);
void FROM_PAGE(drawEllipse)(float x, float y, float w, float h, float angle, std::uint32_t color);
void FROM_PAGE(drawGradient)(float x, float y, float w, float h, std::uint32_t top, std::uint32_t bottom);
/// `flags` are 1 for flipX, 2 for flipY, 4 for flipDiagonal and 8 for smooth.
void FROM_PAGE(drawImage)(float x, float y, float w, float h, float angle, std::uint32_t tint, int id,
                          int left, int top, int width, int height, int flags);
/// `font` is a path, or empty. `share` of the line lies left of `x`.
void FROM_PAGE(drawLine)(const Bytes& line, double x, double baseline, double share, const Bytes& font,
                         double size, bool isBold, bool isSmooth, std::uint32_t color);
void FROM_PAGE(clip)(float x, float y, float w, float h);
void FROM_PAGE(endClip)();

}  // namespace loopgraph::page
