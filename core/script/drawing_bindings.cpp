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

struct ImageStyle {
    Sprite sprite;
    std::optional<double> w, h;
    Color color = white;
    double angle = 0;
};
constexpr auto imageProperties =
    joined(std::array{field<&ImageStyle::w>("w"), field<&ImageStyle::h>("h"),
                      field<&ImageStyle::color>("color"), field<&ImageStyle::angle>("angle")},
           spriteProperties<&ImageStyle::sprite>);
constexpr PropertySet imageType{"image style", imageProperties};

int image(lua_State* lua) {
    ImageStyle style{.sprite = {.image = readableLoop(lua).image(StackValue{lua, 1, "path"}.text())}};
    const Point corner = pointArguments(lua, 2);
    readOptions({lua, 4, "style"}, imageType, &style);
    const Box box{corner.x, corner.y, style.w.value_or(style.sprite.width()),
                  style.h.value_or(style.sprite.height())};
    screenOf(lua).image(style.sprite, box, style.color, style.angle);
    return 0;
}

int imageSize(lua_State* lua) {
    const Image found = readableLoop(lua).image(StackValue{lua, 1, "path"}.text());
    return returnValues(lua, found.width, found.height);
}

void setAlign(const StackValue& given, void* style) {
    constexpr std::array<std::string_view, 3> words{"left", "center", "right"};
    const auto* found = std::ranges::find(words, given.text());
    if (found == words.end()) given.refuse(R"("left", "center" or "right")");
    static_cast<TextStyle*>(style)->align = static_cast<TextStyle::Align>(found - words.begin());
}

constexpr std::array textProperties{field<&TextStyle::size>("size"), field<&TextStyle::color>("color"),
                                    Property{"align", nullptr, setAlign}, field<&TextStyle::width>("width"),
                                    field<&TextStyle::bold>("bold")};
constexpr PropertySet textType{"text style", textProperties};

int text(lua_State* lua) {
    const Point corner = pointArguments(lua, 2);
    TextStyle style;
    if (lua_type(lua, 4) == LUA_TSTRING) {
        style.color = colorArgument(lua, 4);
    } else {
        readOptions({lua, 4, "style"}, textType, &style);
    }
    screenOf(lua).text(pushDisplayText(lua, 1), corner.x, corner.y, style);
    return 0;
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
                    {"rect", catching<filledBox<&DrawList::rect>>},
                    {"size", size},
                    {"text", catching<text>}});
}

}  // namespace loopgraph::script
