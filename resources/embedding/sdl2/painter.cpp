#include "painter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include <SDL_image.h>

using namespace loopgraph;

namespace {

constexpr int zoom = 2;
constexpr float pi = std::numbers::pi_v<float>;
constexpr Color grey{170, 180, 200};
constexpr Color gold{255, 210, 90};
constexpr auto centred = TextStyle::Align::Center;

SDL_Color sdl(Color color) {
    return {color.red, color.green, color.blue, color.alpha};
}

}  // namespace

Painter::Painter(const Engine& engine)
    : engine_(engine),
      size_{static_cast<float>(engine.screenSize().x), static_cast<float>(engine.screenSize().y)} {
    const auto width = static_cast<int>(size_.x);
    const auto height = static_cast<int>(size_.y);
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || TTF_Init() != 0 || !(font_ = TTF_OpenFont(FONT, 16)) ||
        SDL_CreateWindowAndRenderer(width * zoom, height * zoom, SDL_WINDOW_RESIZABLE, &window_,
                                    &renderer_) != 0)
        throw std::runtime_error(SDL_GetError());
    SDL_SetWindowTitle(window_, engine.title().c_str());
    // Mouse events then come in the game's own pixels too.
    SDL_RenderSetLogicalSize(renderer_, width, height);
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
}

Painter::~Painter() {
    TTF_CloseFont(font_);
    TTF_Quit();
    SDL_DestroyRenderer(renderer_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

void Painter::paint(const Engine::Picture& picture, const std::string& typed) {
    SDL_SetRenderDrawColor(renderer_, 22, 38, 63, 255);
    SDL_RenderClear(renderer_);
    for (const Engine::Layer& layer : picture.layers) {
        if (layer.drawing) paint(*layer.drawing);
        if (layer.takesCommands) {
            writeTranscript(picture.transcript, typed);
        } else if (!layer.drawing || !layer.menu.empty()) {
            writeCard(layer);
        }
    }
    float y = size_.y - 24 * static_cast<float>(picture.captions.size() + 1);
    for (const std::string& caption : picture.captions)
        y += write(caption, size_.x / 2, y, {.align = centred});
    SDL_RenderPresent(renderer_);
}

void Painter::paint(const DrawList& drawing) {
    for (const Item& item : drawing.items()) {
        if (item.kind == Item::Kind::Text) {
            const DrawList::Text text = drawing.textOf(item);
            write(std::string(text.letters), item.x, item.y, text.style);
        } else {
            item.kind == Item::Kind::Image ? paintImage(item) : paintShape(item);
        }
    }
}

void Painter::paintShape(const Item& item) {
    const bool isRect = item.kind == Item::Kind::Rect;
    const int corners = isRect ? 4 : 32;
    const float reach = isRect ? std::numbers::sqrt2_v<float> / 2 : 0.5F;
    std::vector<SDL_Vertex> rim;
    std::vector<int> fan;
    for (int i = 0; i < corners; ++i) {
        const float turn = (static_cast<float>(i) + 0.5F) * 2 * pi / static_cast<float>(corners);
        const float x = std::cos(turn) * reach * item.w;
        const float y = std::sin(turn) * reach * item.h;
        rim.push_back({{item.x + item.w / 2 + x * std::cos(item.angle) - y * std::sin(item.angle),
                        item.y + item.h / 2 + x * std::sin(item.angle) + y * std::cos(item.angle)},
                       sdl(item.color),
                       {}});
        if (i >= 2) fan.insert(fan.end(), {0, i - 1, i});
    }
    SDL_RenderGeometry(renderer_, nullptr, rim.data(), corners, fan.data(), static_cast<int>(fan.size()));
}

void Painter::paintImage(const Item& item) {
    SDL_Texture*& image = images_[item.index];
    if (!image) image = IMG_LoadTexture(renderer_, engine_.imagePath(item).c_str());
    if (!image) throw std::runtime_error(SDL_GetError());
    SDL_SetTextureColorMod(image, item.color.red, item.color.green, item.color.blue);
    SDL_SetTextureAlphaMod(image, item.color.alpha);
    const SDL_Rect from{item.source.x, item.source.y, item.source.w, item.source.h};
    const SDL_FRect to{item.x, item.y, item.w, item.h};
    const int flip = (item.flipX ? SDL_FLIP_HORIZONTAL : 0) | (item.flipY ? SDL_FLIP_VERTICAL : 0);
    SDL_RenderCopyExF(renderer_, image, &from, &to, item.angle * 180 / pi, nullptr, SDL_RendererFlip(flip));
}

float Painter::write(const std::string& text, float x, float y, const TextStyle& style) {
    const auto side = static_cast<int>(style.align);  // Left, centre and right are 0, 1 and 2 in SDL too.
    TTF_SetFontSize(font_, static_cast<int>(style.size * zoom));
    TTF_SetFontStyle(font_, style.bold ? TTF_STYLE_BOLD : TTF_STYLE_NORMAL);
    TTF_SetFontWrappedAlign(font_, side);
    SDL_Surface* letters = TTF_RenderUTF8_Blended_Wrapped(font_, text.c_str(), sdl(style.color),
                                                          static_cast<Uint32>(style.width * zoom));
    if (!letters) return 0;
    SDL_FRect to{x, y, static_cast<float>(letters->w) / zoom, static_cast<float>(letters->h) / zoom};
    to.x += (static_cast<float>(style.width) - to.w) * static_cast<float>(side) / 2;
    SDL_Texture* texture = SDL_CreateTextureFromSurface(renderer_, letters);
    SDL_RenderCopyF(renderer_, texture, nullptr, &to);
    SDL_DestroyTexture(texture);
    SDL_FreeSurface(letters);
    return to.h;
}

void Painter::writeCard(const Engine::Layer& layer) {
    auto next = [&, y = size_.y * (layer.drawing ? 0.6F : 0.2F)](const std::string& text, double size,
                                                                 Color color) mutable {
        y += write(text, 20, y, {size, color, centred, size_.x - 40}) + 6;
    };
    if (!layer.drawing) {
        dim();
        next(layer.label, 36, white);
        next(layer.text, 16, white);
    }
    for (std::size_t i = 0; i < layer.menu.size(); ++i)
        next(layer.menu[i], 20, i == layer.selected ? gold : grey);
    for (const std::string& way : layer.ways) next(way, 13, grey);
}

void Painter::writeTranscript(const std::vector<std::string>& paragraphs, const std::string& typed) {
    dim();
    const TextStyle style{.size = 13, .width = size_.x - 40};
    const auto lastCommand = std::find_if(paragraphs.rbegin(), paragraphs.rend(),
                                          [](const std::string& each) { return each.starts_with("> "); });
    float y = 16;
    for (auto each = lastCommand.base(); each != paragraphs.end(); ++each)
        y += write(*each, 20, y, style) + 6;
    write("> " + typed, 20, size_.y - 30, {.size = 13, .color = gold});
}

void Painter::dim() {
    SDL_SetRenderDrawColor(renderer_, 8, 12, 24, 190);
    SDL_RenderFillRect(renderer_, nullptr);
}
