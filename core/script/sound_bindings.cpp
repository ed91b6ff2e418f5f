// The table `sound`.

#include <array>

#include "core/script/properties.hpp"
#include "loopgraph/body.hpp"

namespace loopgraph::script {
namespace {

Sounds& soundsOf(lua_State* lua) {
    return writableLoop(lua, "start or change a sound").sounds();
}

Sound soundArgument(lua_State* lua) {
    return readableLoop(lua).sound(StackValue{lua, 1, "path"}.text());
}

Sounds::Id voiceArgument(lua_State* lua) {
    return static_cast<Sounds::Id>(StackValue{lua, 1, "voice"}.as<std::int64_t>());
}

constexpr std::array soundProperties{
    field<&SoundStyle::volume>("volume"), field<&SoundStyle::pitch>("pitch"),
    field<&SoundStyle::pan>("pan"),       field<&SoundStyle::repeats>("repeats"),
    field<&SoundStyle::fade>("fade"),     field<&SoundStyle::lasting>("lasting")};
constexpr PropertySet soundType{"sound style", soundProperties};

int play(lua_State* lua) {
    SoundStyle style;
    readOptions({lua, 2, "style"}, soundType, &style);
    return returnValues(lua, static_cast<std::uint64_t>(soundsOf(lua).play(soundArgument(lua), style)));
}

int music(lua_State* lua) {
    Sounds& sounds = soundsOf(lua);
    SoundStyle style;
    if (lua_istable(lua, 2)) {
        readOptions({lua, 2, "style"}, soundType, &style);
    } else {
        style.volume = StackValue{lua, 2, "volume"}.orElse(1.0);
    }
    if (lua_isnoneornil(lua, 1)) {
        sounds.stop(sounds.music(), style.fade);
        return 0;
    }
    return returnValues(lua, static_cast<std::uint64_t>(sounds.playMusic(soundArgument(lua), style)));
}

int stop(lua_State* lua) {
    soundsOf(lua).stop(voiceArgument(lua), StackValue{lua, 2, "fade"}.orElse(0.0));
    return 0;
}

int setVolume(lua_State* lua) {
    soundsOf(lua).setVolume(voiceArgument(lua), StackValue{lua, 2, "volume"}.as<double>(),
                            StackValue{lua, 3, "fade"}.orElse(0.0));
    return 0;
}

}  // namespace

void bindSound(lua_State* lua) {
    setGlobalTable(lua, "sound",
                   {{"music", catching<music>},
                    {"play", catching<play>},
                    {"set_volume", catching<setVolume>},
                    {"stop", catching<stop>}});
}

}  // namespace loopgraph::script
