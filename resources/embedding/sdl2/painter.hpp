#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>

#include <SDL.h>
#include <SDL_ttf.h>
#include <loopgraph/engine.hpp>

/// A window that measures text and draws the engine's frames with SDL's renderer.
class Painter final : public loopgraph::TextMeasurer {
public:
    /// Throws if there can be no window.
    explicit Painter(const loopgraph::Engine& engine);
    ~Painter() override;

    loopgraph::Point measure(std::string_view text, const loopgraph::TextStyle& style) override;
    void paint(const loopgraph::Frame& frame);

private:
    void draw(const loopgraph::DrawList& list);
    void drawShape(const loopgraph::DrawList::Item& item);
    TTF_Font* fontOf(const loopgraph::TextStyle& style);
    SDL_Texture* textureOf(std::string_view text, const loopgraph::TextStyle& style);
    SDL_Texture* textureOf(std::uint16_t image);

    const loopgraph::Engine& engine_;
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* fadingOut_ = nullptr;
    TTF_Font* font_ = nullptr;
    std::map<const loopgraph::Font*, std::shared_ptr<TTF_Font>> gameFonts_;
    std::map<std::uint16_t, std::shared_ptr<SDL_Texture>> images_;
    std::map<std::tuple<std::string, long, int, bool, bool, TTF_Font*>, std::shared_ptr<SDL_Texture>> texts_;
};
