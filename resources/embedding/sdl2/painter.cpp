#include "painter.hpp"

#include <cmath>
#include <numbers>
#include <stdexcept>

using namespace loopgraph;
using enum DrawList::Item::Kind;

constexpr int zoom = 2;
/// Every text is rendered at this size and then scaled, so that it wraps as it did when it was measured.
constexpr int fontSize = 48;
constexpr float pi = std::numbers::pi_v<float>;

Painter::Painter(const Engine& engine) : engine_(engine) {
    const SDL_Point size{int(engine.screenSize().x), int(engine.screenSize().y)};
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || TTF_Init() != 0 || !(font_ = TTF_OpenFont(FONT, fontSize)) ||
        SDL_CreateWindowAndRenderer(size.x * zoom, size.y * zoom, SDL_WINDOW_RESIZABLE, &window_,
                                    &renderer_) != 0)
        throw std::runtime_error(SDL_GetError());
    SDL_SetWindowTitle(window_, engine.title().c_str());
    SDL_RenderSetLogicalSize(renderer_, size.x, size.y);  // Mouse events then come in the game's pixels too.
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
    fadingOut_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, size.x * zoom,
                                   size.y * zoom);
    SDL_SetTextureBlendMode(fadingOut_, SDL_BLENDMODE_BLEND);
}

Painter::~Painter() {
    images_.clear();
    texts_.clear();
    gameFonts_.clear();
    TTF_CloseFont(font_);
    SDL_DestroyRenderer(renderer_);
    SDL_Quit();
}

Point Painter::measure(std::string_view text, const TextStyle& style) {
    if (style.font) return measureText(text, style);
    SDL_Point size{};
    SDL_QueryTexture(textureOf(text, style), nullptr, nullptr, &size.x, &size.y);
    return {size.x * style.size / fontSize, size.y * style.size / fontSize};
}

void Painter::paint(const Frame& frame) {
    if (texts_.size() > 1000) texts_.clear();
    if (images_.size() > frame.images.size() + 16) images_.clear();
    draw(frame.drawing);
    if (frame.fadeOpacity > 0) {
        SDL_SetRenderTarget(renderer_, fadingOut_);
        SDL_RenderSetScale(renderer_, zoom, zoom);
        draw(frame.fadingOut);
        SDL_SetRenderTarget(renderer_, nullptr);
        SDL_SetTextureAlphaMod(fadingOut_, Uint8(frame.fadeOpacity * 255));
        SDL_RenderCopy(renderer_, fadingOut_, nullptr, nullptr);
    }
    SDL_RenderPresent(renderer_);
}

void Painter::draw(const DrawList& list) {
    SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
    SDL_RenderClear(renderer_);
    for (const DrawList::Item& item : list.items()) {
        const SDL_Rect clip{int(item.x), int(item.y), int(item.w + 1), int(item.h + 1)};
        if (item.kind == Clip || item.kind == EndClip)
            SDL_RenderSetClipRect(renderer_, item.kind == Clip ? &clip : nullptr);
        const SDL_BlendMode blend = item.blend == Blend::Add ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
        SDL_SetRenderDrawBlendMode(renderer_, blend);
        if (item.kind == Rect || item.kind == Ellipse || item.kind == Gradient) drawShape(item);
        if (item.kind != Text && item.kind != DrawList::Item::Kind::Image) continue;

        SDL_Texture* texture = item.kind == Text ? nullptr : textureOf(std::uint16_t(item.index));
        const SDL_Rect from{item.source.x, item.source.y, item.source.w, item.source.h};
        SDL_FRect to{item.x, item.y, item.w, item.h};
        if (item.kind == Text) {
            const auto [text, style] = list.textOf(item);
            const Point size = measure(text, style);
            texture = textureOf(text, style);
            to = {float(item.x + (style.width - size.x) * int(style.align) / 2), item.y, float(size.x),
                  float(size.y)};
        }
        SDL_SetTextureColorMod(texture, item.color.red, item.color.green, item.color.blue);
        SDL_SetTextureAlphaMod(texture, item.color.alpha);
        SDL_SetTextureBlendMode(texture, blend);
        if (item.smooth) SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
        // SDL mirrors and then turns. A diagonal flip is a flip in y and a quarter turn.
        const bool turns = item.flipDiagonal;
        if (turns) to = {to.x + (to.w - to.h) / 2, to.y + (to.h - to.w) / 2, to.h, to.w};
        const auto flip = SDL_RendererFlip((turns ? item.flipY : item.flipX) * SDL_FLIP_HORIZONTAL |
                                           (turns ? !item.flipX : item.flipY) * SDL_FLIP_VERTICAL);
        SDL_RenderCopyExF(renderer_, texture, item.kind == Text ? nullptr : &from, &to,
                          item.angle * 180 / pi + (turns ? 90 : 0), nullptr, flip);
    }
}

/// Every shape is a box with round corners: an ellipse is all corners.
void Painter::drawShape(const DrawList::Item& item) {
    const SDL_FPoint radius =
        item.kind == Ellipse ? SDL_FPoint{item.w / 2, item.h / 2} : SDL_FPoint{item.radius, item.radius};
    const int corners = radius.x > 0 ? 48 : 4;
    std::vector<SDL_Vertex> rim;
    std::vector<int> fan;
    for (int i = 0; i < corners; ++i) {
        const float turn = (float(i) + 0.5F) * 2 * pi / float(corners);
        const float x = std::copysign(item.w / 2 - radius.x, std::cos(turn)) + std::cos(turn) * radius.x;
        const float y = std::copysign(item.h / 2 - radius.y, std::sin(turn)) + std::sin(turn) * radius.y;
        const Color color = item.kind == Gradient && y > 0 ? item.bottomColor : item.color;
        rim.push_back({{item.x + item.w / 2 + x * std::cos(item.angle) - y * std::sin(item.angle),
                        item.y + item.h / 2 + x * std::sin(item.angle) + y * std::cos(item.angle)},
                       {color.red, color.green, color.blue, color.alpha},
                       {}});
        if (i >= 2) fan.insert(fan.end(), {0, i - 1, i});
    }
    SDL_RenderGeometry(renderer_, nullptr, rim.data(), corners, fan.data(), int(fan.size()));
}

TTF_Font* Painter::fontOf(const TextStyle& style) {
    if (!style.font) return font_;
    auto& font = gameFonts_[style.font];
    const std::string_view bytes = style.font->bytes();
    if (!font)
        font.reset(TTF_OpenFontRW(SDL_RWFromConstMem(bytes.data(), int(bytes.size())), 1, fontSize),
                   TTF_CloseFont);
    return font ? font.get() : font_;
}

SDL_Texture* Painter::textureOf(std::string_view text, const TextStyle& style) {
    const long width = std::lround(style.width / style.size * fontSize + 0.01);
    TTF_Font* font = fontOf(style);
    auto& texture = texts_[{std::string(text), width, int(style.align), style.bold, style.smooth, font}];
    if (texture) return texture.get();
    TTF_SetFontStyle(font, style.bold ? TTF_STYLE_BOLD : TTF_STYLE_NORMAL);
    TTF_SetFontWrappedAlign(font, int(style.align));  // Left, centre and right are 0, 1 and 2 in SDL too.
    SDL_Surface* letters =
        TTF_RenderUTF8_Blended_Wrapped(font, std::string(text).c_str(), {255, 255, 255, 255}, Uint32(width));
    texture.reset(SDL_CreateTextureFromSurface(renderer_, letters), SDL_DestroyTexture);
    SDL_FreeSurface(letters);
    SDL_SetTextureScaleMode(texture.get(), style.smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    return texture.get();
}

SDL_Texture* Painter::textureOf(std::uint16_t image) {
    auto& texture = images_[image];
    if (texture) return texture.get();
    const Bitmap bitmap = engine_.bitmap(image);
    texture.reset(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                    int(bitmap.width), int(bitmap.height)),
                  SDL_DestroyTexture);
    SDL_UpdateTexture(texture.get(), nullptr, bitmap.rgba.data(), int(bitmap.width * 4));
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    return texture.get();
}
