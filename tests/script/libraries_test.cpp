// What libraries that were written for other Lua hosts rely on.

#include <QTest>

#include "tests/script/scripted.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

class LibrariesTest : public QObject {
    Q_OBJECT

private slots:
    void theNamesOfOlderLuasAreThere() {
        const Scripted game(
            R"(log(math.pow(2, 3), math.atan2(0, 1), math.log10(100), math.ldexp(1, 4), math.frexp(8))
            log(math.cosh(0), math.sinh(0), math.tanh(0), loadstring("return 7")(), unpack{1, 2}))");
        QCOMPARE(game.output(), "8.0 0.0 2.0 16.0 0.5 4\n1.0 0.0 0.0 7 1 2");
    }

    void aFolderWithInitIsAModule() {
        Scripted game(
            {{"a.lua", R"(log(require("lib.shapes").name, require "lib/shapes/init" == require "lib.shapes",
                                        require "both.init", require "both")
                                    function draw() require "lib.shapes" end)"},
             {"lib/shapes/init.lua", "return {name = require(... .. '.circle')}"},
             {"lib/shapes/circle.lua", "return 'circle'"},
             {"both/init.lua", "return 'folder'"},
             {"both.lua", "return 'file'"}});
        QCOMPARE(game.step().output(), "circle true folder file");
    }

    void aClassLibraryKnowsItsSubclassesWeakly() {
        const Scripted game(R"(
            local function class(name, parent)
              local new = {name = name, children = setmetatable({}, {__mode = "k"})}
              new.__index = new
              if parent then parent.children[new] = true end
              return setmetatable(new, {__index = parent, __call = function(self) return setmetatable({}, self) end})
            end
            local animal = class "animal"
            local cat = class("cat", animal)
            class("dodo", animal)
            function animal:hello() return self.name end
            for child in pairs(animal.children) do log(child():hello()) end
            collectgarbage()
            for child in pairs(animal.children) do log(child == cat) end)");
        QCOMPARE(game.output(), "cat\ndodo\ntrue");
    }

    void weakEntriesGoAtTheSameStepsHoweverMuchGarbageIsMade() {
        const auto logWith = [](int garbage) {
            Scripted game(concat("local garbage = ", garbage, R"(
                local byKey, late, seen = setmetatable({}, {__mode = "k"}), setmetatable({}, {}), 0
                getmetatable(late)["__" .. "mode"] = "v"
                local function count(t) local n = 0 for _ in pairs(t) do n = n + 1 end return n end
                function update()
                  for _ = 1, garbage do local _ = {} end
                  if count(byKey) ~= seen or count(late) ~= seen then log(seen, count(byKey), count(late)) seen = 0 end
                  seen = seen + 1
                  byKey[{}], late[seen] = true, {}
                  assert(getmetatable(byKey).__mode == "k")
                end
                function draw()
                  if garbage > 0 then next(byKey, (next(byKey))) end
                  if garbage > 0 and seen % 50 == 0 then collectgarbage() end
                end)"));
            return game.step(700).output();
        };
        QCOMPARE(logWith(0), "300 0 0\n300 0 0");
        QCOMPARE(logWith(1000), "300 0 0\n300 0 0");
    }

    void aWeakCacheDoesNotFillTheMemory() {
        Scripted game(R"(local cache = setmetatable({}, {__mode = "k"})
            function update() cache[{}] = ("x"):rep(1000) end)");
        const auto memory = [&] { return game.run.script(0)->memory(); };
        QCOMPARE(game.step(6000).error(), "");
        QVERIFY(memory() < 1'000'000);
    }
};

QTEST_APPLESS_MAIN(LibrariesTest)
#include "libraries_test.moc"
