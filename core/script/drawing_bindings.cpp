// The table `gfx`.

#include <algorithm>

#include "core/script/library.hpp"
#include "core/script/properties.hpp"
#include "loopgraph/body.hpp"
#include "loopgraph/world.hpp"

namespace loopgraph::script {
namespace {

DrawList& screenOf(lua_State* lua) {
    Script& script = Script::of(lua);
    if (!script.isDrawing) fail(lua, "Only `draw` can draw.");
    return *script.screen;
}

Color colorArgument(lua_State* lua, int index) {
    return Given{lua, index, "color"}.orElse(white);
}

template <void (DrawList::*draw)(const Box&, Color, double)>
int filledBox(lua_State* lua) {
    const Box box = boxArguments(lua, 1);
    (screenOf(lua).*draw)(box, colorArgument(lua, 5), Given{lua, 6, "angle"}.orElse(0.0));
    return 0;
}

int circle(lua_State* lua) {
    const Point center = pointArguments(lua, 1);
    screenOf(lua).circle(center, Given{lua, 3, "radius"}.as<double>(), colorArgument(lua, 4));
    return 0;
}

int line(lua_State* lua) {
    const Point from = pointArguments(lua, 1);
    screenOf(lua).line(from, pointArguments(lua, 3), colorArgument(lua, 5),
                       Given{lua, 6, "thickness"}.orElse(1.0));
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
constexpr Shape imageShape{"image style", imageProperties};

int image(lua_State* lua) {
    ImageStyle style{.sprite = {.image = reading(lua).image(Given{lua, 1, "path"}.text())}};
    const Point corner = pointArguments(lua, 2);
    readOptions({lua, 4, "style"}, imageShape, &style);
    const Box box{corner.x, corner.y, style.w.value_or(style.sprite.width()),
                  style.h.value_or(style.sprite.height())};
    screenOf(lua).image(style.sprite, box, style.color, style.angle);
    return 0;
}

int imageSize(lua_State* lua) {
    const Image found = reading(lua).image(Given{lua, 1, "path"}.text());
    push(lua, found.width);
    push(lua, found.height);
    return 2;
}

void setAlign(const Given& given, void* style) {
    constexpr std::array<std::string_view, 3> words{"left", "center", "right"};
    const auto* found = std::ranges::find(words, given.text());
    if (found == words.end()) given.refuse(R"("left", "center" or "right")");
    static_cast<TextStyle*>(style)->align = static_cast<TextStyle::Align>(found - words.begin());
}

constexpr std::array textProperties{field<&TextStyle::size>("size"), field<&TextStyle::color>("color"),
                                    Property{"align", nullptr, setAlign}, field<&TextStyle::width>("width"),
                                    field<&TextStyle::bold>("bold")};
constexpr Shape textShape{"text style", textProperties};

int text(lua_State* lua) {
    const Point corner = pointArguments(lua, 2);
    TextStyle style;
    if (lua_type(lua, 4) == LUA_TSTRING) {
        style.color = colorArgument(lua, 4);
    } else {
        readOptions({lua, 4, "style"}, textShape, &style);
    }
    screenOf(lua).text(pushShown(lua, 1), corner.x, corner.y, style);
    return 0;
}

int size(lua_State* lua) {
    const Point screen = reading(lua).world().screenSize();
    push(lua, static_cast<int>(screen.x));
    push(lua, static_cast<int>(screen.y));
    return 2;
}

}  // namespace

void bindDrawing(lua_State* lua) {
    setGlobalTable(lua, "gfx",
                   {{"circle", bridged<circle>},
                    {"ellipse", bridged<filledBox<&DrawList::ellipse>>},
                    {"image", bridged<image>},
                    {"image_size", bridged<imageSize>},
                    {"line", bridged<line>},
                    {"rect", bridged<filledBox<&DrawList::rect>>},
                    {"size", size},
                    {"text", bridged<text>}});
}

}  // namespace loopgraph::script
