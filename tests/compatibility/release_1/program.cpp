// A program written against release 1, which uses every public C++ name.

#include <loopgraph/checking.hpp>
#include <loopgraph/game_widget.hpp>
#include <loopgraph/player.hpp>

using namespace loopgraph;

namespace {

void require(bool holds, int line) {
    if (!holds) throw std::runtime_error("Line " + std::to_string(line) + " of program.cpp does not hold.");
}
#define REQUIRE(...) require(__VA_ARGS__, __LINE__)

struct Falling final : Behaviour {
    void update(Object& self, double dt) override { self.angle += dt; }
    void touch(Object& self, Object& other) override { self.tag = other.tag; }
    void afterPhysics(Object& self, double /*dt*/) override { ++self.user; }
};

void useTiles(World& world) {
    TileMap& map = world.addTileMap(16, 8);
    map.origin = Point{.x = 500, .y = 0};
    map.layer = -1;
    map.visible = true;
    map.define('#', TileKind{.solid = true, .oneWay = false, .color = white, .sprite = {}});
    map.setRow(Cell{.column = 0, .row = 1}, "##");
    map.set({0, 1}, TileMap::empty);
    REQUIRE(map.kindOf('#').solid && map.get({1, 1}) == '#' && map.find('#').size() == 1);
    REQUIRE(map.cellAt({517, 9}) == Cell{1, 1} &&
            map.boxOf({1, 1}) == Box{.x = 516, .y = 8, .w = 16, .h = 8});
    map.clear();
}

Object& useObjects(World& world, const Sprite& sprite) {
    world.background = colorFrom(colorText(Color{.red = 1, .green = 2, .blue = 3, .alpha = 255}));
    world.layers[1] = World::Layer{.parallax = {1, 1}, .visible = true};
    Object& floor = world.spawn({0, 100, 100, 10});
    floor.tag = "floor";
    floor.oneWay = true;
    world.setSolid(floor);
    Object& hero = world.spawn({0, 0, 8, 8});
    hero.teleport({10, 91});
    hero.vx = hero.vy = hero.ax = 0;
    hero.ay = 900;
    hero.ghost = hero.round = !hero.visible;
    hero.color = white;
    hero.layer = 1;
    hero.sprite = sprite;
    hero.picture = Box{0, 0, hero.w, hero.h};
    world.setBehaviour(hero, std::make_shared<Falling>(),
                       {.update = true, .touch = true, .afterPhysics = true});
    world.animate(hero, Animation{.first = 0, .count = 2, .fps = 10, .repeats = true});
    world.remove(world.spawn({}));
    world.camera = World::Camera{
        .x = 4, .y = 6, .zoom = 2, .follow = ObjectId::None, .lag = 0, .bounds = {}, .previous = {}};
    REQUIRE(world.count() == 2 && world.objects().size() == 2 && world.find(hero.id()) == &hero);
    REQUIRE(world.objectsAt({1, 101}) == world.objectsIn({0, 101, 1, 1}) &&
            world.isSolidIn(floor.box(), hero.id()));
    REQUIRE(world.toScreen(world.toWorld({10, 10})) == Point{10, 10} && world.screenSize().x == 320);
    REQUIRE(floor.isSolid() && !hero.isRemoved() && hero.hooks().touch && hero.animation().count == 2);
    REQUIRE(!world.hasFinishedAnimation(hero) && hero.previous == Point{hero.x, hero.y});
    const Box box = floor.box().movedBy({Box::hair, 0});
    REQUIRE(box.right() > 100 && box.bottom() == 110 && box.contains(box.center()) && box.overlaps(box));
    return hero;
}

class Yard final : public Body {
    void init(Services& loop) override {
        const Image image = loop.image("dot.png");
        REQUIRE(image && image.id != 0 && image.width == image.height && loop.pathOf(image) == "dot.png");
        sprite_ = {
            .image = image, .frameWidth = 4, .frameHeight = 4, .frame = 1, .flipX = true, .flipY = false};
        REQUIRE(sprite_.width() == 4 && sprite_.height() == 4);
        useTiles(loop.world());
        hero_ = &useObjects(loop.world(), sprite_);

        Sounds& sounds = loop.sounds();
        const Sound tick = loop.sound("tick.wav");
        sounds.stop(sounds.play(tick, SoundStyle{.volume = 1, .pitch = 2, .pan = 0, .repeats = false}));
        sounds.setVolume(sounds.playMusic(tick, 1), 0.5);
        REQUIRE(sounds.music() != Sounds::Id::None && tick.id != 0);
        loop.timers().cancel(loop.timers().every(0.1, [] { REQUIRE(false); }));
        REQUIRE(loop.timers().after(0, [&loop] { loop.say("Soon"); }) != Timers::Id::None);

        loop.set("coins", Value(std::int64_t{3}));
        loop.keep("n", 1);
        loop.store("key", "value");
        REQUIRE(std::get<std::int64_t>(loop.get("coins")) == 3 && std::any_cast<int>(*loop.kept("n")) == 1);
        REQUIRE(loop.stored("key") == "value" && loop.read("library.lua", 100).starts_with("return"));
        REQUIRE(loop.id() == "yard" && loop.params() == "{}" && loop.clock() == 0 && loop.random() < 1);
    }
    void event(Services& loop, const InputEvent& input) override {
        using Type = InputEvent::Type;
        if (input.type == Type::Press) REQUIRE(loop.held(input.key) && loop.pressed(input.key));
        if (input.type == Type::Release) REQUIRE(loop.released(input.key) && loop.heldFor(input.key) >= 0);
        if (input.type == Type::Mouse) REQUIRE(input.mouse == loop.mouse());
        if (input.type == Type::Command) loop.log(input.text);
    }
    void update(Services& loop, double /*dt*/) override {
        if (loop.held("S")) loop.signal("never");
    }
    void afterPhysics(Services& /*loop*/, double /*dt*/) override {
        REQUIRE(hero_->blocked == Sides{.left = false, .right = false, .up = false, .down = true});
        REQUIRE(hero_->ground != ObjectId::None && hero_->tag == "floor" && hero_->user > 0);
    }
    void draw(const Services& loop, DrawList& screen, double /*alpha*/) const override {
        screen.clear();
        screen.image(sprite_, 0, 0);
        screen.image(sprite_, {0, 0, 8, 8}, white, 1);
        screen.rect({0, 0, loop.world().screenSize().x, 1}, white, 0);
        screen.ellipse({0, 0, 1, 1}, white, 0);
        screen.circle({1, 1}, 1, white);
        screen.line({0, 0}, {1, 1}, white, 1);
        screen.text("Zoë", 0, 0,
                    {.size = 9, .color = white, .align = TextStyle::Align::Right, .width = 0, .bold = true});
    }
    void pause(Services& /*loop*/) override {}
    void resume(Services& /*loop*/, std::string_view /*result*/) override {}
    void finish(Services& /*loop*/) override {}

    Sprite sprite_;
    Object* hero_ = nullptr;
};

void usePicture(Engine& engine) {
    const Engine::Picture& picture = engine.picture();
    const Engine::Layer& top = picture.layers.back();
    REQUIRE(top.label == "yard" && top.text.empty() && top.ways.empty() && top.menu.size() == top.selected);
    REQUIRE(!top.takesCommands && picture.transcript.empty() && picture.captions.back() == "Soon");
    using Item = DrawList::Item;
    const std::vector<Item>& items = top.drawing->items();
    const Item& image = items.at(0);
    REQUIRE(image.kind == Item::Kind::Image && image.flipX && !image.flipY && image.color == white &&
            image.index != 0);
    REQUIRE(image.x + image.y + image.angle == 0 && image.w == image.h &&
            engine.imagePath(image).ends_with("/dot.png"));
    REQUIRE(image.source == Item::Pixels{.x = 4, .y = 0, .w = 4, .h = 4});
    REQUIRE(items.at(2).kind == Item::Kind::Rect && items.at(3).kind == Item::Kind::Ellipse);
    const DrawList::Text text = top.drawing->textOf(items.at(6));
    REQUIRE(items.at(6).kind == Item::Kind::Text && text.letters == "Zoë" && text.style.bold);
    const Engine::Voice music = engine.voices().at(0);
    REQUIRE(music.id != 0 && music.path.ends_with("/tick.wav") && music.style.repeats && !music.isPaused);
}

}  // namespace

/// It needs a display, and so is only compiled here.
int playInWindows(int argc, char** argv, const std::string& game) {
    GameWidget widget(nullptr);
    QObject::connect(&widget, &GameWidget::stackChanged, [&] { widget.signal(widget.stack().at(0)); });
    QObject::connect(&widget, &GameWidget::ended,
                     [&] { REQUIRE(!widget.isRunning() && !widget.error() && widget.get("best")); });
    widget.play(game, Options());
    widget.stop();
    return runPlayer(argc, argv, {{"yard", makeBody<Yard>}}, game);
}

/// Throws if anything is not as it was.
void runProgramOfRelease1(const std::string& folder) {
    const Bodies bodies{{"yard", makeBody<Yard>}};
    REQUIRE(!whyPlayFails(folder, folder + "/all.play", bodies));
    const Verdict verdict = checkGame(folder, 10);
    REQUIRE(verdict.isComplete);
    for (const Verdict::Finding& finding : verdict.findings)
        REQUIRE(!finding.isError && !finding.code.empty() && finding.message != finding.witness);

    std::string trace;
    Engine engine(folder, Options{.bodies = bodies,
                                  .seed = 7,
                                  .saveFolder = "",
                                  .onTrace = [&](std::string_view line) { trace += line; },
                                  .onWarning = [&](std::string_view line) { trace += line; }});
    REQUIRE(engine.title() == "Héritage" && engine.screenSize() == Point{320, 200} &&
            !engine.advance(Engine::Time(0)));
    engine.choose("Play");
    for (int i = 0; i < 30 && engine.stack().back() != "yard"; ++i) {
        engine.step();
        engine.press("C");
        engine.release("C");
    }
    engine.signal("unheard");
    engine.moveMouse({1, 2});
    engine.command("Hello");
    engine.step();
    REQUIRE(engine.error().value_or("").empty() && engine.get("coins") == Value(std::int64_t{3}));
    usePicture(engine);
    engine.quit();
    REQUIRE(!engine.isRunning() && trace.find("log \"Hello\"") != std::string::npos &&
            trace.find("unheard") != std::string::npos);
}
