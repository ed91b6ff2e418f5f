// The table `gfx`.

#include <algorithm>

#include "core/script/properties.hpp"
#include "core/script/standard_library.hpp"
#include "loopgraph/body.hpp"
#include "loopgraph/world.hpp"

namespace loopgraph::script {
namespace {

DrawList& screenOf(lua_State* lua) {
    ScriptContext& script = ScriptContext::of(lua);
    if (!script.isDrawing) raiseError(lua, "Only `draw` can draw.");
    return *script.screen;
}

Color colorArgument(lua_State* lua, int index) {
    return StackValue{lua, index, "color"}.orElse(white);
}

template <void (DrawList::*draw)(const Box&, Color, double)>
int filledBox(lua_State* lua) {
    const Box box = boxArguments(lua, 1);
    (screenOf(lua).*draw)(box, colorArgument(lua, 5), StackValue{lua, 6, "angle"}.orElse(0.0));
    return 0;
}

int circle(lua_State* lua) {
    const Point center = pointArguments(lua, 1);
    screenOf(lua).circle(center, StackValue{lua, 3, "radius"}.as<double>(), colorArgument(lua, 4));
    return 0;
}

int line(lua_State* lua) {
    const Point from = pointArguments(lua, 1);
    screenOf(lua).line(from, pointArguments(lua, 3), colorArgument(lua, 5),
                       StackValue{lua, 6, "thickness"}.orElse(1.0));
    return 0;
}

struct ModeOptions {
    DrawMode mode;
    bool isInWorld = false;
    std::optional<int> layer;
};
template <auto mode>
constexpr std::array blendProperties{field<mode, &DrawMode::opacity>("opacity"),
                                     field<mode, &DrawMode::blend>("blend")};
template <auto mode>
constexpr auto modeProperties = joined(blendProperties<mode>,
                                       std::array{field<mode, &DrawMode::pivot, &Point::x>("pivot_x"),
                                                  field<mode, &DrawMode::pivot, &Point::y>("pivot_y")});
constexpr auto modeOptionProperties =
    joined(modeProperties<&ModeOptions::mode>,
           std::array{field<&ModeOptions::isInWorld>("world"), field<&ModeOptions::layer>("layer")});
constexpr PropertySet modeType{"mode", modeOptionProperties};

int setDrawMode(lua_State* lua) {
    ModeOptions options;
    readOptions({lua, 1, "mode"}, modeType, &options);
    if (options.isInWorld || options.layer) options.mode.view = readableLoop(lua).world().view(options.layer);
    screenOf(lua).setMode(options.mode);
    return 0;
}

/// What a style starts from. Its own opacity multiplies that of `gfx.mode`.
DrawMode modeForStyle(lua_State* lua) {
    DrawMode mode = screenOf(lua).mode();
    mode.opacity = 1;
    return mode;
}

template <class Draw>
void drawInMode(lua_State* lua, DrawMode mode, const Draw& draw) {
    DrawList& screen = screenOf(lua);
    const DrawMode outer = screen.mode();
    mode.opacity = std::clamp(mode.opacity, 0.0, 1.0) * outer.opacity;
    screen.setMode(mode);
    draw(screen);
    screen.setMode(outer);
}

struct ImageStyle {
    DrawMode mode;
    Sprite sprite;
    std::optional<double> w, h;
    Color color = white;
    double angle = 0;
};
constexpr auto imageProperties =
    joined(std::array{field<&ImageStyle::w>("w"), field<&ImageStyle::h>("h"),
                      field<&ImageStyle::color>("color"), field<&ImageStyle::angle>("angle")},
           joined(spriteProperties<&ImageStyle::sprite>, modeProperties<&ImageStyle::mode>));
constexpr PropertySet imageType{"image style", imageProperties};

int image(lua_State* lua) {
    ImageStyle style{.mode = modeForStyle(lua),
                     .sprite = {.image = readableLoop(lua).image(StackValue{lua, 1, "path"}.text())}};
    const Point corner = pointArguments(lua, 2);
    readOptions({lua, 4, "style"}, imageType, &style);
    const Box box{corner.x, corner.y, style.w.value_or(style.sprite.width()),
                  style.h.value_or(style.sprite.height())};
    drawInMode(lua, style.mode,
               [&](DrawList& screen) { screen.image(style.sprite, box, style.color, style.angle); });
    return 0;
}

int imageSize(lua_State* lua) {
    const Image found = readableLoop(lua).image(StackValue{lua, 1, "path"}.text());
    return returnValues(lua, found.width, found.height);
}

struct TextOptions {
    DrawMode mode{};
    TextStyle style{};
};

void setAlign(const StackValue& given, void* options) {
    constexpr std::array<std::string_view, 3> words{"left", "center", "right"};
    const auto* found = std::ranges::find(words, given.text());
    if (found == words.end()) given.refuse(R"("left", "center" or "right")");
    static_cast<TextOptions*>(options)->style.align = static_cast<TextStyle::Align>(found - words.begin());
}

void setFont(const StackValue& given, void* options) {
    static_cast<TextOptions*>(options)->style.font = readableLoop(given.lua).font(given.text());
}

constexpr auto textProperties = joined(
    std::array{field<&TextOptions::style, &TextStyle::size>("size"),
               field<&TextOptions::style, &TextStyle::color>("color"), Property{"align", nullptr, setAlign},
               field<&TextOptions::style, &TextStyle::width>("width"),
               field<&TextOptions::style, &TextStyle::bold>("bold"), Property{"font", nullptr, setFont},
               field<&TextOptions::style, &TextStyle::smooth>("smooth"),
               field<&TextOptions::style, &TextStyle::lineHeight>("line_height")},
    blendProperties<&TextOptions::mode>);
constexpr PropertySet textType{"text style", textProperties};

/// From a colour or a table.
void readTextOptions(lua_State* lua, int index, TextOptions& options) {
    if (lua_type(lua, index) == LUA_TSTRING) {
        options.style.color = colorArgument(lua, index);
    } else {
        readOptions({lua, index, "style"}, textType, &options);
    }
}

int text(lua_State* lua) {
    const Point corner = pointArguments(lua, 2);
    TextOptions options{.mode = modeForStyle(lua)};
    readTextOptions(lua, 4, options);
    const std::string_view letters = pushDisplayText(lua, 1);
    drawInMode(lua, options.mode,
               [&](DrawList& screen) { screen.text(letters, corner.x, corner.y, options.style); });
    return 0;
}

int textSize(lua_State* lua) {
    TextOptions options;
    readTextOptions(lua, 2, options);
    luaL_checkany(lua, 1);
    const Point measured = measureText(pushDisplayText(lua, 1), options.style);
    return returnValues(lua, measured.x, measured.y);
}

int size(lua_State* lua) {
    const Point screen = readableLoop(lua).world().screenSize();
    return returnValues(lua, static_cast<int>(screen.x), static_cast<int>(screen.y));
}

}  // namespace

void bindDrawing(lua_State* lua) {
    setGlobalTable(lua, "gfx",
                   {{"circle", catching<circle>},
                    {"ellipse", catching<filledBox<&DrawList::ellipse>>},
                    {"image", catching<image>},
                    {"image_size", catching<imageSize>},
                    {"line", catching<line>},
                    {"mode", catching<setDrawMode>},
                    {"rect", catching<filledBox<&DrawList::rect>>},
                    {"size", size},
                    {"text", catching<text>},
                    {"text_size", catching<textSize>}});
}

}  // namespace loopgraph::script
