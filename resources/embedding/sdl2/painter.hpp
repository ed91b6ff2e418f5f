#pragma once

#include <map>
#include <string>

#include <SDL.h>
#include <SDL_ttf.h>
#include <loopgraph/engine.hpp>

/// A window, and the engine's pictures in it, by SDL's renderer.
class Painter {
public:
    /// Throws if there can be no window.
    explicit Painter(const loopgraph::Engine& engine);
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();

    /// `typed` is the line at the prompt.
    void paint(const loopgraph::Engine::Picture& picture, const std::string& typed);

private:
    using Item = loopgraph::DrawList::Item;

    void paint(const loopgraph::DrawList& drawing);
    void paintShape(const Item& item);
    void paintImage(const Item& item);
    /// Gives its height.
    float write(const std::string& text, float x, float y, const loopgraph::TextStyle& style);
    void writeCard(const loopgraph::Engine::Layer& layer);
    void writeTranscript(const std::vector<std::string>& paragraphs, const std::string& typed);
    void dim();

    const loopgraph::Engine& engine_;
    SDL_FPoint size_;
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    TTF_Font* font_ = nullptr;
    std::map<std::uint32_t, SDL_Texture*> images_;  // The renderer frees them.
};
