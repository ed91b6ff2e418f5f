// Ordered traversal and kept tables. At the sizes here, quadratic time would pass the scripts' time limit.

#include <QTest>

#include "tests/script/scripted.hpp"

using namespace loopgraph;
using namespace loopgraph::test;

namespace {

RunOptions generous(std::size_t mebibytes = 512) {
    return {.limits = {.time = std::chrono::seconds(120), .memory = mebibytes << 20U}};
}

}  // namespace

class TablesTest : public QObject {
    Q_OBJECT

private slots:
    void aLargeTableIsTraversedInOneGo() {
        const Scripted game(R"(local t, n = {}, 0
            for i = 1, 1e5 do t["k" .. i] = 1 end
            for _, v in pairs(t) do n = n + v end
            for k, v in next, t do n = n + v t[k] = nil assert(next(t) ~= k) end log(n))",
                            generous());
        QCOMPARE(game.output(), "200000");
    }

    void aLargeTableIsDrainedInOneGo_data() {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("take");
        const QString first = "for key in pairs(t) do return key end";
        QTest::newRow("next") << "{}"
                              << "return (next(t))";
        QTest::newRow("pairs") << "{}" << first;
        QTest::newRow("pairs, with a metatable") << "setmetatable({}, {__index = table})" << first;
        QTest::newRow("the second key") << "{}"
                                        << "local key = next(t) return next(t, key) or key";
    }

    void aLargeTableIsDrainedInOneGo() {
        QFETCH(QString, table);
        QFETCH(QString, take);
        const QString script = R"(local t, n = %1, 0
            local function take() %2 end
            for i = 1, 5e4 do t[i] = true end
            for key in take do
              if t[key] then t[key % 2 == 0 and -key or "k" .. key] = false end
              t[key], n = nil, n + 1
            end log(n))";
        QCOMPARE(Scripted(QString(script).replace("%1", table).replace("%2", take).toStdString(), generous())
                     .output(),
                 "100000");
    }

    void theOrderHoldsWhateverHappensToATable() {
        Scripted game(R"(local keys, t, class = {}, {}, {}
            for i = -60, 60 do table.move({i + 0.0, i + 0.5}, 1, 2, #keys + 1, keys) end
            for i = 100, 160 do keys[#keys + 1] = "k" .. i end
            table.move({false, true}, 1, 2, #keys + 1, keys)
            for _ = 1, 60 do keys[#keys + 1] = {} end
            local function any() return keys[math.random(#keys)] end
            local function check(most, step, ...)
              local key, value = nil, nil
              for _, expected in ipairs(keys) do
                if t[expected] ~= nil then
                  key, value = step(t, key)
                  assert(key == expected and value == t[key] and (key ~= 1 or math.type(key) == "integer"))
                  most = most - 1
                  if most == 0 then return end
                end
              end
              assert(step(t, key) == nil)
            end
            local rare = {
              function() rawset(t, any(), 1) end,
              function() table.move({1, 1}, 1, 2, -math.random(60), t) end,
              function() assert(getmetatable(t) == nil or getmetatable(t) == class) end,
              function() setmetatable(t, not getmetatable(t) and class or nil) end,
              function() assert(not pcall(function() t[0 / 0] = 1 end) and not pcall(function() t[nil] = 1 end)) end,
              function() while next(t) ~= nil do t[next(t)] = nil end end,
              function() for _ = 1, 400 do t[any()] = 1 end end,
              function() for _ = 1, 200 do t[any()] = 1 end end,
              function() check(1000, math.random(2) == 1 and next or pairs(t)) end,
            }
            function update()
              assert(next(class) == nil)
              for round = 1, 100 do
                t[any()], t[any()], t[any()] = round, false, nil
                if math.random(30) == 1 then rare[math.random(#rare)]() end
                check(math.random(4), round % 3 == 0 and next or pairs(t))
                if round % 2 == 0 and next(t) ~= nil then t[next(t)] = nil end
              end
            end
            function draw() for _ = 1, 5 do check(3, next) end end)",
                      generous());
        QVERIFY2(game.step(100).error().empty(), game.error().c_str());
    }

    void anIndexLeavesATablesOwnNewIndexAlone() {
        const Scripted game(R"(local t, added = {}, 0
            for i = 1, 100 do t["k" .. i] = i end
            setmetatable(t, {__newindex = function() added = added + 1 end})
            for _ = 1, 5 do next(t) for _ in pairs(t) do break end end
            t.a = 1 rawset(t, "b", 2)
            log(added, next(t)))");
        QCOMPARE(game.output(), "1 b 2");
    }

    void aTableWithAnIndexCanBeKept() {
        const Scripted game(R"(local list = {}
            for i = 1, 100 do list[i] = i end
            for _ = 1, 9 do next(list) end
            log(getmetatable(list), #keep("list", list), rawlen(list), rawget(list, 7), next(list)))");
        QCOMPARE(game.output(), "nil 100 100 7 1 1");
    }

    void keptTablesMayShareALargeOne() {
        const Scripted game(R"(local level = {}
            for i = 1, 3e4 do level[i] = {x = i} end
            keep("level", level) keep("foes", {})
            for i = 1, 3e4 do kept.foes[i] = {level = kept.level} kept.foes[i].map = kept.level end
            log(#kept.foes, kept.foes[7].map == level, kept.foes[9].level[5].x))",
                            generous());
        QCOMPARE(game.output(), "30000 true 5");
    }

    void aDeepGraphOfSharedNodesIsKept() {
        const Scripted game(R"(local node = {text = "end"}
            for i = 1, 5000 do node = {text = "q" .. i, yes = node, no = node} end
            keep("talk", node)
            local at, depth = kept.talk, 0
            while at.yes do assert(at.yes == at.no) at, depth = at.no, depth + 1 end
            log(depth, at.text))",
                            generous());
        QCOMPARE(game.output(), "5000 end");
    }

    void keptTablesThatHoldEachOtherAreFreed() {
        Scripted game(R"(local first = {} first.me = first keep("first", first) keep("room", {})
            function update()
              local room = {text = ("x"):rep(1000)}
              room.door = {room = room}
              kept.room = room
              assert(kept.room.door.room == room and kept.first.me.me == first)
            end)",
                      generous(1));
        QCOMPARE(game.step(5000).error(), "");
    }

    void whatCannotBeKeptStaysAsItWas() {
        const Scripted game(R"(local t = {a = {x = 1}, b = {print}}
            log((pcall(keep, "t", t)), kept.t, setmetatable(t.a, {}).x))");
        QCOMPARE(game.output(), "false nil 1");
    }
};

QTEST_APPLESS_MAIN(TablesTest)
#include "tables_test.moc"
